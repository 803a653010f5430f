//! What a cell sees along its four lines. The net and the engine both read a board this way.
//!
//! A cell's *window* in one direction is its neighbours on that line, as one number. A table turns
//! the window into a [`Pattern`]: the [`Threat`] that a mark on the cell would make for each side,
//! and the line's shape.

mod cell_set;
#[cfg(test)]
mod checks;
mod forbidden;
mod geometry;
mod grid;
mod table;
mod threat;
mod vcf;

pub(crate) use cell_set::CellSet;
pub(crate) use geometry::{Geometry, LEAPS, Windows};
pub(crate) use grid::{Change, Grid};
pub(crate) use table::{HALF_SHAPES, Pattern, Patterns, Shape};
pub(crate) use threat::Threat;
pub(crate) use vcf::Vcf;

//! A picture of what a model has learned.
//!
//! Colour never carries a meaning alone: a weight is also written out, or shown by a shape.
//!
//! ```
//! use dooz::draw::{Format, weights};
//!
//! let model = dooz::formats::store::built_in(Default::default()).unwrap();
//!
//! assert!(weights::picture(&model, Format::Svg)?.starts_with(b"<svg"));
//! # Ok::<(), dooz::draw::DrawError>(())
//! ```

mod nine;
mod paths;
mod patterns;
mod rules;
mod shared;
mod sheet;
mod tiles;

use super::render::{DrawError, Format, render};
use crate::game::text::counted;
use crate::train::Model;
use sheet::Sheet;

/// The bytes of a picture of a network's weights, or of the scores that a table has stored.
///
/// # Errors
/// If the drawing library fails.
pub fn picture(model: &Model, format: Format) -> Result<Vec<u8>, DrawError> {
    let recipe = model.recipe();
    let (learner, unit) = (recipe.learner.noun(), recipe.learner.unit());

    let mut sheet = Sheet::new(&format!(
        "The {learner} for {}: {} after {}",
        model.board(),
        counted(model.parameters() as u64, unit),
        counted(model.games(), "training game")
    ));
    if let Some(source) = recipe.source_of_estimates() {
        sheet.note(&format!("Its labels were estimates, from {source}."));
    }

    if let Some(net) = model.net() {
        if recipe.detectors {
            rules::add(&mut sheet, net);
        }

        if net.shares_weights() {
            shared::add(&mut sheet, net);
        } else {
            nine::add(&mut sheet, net);
        }
    } else {
        paths::add(&mut sheet, model);
    }
    render(&sheet.finish(), format)
}

/// The bytes of a picture of what each pattern is worth to a net for five in a row.
///
/// # Errors
/// If the drawing library fails.
pub fn gomoku_picture(model: &crate::gomoku::Model, format: Format) -> Result<Vec<u8>, DrawError> {
    let mut sheet = Sheet::new(&format!(
        "The perceptron for {}: {} after {}",
        model.board(),
        counted(model.net().parameters() as u64, "weight"),
        counted(model.games(), "training game")
    ));

    patterns::add(&mut sheet, model.net());
    render(&sheet.finish(), format)
}

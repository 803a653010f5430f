//! `dooz.review` and `dooz.review_all`.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use dooz::analysis::{Effort, Reviewer};
use dooz::draw::{self, Format};
use dooz::formats::Records;
use dooz::game::BoardChoice;
use dooz::limits::Limits;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{self, refusal};
use crate::model::Model;

/// What a record holds, or where it is.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

pub(crate) fn reviewer(
    limits: Limits,
    nodes: Option<usize>,
    move_time: Option<Duration>,
    model: Option<&Model>,
) -> PyResult<Reviewer> {
    let effort = match (nodes, move_time) {
        (Some(0), _) => return Err(refusal("nodes is at least 1")),
        (Some(_), Some(_)) => return Err(refusal("give nodes or move_time, not both")),
        (Some(nodes), None) => Some(Effort::Nodes(nodes as u64)),
        (None, time) => time.map(Effort::Time),
    };
    let net = model.map(|model| {
        let net = model.0.gomoku_net().cloned();
        net.ok_or_else(|| refusal("only a model of a board over 8x8 can guide the engine"))
    });

    Ok(Reviewer {
        limits,
        effort,
        net: net.transpose()?,
    })
}

/// The JSON and the SVG of the game with this number, or of every game.
pub(crate) fn review(
    source: &Source,
    game: Option<usize>,
    board: BoardChoice,
    reviewer: &Reviewer,
) -> PyResult<Vec<(String, String)>> {
    let records = match source {
        Source::Bytes(bytes) => Records::read(&bytes[..]),
        Source::File(path) => {
            Records::read(File::open(path).map_err(|cause| errors::of_file(path, &cause))?)
        }
    };
    let read = || {
        let records = records?;
        let numbers = game.map_or_else(|| records.every_game(), |it| Ok(it..=it))?;
        (numbers.map(|number| records.played_game(number, board))).collect::<Result<Vec<_>, _>>()
    };

    // All are read first, so that a bad game costs no finished work.
    let games = read().map_err(errors::of_reading)?;
    let reviewed = |game| {
        let review = reviewer.review(game, |_| {});
        let svg = draw::board::review(&review, Format::Svg).map_err(refusal)?;
        Ok((review.to_json().to_string(), String::from_utf8(svg)?))
    };

    let is_wanted = |_: &_| !reviewer.limits.stop().is_requested();
    games.iter().take_while(is_wanted).map(reviewed).collect()
}

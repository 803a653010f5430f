//! What the oracle and the prover say of positions, in the forms that Python takes.

use dooz::analysis::{self, Analyst};
use dooz::arena::loader::{Loader, PlayerName};
use dooz::game::{self, Board, BoardChoice, Cells, Distinct, Mark, Position, State};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::proof::Refutation;
use dooz::solve::{Oracle, Value};
use dooz::verify::{Check, Requirement};
use pyo3::prelude::*;
use serde_json::json;

use crate::arrays;
use crate::errors::{self, refusal};
use crate::position::codes;

pub(crate) fn analyze(
    position: &State,
    loader: Loader,
    player: Option<PlayerName>,
    top: usize,
) -> PyResult<String> {
    let mut analyst = Analyst::new(player, loader);
    analyst.top = top;
    let analysis = analyst.analyze(position).map_err(errors::of_analysis)?;

    let mut object = json!(analysis);
    for name in [
        "win_chance",
        "line",
        "forbidden",
        "fouls",
        "candidates",
        "threat",
        "depth",
        "nodes",
    ] {
        object[name] = object[name].take();
    }
    Ok(object.to_string())
}

/// The value, and whether the player gets that much against every reply.
pub(crate) fn solve(
    position: &State,
    limits: &Limits,
    loader: &Loader,
    player: Option<&PlayerName>,
    by: Option<&str>,
) -> PyResult<String> {
    let solution = match by {
        None => analysis::solve(position, limits.clone(), false),
        Some("fours") => analysis::solve_by_fours(position, limits.clone()).map_err(refusal)?,
        Some(other) => return Err(refusal(format!("by is \"fours\" or None, not {other:?}"))),
    };
    let (mut object, value) = (json!(solution), solution.value);

    for name in ["player_move", "holds", "losing_line"] {
        object[name] = json!(null);
    }
    let Some(name) = player.filter(|_| !position.is_over()) else {
        return Ok(object.to_string());
    };

    let mut player = loader
        .load(name, position.board())
        .map_err(errors::of_loader)?;
    object["player_move"] = json!(player.player.pick(position, 0).map_err(errors::of_player)?);

    if matches!(value, Some(Value::Win | Value::Draw))
        && let Some(report) = Check::onwards(&*player.player, position, limits.clone())
    {
        if let Some(failure) = report.failure {
            return Err(errors::of_player(failure));
        }

        object["holds"] = report.finding(Requirement::Unbeatable).truth().into();
        object["losing_line"] = report.refutation().map(Refutation::numbers).into();
    }
    Ok(object.to_string())
}

/// A solved game, as the bytes of its arrays.
#[derive(Default)]
pub(crate) struct Table {
    size: (usize, usize),
    boards: Vec<u8>,
    to_move: Vec<u8>,
    values: Vec<u8>,
    optimal: Vec<u8>,
    sharp: Vec<u8>,
}

impl Table {
    pub(crate) fn of(
        choice: BoardChoice,
        classes: bool,
        ongoing: bool,
        limits: &Limits,
        stop: &Stop,
    ) -> PyResult<Self> {
        let variant = choice.or(Board::classic().into()).map_err(refusal)?;
        let board = game::listable(variant).map_err(refusal)?;

        let distinct = if classes {
            Distinct::Classes
        } else {
            Distinct::Marks
        };
        let mut oracle = Oracle::new(limits.clone());
        let mut table = Self {
            size: variant.size(),
            ..Self::default()
        };

        for position in game::all_positions(board, distinct).take_while(|_| !stop.is_requested()) {
            if !ongoing || !position.is_over() {
                table
                    .add(&position, &mut oracle)
                    .map_err(errors::of_limit)?;
            }
        }
        Ok(table)
    }

    fn add(&mut self, position: &Position, oracle: &mut Oracle) -> Result<(), Undecided> {
        let verdict = oracle.verdict(position)?;
        let sharp = verdict.sharp().ok_or(Undecided::Memory)?;
        let mask = |moves: Cells| {
            position
                .board()
                .cells()
                .iter()
                .map(move |it| u8::from(moves.contains(it)))
        };

        let value: i8 = match verdict.value {
            Value::Win => 1,
            Value::Draw => 0,
            Value::Loss => -1,
        };
        let mover: i8 = if position.to_move() == Mark::X { 1 } else { -1 };

        self.boards.extend(codes(&(*position).into(), Mark::X));
        self.to_move.push(mover.cast_unsigned());
        self.values.push(value.cast_unsigned());
        self.optimal.extend(mask(verdict.optimal));
        self.sharp.extend(mask(sharp));
        Ok(())
    }

    pub(crate) fn into_arrays(self, py: Python) -> PyResult<Vec<Bound<PyAny>>> {
        let (count, (rows, columns)) = (self.values.len(), self.size);

        Ok(vec![
            arrays::of_bytes(py, &self.boards, "i1", &[count, rows, columns])?,
            arrays::of_bytes(py, &self.to_move, "i1", &[count])?,
            arrays::of_bytes(py, &self.values, "i1", &[count])?,
            arrays::of_bytes(py, &self.optimal, "?", &[count, rows * columns])?,
            arrays::of_bytes(py, &self.sharp, "?", &[count, rows * columns])?,
        ])
    }
}

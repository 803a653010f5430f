//! What the oracle and the prover say of positions, in the forms that Python takes.

use dooz::analysis::{AnalysisError, Analyst};
use dooz::arena::loader::{Loader, PlayerName};
use dooz::formats::store;
use dooz::game::{
    self, Board, BoardChoice, Cells, Distinct, MAX_LISTED_CELLS, Mark, Outcome, Position, State,
};
use dooz::gomoku::Prover;
use dooz::limits::{Limits, Stop, Undecided};
use dooz::proof::{Proof, Refutation};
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
) -> PyResult<String> {
    let analysis = Analyst::new(player, loader)
        .analyze(position)
        .map_err(|error| match error {
            AnalysisError::Loader(error) => errors::of_loader(error),
            AnalysisError::Player(error) => errors::of_player(error),
            error => refusal(error),
        })?;
    let thought = analysis.thought.as_ref();

    let object = json!({
        "position": position.to_string(),
        "k": position.board().k(),
        "to_move": (!position.is_over()).then(|| position.to_move().letter()),
        "result": Outcome::word(position.outcome()),
        "value": analysis.value.map(|value| value.to_string()),
        "optimal": analysis.optimal.map(Cells::numbers),
        "sharp": analysis.sharp.map(Cells::numbers),
        "move": analysis.choice,
        "win_chance": thought.map(|it| it.win_chance()),
        "line": thought.map(|it| Vec::from_iter(it.line.iter().map(|cell| cell.number()))),
    });
    Ok(object.to_string())
}

/// The value, and whether the player gets that much against every reply.
pub(crate) fn solve(
    position: &State,
    limits: &Limits,
    loader: &Loader,
    player: Option<&PlayerName>,
) -> PyResult<String> {
    let (value, line, nodes) = main_line(position, limits);

    let mut object = json!({
        "position": position.to_string(),
        "value": value.map(|value| value.to_string()),
        "move": line.first(),
        "line": value.map(|_| &line),
        "nodes": nodes,
        "player_move": null,
        "holds": null,
        "losing_line": null,
    });
    let Some(name) = player.filter(|_| !position.is_over()) else {
        return Ok(object.to_string());
    };

    let mut player = loader
        .load(name, position.board())
        .map_err(errors::of_loader)?;
    object["player_move"] = json!(player.player.pick(position, 0).map_err(errors::of_player)?);

    if let (Some(player), Some(start), Some(Value::Win | Value::Draw)) =
        (player.player.as_player(), position.small(), value)
    {
        let check = Check::new(start, Requirement::Unbeatable, limits.clone())
            .with_side(Some(start.to_move()));
        let report = check
            .run(player, |_| {})
            .map_err(|it| errors::of_player(it.cause))?;

        object["holds"] = report.finding(Requirement::Unbeatable).truth().into();
        object["losing_line"] = report
            .proof()
            .and_then(Proof::refutation)
            .map(Refutation::numbers)
            .into();
    }
    Ok(object.to_string())
}

/// The value if it is proved, the moves that are known to follow, and the nodes that it took.
fn main_line(position: &State, limits: &Limits) -> (Option<Value>, Vec<usize>, u64) {
    match &position.small() {
        Some(small) => {
            let mut oracle = Oracle::new(limits.clone());
            let solution = oracle.solve(small).ok();
            let best = solution.and_then(|it| Some((it.value, it.best_move?.number())));

            (
                best.map(|it| it.0),
                Vec::from_iter(best.map(|it| it.1)),
                oracle.nodes(),
            )
        }
        None => {
            let prover = Prover {
                limits: limits.clone(),
                ..Prover::new(store::gomoku::built_in().net().clone())
            };
            let finding = prover.solve(position);
            let line: Vec<usize> = finding.line.iter().map(|cell| cell.number()).collect();

            (
                finding.value().filter(|_| !line.is_empty()),
                line,
                finding.nodes,
            )
        }
    }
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
        let board = (variant
            .small()
            .filter(|it| it.cells().len() <= MAX_LISTED_CELLS))
        .ok_or_else(|| {
            refusal(format!(
                "{variant} has too many positions: take up to {MAX_LISTED_CELLS} cells, as in 4x4"
            ))
        })?;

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

        let value: i8 = match verdict.value() {
            Value::Win => 1,
            Value::Draw => 0,
            Value::Loss => -1,
        };
        let mover: i8 = if position.to_move() == Mark::X { 1 } else { -1 };

        self.boards.extend(codes(&(*position).into(), Mark::X));
        self.to_move.push(mover.cast_unsigned());
        self.values.push(value.cast_unsigned());
        self.optimal.extend(mask(verdict.optimal()));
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

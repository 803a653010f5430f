//! A position's proved value, by one search that gets all the time.

use std::time::Instant;

use serde::Serialize;

use super::error::AnalysisError;
use crate::formats::store;
use crate::game::{Cell, Foul, State, Variant};
use crate::gomoku::{Listener, Notes, Proof, ProofResult, Prover};
use crate::limits::{Limits, Undecided};
use crate::solve::{Oracle, Value};

/// A position's proved value, and the work that it took. A finished game has no value.
#[derive(Debug, Serialize)]
pub struct Solution {
    board: Variant,
    position: State,
    /// For the side to move.
    pub value: Option<Value>,
    #[serde(rename = "move")]
    pub(crate) best: Option<Cell>,
    pub(crate) line: Option<Vec<Cell>>,
    /// Whether the side to move wins by fours, if that was asked and is decided.
    pub wins_by_fours: Option<bool>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    #[serde(skip)]
    pub(crate) proof: Option<Proof>,
    #[serde(skip)]
    pub(crate) limit: Option<Undecided>,
}

/// Gives all of `limits` to one search: the solver's, or the prover's on a board beyond the solver.
/// Only the prover can write its reasons down, so it also answers whoever `wants_proof`.
pub fn solve(state: &State, limits: Limits, wants_proof: bool) -> Solution {
    solve_aloud(
        state,
        limits,
        wants_proof,
        &Notes::new(state.board()),
        &|_| {},
    )
}

/// The same, where the prover builds on these `notes`, and the `listener` hears how it goes.
pub(crate) fn solve_aloud(
    state: &State,
    limits: Limits,
    wants_proof: bool,
    notes: &Notes,
    listener: Listener,
) -> Solution {
    let started = Instant::now();
    let by_prover = wants_proof && state.board().five().is_ok();

    let result = match state.small().filter(|_| !by_prover) {
        Some(position) => {
            let mut oracle = Oracle::new(limits);
            let solved = oracle.solve(&position);

            ProofResult {
                value: solved.ok().map(|it| it.value),
                line: Vec::from_iter(solved.ok().and_then(|it| it.best_move)),
                nodes: oracle.nodes(),
                limit: solved.err(),
                ..ProofResult::default()
            }
        }
        None => prover(state, limits).solve_aloud(state, notes, listener),
    };
    Solution::new(state, result, started)
}

/// Looks only for a win by fours (VCF) of the side to move. It tries them all, so a no is exact.
pub fn solve_by_fours(state: &State, limits: Limits) -> Result<Solution, AnalysisError> {
    let (started, board) = (Instant::now(), state.board());
    board.five().map_err(|_| AnalysisError::NoFours(board))?;

    let result = prover(state, limits).find_win_by_fours(state);
    let is_won = result.value.is_some();

    Ok(Solution {
        wins_by_fours: (is_won || result.is_exhausted).then_some(is_won),
        ..Solution::new(state, result, started)
    })
}

fn prover(state: &State, limits: Limits) -> Prover {
    Prover {
        limits,
        ..Prover::new(store::net_for(state.board()))
    }
}

impl Solution {
    fn new(state: &State, result: ProofResult, started: Instant) -> Self {
        Self {
            board: state.board(),
            position: state.clone(),
            value: result.value.filter(|_| !result.line.is_empty()),
            best: result.line.first().copied(),
            line: Some(result.line).filter(|line| !line.is_empty()),
            wins_by_fours: None,
            nodes: result.nodes,
            seconds: started.elapsed().as_secs_f64(),
            proof: result.proof,
            limit: result.limit,
        }
    }

    /// Refuses a position of which no proof can be written.
    pub(crate) fn check_provable(state: &State) -> Result<(), AnalysisError> {
        match state.board().five() {
            Err(_) => Err(AnalysisError::NoWrittenProof(state.board())),
            Ok(_) if state.is_over() => Err(AnalysisError::NothingToProve),
            Ok(_) => Ok(()),
        }
    }

    /// Whether the solver, which knows draws too, could take the position.
    pub(crate) fn has_exact_value(&self) -> bool {
        self.board.small().is_some()
    }

    /// The cell of the main line's five, if X was not allowed to block it, and why not.
    pub(crate) fn forbidden_block(&self) -> Option<(Cell, Foul)> {
        let [before @ .., _, five] = &self.line.as_ref()?[..] else {
            return None;
        };
        let state = (before.iter()).try_fold(self.position.clone(), |it, &cell| it.after(cell))?;
        Some((*five, state.foul(*five)?))
    }
}

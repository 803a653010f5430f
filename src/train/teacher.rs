//! The minimax teacher: exact, or looking a fixed number of moves ahead.

use rayon::prelude::*;

use super::{Goal, Recipe};
use crate::game::{Cell, Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::net::Example;
use crate::proof::Claim;
use crate::solve::{ANY_NUMBER_OF_MOVES, Oracle, OraclePool};

/// A win that takes this many moves more than the quickest is still sound. Allowing any win would
/// let the learner dawdle, and its proof would grow by a factor of thirty for each move.
const SPARE_MOVES: u8 = 1;

/// Every answer is a fact about the position, whatever the oracle has seen before. That keeps
/// training the same on any number of threads.
pub(super) struct Teacher {
    oracles: OraclePool,
    horizon: u8,
    /// What the learner is to achieve; `None` where the board's value is unknown.
    pub(super) claim: Option<Claim>,
}

impl Teacher {
    pub(super) fn new(recipe: &Recipe, limits: Limits) -> Result<Self, Undecided> {
        let oracles = OraclePool::new(limits);

        let horizon = match recipe.horizon {
            0 => ANY_NUMBER_OF_MOVES,
            moves => moves as u8,
        };

        let needs_claim = !recipe.has_horizon() || recipe.goal != Goal::Practice;
        let find_claim = || oracles.ask(|oracle| Claim::for_board(recipe.small_board(), oracle));
        let claim = needs_claim.then(find_claim).transpose()?;

        Ok(Self {
            oracles,
            horizon,
            claim,
        })
    }

    pub(super) fn label(&self, position: &Position) -> Result<Example, Undecided> {
        let (sound, best) = match forced_moves(position) {
            Some(forced) => (forced, forced),
            None => self
                .oracles
                .ask(|oracle| self.sound_and_best(oracle, position))?,
        };
        Ok(Example {
            position: *position,
            sound,
            best,
        })
    }

    pub(super) fn label_all(&self, positions: &[Position]) -> Result<Vec<Example>, Undecided> {
        positions.par_iter().map(|it| self.label(it)).collect()
    }

    /// Which of `moves` are sound, in a position where some move is. Cheaper than a label.
    pub(super) fn sound_among(
        &self,
        position: &Position,
        moves: Cells,
    ) -> Result<Cells, Undecided> {
        if let Some(forced) = forced_moves(position) {
            return Ok(moves & forced);
        }

        self.oracles.ask(|oracle| {
            oracle.begin(position);

            if self.claim != Some(Claim::NeverLoses)
                && let Some(distance) =
                    oracle.win_distance(position, position.to_move(), self.horizon)?
            {
                return winning_moves(oracle, position, moves, distance + SPARE_MOVES);
            }
            self.safe_moves(oracle, position, moves)
        })
    }

    fn sound_and_best(
        &self,
        oracle: &mut Oracle,
        position: &Position,
    ) -> Result<(Cells, Cells), Undecided> {
        oracle.begin(position);
        let (mover, legal) = (position.to_move(), position.legal_moves());

        if let Some(distance) = oracle.win_distance(position, mover, self.horizon)? {
            let quickest = winning_moves(oracle, position, legal, distance)?;

            // On a drawn board a missed win breaks no promise.
            let sound = if self.claim == Some(Claim::NeverLoses) {
                self.safe_moves(oracle, position, legal - quickest)?
            } else {
                winning_moves(oracle, position, legal - quickest, distance + SPARE_MOVES)?
            };
            return Ok((sound | quickest, quickest));
        }

        let safe = self.safe_moves(oracle, position, legal)?;
        if !safe.is_empty() {
            return Ok((safe, most_promising(position, safe, self.claim)));
        }

        let distance = oracle.win_distance(position, mover.other(), self.horizon)?;
        let sooner = distance.expect("every move loses") - 1;
        let slowest = oracle.moves_where(position, legal, |oracle, after| {
            Ok(!oracle.wins_within(after, mover.other(), sooner)?)
        })?;
        Ok((slowest, slowest))
    }

    /// Those of `moves` after which the opponent cannot force a win.
    fn safe_moves(
        &self,
        oracle: &mut Oracle,
        position: &Position,
        moves: Cells,
    ) -> Result<Cells, Undecided> {
        let opponent = position.to_move().other();
        let (own, other) = position.sides();
        let passed = Position::from_sides(position.board(), other, own, opponent);

        // A mark never hurts, so if even passing is safe, every move is.
        if moves.len() > 2 && !oracle.wins_within(&passed, opponent, self.horizon)? {
            return Ok(moves);
        }

        oracle.moves_where(position, moves, |oracle, after| {
            Ok(!oracle.wins_within(after, opponent, self.horizon)?)
        })
    }
}

/// The wins if there are any, else the blocks if there are any.
pub(super) fn forced_moves(position: &Position) -> Option<Cells> {
    [position.to_move(), position.to_move().other()]
        .into_iter()
        .map(|side| position.winning_cells(side))
        .find(|cells| !cells.is_empty())
}

/// Those of `moves` that win within `distance` moves, themselves included.
fn winning_moves(
    oracle: &mut Oracle,
    position: &Position,
    moves: Cells,
    distance: u8,
) -> Result<Cells, Undecided> {
    oracle.moves_where(position, moves, |oracle, after| {
        oracle.wins_within(after, position.to_move(), distance - 1)
    })
}

/// Where the search finds no win, it prefers the cells on the fullest open lines.
///
/// For a claim never to lose, blocking counts double: a blocked line is one less for the prover
/// to follow. Otherwise building does, since a blocker draws games that it could have won.
fn most_promising(position: &Position, moves: Cells, claim: Option<Claim>) -> Cells {
    let (building, blocking) = match claim {
        Some(Claim::NeverLoses) => (1, 2),
        _ => (2, 1),
    };
    let (own, other) = position.sides();
    let worth = |line: Cells, marks: Cells, blockers: Cells| {
        u32::from((line & blockers).is_empty()) << (line & marks).len()
    };
    let of_line =
        |&line: &Cells| building * worth(line, own, other) + blocking * worth(line, other, own);
    let board = position.board();
    let weight = |cell: Cell| -> u32 { board.lines_through(cell).iter().map(of_line).sum() };

    // Within a tenth of the top, the difference is not worth learning.
    let top = moves.iter().map(weight).max().unwrap_or(0);
    let is_near_top = |&cell: &Cell| weight(cell) * 10 >= top * 9;
    moves.iter().filter(is_near_top).collect()
}

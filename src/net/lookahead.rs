//! A network helped by a short search. This is a stronger opponent, and no longer the net alone.

use super::{Net, TIE, near_best};
use crate::game::{Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::player::{Nature, Player, PlayerError, Seal};
use crate::solve::{Oracle, OraclePool};

/// Plays a forced win if the search sees one. Otherwise it tries the moves in the network's
/// order, and plays the first that the search cannot refute.
#[derive(Debug)]
pub struct Lookahead {
    net: Net,
    horizon: u8,
    oracles: OraclePool,
}

impl Lookahead {
    /// A player that sees wins and losses up to `moves` moves of one side ahead.
    pub fn new(net: Net, moves: u8, limits: Limits) -> Self {
        Self {
            net,
            horizon: moves,
            oracles: OraclePool::new(limits),
        }
    }

    fn search(&self, oracle: &mut Oracle, position: &Position) -> Result<Cells, Undecided> {
        oracle.begin(position);

        let mover = position.to_move();
        let totals = self.net.totals(position);
        let win_distance = oracle.win_distance(position, mover, self.horizon)?;
        let mut untried = position.legal_moves();

        while !untried.is_empty() {
            let favourites = near_best(untried, &totals, TIE);
            let good =
                oracle.moves_where(position, favourites, |oracle, after| match win_distance {
                    Some(distance) => oracle.wins_within(after, mover, distance - 1),
                    None => Ok(!oracle.wins_within(after, mover.other(), self.horizon)?),
                })?;

            if !good.is_empty() {
                return Ok(good);
            }
            untried = untried - favourites;
        }
        Ok(near_best(position.legal_moves(), &totals, TIE))
    }
}

impl Player for Lookahead {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        PlayerError::check_board(self.net.board, position)?;
        if position.is_over() {
            return Ok(Cells::NONE);
        }
        Ok(self.oracles.ask(|oracle| self.search(oracle, position))?)
    }

    fn promises(&self, _: Seal) -> Option<Nature> {
        Some(Nature::listed(self.net.nature().is_symmetric()))
    }
}

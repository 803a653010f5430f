//! Exact odds: every game that two players might play, weighed by its chance.

use rustc_hash::FxHashMap;

use super::{Odds, OddsBySide};
use crate::game::{Board, Cell, Mark, Position};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Coverage, Player, PlayerError, legal_choices, trusted_nature};

/// An entry with its key, the hash table's spare room, and the copy made as the table grows.
const BYTES_PER_ENTRY: usize = 224;

/// Why there are no exact odds.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// A player's [`Coverage`] is not `Listed`. Play a match instead.
    #[error("exact odds need players that can list their choices")]
    NotListed,
    /// A player failed, or a limit was reached.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// The odds of `player` against `opponent` from the empty board, with ties broken uniformly.
///
/// ```
/// use dooz::game::{Board, Mark};
/// use dooz::{limits::Limits, player::Random, verify::exact_odds};
///
/// let odds = exact_odds(&Random::new(), &Random::new(), Board::classic(), &Limits::default())?;
///
/// assert_eq!(odds.playing(Mark::X).win().fraction(), Some((737, 1260)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a player cannot list its choices or fails, or a limit is reached.
pub fn exact_odds(
    player: &dyn Player,
    opponent: &dyn Player,
    board: Board,
    limits: &Limits,
) -> Result<OddsBySide, OddsError> {
    let is_listed = |player: &dyn Player| player.nature().coverage() == Coverage::Listed;
    if !is_listed(player) || !is_listed(opponent) {
        return Err(OddsError::NotListed);
    }

    Ok(weigh(&player, &opponent, board, limits)?)
}

/// The moves that one side draws from.
pub(super) trait Lottery: Sync {
    /// Each entry is as likely as the others, so a move that is entered twice is twice as likely.
    fn tickets(&self, position: &Position) -> Result<Vec<Cell>, PlayerError>;

    fn is_symmetric(&self) -> bool;
}

impl Lottery for &dyn Player {
    fn tickets(&self, position: &Position) -> Result<Vec<Cell>, PlayerError> {
        Ok(legal_choices(*self, position)?.iter().collect())
    }

    fn is_symmetric(&self) -> bool {
        trusted_nature(*self).is_symmetric()
    }
}

pub(super) fn weigh(
    player: &dyn Lottery,
    opponent: &dyn Lottery,
    board: Board,
    limits: &Limits,
) -> Result<OddsBySide, PlayerError> {
    let odds_as = |side| weigh_side(player, opponent, side, board, limits);
    let (x, o) = rayon::join(|| odds_as(Mark::X), || odds_as(Mark::O));

    Ok(OddsBySide { x: x?, o: o? })
}

pub(super) fn weigh_side(
    player: &dyn Lottery,
    opponent: &dyn Lottery,
    side: Mark,
    board: Board,
    limits: &Limits,
) -> Result<Odds, PlayerError> {
    let (x, o) = match side {
        Mark::X => (player, opponent),
        Mark::O => (opponent, player),
    };
    let mut walk = Walk {
        x,
        o,
        is_symmetric: player.is_symmetric() && opponent.is_symmetric(),
        known: FxHashMap::default(),
        capacity: limits.bytes() / 2 / BYTES_PER_ENTRY,
        deadline: &limits.start(),
    };

    let odds = walk.odds_of_x(&Position::start(board))?;
    Ok(if side == Mark::X {
        odds
    } else {
        odds.opposite()
    })
}

struct Walk<'a> {
    x: &'a dyn Lottery,
    o: &'a dyn Lottery,
    is_symmetric: bool,
    known: FxHashMap<(u64, u64), Odds>,
    capacity: usize,
    deadline: &'a Deadline,
}

impl Walk<'_> {
    fn odds_of_x(&mut self, position: &Position) -> Result<Odds, PlayerError> {
        if let Some(outcome) = position.outcome() {
            return Ok(Odds::certain(outcome, Mark::X));
        }

        let key = if self.is_symmetric {
            position.class_key()
        } else {
            let (own, other) = position.sides();
            (own.bits(), other.bits())
        };
        if let Some(&odds) = self.known.get(&key) {
            return Ok(odds);
        }

        self.deadline.check()?;
        let mover = match position.to_move() {
            Mark::X => self.x,
            Mark::O => self.o,
        };

        let mut cases = Vec::new();
        for cell in mover.tickets(position)? {
            cases.push(self.odds_of_x(&position.play(cell))?);
        }

        if self.known.len() >= self.capacity {
            return Err(Undecided::Memory.into());
        }
        Ok(*self.known.entry(key).or_insert(Odds::mean(&cases)))
    }
}

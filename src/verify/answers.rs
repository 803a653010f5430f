//! The answers of a player that cannot list its choices, gathered by asking again and again.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::game::random::scramble;
use crate::game::{Cell, Cells, Position};
use crate::limits::{Undecided, locked};
use crate::player::{Coverage, Nature, Player, PlayerError};

/// An entry with its key and list, the hash table's spare room, and the copy made as it grows.
const BYTES_PER_ENTRY: usize = 256;

/// What came of asking a player about the same positions again.
#[derive(Clone, Copy, Debug)]
pub struct Repeats {
    /// How many different positions it was asked about.
    pub positions: u64,
    /// How many answers it gave in all.
    pub answers: u64,
    /// In how many positions its answers differed.
    pub varied: u64,
    /// The one of those with the fewest marks, and the answers there.
    pub example: Option<(Position, Cells)>,
}

/// A stand-in for a player. Its choices are all the moves that the player was seen to make.
pub(super) struct Answers<'a> {
    player: &'a dyn Player,
    entries: Mutex<FxHashMap<Position, Entry>>,
    capacity: usize,
}

#[derive(Default)]
struct Entry {
    answers: Vec<Cell>,
    was_consulted: bool,
    is_in_own_games: bool,
    is_forfeited: bool,
}

impl Entry {
    fn seen(&self) -> Cells {
        if self.is_forfeited {
            return Cells::NONE;
        }
        self.answers.iter().copied().collect()
    }
}

impl<'a> Answers<'a> {
    pub(super) fn new(player: &'a dyn Player, bytes: usize) -> Self {
        Self {
            player,
            entries: Mutex::default(),
            capacity: bytes / BYTES_PER_ENTRY,
        }
    }

    pub(super) fn has(&self, position: &Position) -> bool {
        locked(&self.entries).contains_key(position)
    }

    /// Notes that it was the prover that has looked positions up, so they lie in the player's games.
    pub(super) fn note_own_games(&self) {
        for entry in locked(&self.entries).values_mut() {
            entry.is_in_own_games |= entry.was_consulted;
        }
    }

    /// The earliest position of its own games in which the player failed.
    pub(super) fn forfeit(&self) -> Option<Position> {
        let entries = locked(&self.entries);
        let forfeits = (entries.iter()).filter(|(_, it)| it.is_forfeited && it.is_in_own_games);

        (forfeits.map(|(&position, _)| position)).min_by_key(Position::fewest_marks_first)
    }

    /// The positions whose choices were looked up since the last call, the fewest marks first.
    pub(super) fn take_consulted(&self) -> Vec<Position> {
        let mut positions = Vec::new();

        for (&position, entry) in locked(&self.entries).iter_mut() {
            if std::mem::take(&mut entry.was_consulted) {
                positions.push(position);
            }
        }
        positions.sort_unstable_by_key(Position::fewest_marks_first);
        positions
    }

    /// Whether the player has moves that may not have been seen.
    pub(super) fn vary(&self) -> bool {
        self.nature().coverage == Coverage::Sampled || self.repeats().varied > 0
    }

    pub(super) fn repeats(&self) -> Repeats {
        let entries = locked(&self.entries);
        let seen = entries.iter().map(|(&position, it)| (position, it.seen()));
        let varied = seen.filter(|(_, seen)| seen.len() > 1);

        Repeats {
            positions: entries.len() as u64,
            answers: entries.values().map(|it| it.answers.len() as u64).sum(),
            varied: varied.clone().count() as u64,
            example: varied.min_by_key(|(position, _)| position.fewest_marks_first()),
        }
    }

    /// Asks once more, with a new seed.
    pub(super) fn ask(&self, position: &Position) -> Result<(), PlayerError> {
        let times_asked = match locked(&self.entries).get(position) {
            Some(entry) if entry.is_forfeited => return Ok(()),
            entry => entry.map_or(0, |entry| entry.answers.len()),
        };
        let (_, own, other) = position.fewest_marks_first();
        let seed = scramble(scramble(own) ^ other) ^ times_asked as u64;

        let answer = match self.player.pick(position, seed) {
            Ok(cell) if !position.legal_moves().contains(cell) => return Err(PlayerError::NoMove),
            Err(PlayerError::NoMove) if self.player.nature().may_forfeit => None,
            answer => Some(answer?),
        };

        let mut entries = locked(&self.entries);
        if times_asked == 0 && entries.len() >= self.capacity {
            return Err(Undecided::Memory.into());
        }

        let entry = entries.entry(*position).or_default();
        entry.answers.extend(answer);
        entry.is_forfeited = answer.is_none();
        Ok(())
    }

    /// Each move as often as it was made.
    pub(super) fn all_in(&self, position: &Position) -> Result<Vec<Cell>, PlayerError> {
        self.consult(position, |entry| entry.answers.clone())
    }

    /// Looks at a position's entry, after asking the player if there is none.
    fn consult<T>(
        &self,
        position: &Position,
        read: impl FnOnce(&Entry) -> T,
    ) -> Result<T, PlayerError> {
        if !self.has(position) {
            self.ask(position)?;
        }

        let mut entries = locked(&self.entries);
        let entry = entries.entry(*position).or_default();
        entry.was_consulted = true;
        Ok(read(entry))
    }
}

impl Player for Answers<'_> {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        self.consult(position, Entry::seen)
    }

    /// No symmetry and no shortcut is assumed, whatever the player claims.
    fn nature(&self) -> Nature {
        let claimed = self.player.nature();
        Nature::unproved(claimed.coverage, claimed.may_forfeit)
    }
}

/// The same, with no further question. Where there is no answer, there is no move.
pub(super) struct Known<'a>(pub(super) &'a Answers<'a>);

impl Player for Known<'_> {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let entries = locked(&self.0.entries);
        Ok(entries.get(position).map_or(Cells::NONE, Entry::seen))
    }

    fn nature(&self) -> Nature {
        Nature::unproved(self.0.nature().coverage, true)
    }
}

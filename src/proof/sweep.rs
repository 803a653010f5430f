//! All of a player's games on one side, advanced together one move at a time.
//!
//! Going breadth first merges transpositions, meets the shortest failure first, and gives the
//! same result on any number of threads.

use rustc_hash::FxHashSet;

use super::claim::{self, Claim};
use crate::game::random::scramble;
use crate::game::{Cell, Cells, Mark, Position};
use crate::limits::{Deadline, Undecided};
use crate::player::{Nature, PlayerError};

/// The positions that the threads work through between two looks at the memory used.
const BATCH: usize = 8192;

/// The positions that one thread takes at a time.
const CHUNK: usize = 32;

/// A position of the newest move, and its key in a hash set that may be growing.
const BYTES_PER_OPEN_GAME: usize = 72;

type Choices<'a> = &'a (dyn Fn(&Position) -> Result<Cells, PlayerError> + Sync);

/// How a position was reached: by `cell`, from position number `parent` of the move before.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    cell: Cell,
}

struct Child {
    step: Step,
    sides: (Cells, Cells),
    key: (u64, u64),
    breaks_claim: bool,
}

pub(crate) struct Sweep {
    start: Position,
    pub(super) side: Mark,
    pub(super) claim: Claim,
    nature: Nature,
    /// The unfinished games, as the marks of the side to move and of its opponent.
    open_games: Vec<(Cells, Cells)>,
    /// For each move so far, how each of its positions was reached.
    trail: Vec<Vec<Step>>,
    /// In how many positions the player was asked for its moves.
    pub(crate) positions: u64,
    /// Whether no game was left out by [`thin`](Self::thin).
    pub(crate) is_complete: bool,
}

impl Sweep {
    pub(crate) fn new(start: Position, side: Mark, claim: Claim, nature: Nature) -> Self {
        Self {
            start,
            side,
            claim,
            nature,
            open_games: vec![start.sides()],
            trail: Vec::new(),
            positions: 0,
            is_complete: true,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.open_games.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        let steps: usize = self.trail.iter().map(Vec::len).sum();
        steps * size_of::<Step>() + self.open_games.len() * size_of::<(Cells, Cells)>()
    }

    /// Plays one more move in every open game: each of `choices` on the player's turn, and
    /// every legal move on the opponent's. Returns a game that breaks the claim, if one ends.
    ///
    /// `on_batch` hears in how many more positions the player was asked.
    pub(crate) fn advance(
        &mut self,
        choices: Choices,
        deadline: &Deadline,
        spare_bytes: usize,
        on_batch: &mut dyn FnMut(u64),
    ) -> Result<Option<Vec<Cell>>, PlayerError> {
        let mut seen = FxHashSet::default();
        let mut next_games = Vec::new();
        let mut steps = Vec::new();

        for start in (0..self.open_games.len()).step_by(BATCH) {
            let end = self.open_games.len().min(start + BATCH);
            let firsts: Vec<usize> = (start..end).step_by(CHUNK).collect();
            let chunks = self.nature.for_each(&firsts, &|&first: &usize| {
                self.children(first..end.min(first + CHUNK), choices, deadline)
            })?;

            let asked = (end - start) as u64 * u64::from(self.to_move() == self.side);
            self.positions += asked;
            on_batch(asked);

            for child in chunks.into_iter().flatten() {
                if child.breaks_claim {
                    return Ok(Some(self.game_ending_in(child.step)));
                }
                if seen.insert(child.key) {
                    next_games.push(child.sides);
                    steps.push(child.step);
                }
            }

            let is_too_many = u32::try_from(steps.len()).is_err();
            if is_too_many || steps.len() * BYTES_PER_OPEN_GAME > spare_bytes {
                return Err(Undecided::Memory.into());
            }
        }

        self.open_games = next_games;
        self.trail.push(steps);
        Ok(None)
    }

    /// Keeps a seeded sample of about `width` of the games in which the opponent is to move.
    /// A sweep that was thinned can still find failures, but proves nothing.
    pub(crate) fn thin(&mut self, width: usize, seed: u64) {
        let count = self.open_games.len();
        let is_crowded = count > width && self.to_move() != self.side;
        let Some(steps) = self.trail.last_mut().filter(|_| is_crowded) else {
            return;
        };

        let salt = scramble(seed ^ count as u64);
        let is_kept = |index: usize| scramble(salt ^ index as u64) % (count as u64) < width as u64;

        (self.open_games, *steps) = (0..count)
            .filter(|&index| is_kept(index))
            .map(|index| (self.open_games[index], steps[index]))
            .unzip();
        self.is_complete = false;
    }

    fn to_move(&self) -> Mark {
        Mark::BOTH[(self.start.to_move() as usize + self.trail.len()) % 2]
    }

    /// The positions that follow some open games, less those that need no more looking at.
    fn children(
        &self,
        parents: std::ops::Range<usize>,
        choices: Choices,
        deadline: &Deadline,
    ) -> Result<Vec<Child>, PlayerError> {
        let mut children = Vec::new();

        for parent in parents {
            deadline.check()?;

            let (own, other) = self.open_games[parent];
            let position = Position::from_sides(self.start.board(), own, other, self.to_move());
            let moves = match position.to_move() == self.side {
                true => choices(&position)?,
                false => position.legal_moves(),
            };

            for cell in moves {
                let after = position.play(cell);
                let is_fine = match after.outcome() {
                    Some(outcome) => self.claim.allows(outcome, self.side),
                    None => claim::is_settled(&after, self.side, self.claim, self.nature),
                };

                if !is_fine {
                    let parent = parent as u32;
                    children.push(Child {
                        step: Step { parent, cell },
                        sides: after.sides(),
                        key: claim::key(&after, self.nature),
                        breaks_claim: after.is_over(),
                    });
                }
            }
        }
        Ok(children)
    }

    fn game_ending_in(&self, mut step: Step) -> Vec<Cell> {
        let mut moves = vec![step.cell];

        for steps in self.trail.iter().rev() {
            step = steps[step.parent as usize];
            moves.push(step.cell);
        }
        moves.reverse();
        moves
    }
}

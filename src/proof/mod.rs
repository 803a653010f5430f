//! The prover: it follows every move that a player might make, against every reply.
//!
//! ```
//! use dooz::{game::Board, limits::Limits, player::Rules, proof};
//!
//! let proof = proof::prove(&Rules::new(), Board::classic(), &Limits::default(), |_| {})?;
//! let refutation = proof.refutation().expect("the paper's rules can be beaten");
//!
//! assert_eq!(refutation.moves().len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod sweep;

use std::time::Duration;

use crate::game::{Board, Cell, Mark, Position, Variant};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Player, PlayerError, legal_choices, trusted_nature};
use crate::solve::{Oracle, Value};
pub use claim::Claim;
pub(crate) use sweep::Sweep;

/// A first, narrow pass follows this many games at a time. It covers all of a small board, and
/// on a large one it may refute a player whose full tree is out of reach.
const NARROW: usize = 1000;

/// The most time spent on finding out whether the first player wins the board.
const TIME_FOR_THE_BOARD: Duration = Duration::from_secs(20);

/// The prover's answer: the claim holds in every game, or here is one that breaks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What was asked of the player. If the board's value is out of reach, this is
    /// [`Claim::NeverLoses`], and only a loss as X refutes it.
    pub claim: Claim,
    /// In how many positions the player was asked for its moves.
    pub positions: u64,
    pub(crate) refutation: Option<Refutation>,
}

impl Proof {
    /// A game that breaks the claim, or `None` if the claim is proved.
    pub fn refutation(&self) -> Option<&Refutation> {
        self.refutation.as_ref()
    }
}

/// A finished game that the player might play, and that breaks its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub(crate) side: Mark,
    pub(crate) moves: Vec<Cell>,
    /// Whether no shorter game breaks the claim. It is false if a limit cut that check short.
    pub is_shortest: bool,
}

impl Refutation {
    /// The player's side in this game.
    pub fn side(&self) -> Mark {
        self.side
    }

    /// The moves from where the proof starts, which usually is the empty board.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The numbers of those cells.
    pub fn numbers(&self) -> Vec<usize> {
        self.moves.iter().map(|cell| cell.number()).collect()
    }
}

/// How far a proof has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The move that the games have reached, counted from 1.
    pub move_number: usize,
    /// In how many positions the player was asked so far.
    pub positions: u64,
}

/// Follows every move that [`Player::choices`] gives, against every reply, on all cores.
///
/// The result is a proof only if those are all the moves that the player might make: see
/// [`Coverage`](crate::player::Coverage).
///
/// # Errors
/// If the board is over 8×8, the player fails, or a limit is reached before the claim is proved or refuted.
pub fn prove(
    player: &dyn Player,
    board: impl Into<Variant>,
    limits: &Limits,
    mut on_progress: impl FnMut(Progress),
) -> Result<Proof, PlayerError> {
    let board = Board::try_from(board.into()).map_err(|it| PlayerError::Failed(it.into()))?;
    let start = Position::start(board);

    prove_from(player, start, None, limits, &mut on_progress).map_err(|it| it.cause)
}

/// Why a proof was not finished, and the refutation if it had one by then.
pub(crate) struct CutShort {
    pub(crate) cause: PlayerError,
    pub(crate) refuted: Option<Proof>,
}

impl<E: Into<PlayerError>> From<E> for CutShort {
    fn from(cause: E) -> Self {
        let (cause, refuted) = (cause.into(), None);
        Self { cause, refuted }
    }
}

/// The side that was to be checked loses against perfect play.
#[derive(Debug, thiserror::Error)]
#[error("{winner} can force a win, so nothing can be proved of {0}: check it as {winner}", winner = .0.other())]
pub(crate) struct LostCause(Mark);

/// The same for the games that go on from `start`, and with `only` for that side alone.
pub(crate) fn prove_from(
    player: &dyn Player,
    start: Position,
    only: Option<Mark>,
    limits: &Limits,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Proof, CutShort> {
    let mut prover = Prover {
        player,
        start,
        deadline: limits.start(),
        bytes: limits.bytes(),
        on_progress,
    };

    let time = TIME_FOR_THE_BOARD.min(limits.time() / 2);
    let value = Oracle::new(limits.clone().with_time(time)).value(&start);
    let (first, second) = (start.to_move(), start.to_move().other());

    match (value, only) {
        (Ok(Value::Draw), None) => prover.prove(Claim::NeverLoses, &Mark::BOTH),
        (Ok(Value::Draw), Some(side)) => prover.prove(Claim::NeverLoses, &[side]),
        (Ok(value), _) => {
            let winner = if value == Value::Win { first } else { second };

            if only == Some(winner.other()) {
                return Err(PlayerError::Failed(LostCause(winner.other()).into()).into());
            }
            prover.prove(Claim::WinsAsX, &[winner])
        }

        // Whatever an empty board's value, an unbeatable player does not lose as X.
        (Err(reason), None | Some(Mark::X)) if start == Position::start(start.board()) => {
            let mut proof = prover.prove(Claim::NeverLoses, &[Mark::X])?;

            // Its games as O were not followed, and one of them may be shorter.
            proof.refutation.as_mut().ok_or(reason)?.is_shortest = false;
            Ok(proof)
        }
        (Err(reason), _) => Err(reason.into()),
    }
}

struct Prover<'a> {
    player: &'a dyn Player,
    start: Position,
    deadline: Deadline,
    bytes: usize,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Prover<'_> {
    fn prove(&mut self, claim: Claim, sides: &[Mark]) -> Result<Proof, CutShort> {
        let (narrow, is_complete) = self.sweep(claim, sides, NARROW)?;
        if is_complete {
            return Ok(narrow);
        }
        let refuted = Some(narrow).filter(|narrow| narrow.refutation.is_some());

        match (self.sweep(claim, sides, usize::MAX), refuted) {
            (Ok((full, _)), _) => Ok(full),
            (Err(PlayerError::Undecided(Undecided::Time | Undecided::Memory)), Some(narrow)) => {
                Ok(narrow)
            }
            (Err(cause), refuted) => Err(CutShort { cause, refuted }),
        }
    }

    /// Sweeps the sides in step, and tells whether `width` left no game out.
    fn sweep(
        &mut self,
        claim: Claim,
        sides: &[Mark],
        width: usize,
    ) -> Result<(Proof, bool), PlayerError> {
        let player = self.player;
        let choices = |position: &Position| legal_choices(player, position);

        let begin = |&side: &Mark| Sweep::new(self.start, side, claim, trusted_nature(player));
        let mut sweeps: Vec<Sweep> = sides.iter().map(begin).collect();
        let mut progress = Progress::default();
        let mut refutation = None;

        'games: while !sweeps.iter().all(Sweep::is_finished) {
            progress.move_number += 1;

            for index in 0..sweeps.len() {
                let used: usize = sweeps.iter().map(Sweep::bytes).sum();
                let (sweep, spare) = (&mut sweeps[index], self.bytes.saturating_sub(used));

                sweep.thin(width, 0);
                let game = sweep.advance(&choices, &self.deadline, spare, &mut |asked| {
                    progress.positions += asked;
                    (self.on_progress)(progress);
                })?;

                if let Some(moves) = game {
                    refutation = Some((sweep.side, moves));
                    break 'games;
                }
            }
        }

        let is_complete = sweeps.iter().all(|it| it.is_complete);
        let proof = Proof {
            claim,
            positions: progress.positions,
            refutation: refutation.map(|(side, moves)| Refutation {
                side,
                moves,
                is_shortest: is_complete,
            }),
        };
        Ok((proof, is_complete))
    }
}

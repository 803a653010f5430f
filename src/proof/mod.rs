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
    let deadline = limits.start();
    let time = TIME_FOR_THE_BOARD.min(limits.time() / 2);
    let value = Oracle::new(limits.clone().with_time(time)).value(&start);
    let is_empty = start == Position::start(start.board());

    let (claim, sides) = match (value, only) {
        (Ok(Value::Win), _) => (Claim::WinsAsX, vec![start.to_move()]),
        (Ok(Value::Loss), _) => (Claim::WinsAsX, vec![start.to_move().other()]),
        (Ok(Value::Draw), None) => (Claim::NeverLoses, Mark::BOTH.into()),
        (Ok(Value::Draw), Some(side)) => (Claim::NeverLoses, vec![side]),
        // Whatever an empty board's value, an unbeatable player does not lose as X.
        (Err(_), None | Some(Mark::X)) if is_empty => (Claim::NeverLoses, vec![Mark::X]),
        (Err(reason), _) => return Err(reason.into()),
    };
    if let Some(loser) = only.filter(|side| !sides.contains(side)) {
        return Err(PlayerError::Failed(LostCause(loser).into()).into());
    }

    let mut pass = |width| {
        let begin = |&side| Sweep::new(start, side, claim, trusted_nature(player));
        let sweeps = sides.iter().map(begin).collect();
        sweep_in_step(sweeps, player, width, &deadline, limits, on_progress)
    };

    let (mut proof, is_complete) = pass(NARROW)?;
    if !is_complete {
        let refuted = Some(proof).filter(|narrow| narrow.refutation.is_some());

        proof = match (pass(usize::MAX), refuted) {
            (Ok((full, _)), _) => full,
            (Err(PlayerError::Undecided(Undecided::Time | Undecided::Memory)), Some(it)) => it,
            (Err(cause), refuted) => return Err(CutShort { cause, refuted }),
        };
    }

    // Without the board's value its games as O were not followed, and one of them may be shorter.
    if let Err(reason) = value {
        proof.refutation.as_mut().ok_or(reason)?.is_shortest = false;
    }
    Ok(proof)
}

/// Advances the sides together, and tells whether `width` left no game out.
fn sweep_in_step(
    mut sweeps: Vec<Sweep>,
    player: &dyn Player,
    width: usize,
    deadline: &Deadline,
    limits: &Limits,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<(Proof, bool), PlayerError> {
    let choices = |position: &Position| legal_choices(player, position);
    let mut progress = Progress::default();
    let mut refutation = None;

    'games: while !sweeps.iter().all(Sweep::is_finished) {
        progress.move_number += 1;

        for index in 0..sweeps.len() {
            let used: usize = sweeps.iter().map(Sweep::bytes).sum();
            let (sweep, spare) = (&mut sweeps[index], limits.bytes().saturating_sub(used));

            sweep.thin(width, 0);
            let game = sweep.advance(&choices, deadline, spare, &mut |asked| {
                progress.positions += asked;
                on_progress(progress);
            })?;

            if let Some(moves) = game {
                refutation = Some((sweep.side, moves));
                break 'games;
            }
        }
    }

    let is_complete = sweeps.iter().all(|it| it.is_complete);
    let proof = Proof {
        claim: sweeps[0].claim,
        positions: progress.positions,
        refutation: refutation.map(|(side, moves)| Refutation {
            side,
            moves,
            is_shortest: is_complete,
        }),
    };
    Ok((proof, is_complete))
}

//! The library says what is wrong. This adds the flag or the command that helps.

use std::error::Error;

use crate::analysis::AnalysisError;
use crate::arena::loader::{LoadError, PlayerName};
use crate::formats::ReadError;
use crate::formats::store::{self, StoreError};
use crate::game::{Board, BoardError, MAX_SMALL_SIDE, Rule, Variant};
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::player::exec::{Fault, FaultKind};
use crate::train::LearnerKind;
use crate::verify::class::ExamError;

/// The error with its causes, and then the advice on the first of them that has any.
pub(crate) fn explained(error: &anyhow::Error) -> String {
    let advice = error.chain().find_map(on).unwrap_or_default();
    format!("{error:#}{advice}")
}

/// The tail of a sentence. A transparent error hides its cause from the chain, so it is opened here.
fn on(cause: &(dyn Error + 'static)) -> Option<String> {
    match (cause.downcast_ref(), cause.downcast_ref()) {
        (Some(ExamError::LostCause(_)), _) => Some(": leave out --as".into()),
        (_, Some(ReadError::TooLarge(error))) => on_board(error),
        (_, Some(error)) => on_reading(error),
        _ => (cause.downcast_ref().and_then(on_analysis))
            .or_else(|| cause.downcast_ref().and_then(on_player))
            .or_else(|| cause.downcast_ref().and_then(on_loading))
            .or_else(|| cause.downcast_ref().and_then(on_board))
            .or_else(|| cause.downcast_ref().map(|&limit| on_limit(limit).into())),
    }
}

/// Why a position was not read, and the flag that helps. A saved model sets the size, so it is named.
pub(crate) fn unread(player: Option<&PlayerName>, fault: &ReadError) -> String {
    match (player, fault) {
        (Some(model @ PlayerName::Model(_)), ReadError::WrongSize(..)) => {
            format!("{model} is a model for another board: {fault}")
        }
        _ => format!("{fault}{}", on_reading(fault).unwrap_or_default()),
    }
}

fn on_reading(fault: &ReadError) -> Option<String> {
    Some(match fault {
        ReadError::Game(_, cause) => return on_reading(cause),
        ReadError::NoMove => ": for a position, use `dooz analyze`".into(),
        ReadError::Mark(_) => ", or set --marks X,O,EMPTY".into(),
        ReadError::Several(_) => ", or read them all with analyze --file".into(),
        ReadError::CellCount(_) | ReadError::OpenSize(_) => " with --size ROWSxCOLS".into(),
        ReadError::WrongSize(..) => ": change --size, or leave it out".into(),
        ReadError::OtherK(_, k) => format!(": give -k {k}"),
        ReadError::OtherRule(_) => "; --rule reads its moves as five in a row".into(),
        ReadError::Uneven(_) => ": give --to-move".into(),
        ReadError::Moves(..) => "; --size, -k and --rule set the board".into(),
        ReadError::OtherCoding(_, marks) => {
            let is_odd = |it: char| !it.is_alphanumeric() && !",.-_+".contains(it);
            let quoted = (shlex::try_quote(marks).ok()).filter(|_| marks.contains(is_odd));
            format!(": add --marks {}", quoted.as_deref().unwrap_or(marks))
        }
        _ => return None,
    })
}

pub(crate) fn on_limit(limit: Undecided) -> &'static str {
    match limit {
        Undecided::Time => "; allow more with --time-limit SECONDS",
        Undecided::Memory => "; allow more with --memory MB",
        Undecided::Stopped => "",
    }
}

fn on_board(error: &BoardError) -> Option<String> {
    let advice = " here. For five in a row on up to 20x20, \
        use `dooz analyze`, `solve`, `play` or `match` with --size";

    matches!(*error, BoardError::Size(rows, columns) if rows.max(columns) > MAX_SMALL_SIDE)
        .then(|| advice.into())
}

fn on_player(error: &PlayerError) -> Option<String> {
    if let PlayerError::Undecided(limit) = error {
        return on(limit);
    }

    let kind = &Fault::of(error)?.kind;
    matches!(kind, FaultKind::TimedOut | FaultKind::NotFlushed)
        .then(|| "\n  If it is only slow, allow more with --move-time SECONDS.".into())
}

fn on_analysis(error: &AnalysisError) -> Option<String> {
    Some(match error {
        AnalysisError::Loader(error) => return on(error),
        AnalysisError::Player(error) => return on(error),
        AnalysisError::NoForm(..) => {
            "\n  If it is written for a form that was not tried, describe that with \
            --py-function, --py-board, --py-marks and --py-returns."
                .into()
        }
        AnalysisError::Ungradable(..) => {
            ": leave out --require, or measure the player with `dooz match`".into()
        }
        AnalysisError::SecondPlayer(_) => ": leave out --as".into(),
        AnalysisError::NoWrittenProof(_) => "; --proof asks for one, so leave it out".into(),
        AnalysisError::NothingToProve => ": leave out --proof".into(),
        _ => return None,
    })
}

fn on_loading(error: &LoadError) -> Option<String> {
    Some(match error {
        LoadError::NoNet(board) => {
            let other_k = (1..=MAX_SMALL_SIDE)
                .filter_map(|k| Board::new(board.rows(), board.columns(), k).ok())
                .find(|&other| store::built_in(other).is_some())
                .map(|other| format!("; one is built in for -k {}", other.k()));

            let (flags, other_k) = (flags(*board), other_k.unwrap_or_default());
            format!(": run `dooz train{flags}`, or name another player{other_k}")
        }
        LoadError::Contradicted(..) => {
            ": leave out --size, -k and --rule, or make them match".into()
        }
        LoadError::Unreadable(_, StoreError::Foreign) => "; `dooz train` makes one. \
            A program is written exec:COMMAND or brain:COMMAND, and a function py:FILE"
            .into(),
        LoadError::NoMemory(_, board) => format!(
            ".\n  Make one with `dooz train --learner paths{}`, then run `dooz play {} --learn`.",
            flags(*board),
            store::default_path(*board, LearnerKind::Paths).display()
        ),
        LoadError::LargeMemory(board) => format!(
            ": leave out --learn; here a net learns by `dooz train{}`",
            flags(*board)
        ),
        LoadError::NotLarge(..) => "; `dooz train --size 15x15` makes one that can".into(),
        LoadError::LookaheadWithoutNet(_) | LoadError::LargeLookahead => {
            "; leave out --lookahead".into()
        }
        _ => return None,
    })
}

/// The flags for this game, each with a space before it. 3×3 needs none.
pub(crate) fn flags(board: Variant) -> String {
    let size = format!(" --size {}x{}", board.rows(), board.columns());

    match (board.small(), board.rule()) {
        _ if board == Variant::CLASSIC => String::new(),
        (Some(_), _) => format!("{size} -k {}", board.k()),
        (None, Rule::Freestyle) => size,
        (None, rule) => format!("{size} --rule {rule}"),
    }
}

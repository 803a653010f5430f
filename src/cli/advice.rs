//! The library says what is wrong. This adds the flag or the command that helps.

use std::error::Error;

use crate::analysis::AnalysisError;
use crate::arena::audit::AuditError;
use crate::arena::loader::LoadError;
use crate::formats::store::{self, StoreError};
use crate::game::{Board, BoardError, MAX_SMALL_SIDE, Rule, Variant};
use crate::limits::Undecided;
use crate::player::PlayerError;
use crate::player::exec::{Fault, FaultKind};
use crate::verify::class::ExamError;

/// The error with its causes, and then the advice on the first of them that has any.
pub(crate) fn explained(error: &anyhow::Error) -> String {
    let advice = error.chain().find_map(on).unwrap_or_default();
    format!("{error:#}{advice}")
}

/// The tail of a sentence. A transparent error hides its cause from the chain, so it is opened here.
fn on(cause: &(dyn Error + 'static)) -> Option<String> {
    match cause.downcast_ref() {
        Some(AnalysisError::Loader(error)) => return on(error),
        Some(AnalysisError::Player(error)) => return on(error),
        _ => {}
    }
    if let Some(error) = cause.downcast_ref() {
        return on_audit(error);
    }
    if let Some(ExamError::LostCause(_)) = cause.downcast_ref() {
        return Some(": leave out --as".into());
    }
    if let Some(error) = cause.downcast_ref() {
        return on_player(error);
    }

    if let Some(error) = cause.downcast_ref() {
        return match error {
            crate::formats::ReadError::TooLarge(error) => on_board(error),
            _ => super::input::advice(error),
        };
    }
    if let Some(error) = cause.downcast_ref() {
        return on_loading(error);
    }
    if let Some(error) = cause.downcast_ref() {
        return on_board(error);
    }
    cause.downcast_ref().map(|&limit| on_limit(limit).into())
}

pub(crate) fn on_limit(limit: Undecided) -> &'static str {
    match limit {
        Undecided::Time => "; allow more with --time-limit SECONDS",
        Undecided::Memory => "; allow more with --memory MB",
        Undecided::Stopped => "",
    }
}

pub(crate) fn on_board(error: &BoardError) -> Option<String> {
    let advice = " here. For five in a row on up to 20x20, \
        use `dooz analyze`, `solve`, `play` or `match` with --size";

    matches!(*error, BoardError::Size { rows, columns } if rows.max(columns) > MAX_SMALL_SIDE)
        .then(|| advice.into())
}

fn on_player(error: &PlayerError) -> Option<String> {
    if let PlayerError::Undecided(limit) = error {
        return on(limit);
    }

    matches!(
        Fault::of(error)?.kind,
        FaultKind::TimedOut | FaultKind::NotFlushed
    )
    .then(|| "\n  If it is only slow, allow more with --move-time SECONDS.".into())
}

fn on_audit(error: &AuditError) -> Option<String> {
    Some(match error {
        AuditError::Loader(error) => return on(error),
        AuditError::Player(error) => return on(error),
        AuditError::NoForm(..) => {
            "\n  If it is written for a form that was not tried, describe that with \
            --py-function, --py-board, --py-marks and --py-returns."
                .into()
        }
        AuditError::Ungradable(..) => {
            ": leave out --require, or measure the player with `dooz match`".into()
        }
        AuditError::SecondPlayer(_) => ": leave out --as".into(),
    })
}

fn on_loading(error: &LoadError) -> Option<String> {
    Some(match error {
        LoadError::NoNet(board) => {
            let other_k = (1..=MAX_SMALL_SIDE)
                .filter_map(|k| Board::new(board.rows(), board.columns(), k).ok())
                .find(|&other| store::built_in(other).is_some())
                .map(|other| format!("; one is built in for -k {}", other.k()));

            format!(
                ": run `dooz train{}`, or name another player{}",
                flags(*board),
                other_k.unwrap_or_default()
            )
        }
        LoadError::Contradicted(..) => {
            ": leave out --size, -k and --rule, or make them match".into()
        }
        LoadError::Unreadable(_, StoreError::Foreign) => "; `dooz train` makes one. \
            A program is written exec:COMMAND or brain:COMMAND, and a function py:FILE"
            .into(),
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

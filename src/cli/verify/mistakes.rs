//! A player's mistakes by kind, each with a count and one drawn example.

use std::io;

use dooz::game::{Cell, Cells, Position};
use dooz::verify::{Finding, Grades, MistakeKind, Mistakes};

use super::strip;
use crate::cli::board_view::{BoardView, cell_names};
use crate::cli::output::{BAD, STRONG, UNSURE, positions, say};

/// A kind's name in JSON, its name for people, and what it means.
pub(super) fn words_for(kind: MistakeKind) -> [&'static str; 3] {
    use MistakeKind::*;

    match kind {
        MissedWin => ["missed_win", "Missed win", "It could complete a line."],
        MissedBlock => [
            "missed_block",
            "Missed block",
            "The opponent completes a line next.",
        ],
        ForkAllowed => [
            "fork_allowed",
            "Fork allowed",
            "The opponent can now force two threats.",
        ],
        ForkMissed => [
            "fork_missed",
            "Fork missed",
            "It could force two threats, and win.",
        ],
        SlowWin => [
            "slow_win",
            "Slow win",
            "It still wins, but later than it could.",
        ],
        QuickLoss => [
            "quick_loss",
            "Quick loss",
            "The game is lost, but could last longer.",
        ],
        WeakTrap => [
            "weak_trap",
            "Weak trap",
            "It holds the draw, but sets a weaker trap.",
        ],
        Mirrored => [
            "mirrored",
            "Different play in mirrored positions",
            "No error in itself.",
        ],
        _ => ["other", "Other mistake", "Another move is better."],
    }
}

pub(super) fn print(grades: &Grades, unbeatable: Finding) -> io::Result<()> {
    if grades.mistakes().is_empty() {
        return Ok(());
    }

    if grades.is_complete() {
        say!(
            "\n{STRONG}Mistakes by kind{STRONG:#}: (X) or (O) was played, <> marks what is better"
        )?;
    } else {
        let graded = positions(grades.positions());
        say!("\n{STRONG}Mistakes{STRONG:#} in the {graded} graded; the rest were left out")?;
    }
    if unbeatable == Finding::Proved && grades.optimal() < grades.positions() {
        say!("They do not touch the proof, which is about its own games from the empty board.")?;
    }

    grades.mistakes().iter().try_for_each(print_kind)
}

fn print_kind(mistakes: &Mistakes) -> io::Result<()> {
    let example = mistakes.example();
    let (position, played) = (example.position(), example.played());
    let [_, name, meaning] = words_for(example.kind());

    let style = if example.kind().loses_value() {
        BAD
    } else {
        UNSURE
    };
    say!(
        "\n{style}{name}{style:#}: {}. {meaning}",
        positions(mistakes.count())
    )?;

    let caption = |position: &Position, cells: Cells| {
        format!(
            "{} plays {} in {position}",
            position.to_move(),
            cell_names(position, cells)
        )
    };

    let (own, view) = (
        caption(&position, played.into()),
        after(&position, Some(played)),
    );

    if let Some((image, choices)) = example.image() {
        let mirrored = (caption(&image, choices), after(&image, choices.first()));
        return strip::print(&[(own, view), mirrored]);
    }

    let better = example.better();
    let own = format!("{own}; better: {}", cell_names(&position, better));
    strip::print(&[(own, view.suggest(better.numbers()))])
}

fn after(position: &Position, cell: Option<Cell>) -> BoardView {
    BoardView::new(&cell.map_or(*position, |cell| position.play(cell)))
        .last_move(cell.map(Cell::number))
}

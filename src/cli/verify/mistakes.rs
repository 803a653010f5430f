//! A player's mistakes by kind, each with a count and one drawn example.

use std::fmt::{self, Write};

use crate::game::{Cell, Cells, Position};
use crate::verify::{Finding, Grades, MistakeKind, Mistakes};

use super::strip;
use crate::cli::board_view::{BoardView, cell_names};
use crate::cli::output::{BAD, STRONG, UNSURE, positions};

/// A kind's name for people, and what it means.
fn words_for(kind: MistakeKind) -> [&'static str; 2] {
    use MistakeKind::*;

    match kind {
        MissedWin => ["Missed win", "It could complete a line."],
        MissedBlock => ["Missed block", "The opponent completes a line next."],
        ForkAllowed => ["Fork allowed", "The opponent can now force two threats."],
        ForkMissed => ["Fork missed", "It could force two threats, and win."],
        SlowWin => ["Slow win", "It still wins, but later than it could."],
        QuickLoss => ["Quick loss", "The game is lost, but could last longer."],
        WeakTrap => ["Weak trap", "It holds the draw, but sets a weaker trap."],
        Mirrored => [
            "Different play in mirrored positions",
            "No error in itself.",
        ],
    }
}

pub(super) fn write(out: &mut String, grades: &Grades, unbeatable: Finding) -> fmt::Result {
    if grades.mistakes().is_empty() {
        return Ok(());
    }

    if grades.is_complete() {
        writeln!(
            out,
            "\n{STRONG}Mistakes by kind{STRONG:#}: (X) or (O) was played, <> marks what is better"
        )?;
    } else {
        let graded = positions(grades.positions());
        writeln!(
            out,
            "\n{STRONG}Mistakes{STRONG:#} in the {graded} graded; the rest were left out"
        )?;
    }
    if unbeatable == Finding::Proved && grades.optimal() < grades.positions() {
        writeln!(
            out,
            "They do not touch the proof, which is about its own games from the empty board."
        )?;
    }

    grades
        .mistakes()
        .iter()
        .try_for_each(|kind| write_kind(out, kind))
}

fn write_kind(out: &mut String, mistakes: &Mistakes) -> fmt::Result {
    let example = mistakes.example();
    let (position, played) = (example.position(), example.played());
    let [name, meaning] = words_for(example.kind());

    let style = if example.kind().loses_value() {
        BAD
    } else {
        UNSURE
    };
    writeln!(
        out,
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
        return strip::write(out, &[(own, view), mirrored]);
    }

    let better = example.better();
    let own = format!("{own}; better: {}", cell_names(&position, better));
    strip::write(out, &[(own, view.suggest(better.to_vec()))])
}

fn after(position: &Position, cell: Option<Cell>) -> BoardView {
    BoardView::new(&cell.map_or(*position, |cell| position.play(cell))).last_move(cell)
}

//! The game that beats a player, and its mistakes, drawn as boards side by side.

use crate::cli::board_view::{BoardView, labels};
use crate::cli::output::{BAD, GOOD, STRONG, UNSURE, positions};
use crate::game::{Cells, Outcome, Position, State, Variant};
use crate::proof::Refutation;
use crate::verify::{Mistake, MistakeKind, Report};

/// On a larger board only the blunder and the end are drawn.
const MAX_CELLS_DRAWN_IN_FULL: usize = 16;

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

/// A caption and the board below it. The caption may hold styles.
type Panel = (String, BoardView);

pub(super) fn write_game(out: &mut String, report: &Report, game: &Refutation) {
    let Report { board, blunder, .. } = *report;
    let mut state = State::start(board);
    let mut panels: Vec<Panel> = Vec::new();

    for (&cell, number) in game.moves.iter().zip(1..) {
        let caption = format!("{number}. {} {}", state.to_move(), board.cell_name(cell));
        state.play(cell).expect("a refutation is a legal game");
        let mut view = BoardView::new(&state, Some(cell), &[]);

        if let Some(blunder) = blunder.filter(|it| it.move_number == number) {
            view.suggested = blunder.right.to_vec();
            panels.push((format!("{BAD}{caption} ??{BAD:#}"), view));
        } else if state.is_over() || board.cells().len() <= MAX_CELLS_DRAWN_IN_FULL {
            panels.push((caption, view));
        }
    }

    let title = match (game.is_shortest, state.outcome()) {
        (true, Some(Outcome::Draw)) => "A drawn game",
        (true, _) => "A shortest losing game",
        (false, _) => "A game that refutes it (there may be a shorter one)",
    };
    let moves = labels(board, game.moves.iter().copied());
    *out += &format!("\n{STRONG}{title}:{STRONG:#} {moves}\n");
    write_panels(out, &panels);

    let Some(blunder) = blunder else {
        return out.push_str("\nWhich move was the blunder is out of the oracle's reach.\n");
    };
    let is_choice = blunder.right.len() > 1;
    let any_of = if is_choice { "any of " } else { "" };
    *out += &format!(
        "\nThe blunder (??) is move {}: {} played {BAD}({}){BAD:#}. Right was {any_of}{GOOD}<{}>{GOOD:#}.\n",
        blunder.move_number,
        game.side,
        board.cell_name(blunder.played),
        labels(board, blunder.right)
    );
}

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
        Mirrored => ["Different play in mirrored positions", "That is no error."],
    }
}

pub(super) fn write_mistake(out: &mut String, mistake: &Mistake) {
    let ([name, meaning], count) = (words_for(mistake.kind), positions(mistake.count));
    let is_grave = mistake.kind.loses_value();
    let style = if is_grave { BAD } else { UNSURE };
    *out += &format!("\n{style}{name}{style:#}: {count}. {meaning}\n");

    let board = Variant::from(mistake.position.board());
    let panel = |position: Position, played: Cells| {
        let (side, cells, first) = (position.to_move(), labels(board, played), played.first());
        let after = first.map_or(position, |cell| position.play(cell));
        let view = BoardView::new(&after.into(), first, &[]);
        (format!("{side} plays {cells} in {position}"), view)
    };
    let (caption, mut view) = panel(mistake.position, mistake.played.into());

    match mistake.image {
        Some(image) => write_panels(out, &[(caption, view), panel(image.position, image.played)]),
        None => {
            let caption = format!("{caption}; better: {}", labels(board, mistake.better));
            view.suggested = mistake.better.to_vec();
            write_panels(out, &[(caption, view)]);
        }
    }
}

/// Sets the panels from left to right, in as many rows as the page needs.
fn write_panels(out: &mut String, panels: &[Panel]) {
    let lines = |(caption, view): &Panel| [vec![caption.clone()], view.lines()].concat();
    let columns: Vec<Vec<String>> = panels.iter().map(lines).collect();
    let widest = columns.iter().flatten().map(|it| visible_width(it)).max();
    let width = widest.unwrap_or(0) + GAP;

    for row in columns.chunks((PAGE_WIDTH / width).max(1)) {
        out.push('\n');

        for index in 0..row[0].len() {
            let pad = |line: &String| format!("{line}{}", " ".repeat(width - visible_width(line)));
            let line: String = row.iter().map(|column| pad(&column[index])).collect();
            *out += &format!("  {}\n", line.trim_end());
        }
    }
}

fn visible_width(line: &str) -> usize {
    let parts = anstream::adapter::strip_str(line);
    parts.map(|text| text.chars().count()).sum()
}

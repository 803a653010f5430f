//! The game that beats a player, drawn as boards.

use std::fmt::{self, Write};

use crate::game::{Board, Outcome, Position};
use crate::proof::Refutation;
use crate::verify::Blunder;

use super::strip::{self, Panel};
use crate::cli::board_view::{BoardView, cell_name, cell_names};
use crate::cli::output::{BAD, GOOD, STRONG};

/// On a larger board only the blunder and the end are drawn.
const MAX_CELLS_DRAWN_IN_FULL: usize = 16;

pub(super) fn write(
    out: &mut String,
    board: Board,
    game: &Refutation,
    blunder: Option<&Blunder>,
) -> fmt::Result {
    let mut position = Position::start(board);
    let mut panels: Vec<Panel> = Vec::new();

    for (&cell, number) in game.moves().iter().zip(1..) {
        let caption = format!(
            "{number}. {} {}",
            position.to_move(),
            cell_name(&position, cell)
        );
        position = position.play(cell);
        let view = BoardView::new(&position).last_move(Some(cell));

        if let Some(blunder) = blunder.filter(|blunder| blunder.move_number() == number) {
            panels.push((
                format!("{BAD}{caption} ??{BAD:#}"),
                view.suggest(blunder.right().to_vec()),
            ));
        } else if position.is_over() || board.cells().len() <= MAX_CELLS_DRAWN_IN_FULL {
            panels.push((caption, view));
        }
    }

    let title = match (game.is_shortest(), position.outcome()) {
        (true, Some(Outcome::Draw)) => "A drawn game",
        (true, _) => "A shortest losing game",
        (false, _) => "A game that refutes it (a limit ended the search for a shorter one)",
    };
    let moves = cell_names(&position, game.moves().iter().copied());
    writeln!(out, "\n{STRONG}{title}:{STRONG:#} {moves}")?;
    strip::write(out, &panels)?;

    let Some(blunder) = blunder else {
        return writeln!(
            out,
            "\nWhich move was the blunder is out of the oracle's reach."
        );
    };
    writeln!(
        out,
        "\nThe blunder (??) is move {}: {} played {BAD}({}){BAD:#}. Right was {}{GOOD}<{}>{GOOD:#}.",
        blunder.move_number(),
        game.side(),
        cell_name(&position, blunder.played()),
        if blunder.right().len() > 1 {
            "any of "
        } else {
            ""
        },
        cell_names(&position, blunder.right())
    )
}

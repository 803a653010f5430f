//! A path memory or a Q-table: the scores along its favourite path, and of the replies to each opening.

use super::sheet::Sheet;
use super::tiles::{self, Scale, Tile, largest};
use crate::draw::drawing::Drawing;
use crate::game::{Cell, Cells, Position};
use crate::player::Player;
use crate::train::{LearnerKind, Model};

/// The whole of a 3×3 game, and the start of a longer one.
const MAX_PATH_MOVES: usize = 9;

pub(super) fn add(sheet: &mut Sheet, model: &Model) {
    let start = Position::start(model.board());

    sheet.heading("Its path against itself");
    if is_q_table(model) {
        sheet.note(
            "A free cell shows what the move is worth to its side: +1 wins now, 0 draws or is untried, and below 0 loses.",
        );
        sheet.note("A frame marks the moves that it might make.");
    } else {
        sheet.note(
            "A free cell shows that step's stored score: the sum of +1, 0 and −1 over the games \
             that took it, for the side that moved.",
        );
        sheet.note("A frame marks the moves that it might make, with any rule weights counted in.");
    }

    let path = std::iter::successors(Some(start), |position| {
        Some(position.play(choices(model, position).first()?))
    });
    let unfinished = path.take_while(|position| !position.is_over());

    sheet.rows(
        (1..=MAX_PATH_MOVES)
            .zip(unfinished)
            .map(|(number, position)| {
                let caption = format!("move {number}, {}", position.to_move());
                scores_board(&caption, model, &position)
            }),
    );

    let openings = distinct_openings(&start);
    if !openings.is_empty() {
        sheet.heading("Its replies to each opening");
        sheet.note(if model.recipe().symmetry {
            "Turned and mirrored positions share their steps, so each is drawn once."
        } else {
            "Turned and mirrored openings have steps of their own, which are not drawn."
        });

        sheet.rows(openings.into_iter().map(|cell| {
            let caption = format!("O after {}", model.board().coordinate(cell));
            scores_board(&caption, model, &start.play(cell))
        }));
    }
}

fn is_q_table(model: &Model) -> bool {
    model.recipe().learner == LearnerKind::Q
}

/// The first moves that leave a game to play, one of each kind.
fn distinct_openings(start: &Position) -> Vec<Cell> {
    let is_first_of_its_kind = |cell: Cell| {
        let mut symmetries = start.board().symmetries();
        symmetries.all(|symmetry| symmetry.map_cell(cell) >= cell)
    };

    (start.legal_moves().iter())
        .filter(|&cell| is_first_of_its_kind(cell) && !start.play(cell).is_over())
        .collect()
}

fn scores_board(caption: &str, model: &Model, position: &Position) -> Drawing {
    /// So that narrow boards line up, whatever their captions.
    const LEAST_WIDTH: i32 = 80;

    let mut stored = vec![0.0; position.board().cells().len()];
    for score in model.scores(position).unwrap_or_default() {
        stored[score.cell.index()] = score.hidden;
    }

    let chosen = choices(model, position);
    let scale = Scale {
        largest: largest(&stored),
        decimals: if is_q_table(model) { 2 } else { 0 },
    };

    let mut panel = tiles::board(caption, position.board(), scale, |cell| {
        match position.mark_at(cell) {
            Some(mark) => Tile::Mark(mark),
            None if chosen.contains(cell) => Tile::Chosen(stored[cell.index()]),
            None => Tile::Number(stored[cell.index()]),
        }
    });
    panel.reach((LEAST_WIDTH, 0));
    panel
}

/// A model fails only on another board than its own.
fn choices(model: &Model, position: &Position) -> Cells {
    model.choices(position).unwrap_or_default()
}

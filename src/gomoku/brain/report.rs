//! The answers that are more than a move, in the forms that GUIs read.

use std::collections::HashSet;
use std::sync::Mutex;

use super::game::Game;
use super::info::Dialect;
use crate::game::{Cell, Variant};
use crate::gomoku::engine::{MAX_TABLE_BYTES, SearchLimits, SearchResult};
use crate::limits::locked;
use crate::player::exec::gomocup::written;

/// Clients take an `ev` of this much for log odds of 1.
const EV_SCALE: f32 = 400.0;

/// Tells of one search's best moves.
pub(super) struct Reporter {
    pub(super) board: Variant,
    pub(super) dialect: Dialect,
    /// Whether only the moves that hold are wanted.
    pub(super) wants_defences: bool,
    /// Yixin-Board draws its whole board again for each mark, so it gets none twice.
    pub(super) marked_lost: Mutex<HashSet<Cell>>,
}

impl Reporter {
    /// A `MESSAGE` for each move. Yixin-Board also gets marks to draw on the best and the lost ones.
    pub(super) fn describe(&self, moves: &[SearchResult]) -> String {
        let mut messages = Vec::new();

        for (place, result) in (1..).zip(moves) {
            let (cell, is_lost) = (result.best(), result.win_chance == 0.0);
            let mark = |kind| format!("MESSAGE REALTIME {kind} {}", written(self.board, cell));

            if place == 1 || !(is_lost && self.wants_defences) {
                messages.push(format!("MESSAGE ({place}) {}", self.summary(result)));
            }
            if self.dialect == Dialect::YixinBoard {
                let is_newly_lost = is_lost && locked(&self.marked_lost).insert(cell);
                messages.extend(is_newly_lost.then(|| mark("LOSE")));
                messages.extend((place == 1).then(|| mark("BEST")));
            }
        }
        messages.join("\n")
    }

    fn summary(&self, result: &SearchResult) -> String {
        let (depth, nodes, chance) = (result.depth, result.nodes, result.win_chance);
        let odds = chance / (1.0 - chance).max(f32::EPSILON);
        let value = match result.moves_to_five {
            Some(moves) => format!("{}M{moves}", if chance > 0.5 { '+' } else { '-' }),
            None => format!("{:.0}", EV_SCALE * odds.ln()),
        };
        let line: Vec<_> = result.line.iter().map(|&cell| self.name(cell)).collect();
        let (percent, line) = (100.0 * chance, line.join(" "));

        match self.dialect {
            // Its log is narrow.
            Dialect::YixinBoard => format!("depth {depth}: {percent:.0}% {line}"),
            _ => {
                format!("depth {depth} nodes {nodes} win chance {percent:.0}% ev {value} pv {line}")
            }
        }
    }

    /// What the cell is called on the manager's screen.
    fn name(&self, cell: Cell) -> String {
        let (y, x) = self.board.row_and_column(cell);
        let (letter, number) = (char::from(b'a' + y as u8), self.board.columns() - x);

        match self.dialect {
            Dialect::YixinBoard => format!("{letter}{number}"),
            _ => self.board.coordinate(cell),
        }
    }
}

/// Black's forbidden cells, whoever is to move.
pub(super) fn forbidden(game: &Game) -> String {
    let cells = game.board.cells().filter(|&cell| game.foul(cell).is_some());
    let places = cells.map(|cell| game.board.row_and_column(cell));
    let digits: String = places.map(|(y, x)| format!("{x:02}{y:02}")).collect();
    format!("FORBID {digits}.")
}

/// How far Yixin-Board's settings may go. The table's size is a power of two, in kB.
pub(super) fn capacity() -> String {
    let (threads, table) = (SearchLimits::MAX_THREADS, (MAX_TABLE_BYTES >> 10).ilog2());
    format!("MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {table}")
}

pub(super) fn swap2(board: Variant, stones: &[Cell]) -> String {
    match stones {
        [] => "SWAP".into(),
        _ => Vec::from_iter(stones.iter().map(|&cell| written(board, cell))).join(" "),
    }
}

/// The same for Yixin-Board, after so many stones. Where we take White, it asks again for the move.
pub(super) fn yixin_swap2(board: Variant, before: usize, stones: &[Cell]) -> String {
    let choice = before / 2;
    let placed = (before + 1..).zip(stones).map(|(number, &cell)| {
        let (y, x) = board.row_and_column(cell);
        format!("MESSAGE SWAP2 MOVE{number} {x} {y}")
    });

    match stones.len() {
        0 => format!("MESSAGE SWAP2 SWAP{choice} YES"),
        1 => format!("MESSAGE SWAP2 SWAP{choice} NO"),
        _ => placed.collect::<Vec<_>>().join("\n"),
    }
}

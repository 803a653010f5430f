//! Boards drawn in the terminal.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::output::{BAD, FAINT, GOOD, STRONG, UNSURE};
use crate::game::{Cell, State, Variant};
use crate::solve::Value;

/// For X and for O.
const STYLES: [Style; 2] = [
    AnsiColor::Cyan.on_default().bold(),
    AnsiColor::Magenta.on_default().bold(),
];

/// Larger boards show dots and coordinates in place of the cells' numbers.
const MAX_NUMBERED_CELLS: usize = 9;

/// A longer line of play says little, and does not fit the screen.
const MAX_SHOWN_MOVES: usize = 16;

/// A position to draw. What it points out is shown by signs as well as by colour:
/// `(X)` is the last move, `[X]` is on the winning line, `<5>` is a suggested cell, and `!` a
/// forbidden one.
pub(crate) struct BoardView {
    state: State,
    last_move: Option<Cell>,
    pub(crate) suggested: Vec<Cell>,
    /// Moves that follow the position, shown by their numbers from 1.
    pub(crate) line: Vec<Cell>,
}

impl BoardView {
    pub(crate) fn new(state: &State, last_move: Option<Cell>, suggested: &[Cell]) -> Self {
        Self {
            state: state.clone(),
            last_move,
            suggested: suggested.into(),
            line: Vec::new(),
        }
    }

    /// The drawing, a string for each line. All lines take the same width on the screen.
    pub(crate) fn lines(&self) -> Vec<String> {
        let (board, winning) = (self.state.board(), self.state.winning_line());
        let cells: Vec<String> = board.cells().map(|it| self.cell(it, &winning)).collect();
        let rows = cells.chunks(board.columns());

        if cells.len() <= MAX_NUMBERED_CELLS {
            let rule = format!("{FAINT}{}{FAINT:#}", vec!["───"; board.columns()].join("┼"));
            let bar = format!("{FAINT}│{FAINT:#}");
            let lines = rows.flat_map(|row| [rule.clone(), row.join(&bar)]);
            return lines.skip(1).collect();
        }

        let letters = ('a'..).take(board.columns()).map(|it| format!(" {it} "));
        let (letters, margin) = (String::from_iter(letters), board.rows().to_string().len());
        let top = format!("{:margin$} {FAINT}{letters}{FAINT:#}", "");

        let rows = (rows.zip(1..))
            .map(|(row, number)| format!("{FAINT}{number:margin$}{FAINT:#} {}", row.concat()));
        std::iter::once(top).chain(rows).collect()
    }

    fn cell(&self, cell: Cell, winning: &[Cell]) -> String {
        if let Some(place) = self.line.iter().position(|&it| it == cell) {
            let style = STYLES[(self.state.to_move() as usize + place) % 2];
            return format!("{style}{:3}{style:#}", format!("{:2}", place + 1));
        }

        let is_forbidden = self.state.foul(cell).is_some() && !self.state.is_over();
        let (text, style) = match self.state.mark_at(cell) {
            Some(mark) => (mark.to_string(), STYLES[mark as usize]),
            None if is_forbidden => ("!".into(), BAD),
            None if self.state.board().cells().len() > MAX_NUMBERED_CELLS => (".".into(), FAINT),
            None => (cell.to_string(), FAINT),
        };

        let (open, close, style) = if winning.contains(&cell) {
            ('[', ']', style.invert())
        } else if self.last_move == Some(cell) {
            ('(', ')', style)
        } else if self.suggested.contains(&cell) {
            ('<', '>', GOOD)
        } else {
            (' ', ' ', style)
        };
        format!("{style}{open}{text}{close}{style:#}")
    }
}

impl fmt::Display for BoardView {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "  {}", self.lines().join("\n  "))?;

        for (cell, foul) in self.state.forbidden() {
            let name = self.state.board().cell_name(cell);
            let why = format!("{name} is forbidden: it makes {foul}");
            write!(formatter, "\n  {BAD}!{BAD:#} {why}.")?;
        }
        Ok(())
    }
}

pub(crate) fn coloured(value: Option<Value>) -> String {
    match value {
        Some(Value::Win) => format!("{GOOD}win{GOOD:#}"),
        Some(Value::Draw) => format!("{STRONG}draw{STRONG:#}"),
        Some(Value::Loss) => format!("{BAD}loss{BAD:#}"),
        None => format!("{UNSURE}undecided{UNSURE:#}"),
    }
}

/// These cells as the drawing labels them, with spaces between.
pub(crate) fn labels(board: Variant, cells: impl IntoIterator<Item = Cell>) -> String {
    Vec::from_iter(cells.into_iter().map(|cell| board.cell_name(cell))).join(" ")
}

pub(crate) fn line_labels(board: Variant, line: &[Cell]) -> String {
    labels(board, line.iter().copied().take(MAX_SHOWN_MOVES))
}

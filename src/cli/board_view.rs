//! Boards drawn in the terminal.

use anstyle::{AnsiColor, Style};
use dooz::game::{Cell, Cells, Mark, Position};

use super::output::{FAINT, GOOD};

const X_STYLE: Style = AnsiColor::Cyan.on_default().bold();
const O_STYLE: Style = AnsiColor::Magenta.on_default().bold();

/// Larger boards show dots and coordinates in place of the cells' numbers.
const MAX_NUMBERED_CELLS: usize = 9;

/// A position to draw. What it points out is shown by signs as well as by colour:
/// `(X)` is the last move, `[X]` is on the winning line, and `<5>` is a suggested cell.
pub(crate) struct BoardView {
    position: Position,
    last_move: Option<Cell>,
    suggested: Cells,
}

impl BoardView {
    pub(crate) fn new(position: &Position) -> Self {
        Self {
            position: *position,
            last_move: None,
            suggested: Cells::NONE,
        }
    }

    pub(crate) fn last_move(self, cell: Option<Cell>) -> Self {
        Self {
            last_move: cell,
            ..self
        }
    }

    pub(crate) fn suggest(self, cells: Cells) -> Self {
        Self {
            suggested: cells,
            ..self
        }
    }

    /// The drawing, a string for each line. All lines take the same width on the screen.
    pub(crate) fn lines(&self) -> Vec<String> {
        let board = self.position.board();
        let cells: Vec<String> = board.cells().iter().map(|cell| self.cell(cell)).collect();
        let rows = cells.chunks(board.columns());

        if self.is_numbered() {
            let rule = format!("{FAINT}{}{FAINT:#}", vec!["───"; board.columns()].join("┼"));
            let bar = format!("{FAINT}│{FAINT:#}");
            return rows
                .flat_map(|row| [rule.clone(), row.join(&bar)])
                .skip(1)
                .collect();
        }

        let letters: String = ('a'..)
            .take(board.columns())
            .map(|name| format!(" {name} "))
            .collect();
        let rows = rows
            .zip(1..)
            .map(|(row, number)| format!("{FAINT}{number}{FAINT:#} {}", row.concat()));

        std::iter::once(format!("  {FAINT}{letters}{FAINT:#}"))
            .chain(rows)
            .collect()
    }

    fn is_numbered(&self) -> bool {
        self.position.board().cells().len() <= MAX_NUMBERED_CELLS
    }

    fn cell(&self, cell: Cell) -> String {
        let (text, style) = match self.position.mark_at(cell) {
            Some(Mark::X) => ("X".into(), X_STYLE),
            Some(Mark::O) => ("O".into(), O_STYLE),
            None if self.is_numbered() => (cell.to_string(), FAINT),
            None => (".".into(), FAINT),
        };

        let (open, close, style) = if self.position.winning_line().contains(cell) {
            ('[', ']', style.invert())
        } else if self.last_move == Some(cell) {
            ('(', ')', style)
        } else if self.suggested.contains(cell) {
            ('<', '>', GOOD)
        } else {
            (' ', ' ', style)
        };
        format!("{style}{open}{text}{close}{style:#}")
    }
}

/// The drawing, indented by two spaces.
impl std::fmt::Display for BoardView {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "  {}", self.lines().join("\n  "))
    }
}

/// A cell as this board's drawing labels it: `5`, or `c4` on a larger board.
pub(crate) fn cell_name(position: &Position, cell: Cell) -> String {
    if BoardView::new(position).is_numbered() {
        cell.to_string()
    } else {
        position.board().coordinate(cell)
    }
}

/// Cells as this board's drawing labels them, with spaces between.
pub(crate) fn cell_names(position: &Position, cells: impl IntoIterator<Item = Cell>) -> String {
    let names: Vec<String> = cells
        .into_iter()
        .map(|cell| cell_name(position, cell))
        .collect();
    names.join(" ")
}

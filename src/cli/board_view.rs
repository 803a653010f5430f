//! Boards drawn in the terminal.

use crate::game::{Cell, Mark, Position, State, Variant};
use anstyle::{AnsiColor, Style};

use super::output::{FAINT, GOOD};

const X_STYLE: Style = AnsiColor::Cyan.on_default().bold();
const O_STYLE: Style = AnsiColor::Magenta.on_default().bold();

/// Larger boards show dots and coordinates in place of the cells' numbers.
const MAX_NUMBERED_CELLS: usize = 9;

/// A position to draw. What it points out is shown by signs as well as by colour:
/// `(X)` is the last move, `[X]` is on the winning line, and `<5>` is a suggested cell.
pub(crate) struct BoardView {
    position: State,
    last_move: Option<Cell>,
    suggested: Vec<Cell>,
    line: Vec<Cell>,
}

impl BoardView {
    pub(crate) fn new(position: &Position) -> Self {
        Self::any((*position).into())
    }

    pub(crate) fn any(position: State) -> Self {
        Self {
            position,
            last_move: None,
            suggested: Vec::new(),
            line: Vec::new(),
        }
    }

    pub(crate) fn last_move(self, last_move: Option<Cell>) -> Self {
        Self { last_move, ..self }
    }

    pub(crate) fn suggest(self, suggested: Vec<Cell>) -> Self {
        Self { suggested, ..self }
    }

    /// Shows these moves, which follow the position, by their numbers from 1.
    pub(crate) fn number_moves(self, line: Vec<Cell>) -> Self {
        Self { line, ..self }
    }

    /// The drawing, a string for each line. All lines take the same width on the screen.
    pub(crate) fn lines(&self) -> Vec<String> {
        let (height, columns) = self.position.board().size();
        let cells: Vec<String> = self
            .position
            .board()
            .cells()
            .map(|cell| self.cell(cell))
            .collect();
        let rows = cells.chunks(columns);

        if is_numbered(self.position.board()) {
            let rule = format!("{FAINT}{}{FAINT:#}", vec!["───"; columns].join("┼"));
            let bar = format!("{FAINT}│{FAINT:#}");
            return rows
                .flat_map(|row| [rule.clone(), row.join(&bar)])
                .skip(1)
                .collect();
        }

        let letters: String = ('a'..)
            .take(columns)
            .map(|name| format!(" {name} "))
            .collect();
        let margin = height.to_string().len();
        let rows = rows
            .zip(1..)
            .map(|(row, number)| format!("{FAINT}{number:margin$}{FAINT:#} {}", row.concat()));

        std::iter::once(format!("{:margin$} {FAINT}{letters}{FAINT:#}", ""))
            .chain(rows)
            .collect()
    }

    fn cell(&self, cell: Cell) -> String {
        if let Some(place) = self.line.iter().position(|&it| it == cell) {
            let side = (self.position.to_move() as usize + place) % 2;
            let style = [X_STYLE, O_STYLE][side];
            return format!("{style}{:3}{style:#}", format!("{:2}", place + 1));
        }

        let (text, style) = match self.position.mark_at(cell) {
            Some(Mark::X) => ("X".into(), X_STYLE),
            Some(Mark::O) => ("O".into(), O_STYLE),
            None if is_numbered(self.position.board()) => (cell.to_string(), FAINT),
            None => (".".into(), FAINT),
        };

        let (open, close, style) = if self.position.winning_line().contains(&cell) {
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

/// The drawing, indented by two spaces.
impl std::fmt::Display for BoardView {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "  {}", self.lines().join("\n  "))
    }
}

fn is_numbered(board: Variant) -> bool {
    let (rows, columns) = board.size();
    board.small().is_some() && rows * columns <= MAX_NUMBERED_CELLS
}

/// The cell as the board's drawing labels it: `5`, or `c4` on a larger board.
pub(crate) fn label(board: Variant, cell: Cell) -> String {
    if is_numbered(board) {
        cell.to_string()
    } else {
        board.coordinate(cell)
    }
}

/// The labels of these cells, with spaces between.
pub(crate) fn labels(board: Variant, cells: impl IntoIterator<Item = Cell>) -> String {
    let labels: Vec<String> = cells.into_iter().map(|cell| label(board, cell)).collect();
    labels.join(" ")
}

pub(crate) fn cell_name(position: &Position, cell: Cell) -> String {
    label(position.board().into(), cell)
}

pub(crate) fn cell_names(position: &Position, cells: impl IntoIterator<Item = Cell>) -> String {
    labels(position.board().into(), cells)
}

//! Choosing a layout by trying each on a file's first rows, and checking the coding.

use super::candidates::{Candidate, candidates, is_written_sign, resembles_board};
use super::layout::{Columns, Layout};
use crate::read::reader::x_started;
use crate::read::sign::Sign;
use crate::read::{Marks, Reader};

/// The best layout for some rows, and how well it does on them.
pub(super) struct Survey {
    pub(super) layout: Layout,
    pub(super) header_row: Option<usize>,
    /// How many rows at the top are titles or the header.
    pub(super) rows_above: usize,
    pub(super) tally: Tally,
}

/// Counts of rows. They are compared in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    /// Rows with the shape of a board, and a sign in each cell.
    pub(super) boards: usize,
    /// The x and o among their cells, where these are spread over columns.
    letters: usize,
    /// Rows that a game can reach.
    pub(super) positions: usize,
    /// Rows with the shape of a board, whatever is in the cells.
    shapes: usize,
}

impl Survey {
    pub(super) fn of(reader: &Reader, rows: &[&str]) -> Self {
        let mut best: Option<(Candidate, Tally)> = None;

        for candidate in candidates(rows, reader.expected()) {
            let body = &rows[candidate.header_row.map_or(0, |row| row + 1)..];
            let tally = Tally::of(&candidate.layout, reader, body);

            let is_better = best.as_ref().is_none_or(|(leader, leading)| {
                let is_settled = leader.is_named && !candidate.is_named && leading.boards > 0;
                let is_flawless = leading.positions == body.len()
                    && candidate.header_row <= leader.header_row
                    && tally.positions < leading.positions;
                !is_settled && !is_flawless && tally.beats(*leading)
            });
            if is_better {
                best = Some((candidate, tally));
            }
        }

        let (candidate, tally) = best.expect("a row may always be read whole");
        let rows_above = match candidate.header_row {
            Some(row) => row + 1,
            None => rows
                .iter()
                .take_while(|row| is_title(&candidate.layout, reader, row))
                .count(),
        };

        Self {
            layout: candidate.layout,
            header_row: candidate.header_row,
            rows_above,
            tally,
        }
    }

    /// A coding under which the rows make sense, if they make little under the reader's.
    pub(super) fn better_coding(&self, reader: &Reader, rows: &[&str]) -> Option<Marks> {
        let body = &rows[self.rows_above..];
        let cells_of = |row: &&str| {
            let owned = |cells: &[&str]| cells.iter().map(ToString::to_string).collect::<Vec<_>>();
            self.layout
                .with_grid(reader, row, |grid, _| owned(&grid.cells))
                .ok()
        };
        let boards: Vec<Vec<String>> = body.iter().filter_map(cells_of).map(|(c, _)| c).collect();

        // One bad row among good ones is a slip, even if some coding would happen to mend it.
        let faults = boards.len().saturating_sub(self.tally.positions);
        if faults == 0 || faults < 3 && faults * 2 <= boards.len() {
            return None;
        }

        let (_, marks) = Marks::candidates(boards.iter().flatten().map(String::as_str))
            .into_iter()
            .filter_map(|marks| {
                let reader = reader.clone().with_marks(marks.clone());
                let layout = Self::of(&reader, rows).layout;
                let read = || body.iter().filter_map(|row| layout.read(&reader, row).ok());

                // X and O can always be swapped. Most games are started by X.
                let faults_left = boards.len().saturating_sub(read().count());
                let o_starts = read().filter(|(position, _)| !x_started(position)).count();
                (faults_left * 10 < faults).then_some(((faults_left, o_starts), marks))
            })
            .min_by_key(|&(misfits, _)| misfits)?;
        Some(marks)
    }
}

impl Tally {
    fn of(layout: &Layout, reader: &Reader, rows: &[&str]) -> Self {
        let expected = reader.expected();
        let mut tally = Self::default();

        for row in rows {
            let _ = layout.with_grid(reader, row, |grid, notes| {
                // Dates and scores such as 1/2/3 and 2026 have the shape of tiny boards.
                let is_position = reader.build(grid, notes).is_ok();
                let is_shape = is_position || grid.size.0.min(grid.size.1) >= 3;
                let is_board = is_shape && grid.cells.iter().all(|cell| expected.is_sign(cell));
                let letters = grid.cells.iter().filter_map(|cell| Sign::of(cell).mark());

                tally.shapes += usize::from(is_shape);
                tally.boards += usize::from(is_board);
                tally.positions += usize::from(is_position);
                tally.letters += if is_board { letters.count() } else { 0 };
            });
        }
        tally
    }

    fn beats(self, other: Self) -> bool {
        let rank = |tally: Self| (tally.positions + tally.boards, tally.letters, tally.shapes);
        rank(self) > rank(other)
    }
}

/// Whether a row at the top of a file is a title. A botched board is not: it must be reported.
fn is_title(layout: &Layout, reader: &Reader, row: &str) -> bool {
    if layout.read(reader, row).is_ok() || reader.position(row).is_ok() || resembles_board(row) {
        return false;
    }

    let Layout::Table(table) = layout else {
        return !row
            .split([',', ';', '\t', ' '])
            .any(|word| word.len() > 6 && resembles_board(word));
    };
    let fields = table.separator.split(row);

    match &table.board {
        Columns::One(_) => !fields.iter().any(|field| resembles_board(field)),
        Columns::Cells { columns, .. } => {
            let signs = fields
                .iter()
                .filter(|field| is_written_sign(field, reader.expected()));
            signs.count() * 2 < columns.len()
        }
    }
}

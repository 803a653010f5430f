//! Choosing a layout by trying each on a file's first rows, and checking the coding.

use super::candidates::{Candidate, candidates};
use super::cell_columns::FEW_LABELS;
use super::layout::{CellColumns, Columns, Layout};
use crate::formats::grid::Grid;
use crate::formats::likeness::{resembles_board, resembles_cells};
use crate::formats::notes::Notes;
use crate::formats::positions::{mark_counts, x_started};
use crate::formats::sign::Sign;
use crate::formats::{Marks, Reader};
use crate::game::State;

/// The best layout for some rows.
pub(super) struct Survey {
    pub(super) layout: Layout,
    pub(super) header_row: Option<usize>,
    /// How many rows at the top are titles or the header.
    pub(super) rows_above: usize,
    /// Whether other columns would do as well for the cells.
    is_tied: bool,
    tally: Tally,
}

/// How well a layout does on some rows.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// Rows with the shape of a board, whatever is in the cells.
    shapes: usize,
    /// Those with a sign in each cell.
    boards: usize,
    /// Those that a game can reach.
    positions: usize,
    /// The cells that hold x, o or a sign for nothing, and so are not labels or gaps.
    letters: usize,
    /// Whether O has a mark anywhere. Labels that mark the best cell look like X's first move.
    has_noughts: bool,
}

impl Survey {
    pub(super) fn of(reader: &Reader, rows: &[&str]) -> Self {
        let mut best: Option<(Candidate, Tally)> = None;
        let mut is_tied = false;

        for candidate in candidates(rows, reader.expected()) {
            let is_settled =
                |(leader, tally): &(Candidate, Tally)| leader.is_named && tally.boards > 0;
            if !candidate.is_named && best.as_ref().is_some_and(is_settled) {
                break;
            }

            let body = &rows[candidate.header_row.map_or(0, |row| row + 1)..];
            let tally = Tally::of(&candidate.layout, reader, body);

            match &best {
                Some((leader, leading)) if tally.rank() <= leading.rank() => {
                    let cells = leader.layout.cells().zip(candidate.layout.cells());
                    let differ =
                        cells.is_some_and(|(first, second)| first.columns != second.columns);
                    is_tied |= differ && tally.rank() == leading.rank();
                }
                _ => (best, is_tied) = (Some((candidate, tally)), false),
            }
        }

        let (best, tally) = best.expect("a row can be read whole");
        let (layout, header_row) = (best.layout, best.header_row);
        let titles = rows.iter().take_while(|row| is_title(&layout, reader, row));

        // Where nothing is a board, nothing is a title above one: each row gets its report.
        let rows_above = match header_row {
            Some(row) => row + 1 + usize::from(starts_with_units(&layout, &rows[row + 1..])),
            None if tally.shapes == 0 => 0,
            None => titles.count(),
        };
        Self {
            layout,
            header_row,
            rows_above,
            is_tied,
            tally,
        }
    }

    /// How many of the rows have a board's shape and signs.
    pub(super) fn boards(&self) -> usize {
        self.tally.boards
    }

    /// The first and the last column of the cells, if the rows did not settle them.
    pub(super) fn guessed_cells(&self) -> Option<(usize, usize)> {
        let CellColumns { columns, spare, .. } = self.layout.cells()?;
        let is_guess = self.tally.positions > 0 && (self.is_tied || *spare > FEW_LABELS);

        is_guess.then_some((*columns.iter().min()?, *columns.iter().max()?))
    }

    /// A smaller side that suits the rows as well, with a label or two for each of its cells:
    /// 18 numbers are 16 cells and 2 labels, or 9 of each.
    pub(super) fn smaller_side(&self, reader: &Reader, rows: &[&str]) -> Option<usize> {
        let CellColumns { columns, spare, .. } =
            self.layout.cells().filter(|_| reader.size.is_none())?;
        let count = columns.len() + spare;

        (3..columns.len().isqrt())
            .filter(|side| [2, 3].map(|times| times * side * side).contains(&count))
            .find(|&side| {
                let smaller = Self::of(&reader.clone().with_size((side, side)), rows);
                smaller.tally.positions >= self.tally.positions.max(1)
            })
    }

    /// A coding under which the rows make sense, if they make little under the reader's.
    pub(super) fn better_coding(&self, reader: &Reader, rows: &[&str]) -> Option<Marks> {
        // A bad row or two among good ones is a slip, even if some coding would happen to mend it.
        let (shapes, positions) = (self.tally.shapes, self.tally.positions);
        let faults = shapes - positions;
        if faults == 0 || faults < 3 && faults <= positions {
            return None;
        }

        let body = &rows[self.rows_above..];
        let mut cells = Vec::new();
        for row in body {
            let keep = |grid: &Grid, _| cells.extend(grid.cells.iter().map(ToString::to_string));
            let _ = self.layout.with_grid(reader, row, keep);
        }

        let misfits = |marks: &Marks| {
            let reader = reader.clone().with_marks(marks.clone());
            let layout = Self::of(&reader, rows).layout;
            let read: Vec<_> = body
                .iter()
                .filter_map(|row| layout.read(&reader, row).ok())
                .collect();

            // X and O can always be swapped. Most games are started by X.
            let o_starts = read.iter().filter(|(position, _)| !x_started(position));
            (shapes.saturating_sub(read.len()), o_starts.count())
        };

        Marks::candidates(cells.iter().map(String::as_str))
            .into_iter()
            .map(|marks| (misfits(&marks), marks))
            .filter(|((faults_left, _), _)| faults_left * 10 < faults)
            .min_by_key(|&(misfits, _)| misfits)
            .map(|(_, marks)| marks)
    }
}

impl Tally {
    fn of(layout: &Layout, reader: &Reader, rows: &[&str]) -> Self {
        let mut tally = Self::default();

        for row in rows {
            let _ = layout.with_grid(reader, row, |grid, notes| {
                // Rows with slashes between them are no list of boards.
                if reader.is_likely(grid.size) || reader.is_large(grid.size) && row.contains('/') {
                    tally.add(reader, grid, notes);
                }
            });
        }

        // A single label is weighed by the positions that it spoils.
        tally.has_noughts |= layout.look_alikes() <= FEW_LABELS;
        tally
    }

    fn add(&mut self, reader: &Reader, grid: &Grid, notes: Notes) {
        let position = reader.build(grid, notes).ok();
        let is_signed = grid.cells.iter().all(|it| reader.expected().is_sign(it));

        // A year or a word has the shape of a tiny board, and a sentence of a large one.
        let is_shape = position.is_some()
            || grid.size.0.min(grid.size.1) >= 3 && (is_signed || !reader.is_large(grid.size));
        let is_board = is_shape && is_signed && (position.is_some() || !is_game(grid));

        let letters = (grid.cells.iter()).filter(|cell| !cell.is_empty() && is_letter(cell));
        let has_noughts = |position: &State| mark_counts(position)[1] > 0;

        self.shapes += usize::from(is_shape);
        self.boards += usize::from(is_board);
        self.positions += usize::from(position.is_some());
        self.letters += if is_board { letters.count() } else { 0 };
        self.has_noughts = self.has_noughts || position.as_ref().is_some_and(has_noughts);
    }

    /// Letters come before positions: leaving a mark out can make an impossible board possible.
    fn rank(self) -> [usize; 5] {
        let noughts = usize::from(self.has_noughts);
        [
            self.boards,
            self.letters,
            self.positions,
            self.shapes,
            noughts,
        ]
    }
}

/// Whether the cells hold the numbers of other cells, as a list of moves does.
fn is_game(grid: &Grid) -> bool {
    let signs = grid.cells.iter().map(|cell| Sign::of(cell));
    let mut numbers = signs
        .clone()
        .filter(|sign| matches!(sign, Sign::Number(3..)));
    let first = numbers.next();

    numbers.any(|number| Some(number) != first) && signs.clone().all(|sign| sign.mark().is_none())
}

fn is_letter(cell: &str) -> bool {
    matches!(Sign::of(cell), Sign::Letter(_) | Sign::Blank)
}

/// Whether the row holds a whole board in letters, which no other coding or layout can change.
pub(super) fn is_lettered_board(reader: &Reader, row: &str) -> bool {
    let is_lettered =
        |grid: &Grid, _| grid.cells.len() >= 9 && grid.cells.iter().all(|cell| is_letter(cell));
    let layout = Survey::of(reader, &[row]).layout;

    row.contains(['x', 'X', 'o', 'O', '.'])
        && matches!(layout.with_grid(reader, row, is_lettered), Ok((true, _)))
}

/// Whether the first row is dashes in place of units, where no board has a dash for a cell.
fn starts_with_units(layout: &Layout, rows: &[&str]) -> bool {
    let (Layout::Table(table), [first, others @ ..]) = (layout, rows) else {
        return false;
    };
    let has_dash = |row: &&str| {
        table
            .separator
            .split(row)
            .iter()
            .any(|field| field.trim() == "-")
    };

    has_dash(first)
        && !first.contains(char::is_alphanumeric)
        && !first.contains('.')
        && !others.is_empty()
        && !others.iter().any(has_dash)
}

/// Whether a row at the top of a file is a title. A botched board is not: it must be reported.
fn is_title(layout: &Layout, reader: &Reader, row: &str) -> bool {
    if layout.read(reader, row).is_ok() || reader.read(row).is_ok() || resembles_board(row) {
        return false;
    }

    let Layout::Table(table) = layout else {
        let mut words = row.split([',', ';', '\t', ' ']);
        return !words.any(|word| word.len() > 6 && resembles_board(word));
    };
    let fields = table.separator.split(row);

    match &table.board {
        Columns::One(_) => !fields.iter().any(|field| resembles_board(field)),
        _ => !resembles_cells(&fields, reader.expected()),
    }
}

//! Finding the columns of a table that has a cell in each.

use super::header::Header;
use super::layout::{CellColumns, Columns};
use crate::formats::grid::Expected;
use crate::formats::likeness::{could_be_cell, is_written_sign};
use crate::formats::sheet::Fields;
use crate::formats::sign::Sign;

/// Cells are looked for in rows of up to this many fields.
const MAX_WIDTH: usize = 512;

/// A number for the row, and a label.
pub(super) const FEW_LABELS: usize = 2;

/// The sets of columns that could hold the cells, each with whether the header names them so.
pub(super) fn find(
    body: &[Fields],
    header: Option<&Header>,
    expected: Expected,
) -> Vec<(Columns, bool)> {
    let tables = common_widths(body, expected).into_iter().map(|width| {
        let is_row = |fields: &&Fields| fields.len() == width && !is_padded_title(fields, expected);
        let rows = body.iter().filter(is_row).collect();
        Sample {
            rows,
            width,
            expected,
        }
    });

    tables.flat_map(|table| table.windows(header)).collect()
}

/// The commonest numbers of fields, among the rows that have enough of them for a board.
fn common_widths(body: &[Fields], expected: Expected) -> Vec<usize> {
    let fewest = expected.cells().unwrap_or(9).max(2);
    let mut widths: Vec<usize> = body.iter().map(Vec::len).collect();
    widths.retain(|width| (fewest..=MAX_WIDTH).contains(width));
    widths.sort_unstable();

    let mut groups: Vec<&[usize]> = widths.chunk_by(usize::eq).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.iter().take(3).map(|group| group[0]).collect()
}

/// A spreadsheet pads a title with separators. It says nothing about the columns.
fn is_padded_title(fields: &Fields, expected: Expected) -> bool {
    let mut written = fields.iter().filter(|field| !field.trim().is_empty());
    let starts_with_cell = written
        .next()
        .is_some_and(|first| could_be_cell(first, expected));

    !starts_with_cell && written.next().is_none()
}

/// Rows that all have `width` fields.
struct Sample<'a> {
    rows: Vec<&'a Fields<'a>>,
    width: usize,
    expected: Expected<'a>,
}

impl Sample<'_> {
    fn windows(&self, header: Option<&Header>) -> Vec<(Columns, bool)> {
        let mut families = header.map(Header::families).unwrap_or_default();
        families.retain(|family| family.iter().all(|&column| column < self.width));

        let is_named = !families.is_empty();
        if !is_named {
            families.push((0..self.width).collect());
        }

        (families.into_iter())
            .flat_map(|family| self.pools(family, header))
            .flat_map(|pool| self.windows_in(&pool))
            .map(|columns| (Columns::Cells(columns), is_named))
            .collect()
    }

    /// Those of the columns that could hold cells.
    fn pools(&self, mut usable: Vec<usize>, header: Option<&Header>) -> Vec<Vec<usize>> {
        usable.retain(|&column| {
            let is_ruled_out = header.is_some_and(|header| header.rules_out(column));
            !is_ruled_out && self.mostly(column, |field| could_be_cell(field, self.expected))
        });

        // A column with nothing in it is either a gap or a cell that is always empty.
        let mut used = usable.clone();
        used.retain(|&column| !self.is_unused(column));

        let mut pools = vec![used, usable];
        pools.dedup();
        pools
    }

    /// Each run of `pool` that has a board's number of cells, and leaves no more than labels out.
    fn windows_in(&self, pool: &[usize]) -> Vec<CellColumns> {
        let largest_square = pool.len().isqrt().max(3).pow(2);
        let cells = self.expected.cells().unwrap_or(largest_square).max(1);

        let is_sign = |field: &str| is_written_sign(field, self.expected);
        let is_number = |field: &str| matches!(Sign::of(field), Sign::Number(_));
        let signed: Vec<usize> = (0..self.width)
            .filter(|&column| self.mostly(column, is_sign))
            .collect();

        let window = |columns: &[usize]| {
            let mut look_alikes = signed.clone();
            look_alikes.retain(|column| !columns.contains(column));

            let spare = look_alikes.iter().filter(|column| pool.contains(column));
            let lettered = spare
                .clone()
                .filter(|&&column| !self.mostly(column, is_number));
            let spare = spare.count();

            // Many more mean that the board is larger, unless its size is known.
            let is_sized = self.expected.size.is_some() && pool.len() != largest_square;
            let are_labels = (spare <= FEW_LABELS || is_sized) && lettered.count() <= 1;

            are_labels.then(|| CellColumns {
                columns: columns.to_vec(),
                width: self.width,
                look_alikes,
                spare,
            })
        };

        // Labels stand after the cells, or else before them, but for a few.
        let Some(last) = pool.len().checked_sub(cells) else {
            return Vec::new();
        };
        let mut starts: Vec<usize> = (0..=last).collect();
        if last > FEW_LABELS {
            starts.retain(|&start| start.min(last - start) <= FEW_LABELS);
            starts.sort_by_key(|&start| start.min(last - start));
        }
        (starts.into_iter())
            .filter_map(|start| window(&pool[start..start + cells]))
            .collect()
    }

    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passing = self.rows.iter().filter(|fields| test(&fields[column]));
        passing.count() * 2 >= self.rows.len().max(1)
    }

    fn is_unused(&self, column: usize) -> bool {
        self.rows
            .iter()
            .all(|fields| fields[column].trim().is_empty())
    }
}

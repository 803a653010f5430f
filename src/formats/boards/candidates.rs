//! The layouts that a file's first rows leave possible.

use std::cmp::Reverse;
use std::rc::Rc;

use super::grid::{Expected, Grid};
use super::marks::{Sign, resembles_board};
use super::reader::Reader;
use super::stated::Stated;
use super::table::{Header, Layout};
use crate::formats::sheet::{Fields, Separator, bare};

/// A column with a whole board in it is looked for among this many, and cells among that many.
const MAX_COLUMNS: usize = 128;
const MAX_WIDTH: usize = 512;

/// A number for the row, and a label.
pub(super) const FEW_LABELS: usize = 2;

/// A layout, and the rows below its header as it cuts them.
pub(super) struct Candidate {
    pub(super) layout: Layout,
    pub(super) body: Rc<[Fields]>,
}

impl Candidate {
    pub(super) fn each_grid(&self, reader: &Reader, mut visit: impl FnMut(&Grid, Stated)) {
        for fields in self.body.iter() {
            let _ = self.layout.with_grid(reader, fields, |grid, stated| {
                // Rows with slashes between them are no list of boards.
                if reader.is_likely(grid.size) || fields.as_slice().contains('/') {
                    visit(grid, stated);
                }
            });
        }
    }
}

/// Every layout worth trying on `rows`, the likelier first. There is at least one.
pub(super) fn candidates(reader: &Reader, rows: &[&str], is_arff: bool) -> Vec<Candidate> {
    let mut layout = Layout::default();
    layout.columns.push(0);
    let body = rows.iter().map(|row| layout.split(reader, row)).collect();
    let mut all = vec![Candidate { layout, body }];

    // Cut at its commas, a record would offer its ids as boards.
    let is_record = |row: &&&str| row.trim_start().starts_with('{') && row.contains(':');
    if rows.iter().filter(is_record).count() * 2 > rows.len() {
        return all;
    }

    for separator in Separator::ALL {
        // A spreadsheet with one column has no separator, but it may have a header and quotes.
        let separator = match separator {
            Separator::Character(',') if is_arff => Separator::Arff,
            Separator::Character(',') => separator,
            _ if rows.iter().any(|row| separator.is_in(row)) => separator,
            _ => continue,
        };
        all.extend(tables(rows, separator, reader.expected()));
    }

    // The sort is stable, so whole rows come before a column that nothing names.
    all.sort_by_key(|Candidate { layout: it, .. }| {
        Reverse((it.is_named, it.columns.len() > 1, it.header_row.is_some()))
    });
    all
}

fn tables(rows: &[&str], separator: Separator, expected: Expected) -> Vec<Candidate> {
    let mut rows: Vec<Fields> = rows.iter().map(|row| separator.split(row)).collect();
    let (header_row, header) = find_header(&rows, separator, expected).unzip();
    let header = header.unwrap_or_default();
    let body: Rc<[Fields]> = rows.drain(header_row.map_or(0, |row| row + 1)..).collect();

    let mut base = Layout::under(&header, &body);
    (base.separator, base.header_row) = (Some(separator), header_row);

    // With nothing below it, a header must still be known for one.
    let alone = (header_row.is_some() && body.is_empty()).then_some(0);
    let named = header.board(base.stated[0]).or(alone);
    let values = |column| body.iter().filter_map(move |fields| fields.get(column));

    let mut roomy: Vec<usize> = (0..MAX_COLUMNS).collect();
    roomy.retain(|&column| Some(column) == named || values(column).any(|it| it.len() >= 3));
    roomy.sort_by_key(|&column| header.rules_out(column));

    let mut layouts = spread(&commonest_rows(&body, expected), &header, &base, expected);
    layouts.extend(roomy.into_iter().map(|column| Layout {
        columns: vec![column],
        is_named: Some(column) == named,
        ..base.clone()
    }));

    let bodies = layouts.into_iter().zip(std::iter::repeat(body));
    let candidates = bodies.map(|(layout, body)| Candidate { layout, body });
    candidates.collect()
}

/// The rows with the commonest number of fields, among those that have enough for a board.
fn commonest_rows<'a>(body: &'a [Fields], expected: Expected) -> Vec<&'a Fields> {
    // A spreadsheet pads a title with separators. It says nothing about the columns.
    let is_row = |fields: &&Fields| {
        let written: Vec<&str> = fields.iter().filter(|it| !it.trim().is_empty()).collect();
        let is_title = matches!(written[..], [only] if !expected.could_be_cell(only));
        !is_title && (expected.cell_count().unwrap_or(9).max(2)..=MAX_WIDTH).contains(&fields.len())
    };
    let mut rows: Vec<&Fields> = body.iter().filter(is_row).collect();
    rows.sort_by_key(|fields| Reverse(fields.len()));

    let by_width = rows.chunk_by(|first, second| first.len() == second.len());
    let commonest = by_width.max_by_key(|rows| rows.len());
    commonest.unwrap_or_default().to_vec()
}

/// The layouts that have a cell, or a move, in each column. The rows are of one width.
fn spread(rows: &[&Fields], header: &Header, base: &Layout, expected: Expected) -> Vec<Layout> {
    let width = rows.first().map_or(0, |fields| fields.len());
    let values = |column: usize| rows.iter().filter_map(move |fields| fields.get(column));
    let mostly = |column, test: fn(Expected, &str) -> bool| {
        values(column).filter(|field| test(expected, field)).count() * 2 >= rows.len().max(1)
    };

    let mut signed: Vec<usize> = (0..width).collect();
    signed.retain(|&column| mostly(column, |it, field| it.is_written_sign(field)));

    let families = header.families();
    let layout = |columns: &[usize], pool: &[usize]| {
        let is_spare = |column: &&usize| pool.contains(column) && !columns.contains(column);
        Layout {
            columns: columns.to_vec(),
            width,
            least_width: columns.iter().chain(&signed).max().map_or(0, |it| it + 1),
            spare: signed.iter().filter(is_spare).count(),
            is_named: !families.is_empty(),
            ..base.clone()
        }
    };

    let mut layouts = Vec::new();
    let everything = families.is_empty().then(|| (0..width).collect());

    for mut usable in families.iter().cloned().chain(everything) {
        usable.retain(|&column| !header.rules_out(column));
        usable.retain(|&column| mostly(column, |it, field| it.could_be_cell(field)));

        // A column with nothing in it is either a gap or a cell that is always empty.
        let mut used = usable.clone();
        used.retain(|&column| values(column).any(|field| !field.trim().is_empty()));
        let mut pools = vec![used, usable];
        pools.dedup();

        for pool in &pools {
            layouts.extend(windows(pool, expected).iter().map(|it| layout(it, pool)));
        }
    }

    // More labels than a few mean that the board is larger, unless each cell has one or two.
    layouts.retain(|it| {
        let count = it.columns.len() + it.spare;
        let is_larger = expected.size.is_none() || count.isqrt().pow(2) == count;
        it.spare <= FEW_LABELS || !is_larger || it.spare.is_multiple_of(it.columns.len())
    });

    // The moves of games that end early fill only the first columns of their family.
    layouts.extend(families.iter().map(|family| layout(family, &[])));
    layouts
}

/// Each run of `pool` that could be a board's cells. Labels stand after the cells, or else before
/// them, but for a few.
fn windows<'a>(pool: &'a [usize], expected: Expected) -> Vec<&'a [usize]> {
    let is_likely = |&cells: &usize| match expected.cell_count() {
        Some(expected) => cells == expected,
        None if cells < 9 || cells.isqrt().pow(2) != cells => false,
        None => cells.isqrt() == pool.len().isqrt() || [2 * cells, 3 * cells].contains(&pool.len()),
    };

    let mut windows = Vec::new();
    for cells in (2..=pool.len()).filter(is_likely) {
        let last = pool.len() - cells;
        let mut starts: Vec<usize> = (0..=last).collect();

        if last > FEW_LABELS {
            starts.retain(|&start| start.min(last - start) <= FEW_LABELS);
            starts.sort_by_key(|&start| start.min(last - start));
        }
        windows.extend(starts.into_iter().map(|start| &pool[start..start + cells]));
    }
    windows
}

/// Above the boards: the first row whose names locate them, or else that names every column.
fn find_header(rows: &[Fields], between: Separator, expected: Expected) -> Option<(usize, Header)> {
    let is_data = |it: &Fields| resembles_cells(it, expected) || it.iter().any(resembles_board);
    let (above, body) = rows.split_at(rows.iter().position(is_data).unwrap_or(rows.len()));

    if let [first, others @ ..] = body
        && is_numbered_header(first, others)
    {
        return Some((above.len(), Header::of(first)));
    }

    let width = body.first().map(Fields::len);
    let headers = || above.iter().map(Header::of).enumerate();

    // Cut at its spaces, any sentence with the word `board` in it would be a header.
    if between == Separator::Spaces {
        let (row, header) = headers().next_back()?;
        let names_cells = header.locates_board() || header.0.len() >= 9;
        return (Some(header.0.len()) == width && names_cells).then_some((row, header));
    }

    let is_cut = |it: &Header| it.0.len() > 1 || width.is_none_or(|width| width == 1);
    let is_full = |it: &Header| Some(it.0.len()) == width && it.named() + 1 >= it.0.len().max(3);

    (headers().find(|(_, header)| header.locates_board() && is_cut(header)))
        .or_else(|| headers().find(|(_, header)| is_full(header)))
}

/// Whether `first` is a header such as `0,1,2,…`, and not an empty board of numbered cells.
fn is_numbered_header(first: &Fields, others: &[Fields]) -> bool {
    let number = |field: &str| bare(field).trim_end_matches(".0").parse::<u16>().ok();
    let numbers: Vec<u16> = first.iter().filter_map(number).collect();
    let is_sequence = numbers.len() >= 9 && numbers.is_sorted_by(|a, b| a.abs_diff(*b) == 1);

    let numbers_its_cells = |fields: &Fields| {
        let shared = fields.iter().zip(first).filter(|(own, above)| own == above);
        let numbered = shared.filter(|(own, _)| number(own) > Some(2));

        // In a row of moves, too, the third may be cell 3.
        let has_mark = (fields.iter().take(9)).any(|field| Sign::of(field).mark().is_some());
        numbered.count() >= 2 && (has_mark || fields == first)
    };
    is_sequence && !others.is_empty() && !others.iter().any(numbers_its_cells)
}

/// Whether a row was meant as cells: it is mostly signs, or a few characters over and over.
pub(super) fn resembles_cells(fields: &Fields, expected: Expected) -> bool {
    let signs = fields.iter().filter(|it| expected.is_written_sign(it));

    let mut characters: Vec<&str> = fields.iter().map(bare).collect();
    characters.retain(|field| field.chars().count() == 1);
    let count = characters.len();
    characters.sort_unstable();
    characters.dedup();

    signs.count() * 2 > fields.len() || count >= 5 && characters.len() <= 4
}

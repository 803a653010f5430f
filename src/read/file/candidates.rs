//! The layouts that a file's first rows leave possible.

use std::borrow::Cow;

use super::cell_columns;
use super::header::Header;
use super::layout::{Columns, Layout, Table};
use super::likeness::{resembles_board, resembles_cells};
use crate::read::grid::Expected;
use crate::read::sheet::Separator;
use crate::read::sign::Sign;

/// Boards are looked for in this many columns.
pub(super) const MAX_COLUMNS: usize = 128;

pub(super) type Fields<'a> = Vec<Cow<'a, str>>;

/// One way to read a file.
pub(super) struct Candidate {
    pub(super) layout: Layout,
    /// Which of the rows is the header.
    pub(super) header_row: Option<usize>,
    /// Whether the header says where the board is, so that this is no guess.
    pub(super) is_named: bool,
}

/// Every layout worth trying on `rows`, the likelier first.
pub(super) fn candidates(rows: &[&str], expected: Expected) -> Vec<Candidate> {
    let mut all = vec![Candidate {
        layout: Layout::Whole,
        header_row: None,
        is_named: false,
    }];

    for separator in Separator::ALL {
        // A spreadsheet with one column has no separator, but it may have a header and quotes.
        let is_usual = separator == Separator::Character(',');

        if is_usual || rows.iter().any(|row| separator.is_in(row)) {
            all.extend(tables(rows, separator, expected));
        }
    }

    all.sort_by_key(|candidate| match &candidate.layout {
        _ if candidate.is_named => 0,
        Layout::Table(table) if matches!(table.board, Columns::Cells { .. }) => 1,
        Layout::Table(_) if candidate.header_row.is_some() => 2,
        Layout::Whole => 3,
        Layout::Table(_) => 4,
    });
    all
}

fn tables(rows: &[&str], separator: Separator, expected: Expected) -> Vec<Candidate> {
    let split: Vec<Fields> = rows.iter().map(|row| separator.split(row)).collect();
    let (header_row, header) = find_header(&split, separator, expected).unzip();
    let body = &split[header_row.map_or(0, |row| row + 1)..];
    let header = header.as_ref();

    // With nothing below it, a header must still be known for one.
    let named = header.and_then(|header| header.board().or(body.is_empty().then_some(0)));
    let widest = body.iter().map(Vec::len).max().unwrap_or(0);
    let has_room = |column: usize| {
        let mut fields = body.iter().filter_map(|fields| fields.get(column));
        fields.any(|field| field.len() >= 3)
    };

    (0..widest.clamp(1, MAX_COLUMNS))
        .filter(|&column| has_room(column))
        .chain(named.filter(|&column| !has_room(column)))
        .map(|column| (Columns::One(column), Some(column) == named))
        .chain(cell_columns::find(body, header, expected))
        .map(|(columns, is_named)| {
            let table = Table::new(separator, columns, header).unless_turns_are_counted(body);
            Candidate {
                layout: Layout::Table(table),
                header_row,
                is_named,
            }
        })
        .collect()
}

/// Above the boards: the first row whose names locate them, or else that names every column.
fn find_header(
    rows: &[Fields],
    separator: Separator,
    expected: Expected,
) -> Option<(usize, Header)> {
    if let [first, others @ ..] = rows
        && is_numbered_header(first, others)
    {
        return Some((0, Header::of(first)));
    }

    let is_data = |fields: &Fields| {
        resembles_cells(fields, expected) || fields.iter().any(|field| resembles_board(field))
    };
    let (above, body) = rows.split_at(rows.iter().position(is_data).unwrap_or(rows.len()));
    let width = body.first().map(Vec::len);
    let headers = || above.iter().map(Header::of).enumerate();

    // Cut at its spaces, any sentence with the word `board` in it would be a header.
    if separator == Separator::Spaces {
        let (row, header) = headers().next_back()?;
        let is_numbered = body.iter().all(|fields| fields[0].parse::<u64>().is_ok());

        return match width?.checked_sub(header.len())? {
            0 if header.locates_board() || header.len() >= 9 => Some((row, header)),
            1 if is_numbered && header.locates_board() => Some((row, header.after_row_numbers())),
            _ => None,
        };
    }

    let is_cut = |header: &Header| header.len() > 1 || width.is_none_or(|width| width == 1);
    let is_full =
        |header: &Header| Some(header.len()) == width && header.named() + 1 >= header.len().max(3);

    headers()
        .find(|(_, header)| header.locates_board() && is_cut(header))
        .or_else(|| headers().find(|(_, header)| is_full(header)))
}

/// Whether `first` is a header such as `0,1,2,…`, and not an empty board of numbered cells.
fn is_numbered_header(first: &Fields, others: &[Fields]) -> bool {
    let numbers: Vec<u8> = first
        .iter()
        .filter_map(|field| field.trim().parse().ok())
        .collect();
    let is_sequence = numbers.len() >= 9
        && numbers
            .windows(2)
            .all(|pair| pair[0].abs_diff(pair[1]) == 1);

    let numbers_its_cells = |fields: &Fields| {
        let shared = fields.iter().zip(first).filter(|(own, above)| own == above);
        shared
            .filter(|(own, _)| matches!(Sign::of(own), Sign::Number(3..)))
            .count()
            >= 2
    };
    is_sequence && !others.is_empty() && !others.iter().any(numbers_its_cells)
}

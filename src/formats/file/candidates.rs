//! The layouts that a file's first rows leave possible.

use super::cell_columns;
use super::header::Header;
use super::layout::{Columns, Layout, Table};
use crate::formats::clean::plain;
use crate::formats::grid::Expected;
use crate::formats::likeness::{resembles_board, resembles_cells};
use crate::formats::sheet::{Fields, Separator};
use crate::formats::sign::Sign;

/// A column with a whole board in it is looked for among this many.
const MAX_COLUMNS: usize = 128;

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

    // Cut at its commas, a record would offer its ids as boards.
    let is_record = |row: &&&str| row.trim_start().starts_with('{') && row.contains(':');
    if rows.iter().filter(is_record).count() * 2 > rows.len() {
        return all;
    }

    for separator in Separator::ALL {
        // A spreadsheet with one column has no separator, but it may have a header and quotes.
        let is_usual = separator == Separator::Character(',');

        if is_usual || rows.iter().any(|row| separator.is_in(row)) {
            all.extend(tables(rows, separator, expected));
        }
    }

    all.sort_by_key(|candidate| match &candidate.layout {
        _ if candidate.is_named => 0,
        Layout::Table(table) if matches!(table.board, Columns::Cells(_)) => 1,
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

    let mut roomy: Vec<usize> = (0..widest.clamp(1, MAX_COLUMNS)).collect();
    roomy.retain(|&column| has_room(column));
    roomy.sort_by_key(|&column| header.is_some_and(|header| header.rules_out(column)));

    let families = header.map(Header::families).unwrap_or_default();
    let moves = families.into_iter().map(|it| (Columns::Moves(it), true));

    (roomy.into_iter())
        .chain(named.filter(|&column| !has_room(column)))
        .map(|column| (Columns::One(column), Some(column) == named))
        .chain(cell_columns::find(body, header, expected))
        .chain(moves)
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
    let is_data = |fields: &Fields| {
        resembles_cells(fields, expected) || fields.iter().any(|field| resembles_board(field))
    };
    let (above, body) = rows.split_at(rows.iter().position(is_data).unwrap_or(rows.len()));

    if let [first, others @ ..] = body
        && is_numbered_header(first, others)
    {
        return Some((above.len(), Header::of(first)));
    }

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
        .filter_map(|field| {
            plain(field)
                .trim()
                .trim_end_matches(".0")
                .parse::<u8>()
                .ok()
        })
        .collect();
    let is_sequence = numbers.len() >= 9
        && numbers
            .windows(2)
            .all(|pair| pair[0].abs_diff(pair[1]) == 1);

    let numbers_its_cells = |fields: &Fields| {
        let shared = fields.iter().zip(first).filter(|(own, above)| own == above);
        let numbered = shared.filter(|(own, _)| matches!(Sign::of(own), Sign::Number(3..)));

        // In a row of moves, too, the third may be cell 3.
        let has_mark = (fields.iter().take(9)).any(|field| Sign::of(field).mark().is_some());
        numbered.count() >= 2 && (has_mark || fields == first)
    };
    is_sequence && !others.is_empty() && !others.iter().any(numbers_its_cells)
}

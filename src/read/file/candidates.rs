//! The layouts that a file's first rows leave possible.

use std::borrow::Cow;

use super::header::Header;
use super::layout::{Columns, Layout, Table};
use crate::read::clean::plain;
use crate::read::grid::Expected;
use crate::read::sheet::Separator;
use crate::read::sign::{Sign, bare};

/// Boards are looked for in this many columns.
const MAX_COLUMNS: usize = 128;

/// A header is looked for in this many rows.
const MAX_TITLE_ROWS: usize = 50;

type Fields<'a> = Vec<Cow<'a, str>>;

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
    let whole = Candidate {
        layout: Layout::Whole,
        header_row: None,
        is_named: false,
    };
    let mut all = vec![whole];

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
        Layout::Whole => 2,
        Layout::Table(_) => 3,
    });
    all
}

fn tables(rows: &[&str], separator: Separator, expected: Expected) -> Vec<Candidate> {
    let split: Vec<Fields> = rows.iter().map(|row| separator.split(row)).collect();
    let header_row = find_header(rows, &split, separator, expected);
    let body = &split[header_row.map_or(0, |row| row + 1)..];

    let header = header_row.map(|row| {
        let header = Header::of(rows[row], separator);
        let is_one_short = body.iter().all(|fields| fields.len() == header.len() + 1);
        let is_numbered = body.iter().all(|fields| fields[0].parse::<u64>().is_ok());

        if is_one_short && is_numbered && !matches!(separator, Separator::Character(_)) {
            header.after_row_numbers()
        } else {
            header
        }
    });
    let header = header.as_ref();

    let holds_text = |&column: &usize| {
        body.iter().any(|fields| {
            fields.get(column).is_some_and(|field| {
                field.len() >= 3 && Sign::of(field) == Sign::Other || field.len() >= 9
            })
        })
    };
    let named = header.and_then(Header::board);
    let widest = body.iter().map(Vec::len).max().unwrap_or(0);
    let singles = (0..widest.min(MAX_COLUMNS))
        .filter(|column| Some(*column) == named || holds_text(column))
        .map(|column| (Columns::One(column), Some(column) == named));

    let spreads = common_widths(body, expected)
        .into_iter()
        .flat_map(|width| cell_columns(body, width, header, expected));

    singles
        .chain(spreads)
        .map(|(columns, is_named)| Candidate {
            layout: Layout::Table(
                Table::new(separator, columns, header).unless_turns_are_counted(body),
            ),
            header_row,
            is_named,
        })
        .collect()
}

/// The first row whose names locate the board; else the fullest row of names above the boards.
fn find_header(
    rows: &[&str],
    split: &[Fields],
    separator: Separator,
    expected: Expected,
) -> Option<usize> {
    let is_data = |fields: &Fields| {
        let signs = fields
            .iter()
            .filter(|field| is_written_sign(field, expected));
        signs.count() * 2 > fields.len() || fields.iter().any(|field| resembles_board(field))
    };
    if split.len() > 1 && is_numbered_header(&split[0], &split[1..]) {
        return Some(0);
    }

    let above = split
        .iter()
        .take(MAX_TITLE_ROWS)
        .take_while(|fields| !is_data(fields));
    let headers: Vec<(usize, Header)> = (0..above.count())
        .map(|row| (row, Header::of(rows[row], separator)))
        .collect();

    let fits = |row: usize, header: &Header| {
        split
            .get(row + 1)
            .is_some_and(|next| header.len() + 1 >= next.len())
    };
    let width = split.get(headers.len()).map_or(0, Vec::len);
    let locating = headers.iter().find(|(row, header)| {
        header.locates_board()
            && (header.len() > 1 || width <= 1 || fits(*row, header))
            && (separator != Separator::Spaces || fits(*row, header) && header.len() <= width)
    });
    let full = headers.iter().find(|(_, header)| {
        width > 1 && header.len() == width && header.named() + 1 >= width.max(3)
    });

    locating.or(full).map(|&(row, _)| row)
}

/// Whether `first` is a header such as `0,1,2,…`, and not an empty board of numbered cells.
fn is_numbered_header(first: &Fields, others: &[Fields]) -> bool {
    let counts_up = |fields: &Fields| {
        let numbers: Vec<u8> = fields
            .iter()
            .filter_map(|f| f.trim().parse().ok())
            .collect();
        numbers.len() >= 9
            && numbers
                .windows(2)
                .all(|pair| pair[0].abs_diff(pair[1]) == 1)
    };
    let shares_numbers = |fields: &Fields| {
        let shared = fields
            .iter()
            .zip(first)
            .filter(|(own, above)| own == above && matches!(Sign::of(own), Sign::Number(3..)));
        shared.count() >= 2
    };

    counts_up(first) && !others.iter().any(shares_numbers)
}

/// Whether a text that cannot be read was still meant as a board, and is no title.
pub(super) fn resembles_board(text: &str) -> bool {
    let text = plain(text);
    let ink = || text.chars().filter(|c| !" ,;\t\"'".contains(*c));
    let is_mark = |c: &char| "xoXO.-_bB/|[]0123456789".contains(*c);

    let has_letters = text.contains(['x', 'o', 'X', 'O']) || text.contains("..");
    let is_coded = ink().count() >= 7 && ink().all(|c| "-/[]012".contains(c));
    let is_name = ink().count() <= 3 && text.contains(|c: char| c.is_ascii_digit());

    let is_marked =
        has_letters && !is_name && ink().filter(is_mark).count() * 10 >= ink().count() * 7;
    ink().count() >= 2 && (is_marked || is_coded || text.trim_start().starts_with(['{', '[']))
}

pub(super) fn is_written_sign(field: &str, expected: Expected) -> bool {
    !bare(field).is_empty() && expected.is_sign(&plain(field))
}

/// A lone character may be a sign under a coding that was not given.
fn could_be_cell(field: &str, expected: Expected) -> bool {
    expected.is_sign(&plain(field)) || bare(field).chars().count() == 1
}

/// The commonest numbers of fields among the rows that have enough of them for a board.
fn common_widths(body: &[Fields], expected: Expected) -> Vec<usize> {
    let cells = expected
        .size
        .map_or(9, |(rows, columns)| rows.saturating_mul(columns));
    let mut widths: Vec<usize> = body.iter().map(Vec::len).collect();
    widths.retain(|width| (cells.max(2)..=MAX_COLUMNS).contains(width));
    widths.sort_unstable();

    let mut groups: Vec<&[usize]> = widths.chunk_by(|a, b| a == b).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.iter().take(3).map(|group| group[0]).collect()
}

/// The sets of columns that could hold a cell each, and whether the header names them.
fn cell_columns(
    body: &[Fields],
    width: usize,
    header: Option<&Header>,
    expected: Expected,
) -> Vec<(Columns, bool)> {
    // A title that a spreadsheet padded with separators says nothing about the columns.
    let is_title = |fields: &Fields| {
        let mut written = fields.iter().filter(|field| !field.trim().is_empty());
        written
            .next()
            .is_none_or(|first| !could_be_cell(first, expected))
            && written.next().is_none()
    };
    let rows: Vec<&Fields> = body
        .iter()
        .filter(|f| f.len() == width && !is_title(f))
        .collect();
    let mostly = |column: usize, test: &dyn Fn(&str) -> bool| {
        rows.iter().filter(|fields| test(&fields[column])).count() * 2 >= rows.len().max(1)
    };
    let is_unused = |column: usize| rows.iter().all(|fields| fields[column].trim().is_empty());

    let named = header.map(Header::cells).unwrap_or_default();
    let is_named = named.len() >= 9 && named.iter().all(|&column| column < width);
    let usable: Vec<usize> = (if is_named {
        named
    } else {
        (0..width).collect()
    })
    .into_iter()
    .filter(|&column| mostly(column, &|field| could_be_cell(field, expected)))
    .filter(|&column| !header.is_some_and(|header| header.rules_out(column)))
    .collect();
    let used: Vec<usize> = usable.iter().copied().filter(|&c| !is_unused(c)).collect();

    let is_like_cell =
        |c: usize| !is_unused(c) && mostly(c, &|field| is_written_sign(field, expected));
    let is_lettered = |c: usize| !mostly(c, &|field| matches!(Sign::of(field), Sign::Number(_)));
    let mut found = Vec::new();

    for pool in [&used, &usable] {
        let cells = match expected.size {
            Some((rows, columns)) => rows.saturating_mul(columns),
            None => pool.len().isqrt().max(3).pow(2),
        };

        for columns in pool.windows(cells.max(1)) {
            let look_alikes: Vec<usize> = (0..width)
                .filter(|column| !columns.contains(column) && is_like_cell(*column))
                .collect();

            // Much that looks like cells beside the board means that the board is larger.
            let spare: Vec<usize> = look_alikes
                .iter()
                .copied()
                .filter(|c| pool.contains(c))
                .collect();
            let lettered = spare.iter().filter(|&&column| is_lettered(column)).count();

            if spare.len() <= 2 && lettered <= 1 {
                let columns = columns.to_vec();
                found.push((
                    Columns::Cells {
                        columns,
                        width,
                        look_alikes,
                    },
                    is_named,
                ));
            }
        }
    }
    found
}

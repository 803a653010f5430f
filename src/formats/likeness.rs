//! Telling what was meant as a board or a cell from titles, names and labels.

use super::clean::plain;
use super::grid::Expected;
use super::sheet::Fields;
use super::sign::bare;

/// Whether a text was meant as a board, even if it cannot be read as one.
pub(super) fn resembles_board(text: &str) -> bool {
    let text = plain(text);
    let ink: Vec<char> = text.chars().filter(|c| !" ,;\t\"'".contains(*c)).collect();
    let count = |wanted: &str| ink.iter().filter(|c| wanted.contains(**c)).count();

    // `x1` is a column's name.
    let is_name = ink.len() <= 3 && count("0123456789") > 0;
    let has_letters = count("xoXO") > 0 || text.contains("..");
    let is_mostly_marks = count("xoXO.-_bB/|[]0123456789") * 10 >= ink.len() * 7;

    let is_lettered = ink.len() >= 2 && has_letters && is_mostly_marks && !is_name;
    let is_coded = ink.len() >= 7 && count("-/[]012") == ink.len();
    is_lettered || is_coded || text.trim_start().starts_with(['{', '['])
}

/// Whether a row was meant as cells: it is mostly signs, or a few characters over and over.
pub(super) fn resembles_cells(fields: &Fields, expected: Expected) -> bool {
    let signs = fields
        .iter()
        .filter(|field| is_written_sign(field, expected))
        .count();

    let mut characters: Vec<&str> = fields.iter().map(|field| bare(field)).collect();
    characters.retain(|field| field.chars().count() == 1);
    let count = characters.len();
    characters.sort_unstable();
    characters.dedup();

    signs * 2 > fields.len() || count >= 5 && characters.len() <= 4
}

/// Whether the field holds a sign, and is not merely empty.
pub(super) fn is_written_sign(field: &str, expected: Expected) -> bool {
    !bare(field).is_empty() && expected.is_sign(&plain(field))
}

/// A lone character may be a sign under a coding that was not given.
pub(super) fn could_be_cell(field: &str, expected: Expected) -> bool {
    expected.is_sign(&plain(field)) || bare(field).chars().count() == 1
}

//! Telling captions from rows, and refusing a drawing whose shape is in doubt.

use crate::formats::ReadError;
use crate::formats::grid::{self, Expected, Grid};
use crate::formats::sign::Sign;

pub(in crate::formats) const SEVERAL: &str =
    "this is more than one drawing: give one, or read them all with analyze --file";
pub(in crate::formats) const OPEN: &str =
    "spaces for empty cells leave the size open: write . for them, or give --size";

/// Whether the line is a caption or a comment, and no part of a board.
pub(in crate::formats) fn is_prose(line: &str, expected: Expected) -> bool {
    // A line of one word needs more strange letters, since it could be a row with slips in it.
    let line = line.trim();
    let enough = if line.contains([' ', ':']) { 2 } else { 4 };

    let is_word = |word: &str| {
        let is_strange = |c: &char| !expected.is_sign(c.encode_utf8(&mut [0; 4]));
        word.chars().filter(is_strange).count() >= enough && !expected.is_sign(word)
    };
    line.starts_with("```") || line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Refuses a drawing that is no square, where that more likely comes from how it was read.
///
/// `lines` are all the lines of the text, its captions too.
pub(in crate::formats) fn check_shape(
    grid: &Grid,
    lines: &[&str],
    expected: Expected,
) -> Result<(), ReadError> {
    if grid.is_square() || expected.size.is_some() {
        return Ok(());
    }

    let (captions, drawn): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| is_prose(line, expected));
    let has_spaces = |line: &&str| line.contains("| |") || line.contains("|  ");
    let is_unbroken = |line: &&str| line.contains("-+-") || line.contains("=+=");
    let is_settled = grid.size.0 < grid.size.1 && drawn.iter().any(is_unbroken);
    let is_full = grid
        .cells
        .iter()
        .all(|cell| Sign::of(cell).mark().is_some());

    let doubt = if captions
        .iter()
        .any(|line| holds_row(line, grid.size.1, expected))
    {
        "a row shares its line with words: put the board on lines of its own"
    } else if is_several(&drawn, grid.size.1) {
        SEVERAL
    } else if grid.cells.contains(&" ")
        || drawn.iter().any(has_spaces) && !is_settled && has_gaps(grid)
        || is_full && drawn.iter().any(|line| is_scattered(line))
    {
        OPEN
    } else {
        return Ok(());
    };
    Err(ReadError::Unclear(doubt.to_owned()))
}

/// Whether a caption such as `Board: X O .` has as many cells in it as a row.
fn holds_row(caption: &str, columns: usize, expected: Expected) -> bool {
    let cells_in = |word: &str| match grid::characters(word) {
        _ if expected.is_sign(word) => 1,
        signs if signs.iter().all(|sign| expected.is_sign(sign)) => signs.len(),
        _ => 0,
    };
    let words: Vec<usize> = caption.split_whitespace().map(cells_in).collect();
    let mut runs = words.split(|&cells| cells == 0);

    caption.matches('|').count() + 1 >= columns.max(2)
        || runs.any(|run| run.iter().sum::<usize>() >= columns)
}

/// Whether the rows stand in groups, which are further apart than the rows within them.
fn is_several(drawn: &[&str], columns: usize) -> bool {
    let rule = "-".repeat(columns + 2);
    let is_row =
        |line: &str| !line.is_empty() && !line.contains(['=', '+']) && !line.contains(&rule);
    let rows: Vec<usize> = (0..drawn.len()).filter(|&it| is_row(drawn[it])).collect();

    let step = rows.windows(2).map(|pair| pair[1] - pair[0]).min();
    let groups = rows.chunk_by(|above, below| Some(below - above) == step);
    groups.filter(|group| group.len() >= 3).count() > 1
}

/// Whether an oblong grid may be a square one whose gaps were taken for rows or columns.
fn has_gaps(grid: &Grid) -> bool {
    let (rows, columns) = grid.size;
    let (shorter, longer) = (rows.min(columns), rows.max(columns));

    let is_empty = |stripe: usize| {
        let cell = |across: usize| match rows > columns {
            true => grid.cells[stripe * columns + across],
            false => grid.cells[across * columns + stripe],
        };
        (0..shorter).all(|across| cell(across).is_empty())
    };
    let alternates = |first: usize| (first..longer).step_by(2).all(is_empty);

    shorter >= 3 && longer + 1 >= 2 * shorter && (alternates(0) || alternates(1))
}

/// Whether the marks stand so far apart, or so far in, that empty cells may lie before them.
fn is_scattered(line: &str) -> bool {
    let is_mark = |word: &str| Sign::of(word).mark().is_some();
    (line.starts_with(' ') || line.trim().contains("   ")) && line.split_whitespace().all(is_mark)
}

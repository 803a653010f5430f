//! Drawings whose empty cells are spaces, after an editor has cut those off the lines' ends.

use crate::formats::ReadError;
use crate::formats::grid::{self, Grid, Size};
use crate::formats::sign::Sign;

/// The most characters from one cell to the next.
const MAX_PITCH: usize = 4;

/// A mark's row, its place in the line, and its text.
type Placed<'a> = (usize, usize, &'a str);

/// Reads the drawing, if every spacing that fits its marks gives the same board.
/// It gives `None` if the lines are no such drawing.
pub(super) fn read<'a>(lines: &[&'a str], size: Size) -> Option<Result<Grid<'a>, ReadError>> {
    let mut written = lines.to_vec();
    written.retain(|line| !line.trim().is_empty());
    let rows = if written.len() == size.0 {
        &written
    } else {
        lines
    };

    let mut marks: Vec<Placed> = Vec::new();
    for (row, line) in rows.iter().enumerate() {
        let signs = grid::characters(line).into_iter().enumerate();
        marks.extend(signs.map(|(place, sign)| (row, place, sign)));
    }
    marks.retain(|&(.., sign)| sign != " ");

    let are_marks = marks.iter().all(|mark| Sign::of(mark.2).mark().is_some());
    if rows.len() != size.0 || size.1 > crate::game::MAX_SIDE || !are_marks {
        return None;
    }

    let shortest = rows.iter().map(|row| row.len()).min()?;
    let spacings = (1..=MAX_PITCH).flat_map(|pitch| (0..pitch).map(move |start| (start, pitch)));
    let mut readings: Vec<Vec<&str>> = spacings
        .filter(|(start, pitch)| start + pitch * size.1 >= shortest)
        .chain(indented(&marks, size.1))
        .filter_map(|spacing| cells(&marks, size, spacing))
        .collect();
    readings.dedup();

    let cells = readings.pop()?;
    Some(if readings.is_empty() {
        Ok(Grid { size, cells })
    } else {
        Err(doubt())
    })
}

/// Checks a reading that may have dropped an empty column with the margin: `  x o` is `x.o` or `.xo`.
pub(super) fn check_margin<'a>(lines: &[&'a str], grid: Grid<'a>) -> Result<Grid<'a>, ReadError> {
    let is_trimmed = lines.iter().any(|line| line.starts_with(' '))
        && lines.iter().all(|line| line.trim().len() == grid.size.1);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_even = lines.iter().all(|line| indent(line) == indent(lines[0]));

    if !is_trimmed || !grid.cells.contains(&" ") {
        return Ok(grid);
    }
    match read(lines, grid.size) {
        None => Ok(grid),
        Some(Ok(other)) if !is_even || other.cells == grid.cells => Ok(other),
        Some(_) => Err(doubt()),
    }
}

fn doubt() -> ReadError {
    let doubt = "the spaces leave open which columns the marks are in: write . for an empty cell";
    ReadError::Unclear(doubt.into())
}

/// Marks in every column show the spacing, however wide it is and however far it is indented.
fn indented(marks: &[Placed], columns: usize) -> Option<(usize, usize)> {
    let mut places: Vec<usize> = marks.iter().map(|mark| mark.1).collect();
    places.sort_unstable();
    places.dedup();

    match places[..] {
        [first, second, ..] if places.len() == columns => Some((first, second - first)),
        _ => None,
    }
}

/// The cells, if the first of a row stands at `start` and the next `pitch` further.
fn cells<'a>(
    marks: &[Placed<'a>],
    size: Size,
    (start, pitch): (usize, usize),
) -> Option<Vec<&'a str>> {
    let mut cells = vec![" "; size.0 * size.1];

    for &(row, place, mark) in marks {
        let offset = place.checked_sub(start)?;
        if offset % pitch != 0 || offset / pitch >= size.1 {
            return None;
        }
        cells[row * size.1 + offset / pitch] = mark;
    }
    Some(cells)
}

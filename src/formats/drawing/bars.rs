//! Drawings with bars between the cells, or a box around each.

use crate::formats::ReadError;
use crate::formats::grid::{self, Expected, Grid, Rows};

/// Reads rows such as ` X | O |   `, which may have a bar at each end too.
/// `top` is the drawing's first line, which may be its frame.
pub(super) fn read<'a>(
    lines: &[&'a str],
    top: &str,
    expected: Expected,
) -> Result<Grid<'a>, ReadError> {
    if let Some(grid) = from_boxes(lines, top, expected) {
        return Ok(grid);
    }

    let mut rows: Rows = lines
        .iter()
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();

    // A box with no bars inside.
    let is_boxed = |row: &Vec<&str>| row.len() == 3 && row[0].is_empty() && row[2].is_empty();
    if rows.iter().all(is_boxed) {
        let insides: Vec<&str> = lines
            .iter()
            .filter_map(|line| line.split('|').nth(1))
            .collect();

        if let Some(grid) = grid::from_padded_rows(&insides, expected) {
            return Ok(grid);
        }
        if rows.iter().any(|row| !expected.is_sign(row[1])) {
            return grid::from_row_texts(&insides, expected);
        }
    }

    // Nothing before the first bar is either the margin or an empty column.
    let pieces = rows.first().map_or(0, Vec::len);
    let columns = expected.size.map_or(rows.len(), |size| size.1);
    let left = rows.iter().all(|row| row[0].is_empty());
    let right = rows.iter().all(|row| row[row.len() - 1].is_empty());

    let writes_blanks = lines.iter().any(|line| line.contains(['.', '-', '_']));
    let starts_with_bar = pieces >= 5 && lines.iter().all(|line| line.starts_with('|'));
    let ends_with_cell = lines.iter().all(|line| line.ends_with("  "));

    let has_margin = match (left, right) {
        (true, true) => {
            top.contains('+')
                || writes_blanks
                || starts_with_bar
                || pieces != columns && pieces >= 5 && !ends_with_cell
        }
        (true, false) => pieces == columns + 1 && lines.iter().all(|line| line.starts_with('|')),
        (false, true) => pieces == columns + 1 && lines.iter().all(|line| line.ends_with('|')),
        (false, false) => false,
    };

    if has_margin {
        for row in &mut rows {
            row.truncate(row.len() - usize::from(right));
            row.drain(..usize::from(left));
        }
    }

    // Some draw the rules by underlining the cells: `_X_|_O_|___`.
    for cell in rows.iter_mut().flatten() {
        *cell = cell.trim_matches('_');
    }
    Grid::from_rows(rows, expected.size)
}

/// Reads rows such as `| X ||   || O |`, where two bars stand between each cell and the next.
fn from_boxes<'a>(lines: &[&'a str], top: &str, expected: Expected) -> Option<Grid<'a>> {
    let is_walled = |line: &&str| line.trim().starts_with('|') && line.trim().ends_with('|');
    let has_walls = lines.iter().all(is_walled);

    ["||", "| |", "|  |"].into_iter().find_map(|joint| {
        let cells = |line: &&'a str| {
            let inside = if has_walls {
                line.trim().trim_matches('|')
            } else {
                line
            };
            inside.split(joint).collect()
        };
        let mut grid = Grid::from_rows(lines.iter().map(cells).collect(), expected.size).ok()?;

        // In `|X| |O|` the gap is as wide as a cell, and could be one.
        let is_wide = |cell: &&str| cell.len() > joint.len() - 2;
        let is_settled = expected.size.is_some()
            || grid.size.1 >= 3 && (top.contains("+ +") || grid.cells.iter().all(is_wide));
        let is_cut = !grid.cells.iter().any(|cell| cell.contains('|'));

        for cell in &mut grid.cells {
            *cell = cell.trim().trim_matches('_');
        }
        (is_settled && is_cut).then_some(grid)
    })
}

//! Boards side by side, each under a caption.

use std::fmt::{self, Write};

use crate::cli::board_view::BoardView;

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

/// A caption and the board below it. The caption may hold styles.
pub(super) type Panel = (String, BoardView);

/// Sets the panels from left to right, in as many rows as the page needs.
pub(super) fn write(out: &mut String, panels: &[Panel]) -> fmt::Result {
    let columns: Vec<Vec<String>> = panels
        .iter()
        .map(|(caption, view)| [vec![caption.clone()], view.lines()].concat())
        .collect();
    let widest = columns
        .iter()
        .flatten()
        .map(|line| visible_width(line))
        .max();
    let width = widest.unwrap_or(0) + GAP;

    for row in columns.chunks((PAGE_WIDTH / width).max(1)) {
        writeln!(out)?;

        for index in 0..row[0].len() {
            let pad = |line: &String| format!("{line}{}", " ".repeat(width - visible_width(line)));
            let line: String = row.iter().map(|column| pad(&column[index])).collect();
            writeln!(out, "  {}", line.trim_end())?;
        }
    }
    Ok(())
}

fn visible_width(line: &str) -> usize {
    anstream::adapter::strip_str(line)
        .map(|text| text.chars().count())
        .sum()
}

//! Boards side by side, each under a caption.

use std::io;

use crate::cli::board_view::BoardView;
use crate::cli::output::say;

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;

/// A caption and the board below it. The caption may hold styles.
pub(super) type Panel = (String, BoardView);

/// Prints the panels from left to right, in as many rows as the page needs.
pub(super) fn print(panels: &[Panel]) -> io::Result<()> {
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
        say!("")?;

        for index in 0..row[0].len() {
            let pad = |line: &String| format!("{line}{}", " ".repeat(width - visible_width(line)));
            let line: String = row.iter().map(|column| pad(&column[index])).collect();
            say!("  {}", line.trim_end())?;
        }
    }
    Ok(())
}

fn visible_width(line: &str) -> usize {
    anstream::adapter::strip_str(line)
        .map(|text| text.chars().count())
        .sum()
}

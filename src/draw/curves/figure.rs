//! The whole picture: a title, a legend and a grid of panels.

use super::Series;
use super::chart::{self, Chart};
use super::look::{self, LOOKS};
use super::panel::{counts_ties_as_wrong, panels_for, with_commas};
use super::trace::MANY_RUNS;
use crate::draw::drawing::{Drawing, Stroke};
use crate::draw::font::{SOFT_INK, Type};
use crate::game::Board;
use crate::train::References;
use crate::variant::{Rule, Variant};

const MARGIN: i32 = 28;
const LEGEND: Type = Type::plain(16);

/// The width of the sample in an entry of the legend, and the height of its middle.
const SWATCH: (f64, f64) = (34.0, 8.0);

/// Longer labels lose their start, since the end of a path says the most.
const MAX_LABEL_WIDTH: i32 = 320;

const TIES: &str = "In the panels of moves, a tie between a right and a wrong move counts as wrong";

pub(super) fn draw(series: &[Series]) -> Drawing {
    let board = common_board(series);
    let references = board
        .and_then(Variant::small)
        .and_then(References::for_board);

    let charts: Vec<Chart> = panels_for(series)
        .into_iter()
        .map(|panel| Chart::new(panel, series, references.as_ref()))
        .collect();
    let columns = if matches!(charts.len(), 1 | 2 | 4) {
        2
    } else {
        3
    };
    let width = chart::WIDTH * columns;

    let mut legend = Vec::new();
    for (series, look) in series.iter().zip(LOOKS) {
        let stroke = look::stroke_for(None, look.colour);
        let mut entry = line_entry(&describe(series, board.is_none()), stroke);
        look.mark(&mut entry, (SWATCH.0 / 2.0, SWATCH.1));
        legend.push(entry);
    }

    legend.extend(band_entry(series));
    if charts.iter().any(Chart::has_levels) {
        legend.push(line_entry("the paper's rules", look::RULES));
        legend.push(line_entry("ceiling: sharp play", look::CEILING));
    }

    let mut page = Drawing::default();
    page.write((MARGIN, 38), &title(board), Type::plain(27).bold());
    page.place((MARGIN, 64), Drawing::rows(legend, width, (26, 7)));

    if series.iter().any(counts_ties_as_wrong) {
        let has_large_board = series
            .iter()
            .flat_map(|series| &series.boards)
            .any(|board| board.small().is_none());
        let scope = if has_large_board { ", up to 8×8" } else { "" };
        page.write(
            (MARGIN, page.height + 15),
            &format!("{TIES}{scope}."),
            Type::plain(15).soft(),
        );
    }

    let grid = Drawing::rows(charts.iter().map(Chart::draw), width, (0, 0));
    page.place((MARGIN, page.height + 26), grid);
    (page.width, page.height) = (width + MARGIN * 3 / 2, page.height - 10);
    page
}

fn common_board(series: &[Series]) -> Option<Variant> {
    let mut boards = series.iter().flat_map(|series| &series.boards);
    let first = boards.next()?;
    boards.all(|board| board == first).then_some(*first)
}

fn title(board: Option<Variant>) -> String {
    match board {
        None => "Learning on several boards".into(),
        Some(board) if board == Board::classic().into() => "Learning tic-tac-toe".into(),
        Some(board) => {
            let ((rows, columns), k) = (board.size(), board.k());
            let exactly = if board.rule() == Rule::Standard {
                "exactly "
            } else {
                ""
            };
            format!("Learning {exactly}{k} in a row on {rows}×{columns}")
        }
    }
}

fn describe(series: &Series, names_board: bool) -> String {
    let mut facts = vec![shortened(&series.label)];
    facts.extend(
        common_board(std::slice::from_ref(series))
            .filter(|_| names_board)
            .map(|board| board.to_string()),
    );

    facts.push(match series.runs {
        1 if series.games == 1 => "1 game".into(),
        1 => format!("{} games", with_commas(series.games)),
        runs => format!("median of {} seeds", with_commas(runs as u64)),
    });

    facts.retain(|fact| !fact.trim().is_empty());
    facts.join(", ")
}

fn shortened(label: &str) -> String {
    const MAX_CHARACTERS: usize = 100;

    let starts: Vec<usize> = label
        .char_indices()
        .rev()
        .take(MAX_CHARACTERS)
        .map(|(at, _)| at)
        .collect();
    let fits = |start: &&usize| LEGEND.width(&label[**start..]) <= MAX_LABEL_WIDTH;

    match starts.iter().rev().find(fits) {
        Some(&start) if start > 0 => format!("…{}", &label[start..]),
        _ => label.to_owned(),
    }
}

fn band_entry(series: &[Series]) -> Option<Drawing> {
    let runs = || {
        series
            .iter()
            .map(|series| series.runs)
            .filter(|&runs| runs > 1)
    };

    let text = match (runs().min()? >= MANY_RUNS, runs().max()? >= MANY_RUNS) {
        (true, _) => "the middle 80% of the seeds".into(),
        (false, false) => "lowest to highest seed".into(),
        (false, true) => format!("all seeds, or the middle 80% of {MANY_RUNS} or more"),
    };

    let colour = if series.len() > 1 {
        SOFT_INK
    } else {
        LOOKS[0].colour
    };
    let corners = vec![(0.0, 1.0), (SWATCH.0, 1.0), (SWATCH.0, 15.0), (0.0, 15.0)];

    let mut entry = entry(&text);
    entry.area(corners, colour, look::BAND_OPACITY);
    Some(entry)
}

fn line_entry(text: &str, stroke: Stroke) -> Drawing {
    let mut entry = entry(text);
    entry.line(&[(0.0, SWATCH.1), SWATCH], stroke);
    entry
}

/// An entry of the legend, with room for its sample.
fn entry(text: &str) -> Drawing {
    let mut entry = Drawing::default();
    entry.write((SWATCH.0 + 8.0, SWATCH.1), text, LEGEND);
    entry
}

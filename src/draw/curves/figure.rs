//! The whole picture: a title, a legend and a grid of panels.

use super::Series;
use super::chart::Chart;
use super::look::{self, LOOKS};
use super::panel::{Panel, counts_ties_as_wrong};
use super::trace::{Band, MANY_RUNS};
use crate::draw::drawing::{Drawing, Stroke};
use crate::draw::font::{SOFT_INK, Type, printable};
use crate::game::text::{counted, with_commas};
use crate::game::{Board, Rule, Variant};
use crate::train::References;

const MARGIN: i32 = 28;
const LEGEND: Type = Type::plain(16);

/// The width of the sample in an entry of the legend, and the height of its middle.
const SWATCH: (f64, f64) = (34.0, 8.0);

/// Longer labels lose their start, since the end of a path says the most.
const MAX_LABEL_WIDTH: i32 = 320;

const TIES: &str = "In the panels of moves, a tie between a right and a wrong move counts as wrong";

pub(super) fn draw(
    series: &[Series],
    panels: &[Panel],
    band: Band,
    title: Option<&str>,
) -> Drawing {
    let board = common_board(series);
    let references = board
        .and_then(Variant::small)
        .and_then(References::for_board);

    // A lone panel fills a slide, and several logs need room to be told apart.
    let size = match (panels.len(), series.len()) {
        (1, _) => (860, 540),
        (_, 1) => (400, 334),
        _ => (540, 420),
    };
    let columns = match panels.len() {
        1 => 1,
        2 | 4 => 2,
        _ => 3,
    };
    let width = size.0 * columns;

    let charts: Vec<Chart> = (panels.iter())
        .map(|&panel| Chart::new(panel, series, band, references.as_ref(), size))
        .collect();

    // The panel that counts seeds has no median and no band.
    let band = Some(band).filter(|_| !panels.iter().all(Panel::counts_seeds));

    let mut legend = Vec::new();
    for (series, look) in series.iter().zip(LOOKS) {
        let stroke = look::stroke_for(None, look.colour);
        let mut entry = line_entry(&describe(series, band, board.is_none()), stroke);
        look.mark(&mut entry, (SWATCH.0 / 2.0, SWATCH.1));
        legend.push(entry);
    }

    legend.extend(band.and_then(|band| band_entry(series, band)));
    if charts.iter().any(Chart::has_levels) {
        legend.push(line_entry("the paper's rules", look::RULES));
        legend.push(line_entry("ceiling: sharp play", look::CEILING));
    }

    let mut page = Drawing::default();
    let title = title.map_or_else(|| usual_title(board), printable);
    page.write((MARGIN, 38), &title, type_of_title(&title, width));
    page.place((MARGIN, 64), Drawing::rows(legend, width, (26, 7)));

    if series
        .iter()
        .any(|series| counts_ties_as_wrong(series, panels))
    {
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
    page.width = page.width.max(MARGIN + width) + MARGIN / 2;
    page.height -= 10;
    page
}

fn common_board(series: &[Series]) -> Option<Variant> {
    let mut boards = series.iter().flat_map(|series| &series.boards);
    let first = boards.next()?;
    boards.all(|board| board == first).then_some(*first)
}

/// A long title is set smaller. If that is not enough, the picture widens.
fn type_of_title(title: &str, width: i32) -> Type {
    let bold = |size| Type::plain(size).bold();
    let mut types = (20..=27).rev().map(bold);

    types
        .find(|look| look.width(title) <= width)
        .unwrap_or(bold(19))
}

fn usual_title(board: Option<Variant>) -> String {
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

fn describe(series: &Series, band: Option<Band>, names_board: bool) -> String {
    let mut facts = vec![shortened(&series.label)];
    facts.extend(
        common_board(std::slice::from_ref(series))
            .filter(|_| names_board)
            .map(|board| board.to_string()),
    );

    let seeds = with_commas(series.runs as u64);
    facts.push(match band {
        _ if series.runs == 1 => counted(series.games, "game"),
        Some(Band::Deviation) => format!("mean of {seeds} seeds"),
        Some(_) => format!("median of {seeds} seeds"),
        None => format!("{seeds} seeds"),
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

fn band_entry(series: &[Series], band: Band) -> Option<Drawing> {
    let runs = || {
        series
            .iter()
            .map(|series| series.runs)
            .filter(|&runs| runs > 1)
    };

    let text = match (runs().min()? >= MANY_RUNS, runs().max()? >= MANY_RUNS) {
        _ if band == Band::None => return None,
        _ if band == Band::Deviation => "± one standard deviation".into(),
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
    entry.area(corners, colour, look::band_opacity(series.len()));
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

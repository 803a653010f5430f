//! Learning curves: a title, a legend, and a panel for each thing that the logs measure.

mod axis;
mod chart;
mod panel;
mod series;

use super::drawing::{Drawing, SOFT_INK, Stroke, Type, printable};
use super::render::{DrawError, Format, render};
use crate::game::text::{counted, with_commas};
use crate::game::{Rule, Variant};
use crate::train::References;
use chart::{Chart, LOOKS};
use panel::{PANELS_OF_MOVES, Panel, UNBEATABLE};
use series::MANY_RUNS;
pub use series::{Band, Series};

/// Each series has a colour and a marker of its own.
pub(crate) const MAX_SERIES: usize = LOOKS.len();

const MAX_TITLE: usize = 120;
const MARGIN: i32 = 28;
const LEGEND: Type = Type::plain(16);

/// The width of the sample in an entry of the legend, and the height of its middle.
const SWATCH: (f64, f64) = (34.0, 8.0);

const TIES: &str = "In the panels of moves, a tie between a right and a wrong move counts as wrong";

/// What a picture shows, where that is not the usual.
#[derive(Default)]
pub struct Options {
    /// In place of one that names the board.
    pub title: Option<String>,
    /// Named as their columns in a log: `loss`, `random_win_o`, or `random_win` for both sides.
    /// If there are none, the picture has all that the logs measure.
    pub panels: Vec<String>,
    /// How several seeds are shown.
    pub band: Band,
}

/// The bytes of a picture in which up to eight series overlay.
pub fn draw(series: &[Series], options: &Options, format: Format) -> Result<Vec<u8>, DrawError> {
    let refuse = |reason| Err(DrawError::Data(reason));
    let title = options.title.as_deref().map(printable);
    let title = title.unwrap_or_else(|| usual_title(common_board(series)));

    if !(1..=MAX_SERIES).contains(&series.len()) {
        return refuse(format!("a picture holds from 1 to {MAX_SERIES} logs"));
    }
    if let Some(empty) = series.iter().find(|it| it.lines.iter().all(Vec::is_empty)) {
        return refuse(format!("{} holds nothing to draw", empty.label));
    }
    if title.chars().count() > MAX_TITLE {
        return refuse(format!("a title may have up to {MAX_TITLE} characters"));
    }

    let panels = match &options.panels[..] {
        [] => Panel::usual(series),
        names => Panel::named(names, series)?,
    };
    render(&figure(series, &panels, options.band, &title), format)
}

fn figure(series: &[Series], panels: &[Panel], band: Band, title: &str) -> Drawing {
    // A lone panel fills a slide, and several logs need room to be told apart.
    let size = match (panels.len(), series.len()) {
        (1, _) => (860, 540),
        (_, 1) => (400, 334),
        _ => (540, 420),
    };
    let width = match panels.len() {
        1 => size.0,
        2 | 4 => size.0 * 2,
        _ => size.0 * 3,
    };

    let board = common_board(series).and_then(Variant::small);
    let references = board.and_then(References::for_board);
    let levels = |panel| Vec::from_iter(references.iter().flat_map(|it| chart::levels(panel, it)));

    // The panel that counts seeds has no median and no band.
    let mut legend = legend(series, (panels != [UNBEATABLE]).then_some(band));
    if panels.iter().any(|&panel| !levels(panel).is_empty()) {
        legend.push(entry("the paper's rules", Some(chart::RULES)));
        legend.push(entry("ceiling: sharp play", Some(chart::CEILING)));
    }

    // A long title is set smaller. If that is not enough, the picture widens.
    let bold = |size| Type::plain(size).bold();
    let fitting = (20..=27).rfind(|&size| bold(size).width(title) <= width);

    let mut page = Drawing::default();
    page.write((MARGIN, 38), title, bold(fitting.unwrap_or(19)));
    page.place((MARGIN, 64), Drawing::rows(legend, width, (26, 7)));

    if let Some(note) = note_on_ties(series, panels) {
        page.write((MARGIN, page.height + 15), &note, Type::plain(15).soft());
    }

    let chart = |&panel| Chart::draw(panel, series, band, &levels(panel), size);
    let grid = Drawing::rows(panels.iter().map(chart), width, (0, 0));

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

fn usual_title(board: Option<Variant>) -> String {
    let Some(board) = board else {
        return "Learning on several boards".into();
    };
    let ((rows, columns), k) = (board.size(), board.k());

    match board.rule() {
        _ if board == Variant::CLASSIC => "Learning tic-tac-toe".into(),
        Rule::Standard => format!("Learning exactly {k} in a row on {rows}×{columns}"),
        Rule::Renju => format!("Learning renju on {rows}×{columns}"),
        Rule::Freestyle => format!("Learning {k} in a row on {rows}×{columns}"),
    }
}

/// On a board over 8×8, a tie earns its chance of being right instead.
fn note_on_ties(series: &[Series], panels: &[Panel]) -> Option<String> {
    let is_small = |board: &Variant| board.small().is_some();
    let is_strict = |series: &Series| {
        let mut shown = panels.iter().filter(|it| PANELS_OF_MOVES.contains(it));
        series.boards.iter().any(is_small) && shown.any(|it| !it.lines(series).is_empty())
    };

    let are_all_small = series.iter().flat_map(|it| &it.boards).all(is_small);
    let scope = if are_all_small { "" } else { ", up to 8×8" };
    (series.iter().any(is_strict)).then(|| format!("{TIES}{scope}."))
}

fn legend(all: &[Series], band: Option<Band>) -> Vec<Drawing> {
    let mut legend = Vec::new();

    for (series, look) in all.iter().zip(LOOKS) {
        let own_board = common_board(std::slice::from_ref(series));
        let board = own_board.filter(|_| common_board(all).is_none());
        let seeds = with_commas(series.runs as u64);

        let mut facts = vec![shortened(&series.label)];
        facts.extend(board.map(|board| board.to_string()));
        facts.push(match band {
            _ if series.runs == 1 => counted(series.games, "game"),
            Some(Band::Deviation) => format!("mean of {seeds} seeds"),
            Some(_) => format!("median of {seeds} seeds"),
            None => format!("{seeds} seeds"),
        });
        facts.retain(|fact| !fact.trim().is_empty());

        let mut entry = entry(&facts.join(", "), Some(look.stroke(None)));
        look.mark(&mut entry, (SWATCH.0 / 2.0, SWATCH.1));
        legend.push(entry);
    }

    legend.extend(band.and_then(|band| band_entry(all, band)));
    legend
}

/// A long label loses its start, since the end of a path says the most.
fn shortened(label: &str) -> String {
    let starts = label.char_indices().rev().take(100).map(|(at, _)| at);
    let fitting = starts.filter(|&start| LEGEND.width(&label[start..]) <= 320);

    match fitting.min() {
        Some(start) if start > 0 => format!("…{}", &label[start..]),
        _ => label.to_owned(),
    }
}

fn band_entry(series: &[Series], band: Band) -> Option<Drawing> {
    let runs = || series.iter().map(|it| it.runs).filter(|&runs| runs > 1);

    let text = match (band, runs().min()?, runs().max()?) {
        (Band::None, ..) => return None,
        (Band::Deviation, ..) => "± one standard deviation".into(),
        (_, MANY_RUNS.., _) => "the middle 80% of the seeds".into(),
        (_, _, ..MANY_RUNS) => "lowest to highest seed".into(),
        _ => format!("all seeds, or the middle 80% of {MANY_RUNS} or more"),
    };
    let is_alone = series.len() == 1;
    let colour = if is_alone { LOOKS[0].0 } else { SOFT_INK };
    let corners = vec![(0.0, 1.0), (SWATCH.0, 1.0), (SWATCH.0, 15.0), (0.0, 15.0)];

    let mut entry = entry(&text, None);
    entry.area(corners, colour, chart::band_opacity(series));
    Some(entry)
}

fn entry(text: &str, sample: Option<Stroke>) -> Drawing {
    let mut entry = Drawing::default();
    entry.write((SWATCH.0 + 8.0, SWATCH.1), text, LEGEND);

    if let Some(stroke) = sample {
        entry.line(&[(0.0, SWATCH.1), SWATCH], stroke);
    }
    entry
}

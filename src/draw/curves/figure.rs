//! The whole picture: a title, a legend and a grid of panels.

use plotters::coord::Shift;
use plotters::prelude::{Color, DrawingArea, DrawingBackend, FontStyle};
use plotters::style::text_anchor::HPos;

use super::Series;
use super::chart::{self, Chart};
use super::ink::{Ink, Point, Stroke, Type};
use super::look::{self, DARK, GREY, LOOKS, Look};
use super::panel::{panels_for, with_commas};
use super::trace::MANY_RUNS;
use crate::draw::canvas::{Drawn, Scene};
use crate::game::Board;
use crate::train::{Log, References};
use crate::variant::{Rule, Variant};

const MARGIN: f64 = 28.0;
const LEGEND_TOP: f64 = 72.0;
const LEGEND_LINE: f64 = 23.0;
const SWATCH: f64 = 34.0;

/// Longer labels lose their start, since the end of a path says the most.
const MAX_LABEL_WIDTH: f64 = 320.0;

const HEADLINE: Type = Type {
    size: 27.0,
    style: FontStyle::Bold,
    colour: DARK,
};
const LEGEND: Type = Type {
    size: 16.0,
    style: FontStyle::Normal,
    colour: DARK,
};

pub(super) struct Figure {
    title: String,
    /// Each entry, and where it starts.
    legend: Vec<(Entry, Point)>,
    charts: Vec<Chart>,
    columns: usize,
}

struct Entry {
    text: String,
    swatch: Swatch,
}

enum Swatch {
    Series(Look),
    Band(Look),
    Level(Stroke),
}

impl Figure {
    pub(super) fn new(series: &[Series]) -> Self {
        let board = common_board(series.iter().flat_map(|series| &series.logs));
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

        let mut entries: Vec<Entry> = (series.iter().zip(LOOKS))
            .map(|(series, look)| Entry {
                text: describe(series, board.is_none()),
                swatch: Swatch::Series(look),
            })
            .chain(band_entry(series))
            .collect();

        if charts.iter().any(Chart::has_levels) {
            let levels = [
                ("the paper's rules", look::RULES),
                ("ceiling: sharp play", look::CEILING),
            ];
            entries.extend(levels.map(|(text, stroke)| Entry {
                text: text.into(),
                swatch: Swatch::Level(stroke),
            }));
        }

        Self {
            title: title(board),
            legend: flow(entries, chart::WIDTH * columns as f64),
            charts,
            columns,
        }
    }

    fn grid_top(&self) -> f64 {
        self.legend.last().map_or(LEGEND_TOP, |(_, (_, y))| *y) + 34.0
    }
}

impl Scene for Figure {
    fn size(&self) -> (u32, u32) {
        let rows = self.charts.len().div_ceil(self.columns);
        let width = 1.5 * MARGIN + chart::WIDTH * self.columns as f64;

        (
            width as u32,
            (self.grid_top() + chart::HEIGHT * rows as f64 - 10.0) as u32,
        )
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, scale: u32) -> Drawn {
        let ink = Ink::new(area, scale);
        ink.text(&self.title, HEADLINE, (MARGIN, 38.0), HPos::Left)?;

        for (entry, start) in &self.legend {
            entry.draw(&ink, *start)?;
        }

        for (index, chart) in self.charts.iter().enumerate() {
            let left = MARGIN + chart::WIDTH * (index % self.columns) as f64;
            let top = self.grid_top() + chart::HEIGHT * (index / self.columns) as f64;
            let shifted = area.margin(top as u32 * scale, 0, left as u32 * scale, 0);

            chart.draw(&Ink::new(&shifted, scale))?;
        }
        Ok(())
    }
}

impl Entry {
    fn draw<B: DrawingBackend>(&self, ink: &Ink<B>, (x, y): Point) -> Drawn {
        let end = x + SWATCH;

        match self.swatch {
            Swatch::Level(stroke) => ink.line(&[(x, y), (end, y)], stroke)?,
            Swatch::Band(look) => {
                let corners = [(x, y - 7.0), (end, y - 7.0), (end, y + 7.0), (x, y + 7.0)];
                ink.fill(&corners, look.colour.mix(look::BAND_OPACITY))?;
            }
            Swatch::Series(look) => {
                ink.line(&[(x, y), (end, y)], look.stroke(None))?;
                ink.marker(look, (x + SWATCH / 2.0, y))?;
            }
        }
        ink.text(&self.text, LEGEND, (end + 8.0, y), HPos::Left)
    }
}

fn common_board<'a>(mut logs: impl Iterator<Item = &'a Log>) -> Option<Variant> {
    let board = logs.next()?.variant();
    logs.all(|log| log.variant() == board).then_some(board)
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
        common_board(series.logs.iter())
            .filter(|_| names_board)
            .map(|board| board.to_string()),
    );

    facts.push(match series.logs.len() {
        1 if series.games() == 1 => "1 game".into(),
        1 => format!("{} games", with_commas(series.games())),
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

fn band_entry(series: &[Series]) -> Option<Entry> {
    let runs = || {
        series
            .iter()
            .map(|series| series.logs.len())
            .filter(|&runs| runs > 1)
    };

    let text = match (runs().min()? >= MANY_RUNS, runs().max()? >= MANY_RUNS) {
        (true, _) => "the middle 80% of the seeds".into(),
        (false, false) => "lowest to highest seed".into(),
        (false, true) => format!("all seeds, or the middle 80% of {MANY_RUNS} or more"),
    };

    let mut look = LOOKS[0];
    if series.len() > 1 {
        look.colour = GREY;
    }
    Some(Entry {
        text,
        swatch: Swatch::Band(look),
    })
}

/// Sets the entries from left to right, in as many lines as they need.
fn flow(entries: Vec<Entry>, width: f64) -> Vec<(Entry, Point)> {
    let (mut x, mut y) = (0.0, LEGEND_TOP);
    let mut placed = Vec::new();

    for entry in entries {
        let needed = SWATCH + 8.0 + LEGEND.width(&entry.text);
        if x > 0.0 && x + needed > width {
            (x, y) = (0.0, y + LEGEND_LINE);
        }

        placed.push((entry, (MARGIN + x, y)));
        x += needed + 26.0;
    }
    placed
}

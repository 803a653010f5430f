//! Draws the engine's strength against its training time, from the matches in
//! `benches/strength.csv`.
//!
//! ```text
//! cargo run --example strength docs/images/strength.svg
//! ```

use anyhow::{Context, Result};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::register_font;
use serde::Deserialize;

const MATCHES: &str = include_str!("../benches/strength.csv");
const RAPFI: &str = "Rapfi classical";
const WINE: &str = "Wine";

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const ENGINE_COLOUR: RGBColor = RGBColor(0, 114, 178);
const PEER_COLOUR: RGBColor = RGBColor(84, 92, 104);

const SECONDS: std::ops::Range<f64> = 2.0..1200.0;

/// The games of an engine that was trained for so many seconds.
#[derive(Deserialize)]
struct Match {
    seconds: f64,
    opponent: String,
    won: f64,
    drawn: f64,
    lost: f64,
}

impl Match {
    /// The engine's lead in Elo. With `z` at ±1.96, it is an end of Wilson's 95% interval.
    fn lead(&self, z: f64) -> f64 {
        let games = self.won + self.drawn + self.lost;
        let share = (self.won + self.drawn / 2.0) / games;

        let spread = z * (share * (1.0 - share) / games + (z / games).powi(2) / 4.0).sqrt();
        let share = (share + z * z / games / 2.0 + spread) / (1.0 + z * z / games);
        400.0 * (share / (1.0 - share)).log10()
    }
}

/// Wine hardly wins a game from Rapfi, so it is rated through an engine that has played both.
fn wines_rating(matches: &[Match]) -> Option<f64> {
    let with_wine = matches.iter().find(|it| it.opponent == WINE)?;
    let is_same_engine = |it: &&Match| it.opponent == RAPFI && it.seconds == with_wine.seconds;

    Some(matches.iter().find(is_same_engine)?.lead(0.0) - with_wine.lead(0.0))
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name an SVG file")?;
    let mut rows = csv::Reader::from_reader(MATCHES.as_bytes());
    let mut matches: Vec<Match> = rows.deserialize().collect::<Result<_, _>>()?;

    let wine = wines_rating(&matches).context("no engine has played both peers")?;
    matches.retain(|it| it.opponent == RAPFI);

    (register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).ok()).context("bad font")?;
    let page = SVGBackend::new(&path, (820, 440)).into_drawing_area();
    page.fill(&WHITE)?;

    let ticks = vec![3.0, 15.0, 60.0, 600.0];
    let mut chart = ChartBuilder::on(&page)
        .caption(
            "The engine's strength on 15×15, at 0.2 s a move",
            (FONT, 22),
        )
        .margin(16)
        .x_label_area_size(50)
        .y_label_area_size(70)
        .build_cartesian_2d(SECONDS.log_scale().with_key_points(ticks), -1000.0..400.0)?;

    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style((FONT, 15))
        .x_desc("training on two cores (log scale)")
        .y_desc("Elo, with 95% intervals")
        .x_label_formatter(&|&seconds| match seconds {
            ..60.0 => format!("{seconds} s"),
            _ => format!("{} min", seconds / 60.0),
        })
        .y_label_formatter(&|elo| format!("{elo:.0}"))
        .draw()?;

    let area = chart.plotting_area();

    for (peer, elo) in [(RAPFI, 0.0), (WINE, wine)] {
        let line = [(SECONDS.start, elo), (SECONDS.end, elo)];
        let style = (FONT, 16).into_font().color(&PEER_COLOUR);

        area.draw(&DashedPathElement::new(line, 8, 5, PEER_COLOUR))?;
        area.draw(&Text::new(peer, (250.0, elo - 20.0), style))?;
    }

    let point = |it: &Match, z| (it.seconds, it.lead(z));
    let curve: Vec<_> = matches.iter().map(|it| point(it, 0.0)).collect();
    area.draw(&PathElement::new(curve, ENGINE_COLOUR.stroke_width(2)))?;

    for it in &matches {
        let interval = [point(it, -1.96), point(it, 1.96)];

        area.draw(&PathElement::new(interval, ENGINE_COLOUR))?;
        area.draw(&Circle::new(point(it, 0.0), 4, ENGINE_COLOUR.filled()))?;
    }
    Ok(page.present()?)
}

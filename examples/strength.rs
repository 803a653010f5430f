//! Draws the engine's points against its peers, from the matches in `benches/strength.csv`.
//!
//! ```text
//! cargo run --example strength docs/images/strength.svg
//! ```

use anyhow::{Context, Result};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::Deserialize;

const MATCHES: &str = include_str!("../benches/strength.csv");

const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const BLUE: RGBColor = RGBColor(0, 114, 178);
const GREY: RGBColor = RGBColor(84, 92, 104);

/// In pixels.
const LABEL_WIDTH: i32 = 260;
const ROW_HEIGHT: u32 = 56;

#[derive(Deserialize)]
struct Match {
    opponent: String,
    rule: String,
    clock: String,
    won: f64,
    drawn: f64,
    lost: f64,
}

impl Match {
    fn games(&self) -> f64 {
        self.won + self.drawn + self.lost
    }

    /// The engine's points in percent. With `z` at ±1.96, it is an end of Wilson's 95% interval.
    fn points(&self, z: f64) -> f64 {
        let games = self.games();
        let share = (self.won + self.drawn / 2.0) / games;

        let spread = z * (share * (1.0 - share) / games + (z / games).powi(2) / 4.0).sqrt();
        100.0 * (share + z * z / games / 2.0 + spread) / (1.0 + z * z / games)
    }
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name an SVG file")?;
    let mut rows = csv::Reader::from_reader(MATCHES.as_bytes());
    let matches: Vec<Match> = rows.deserialize().collect::<Result<_, _>>()?;
    let top = matches.len() as f64;

    (register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).ok()).context("bad font")?;
    let size = (820, 120 + ROW_HEIGHT * matches.len() as u32);
    let page = SVGBackend::new(&path, size).into_drawing_area();
    page.fill(&WHITE)?;

    let mut chart = ChartBuilder::on(&page)
        .caption(
            "The built-in engine against its peers, on 15×15",
            (FONT, 22),
        )
        .margin(20)
        .x_label_area_size(50)
        .y_label_area_size(LABEL_WIDTH)
        .build_cartesian_2d(0.0..100.0, 0.0..top)?;

    chart
        .configure_mesh()
        .disable_y_mesh()
        .disable_y_axis()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style((FONT, 15))
        .x_desc("points, with 95% intervals")
        .x_label_formatter(&|points| format!("{points:.0}%"))
        .draw()?;

    let area = chart.plotting_area();
    let level = [(50.0, 0.0), (50.0, top)];
    area.draw(&DashedPathElement::new(level, 8, 5, GREY))?;

    let font = |size| TextStyle::from((FONT, size)).pos(Pos::new(HPos::Left, VPos::Center));

    for (row, it) in matches.iter().enumerate() {
        let height = top - row as f64 - 0.5;
        let point = |z| (it.points(z), height);
        let terms = format!("{}, {}, {} games", it.rule, it.clock, it.games());

        let label = EmptyElement::at((0.0, height))
            + Text::new(it.opponent.clone(), (-LABEL_WIDTH, -10), font(18))
            + Text::new(terms, (-LABEL_WIDTH, 10), font(15).color(&GREY));
        let interval = [point(-1.96), point(1.96)];

        area.draw(&label)?;
        area.draw(&PathElement::new(interval, BLUE.stroke_width(2)))?;
        area.draw(&Circle::new(point(0.0), 5, BLUE.filled()))?;
    }
    Ok(page.present()?)
}

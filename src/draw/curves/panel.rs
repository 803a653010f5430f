//! Which panels a picture has, and what each one shows.

use super::Series;
use crate::draw::DrawError;
use crate::formats::summary::Milestone;
use crate::game::Mark;
use crate::game::text::{shortened, with_commas};
use crate::train::log::Metric;

/// A panel's subject: one metric, or the same one for each side.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Panel {
    pub(super) title: &'static str,
    pub(super) explanation: &'static str,
    pub(super) unit: Unit,
    pub(super) metrics: &'static [(Metric, Option<Mark>)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Share,
    Loss,
    Count,
}

/// The one panel without a metric: it counts seeds.
const UNBEATABLE: Panel = Panel {
    title: "Seeds that became unbeatable",
    explanation: "At any review so far; a seed may slip back",
    unit: Unit::Share,
    metrics: &[],
};

const PANELS: [Panel; 15] = [
    Panel {
        title: "Optimal moves",
        explanation: "Positions in which it agrees with minimax",
        unit: Unit::Share,
        metrics: &[(Metric::Optimal, None)],
    },
    Panel {
        title: "Sharp moves",
        explanation: "Positions with the quickest win or the best trap",
        unit: Unit::Share,
        metrics: &[(Metric::Sharp, None)],
    },
    Panel {
        title: "Sound moves, held out",
        explanation: "Unseen positions where the teacher approves",
        unit: Unit::Share,
        metrics: &[(Metric::HeldOutSound, None)],
    },
    Panel {
        title: "Best moves, held out",
        explanation: "Unseen positions with the teacher's favourite",
        unit: Unit::Share,
        metrics: &[(Metric::HeldOutBest, None)],
    },
    Panel {
        title: "Sound moves, held out (estimate)",
        explanation: "Unseen positions; the labels are estimates",
        unit: Unit::Share,
        metrics: &[(Metric::EstimatedSound, None)],
    },
    Panel {
        title: "Best moves, held out (estimate)",
        explanation: "Unseen positions; the labels are estimates",
        unit: Unit::Share,
        metrics: &[(Metric::EstimatedBest, None)],
    },
    Panel {
        title: "Loss",
        explanation: "−log of the chance given to the teacher's moves",
        unit: Unit::Loss,
        metrics: &[(Metric::Loss, None)],
    },
    Panel {
        title: "Value loss",
        explanation: "Cross-entropy with the teacher's win chance",
        unit: Unit::Loss,
        metrics: &[(Metric::ValueLoss, None)],
    },
    Panel {
        title: "Net alone v untrained engine",
        explanation: "Points in sampled games, 100 nodes a move",
        unit: Unit::Share,
        metrics: &[(Metric::NetVsUntrained, None)],
    },
    Panel {
        title: "Engine v untrained engine",
        explanation: "Points in sampled games, 100 nodes a move",
        unit: Unit::Share,
        metrics: &[(Metric::EngineVsUntrained, None)],
    },
    Panel {
        title: "Engine v its early self",
        explanation: "The same, against itself at some 500 games",
        unit: Unit::Share,
        metrics: &[(Metric::EngineVsEarly, None)],
    },
    Panel {
        title: "Games won against random play",
        explanation: "Exact chance",
        unit: Unit::Share,
        metrics: &[
            (Metric::RandomWinX, Some(Mark::X)),
            (Metric::RandomWinO, Some(Mark::O)),
        ],
    },
    Panel {
        title: "Games lost to random play",
        explanation: "Exact chance",
        unit: Unit::Share,
        metrics: &[
            (Metric::RandomLossX, Some(Mark::X)),
            (Metric::RandomLossO, Some(Mark::O)),
        ],
    },
    Panel {
        title: "Games lost to minimax",
        explanation: "Exact chance",
        unit: Unit::Share,
        metrics: &[
            (Metric::MinimaxLossX, Some(Mark::X)),
            (Metric::MinimaxLossO, Some(Mark::O)),
        ],
    },
    Panel {
        title: "Counterexamples",
        explanation: "Positions in which the prover beat it",
        unit: Unit::Count,
        metrics: &[(Metric::Counterexamples, None)],
    },
];

/// These tell of the work and not of the result, so they only fill the grid.
const FILLERS: [Panel; 2] = [
    Panel {
        title: "Examples",
        explanation: "Positions labelled, or steps remembered",
        unit: Unit::Count,
        metrics: &[(Metric::Examples, None)],
    },
    Panel {
        title: "Positions checked",
        explanation: "How many the prover looked at",
        unit: Unit::Count,
        metrics: &[(Metric::Checked, None)],
    },
];

impl Panel {
    /// Its column in a log, without the side if it shows both.
    fn name(&self) -> &'static str {
        match self.metrics {
            [] => Milestone::Unbeatable.name(),
            [(only, _)] => only.column(),
            [(first, _), ..] => first.column().trim_end_matches("_x"),
        }
    }

    pub(super) fn counts_seeds(&self) -> bool {
        self.metrics.is_empty()
    }

    pub(super) fn is_measured_by(&self, series: &Series) -> bool {
        if self.counts_seeds() {
            return !series.unbeatable.is_empty();
        }
        self.metrics
            .iter()
            .any(|&(metric, _)| series.measures(metric))
    }

    /// The end of the axis, 0 or 1, at which good learners crowd together.
    pub(super) fn crowded_end(&self) -> Option<f64> {
        use Metric::{Optimal, RandomLossO, RandomLossX, RandomWinO, RandomWinX, Sharp};

        match self.metrics.first()?.0 {
            Optimal | Sharp | RandomWinX | RandomWinO => Some(1.0),
            RandomLossX | RandomLossO => Some(0.0),
            _ => None,
        }
    }

    fn has_data(&self, series: &[Series]) -> bool {
        series.iter().any(|series| self.is_measured_by(series))
    }

    /// A panel for each side, if it shows both.
    fn sides(self) -> Vec<Self> {
        if self.metrics.len() < 2 {
            return vec![self];
        }
        self.metrics
            .chunks(1)
            .map(|metrics| Self { metrics, ..self })
            .collect()
    }

    /// What is drawn for it. Two lines for each of several logs would make a tangle.
    fn drawn_for(self, series: &[Series]) -> Vec<Self> {
        let mut panels = if series.len() > 1 {
            self.sides()
        } else {
            vec![self]
        };
        panels.retain(|panel| panel.has_data(series));
        panels
    }
}

/// The panels for which `series` hold measurements.
pub(super) fn usual_panels(series: &[Series]) -> Vec<Panel> {
    let drawn = |panel: Panel| panel.drawn_for(series);
    let comparison = (series.len() > 1).then_some(UNBEATABLE);

    let mut panels: Vec<Panel> = comparison
        .into_iter()
        .chain(PANELS)
        .flat_map(drawn)
        .collect();
    let room = match panels.len() {
        0 => FILLERS.len(),
        3 => 1,
        count => count.next_multiple_of(3) - count,
    };

    panels.extend(FILLERS.into_iter().flat_map(drawn).take(room));
    panels
}

/// The panels with these names, in their order.
pub(super) fn named_panels(names: &[String], series: &[Series]) -> Result<Vec<Panel>, DrawError> {
    let all = || [UNBEATABLE].into_iter().chain(PANELS).chain(FILLERS);
    let mut panels = Vec::new();

    for name in names {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let found = (all().chain(all().flat_map(Panel::sides)))
            .find(|panel| panel.name() == wanted && panel.has_data(series));

        let Some(found) = found else {
            let offered = all().filter(|panel| panel.has_data(series));
            return Err(DrawError::Data(format!(
                "the logs have nothing for a panel {:?}: choose from {}",
                shortened(name, 40),
                offered
                    .map(|panel| panel.name())
                    .collect::<Vec<_>>()
                    .join(", ")
            )));
        };

        for panel in found.drawn_for(series) {
            if !panels.contains(&panel) {
                panels.push(panel);
            }
        }
    }
    Ok(panels)
}

/// Whether the panels show a share of positions that asks every move with the top score to be right.
/// On a board over 8×8, a tie earns its chance of being right instead.
pub(super) fn counts_ties_as_wrong(series: &Series, panels: &[Panel]) -> bool {
    use Metric::{EstimatedBest, EstimatedSound, HeldOutBest, HeldOutSound, Optimal, Sharp};

    let shares = [
        Optimal,
        Sharp,
        HeldOutSound,
        HeldOutBest,
        EstimatedSound,
        EstimatedBest,
    ];
    let mut shown = panels.iter().flat_map(|panel| panel.metrics);

    shown.any(|&(metric, _)| shares.contains(&metric) && series.measures(metric))
        && series.boards.iter().any(|board| board.small().is_some())
}

impl Unit {
    /// A measurement, with about three figures. Only none is 0%, and only all is 100%.
    pub(super) fn show(self, value: f64) -> String {
        match self {
            Self::Share if value == 0.0 || value == 1.0 => format!("{}%", value * 100.0),
            Self::Share if value < 0.0005 => "<0.1%".into(),
            Self::Share if value > 0.9995 => ">99.9%".into(),
            Self::Share => format!("{:.1}%", value * 100.0),
            Self::Loss if value > 0.0 && value < 100.0 => {
                let decimals = (1.0 - value.log10().floor()).clamp(1.0, 6.0);
                format!("{value:.0$}", decimals as usize)
            }
            Self::Loss | Self::Count => with_commas(value.round() as u64),
        }
    }

    /// A round number on an axis.
    pub(super) fn tick(self, value: f64) -> String {
        let (number, suffix) = match self {
            Self::Share => (value * 100.0, "%"),
            _ if value >= 1e12 => (value / 1e12, "T"),
            _ if value >= 1e9 => (value / 1e9, "G"),
            _ if value >= 1e6 => (value / 1e6, "M"),
            _ if value >= 1e3 => (value / 1e3, "k"),
            _ => (value, ""),
        };
        format!("{}{suffix}", (number * 1e6).round() / 1e6 + 0.0)
    }
}

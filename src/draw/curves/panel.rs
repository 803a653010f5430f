//! Which panels a picture has, and what each one shows.

use super::series::{Sample, Series};
use crate::draw::DrawError;
use crate::formats::summary::Milestone;
use crate::game::Mark;
use crate::game::text::{shortened, with_commas};
use crate::train::log::Metric::{self, *};

/// A panel's subject: one metric, or the same one for each side.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Panel(pub(super) &'static [Metric]);

/// The one panel without a metric: it counts seeds.
pub(super) const UNBEATABLE: Panel = Panel(&[]);

/// In these, a position counts only if every move with the top score is right.
pub(super) const PANELS_OF_MOVES: [Panel; 6] = [
    Panel(&[Optimal]),
    Panel(&[Sharp]),
    Panel(&[HeldOutSound]),
    Panel(&[HeldOutBest]),
    Panel(&[EstimatedSound]),
    Panel(&[EstimatedBest]),
];

const OTHER_PANELS: [Panel; 9] = [
    Panel(&[Loss]),
    Panel(&[ValueLoss]),
    Panel(&[NetVsUntrained]),
    Panel(&[EngineVsUntrained]),
    Panel(&[EngineVsEarly]),
    Panel(&[RandomWinX, RandomWinO]),
    Panel(&[RandomLossX, RandomLossO]),
    Panel(&[MinimaxLossX, MinimaxLossO]),
    Panel(&[Counterexamples]),
];

/// These tell of the work and not of the result, so they only fill the grid.
const FILLERS: [Panel; 2] = [Panel(&[Examples]), Panel(&[Checked])];

impl Panel {
    pub(super) fn usual(series: &[Series]) -> Vec<Self> {
        let drawn = |panel: Self| panel.drawn_for(series);
        let comparison = (series.len() > 1).then_some(UNBEATABLE);
        let results = PANELS_OF_MOVES.into_iter().chain(OTHER_PANELS);

        let mut panels = Vec::from_iter(comparison.into_iter().chain(results).flat_map(drawn));
        let room = match panels.len() {
            0 => FILLERS.len(),
            3 => 1,
            count => count.next_multiple_of(3) - count,
        };

        panels.extend(FILLERS.into_iter().flat_map(drawn).take(room));
        panels
    }

    pub(super) fn named(names: &[String], series: &[Series]) -> Result<Vec<Self>, DrawError> {
        let mut offered = [&[UNBEATABLE][..], &PANELS_OF_MOVES, &OTHER_PANELS, &FILLERS].concat();
        offered.retain(|panel| !panel.drawn_for(series).is_empty());
        let mut panels = Vec::new();

        for name in names {
            let wanted = name.trim().to_lowercase().replace('-', "_");
            let mut known = offered.iter().flat_map(|it| it.sides().chain([*it]));
            let found = known.find(|panel| panel.name() == wanted);
            let mut found = found.map_or(Vec::new(), |panel| panel.drawn_for(series));

            if found.is_empty() {
                let names: Vec<&str> = offered.iter().map(|panel| panel.name()).collect();
                return Err(DrawError::Data(format!(
                    "the logs have nothing for a panel {:?}: choose from {}",
                    shortened(name, 40),
                    names.join(", ")
                )));
            }
            found.retain(|panel| !panels.contains(panel));
            panels.extend(found);
        }
        Ok(panels)
    }

    /// Its column in a log, without the side if it shows both.
    fn name(self) -> &'static str {
        match self.0 {
            [] => Milestone::Unbeatable.name(),
            [only] => only.column(),
            [first, ..] => first.column().trim_end_matches("_x"),
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self.0.first() {
            None => "Seeds that became unbeatable",
            Some(Optimal) => "Optimal moves",
            Some(Sharp) => "Sharp moves",
            Some(HeldOutSound) => "Sound moves, held out",
            Some(HeldOutBest) => "Best moves, held out",
            Some(EstimatedSound) => "Sound moves, held out (estimate)",
            Some(EstimatedBest) => "Best moves, held out (estimate)",
            Some(Loss) => "Loss",
            Some(ValueLoss) => "Value loss",
            Some(NetVsUntrained) => "Net alone v untrained engine",
            Some(EngineVsUntrained) => "Engine v untrained engine",
            Some(EngineVsEarly) => "Engine v its early self",
            Some(RandomWinX | RandomWinO) => "Games won against random play",
            Some(RandomLossX | RandomLossO) => "Games lost to random play",
            Some(MinimaxLossX | MinimaxLossO) => "Games lost to minimax",
            Some(Counterexamples) => "Counterexamples",
            Some(Examples) => "Examples",
            Some(_) => "Positions checked",
        }
    }

    pub(super) fn explanation(self) -> &'static str {
        match self.0 {
            [] => "At any review so far; a seed may slip back",
            [Optimal] => "Positions in which it agrees with minimax",
            [Sharp] => "Positions with the quickest win or the best trap",
            [HeldOutSound] => "Unseen positions where the teacher approves",
            [HeldOutBest] => "Unseen positions with the teacher's favourite",
            [EstimatedSound | EstimatedBest] => "Unseen positions; the labels are estimates",
            [Loss] => "−log of the chance given to the teacher's moves",
            [ValueLoss] => "Cross-entropy with the teacher's win chance",
            [NetVsUntrained | EngineVsUntrained] => "Points in sampled games, 100 nodes a move",
            [EngineVsEarly] => "The same, against itself at some 500 games",
            [Counterexamples] => "Positions in which the prover beat it",
            [Examples] => "Positions labelled, or steps remembered",
            [Checked] => "How many the prover looked at",
            _ => "Exact chance",
        }
    }

    pub(super) fn unit(self) -> Unit {
        match self.0 {
            [Loss | ValueLoss] => Unit::Loss,
            [metric] if !metric.is_share() => Unit::Count,
            _ => Unit::Share,
        }
    }

    /// The end of the axis, 0 or 1, at which good learners crowd together.
    pub(super) fn crowded_end(self) -> Option<f64> {
        match self.0.first()? {
            Optimal | Sharp | RandomWinX | RandomWinO => Some(1.0),
            RandomLossX | RandomLossO => Some(0.0),
            _ => None,
        }
    }

    /// Its metrics, each with its side if it shows both.
    pub(super) fn metrics(self) -> impl Iterator<Item = (Metric, Option<Mark>)> {
        let sides = [Mark::X, Mark::O].map(|side| (self.0.len() > 1).then_some(side));
        self.0.iter().copied().zip(sides)
    }

    pub(super) fn lines(self, series: &Series) -> Vec<(Option<Mark>, &[Sample])> {
        let line = |(metric, side)| (side, &series.lines[metric as usize][..]);
        let mut lines = Vec::from_iter(self.metrics().map(line));

        if self == UNBEATABLE {
            lines.push((None, &series.unbeatable));
        }
        lines.retain(|(_, samples)| !samples.is_empty());
        lines
    }

    fn sides(self) -> impl Iterator<Item = Self> {
        self.0.chunks(1).map(Self)
    }

    /// What is drawn for it. Two lines for each of several logs would make a tangle.
    fn drawn_for(self, series: &[Series]) -> Vec<Self> {
        let mut panels = match (self.0, series) {
            ([_, _], [_, _, ..]) => self.sides().collect(),
            _ => vec![self],
        };
        panels.retain(|panel| series.iter().any(|it| !panel.lines(it).is_empty()));
        panels
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Share,
    Loss,
    Count,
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

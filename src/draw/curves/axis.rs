//! Axes: their range, their round numbers, and where a value lies on them.

use super::panel::Unit;

/// Values that span this factor get a logarithmic axis.
const WIDE_SPAN: f64 = 30.0;

/// A log holds six decimals, so nothing smaller can be told from zero.
const SMALLEST: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    /// On a logarithmic axis, the lowest power of ten. If `low` is zero, it lies one step below.
    first_decade: Option<f64>,
    pub(super) ticks: Vec<f64>,
}

impl Axis {
    /// The vertical axis that holds all of `values`, none of which is negative.
    pub(super) fn for_values(values: &[f64], unit: Unit) -> Self {
        let least = values.iter().copied().fold(f64::MAX, f64::min);
        let most = values.iter().copied().fold(0.0, f64::max);
        let positive = values.iter().copied().filter(|&value| value > 0.0);
        let least_positive = positive.fold(f64::MAX, f64::min);

        match unit {
            Unit::Share => {
                let low = least.min(most - 0.01).max(0.0);
                Self::linear(low, most.max(low + 0.01), 0.0)
            }
            Unit::Loss if most / least_positive > WIDE_SPAN => {
                Self::logarithmic(least_positive.max(SMALLEST), most, least < SMALLEST)
            }
            Unit::Count if most / least_positive > WIDE_SPAN * WIDE_SPAN => {
                Self::logarithmic(least_positive.max(1.0), most, least < 1.0)
            }
            Unit::Loss => Self::linear(0.0, if most < SMALLEST { 1.0 } else { most }, SMALLEST),
            Unit::Count => Self::linear(0.0, most.max(1.0), 1.0),
        }
    }

    /// The horizontal axis for series that end after these numbers of games.
    pub(super) fn for_games(ends: &[u64]) -> Self {
        let longest = ends.iter().copied().max().unwrap_or(0).max(1) as f64;
        let shortest = ends.iter().copied().filter(|&end| end > 0).min();

        // A short run would otherwise be squeezed against the edge.
        let mut axis = match shortest {
            Some(end) if longest / end as f64 > WIDE_SPAN => {
                Self::logarithmic((end as f64 / 100.0).max(1.0), longest, true)
            }
            _ => Self::linear(0.0, longest, 1.0),
        };

        axis.high = longest;
        axis.ticks.retain(|&tick| tick <= longest);
        axis
    }

    fn linear(least: f64, most: f64, finest_step: f64) -> Self {
        const SLACK: f64 = 1e-9;

        let rough = ((most - least) / 5.0).max(finest_step);
        let power = 10_f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps
            .into_iter()
            .find(|step| step * (1.0 + SLACK) >= rough)
            .unwrap_or(10.0 * power);

        let first = (least / step + SLACK).floor();
        let last = (most / step - SLACK).ceil().max(first + 1.0);

        Self {
            low: first * step,
            high: last * step,
            first_decade: None,
            ticks: (first as u64..=last as u64)
                .map(|index| index as f64 * step)
                .collect(),
        }
    }

    fn logarithmic(least: f64, most: f64, has_zero: bool) -> Self {
        let first = least.log10().floor() as i32;
        let last = (most.log10().ceil() as i32).max(first + 1);
        let stride = (last - first) as usize / 6 + 1;

        let decades = (first..=last)
            .step_by(stride)
            .map(|power| 10_f64.powi(power));
        let ticks: Vec<f64> = has_zero.then_some(0.0).into_iter().chain(decades).collect();

        Self {
            low: ticks[0],
            high: most.max(ticks[ticks.len() - 1].min(most * 3.0)),
            first_decade: Some(10_f64.powi(first)),
            ticks,
        }
        .without_ticks_beyond()
    }

    fn without_ticks_beyond(mut self) -> Self {
        self.ticks.retain(|&tick| tick <= self.high);
        self
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.first_decade.is_some()
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high end.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        let stretch = |value: f64| match self.first_decade {
            Some(decade) if value > decade => 1.0 + (value / decade).log10(),
            Some(decade) => value / decade,
            None => value,
        };

        let span = (stretch(self.high) - stretch(self.low)).max(f64::MIN_POSITIVE);
        ((stretch(value) - stretch(self.low)) / span).clamp(0.0, 1.0)
    }
}

//! Axes: their range, their round numbers, and where a value lies on them.

use super::panel::Unit;
use super::series::Series;

/// Values that span this factor get a logarithmic axis.
const WIDE_SPAN: f64 = 30.0;

/// A log holds six decimals, so nothing smaller can be told from zero.
const SMALLEST: f64 = 1e-6;

pub(super) struct Axis {
    low: f64,
    high: f64,
    /// On a logarithmic axis, the lowest power of ten. If `low` is zero, it lies one step below.
    first_decade: Option<f64>,
    /// Whether it measures a share by what it lacks to 100%.
    pub(super) is_mirrored: bool,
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
                    .with_threes()
            }
            Unit::Count if most / least_positive > WIDE_SPAN * WIDE_SPAN => {
                Self::logarithmic(least_positive.max(1.0), most, least < 1.0)
            }
            Unit::Loss => Self::linear(0.0, if most < SMALLEST { 1.0 } else { most }, SMALLEST),
            Unit::Count => Self::linear(0.0, most.max(1.0), 1.0),
        }
    }

    /// An axis for shares that is logarithmic in their distance from `best`, which is 0 or 1.
    ///
    /// On a plain axis, one learner that starts from nothing presses all the good ones into one
    /// line. If no share is far from the best, there is no need for this one.
    pub(super) fn stretched(shares: &[f64], best: f64) -> Option<Self> {
        const DISTANCES: [f64; 8] = [0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0];
        const FAR: f64 = 0.25;

        let distances = shares.iter().map(|share| (best - share).abs());
        let nearest = distances.clone().fold(1.0, f64::min);
        let furthest = Some(distances.fold(0.0, f64::max)).filter(|&it| it > FAR)?;

        let last = DISTANCES.iter().position(|&tick| tick >= furthest)?;
        let first = DISTANCES[..last].iter().rposition(|&it| it <= nearest)?;
        let ticks = DISTANCES[first..=last].iter();

        Some(Self {
            low: DISTANCES[first],
            high: DISTANCES[last],
            first_decade: Some(DISTANCES[1]),
            is_mirrored: best == 1.0,
            ticks: ticks.map(|tick| (best - tick).abs()).collect(),
        })
    }

    pub(super) fn for_games(series: &[Series]) -> Self {
        let ends = series.iter().map(|series| series.games.max(1) as f64);
        let longest = ends.clone().fold(1.0, f64::max);
        let shortest = ends.fold(longest, f64::min);

        // Most of the learning comes early, and it must not be squeezed flat.
        let is_crowded = |series: &Series| (series.early_games as f64) < longest / 8.0;
        let mut axis = if series.iter().any(is_crowded) && longest >= 100.0 {
            Self::logarithmic((shortest / 1000.0).max(10.0), longest, true)
        } else {
            Self::linear(0.0, longest, 1.0)
        };

        axis.high = longest;
        axis.ticks.retain(|&tick| tick <= longest);

        // The end gets a tick of its own where there is room.
        if longest < 1000.0 && axis.ticks.iter().all(|&tick| axis.share_of(tick) < 0.85) {
            axis.ticks.push(longest);
        }
        axis
    }

    fn linear(least: f64, most: f64, finest_step: f64) -> Self {
        const SLACK: f64 = 1e-9;

        let rough = ((most - least) / 5.0).max(finest_step);
        let power = 10_f64.powf(rough.log10().floor());
        let is_enough = |digit: &f64| digit * power * (1.0 + SLACK) >= rough;
        let step = power * [1.0, 2.0, 5.0].into_iter().find(is_enough).unwrap_or(10.0);

        let first = (least / step + SLACK).floor();
        let last = (most / step - SLACK).ceil().max(first + 1.0);

        Self {
            low: first * step,
            high: last * step,
            first_decade: None,
            is_mirrored: false,
            ticks: Vec::from_iter((first as u64..=last as u64).map(|it| it as f64 * step)),
        }
    }

    fn logarithmic(least: f64, most: f64, has_zero: bool) -> Self {
        let first = least.log10().floor() as i32;
        let last = (most.log10().ceil() as i32).max(first + 1);
        let stride = (last - first) as usize / 7 + 1;

        let decades = (first..=last).step_by(stride).map(|it| 10_f64.powi(it));
        let mut ticks: Vec<f64> = has_zero.then_some(0.0).into_iter().chain(decades).collect();

        // A round number far beyond the values would only add empty space.
        let low = ticks[0].max(if has_zero { 0.0 } else { least / 2.0 });
        let high = 10_f64.powi(last).min(most * 2.0);
        ticks.retain(|tick| (low..=high).contains(tick));

        Self {
            low,
            high,
            first_decade: Some(10_f64.powi(first)),
            is_mirrored: false,
            ticks,
        }
    }

    /// Adds 0.03, 0.3 and so on to a logarithmic axis that has few ticks.
    fn with_threes(mut self) -> Self {
        if self.ticks.len() <= 3 {
            let around = self.ticks.iter().flat_map(|&it| [it * 0.3, it, it * 3.0]);

            self.ticks = Vec::from_iter(around.filter(|it| (self.low..=self.high).contains(it)));
            self.ticks.dedup_by(|later, last| *later <= *last * 1.01);
        }
        self
    }

    /// What its title must add.
    pub(super) fn remark(&self) -> &'static str {
        self.first_decade.map_or("", |_| " (log scale)")
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high end.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        let stretch = |value: f64| match self.first_decade {
            Some(decade) if value > decade => 1.0 + (value / decade).log10(),
            Some(decade) => value / decade,
            None => value,
        };

        let mirror = |share: f64| if self.is_mirrored { 1.0 - share } else { share };

        let span = (stretch(self.high) - stretch(self.low)).max(f64::MIN_POSITIVE);
        mirror((stretch(mirror(value)) - stretch(self.low)) / span).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretched_axis_gives_the_last_tenth_two_thirds_of_its_length() {
        let place = |best, share| Axis::stretched(&[0.0, 1.0], best).unwrap().share_of(share);

        for (share, thirds) in [(0.0, 0.0), (0.9, 1.0), (0.99, 2.0), (1.0, 3.0)] {
            assert!((3.0 * place(1.0, share) - thirds).abs() < 1e-9);
            assert!((3.0 * place(0.0, 1.0 - share) - (3.0 - thirds)).abs() < 1e-9);
        }
        assert!(Axis::stretched(&[0.9, 1.0], 1.0).is_none());
    }
}

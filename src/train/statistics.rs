//! The middle and the spread of some numbers.

/// One figure over several seeds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Statistics {
    pub(crate) seeds: usize,
    pub(crate) mean: f64,
    /// The sample's standard deviation, as a spreadsheet's `STDEV` gives it. One seed has none.
    #[serde(rename = "sd")]
    pub(crate) deviation: Option<f64>,
    pub(crate) median: f64,
    #[serde(rename = "min")]
    pub(crate) lowest: f64,
    #[serde(rename = "max")]
    pub(crate) highest: f64,
}

impl Statistics {
    /// Nothing, if there are no values. It reorders them.
    pub(crate) fn of(values: &mut [f64]) -> Option<Self> {
        let lowest = values.iter().copied().reduce(f64::min)?;
        let highest = values.iter().copied().reduce(f64::max)?;
        let seeds = values.len();

        // Rounding must not give equal values a spread.
        let mean = (values.iter().sum::<f64>() / seeds as f64).clamp(lowest, highest);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();

        Some(Self {
            seeds,
            mean,
            deviation: (seeds > 1).then(|| (squares / (seeds - 1) as f64).sqrt()),
            median: quantile(values, 0.5),
            lowest,
            highest,
        })
    }
}

/// The value that has this share of `values` below it. There must be some, and it reorders them.
pub(crate) fn quantile(values: &mut [f64], share: f64) -> f64 {
    let place = share * (values.len() - 1) as f64;
    let (_, &mut below, higher) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    let above = higher.iter().copied().reduce(f64::min).unwrap_or(below);

    below + (above - below) * place.fract()
}

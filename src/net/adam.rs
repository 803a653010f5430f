//! The Adam optimiser: gradient descent with momentum, and a step size for each weight.

use ndarray::{Array1, Zip};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
const EPSILON: f32 = 1e-8;

/// Running means below this are dropped before they turn into slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-24;

/// Running means of each weight's gradient and of its square.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    pub(crate) steps: u64,
    pub(crate) mean: Array1<f32>,
    pub(crate) square: Array1<f32>,
}

impl Adam {
    pub(crate) fn new(weights: usize) -> Self {
        Self {
            steps: 0,
            mean: Array1::zeros(weights),
            square: Array1::zeros(weights),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.mean
            .iter()
            .chain(&self.square)
            .all(|number| number.is_finite())
    }

    pub(crate) fn step(&mut self, weights: &mut Array1<f32>, gradient: &Array1<f32>, rate: f32) {
        self.steps = self.steps.saturating_add(1);

        // The means start at zero, which makes them too small in the first steps.
        let warmed_up = |decay: f32| 1.0 - decay.powi(self.steps.min(5000) as i32);
        let rate = rate * warmed_up(SQUARE_DECAY).sqrt() / warmed_up(MEAN_DECAY);
        let flush = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };

        Zip::from(weights)
            .and(gradient)
            .and(&mut self.mean)
            .and(&mut self.square)
            .for_each(|weight, &slope, mean, square| {
                *mean = flush(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope);
                *square = flush(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope);
                *weight -= rate * *mean / (square.sqrt() + EPSILON);
            });
    }
}

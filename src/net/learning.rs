//! What a network is taught, how wrong it is, and the optimiser that mends that.

use std::iter::zip;

use super::score::highest;
use crate::game::{Cell, Cells, Position};

/// A position with the teacher's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub(crate) position: Position,
    /// The moves that throw nothing away.
    pub(crate) sound: Cells,
    /// The sound moves that the teacher likes most.
    pub(crate) best: Cells,
}

impl Example {
    /// The example that in `position` any of `moves` is right. `None` if none of them is legal.
    pub fn new(position: Position, moves: Cells) -> Option<Self> {
        let moves = moves & position.legal_moves();
        (!moves.is_empty()).then_some(Self {
            position,
            sound: moves,
            best: moves,
        })
    }

    /// The loss of `scores`, and its slope for each score, which is added to `slopes`.
    ///
    /// A softmax turns the legal cells' scores into probabilities, and the loss is −log of the
    /// probability on all right moves together. Cross-entropy would make the network spread
    /// itself evenly over them; this lets it pick whichever is easiest to learn.
    ///
    /// The best moves count for the share `polish` of the loss, and the sound ones for the rest.
    pub(crate) fn loss(&self, scores: &[f32], polish: f32, slopes: &mut [f32]) -> f32 {
        let mut loss = add_softmax(self.position.legal_moves(), scores, 1.0, slopes);

        if self.sound == self.best || polish == 1.0 {
            return loss + add_softmax(self.best, scores, -1.0, slopes);
        }

        loss += add_softmax(self.best, scores, -polish, slopes);
        loss += add_softmax(self.sound, scores, polish - 1.0, slopes);

        // The three parts round apart, which can leave a perfect answer just below zero.
        // Unlike `max`, this keeps a loss that overflowed from passing for a perfect one.
        loss.clamp(0.0, f32::INFINITY)
    }
}

/// A move, with the score that it should have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) position: Position,
    pub(crate) cell: Cell,
    pub(crate) score: f32,
}

/// Returns `factor` × log Σ exp(score) over `cells`, and adds its slopes: their softmax.
fn add_softmax(cells: Cells, scores: &[f32], factor: f32, slopes: &mut [f32]) -> f32 {
    // Anything smaller adds nothing, and would only make slow subnormal numbers.
    const NEGLIGIBLE: f32 = -25.0;

    let top = highest(cells, scores);
    let mut powers = [0.0; 64];
    let mut sum = 0.0;

    for (power, cell) in powers.iter_mut().zip(cells) {
        *power = match scores[cell.index()] - top {
            0.0 => 1.0,
            ..NEGLIGIBLE => 0.0,
            gap => gap.exp(),
        };
        sum += *power;
    }

    let scale = factor / sum;
    for (power, cell) in powers.iter().zip(cells) {
        slopes[cell.index()] += power * scale;
    }
    factor * (top + if sum == 1.0 { 0.0 } else { sum.ln() })
}

/// The mean gradient of so many `examples`, from the sums of the pieces that they were cut into.
pub(crate) fn mean_gradient(pieces: Vec<Vec<f32>>, examples: usize) -> Vec<f32> {
    let mut pieces = pieces.into_iter();
    let mut sums = pieces.next().unwrap_or_default();

    for piece in pieces {
        zip(&mut sums, piece).for_each(|(sum, slope)| *sum += slope);
    }
    sums.iter_mut().for_each(|sum| *sum /= examples as f32);
    sums
}

/// The Adam optimiser: gradient descent with momentum, and a step size for each weight. It keeps
/// running means of each weight's gradient and of its square.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adam {
    pub(crate) steps: u64,
    pub(crate) mean: Vec<f32>,
    pub(crate) square: Vec<f32>,
}

impl Adam {
    pub(crate) fn new(weights: usize) -> Self {
        Self {
            steps: 0,
            mean: vec![0.0; weights],
            square: vec![0.0; weights],
        }
    }

    pub(crate) fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.paced_step(weights, gradient, rate, std::iter::repeat(1.0));
    }

    /// A step in which each weight's rate is multiplied by its pace.
    pub(crate) fn paced_step(
        &mut self,
        weights: &mut [f32],
        gradient: &[f32],
        rate: f32,
        paces: impl Iterator<Item = f32>,
    ) {
        const MEAN_DECAY: f32 = 0.9;
        const SQUARE_DECAY: f32 = 0.99;
        const EPSILON: f32 = 1e-8;

        // The means start at zero, which makes them too small in the first steps.
        self.steps = self.steps.saturating_add(1);
        let warmed_up = |decay: f32| 1.0 - decay.powi(self.steps.min(5000) as i32);
        let rate = rate * warmed_up(SQUARE_DECAY).sqrt() / warmed_up(MEAN_DECAY);

        // Tiny means are dropped before they turn into slow subnormal numbers.
        let flush = |value: f32| if value.abs() < 1e-24 { 0.0 } else { value };
        let means = zip(&mut self.mean, &mut self.square).zip(paces);

        for ((weight, &slope), ((mean, square), pace)) in zip(weights, gradient).zip(means) {
            *mean = flush(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope);
            *square = flush(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope);
            *weight -= pace * rate * *mean / (square.sqrt() + EPSILON);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overflowed_scores_have_no_loss_to_report() {
        let example = Example {
            position: ".../.../...".parse().unwrap(),
            sound: Cells::from_bits(0b11),
            best: Cells::from_bits(0b01),
        };

        assert!(example.loss(&[f32::NAN; 9], 0.3, &mut [0.0; 9]).is_nan());
    }
}

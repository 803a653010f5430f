//! What the net is taught, and how far it is from that.

use super::head::chance;
use crate::game::Cell;

/// A position, with what the teacher says of it.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    /// The moves that led to it, X first.
    pub(crate) moves: &'a [Cell],
    pub(crate) best: Cell,
    pub(crate) win_chance: f32,
}

/// How far the net is from the teacher, summed over some examples.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    /// −log of the chance that the scores give to the teacher's move.
    pub(crate) score: f32,
    /// The cross-entropy of the two win chances.
    pub(crate) value: f32,
    /// How often the teacher's move has the highest score.
    pub(crate) agreed: f32,
}

impl Losses {
    /// Adds one example: the net's scores with the place of the teacher's move, and the net's
    /// value with the teacher's win chance.
    pub(super) fn add(&mut self, mut scores: Vec<f32>, best: usize, value: f32, win_chance: f32) {
        let cross_entropy = |target: f32, given: f32| -target * given.max(1e-12).ln();

        softmax(&mut scores);
        let given = scores[best];
        let ties = scores.iter().filter(|&&other| other >= given).count();

        self.score += cross_entropy(1.0, given);
        self.value += cross_entropy(win_chance, chance(value))
            + cross_entropy(1.0 - win_chance, chance(-value));

        // A tie for the highest score is broken by lot.
        if scores.iter().all(|&other| other <= given) {
            self.agreed += 1.0 / ties as f32;
        }
    }
}

/// Turns scores into chances that add up to 1.
#[inline(always)]
pub(super) fn softmax(scores: &mut [f32]) {
    // Smaller chances would make slow subnormal numbers of the slopes.
    const LOWEST: f32 = -30.0;

    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    for score in scores.iter_mut() {
        *score = (*score - highest).max(LOWEST).exp();
    }

    let total: f32 = scores.iter().sum();
    for score in scores {
        *score /= total;
    }
}

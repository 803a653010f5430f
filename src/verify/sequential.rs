//! Wald's sequential test: a match ends as soon as its games show a gain or rule it out.

use super::Tally;

/// How often the test may be wrong, in either direction.
const ERROR_RATE: f64 = 0.05;

/// Each result of a pair starts with this count, so that a few equal ones prove nothing.
const PRIOR_PAIRS: f64 = 0.5;

/// Decides between two claims: that the first player is no stronger, and that it leads by `gain`.
/// A true lead between the two may end in either answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GainTest {
    gain: f64,
}

impl GainTest {
    /// The test for a lead of so many Elo points. One half as large takes four times the games.
    pub fn new(gain: f64) -> Self {
        Self { gain }
    }

    /// The lead that is tested for.
    pub fn gain(self) -> f64 {
        self.gain
    }

    /// How far the games have come towards an answer: at 1 the gain is shown, and at −1 ruled out.
    ///
    /// It counts pairs of games, in which the luck of an opening cancels out.
    pub fn evidence(self, tally: &Tally) -> f64 {
        let counts = tally.pairs().map(|count| count as f64 + PRIOR_PAIRS);
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            let shares = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(counts);
            shares
                .map(|(share, count)| figure(share) * count)
                .sum::<f64>()
                / counts.iter().sum::<f64>()
        };

        // Each claim expects a share of the points, and the pairs spread around the true one.
        let expected = 1.0 / (1.0 + 10_f64.powf(-self.gain / 400.0));
        let [without, with] =
            [0.5, expected].map(|claim| mean_of(&|share| (share - claim).powi(2)));

        let pairs = tally.pairs().iter().sum::<u64>() as f64;
        let log_likelihood_ratio = pairs / 2.0 * (without / with).ln();
        log_likelihood_ratio / ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Whether the gain is shown or ruled out. `None` while more games are needed.
    pub fn answer(self, tally: &Tally) -> Option<bool> {
        let evidence = self.evidence(tally);
        (evidence.abs() >= 1.0).then_some(evidence > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::{GainTest, Tally};
    use crate::game::{Mark, Outcome};

    /// In how many of 400 matches the gain is shown, where the first player wins with this chance.
    fn times_shown(test: GainTest, chance: f64) -> usize {
        let is_shown = |&seed: &u64| {
            let mut generator = crate::game::random::generator(seed, 0);
            let mut tally = Tally::default();

            while test.answer(&tally).is_none() {
                for side in Mark::BOTH {
                    let wins = generator.random_bool(chance);
                    tally.count(side, Outcome::Win(if wins { side } else { side.other() }));
                }
            }
            test.answer(&tally) == Some(true)
        };
        (0..400).filter(is_shown).count()
    }

    #[test]
    fn it_is_wrong_about_one_time_in_twenty() {
        let test = GainTest::new(50.0);

        assert!((8..=32).contains(&times_shown(test, 0.5)));
        assert!((368..=392).contains(&times_shown(test, 0.5715)));
    }
}

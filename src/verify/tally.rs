//! The count of a match's games, and what it says about the two players.

use super::Odds;
use crate::game::{Mark, Outcome};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;

/// The results of a match's first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Wins, draws and losses, as X and as O.
    counts: [[u64; 3]; 2],
    forfeits: [u64; 2],
    /// How many pairs of games gave 0 to 4 half points, and what the latest game as X gave.
    pairs: [u64; 5],
    last_as_x: usize,
}

impl Tally {
    /// Counts a game in which the first player had `side`.
    pub(crate) fn count(&mut self, side: Mark, outcome: Outcome) {
        let result = 1 - outcome.score_for(side);
        self.counts[side as usize][result as usize] += 1;

        let half_points = 2 - result as usize;
        match side {
            Mark::X => self.last_as_x = half_points,
            Mark::O => self.pairs[self.last_as_x + half_points] += 1,
        }
    }

    pub(super) fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// Notes that a game was lost by forfeit, by player 0 or 1.
    pub(crate) fn count_forfeit(&mut self, player: usize) {
        self.forfeits[player] += 1;
    }

    /// How many games the first player and the second lost on time or by a fault.
    pub fn forfeits(&self) -> [u64; 2] {
        self.forfeits
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.counts.as_flattened().iter().sum()
    }

    /// The shares of the games in which the player had `side`, if there were any.
    pub fn playing(&self, side: Mark) -> Option<Odds> {
        let counts = self.counts[side as usize];
        (counts != [0; 3]).then(|| Odds::from_counts(counts))
    }

    /// The shares of all games.
    pub fn overall(&self) -> Odds {
        let [as_x, as_o] = self.counts;
        Odds::from_counts(std::array::from_fn(|result| as_x[result] + as_o[result]))
    }

    /// The ends of Wilson's 95% interval for the share of the points.
    ///
    /// It takes each game for a win or a loss. Draws vary less, so with many it errs on the wide side.
    pub fn interval(&self) -> (f64, f64) {
        if self.games() == 0 {
            return (0.0, 1.0);
        }

        let (share, games) = (self.overall().points(), self.games() as f64);
        let pull = Z_95 * Z_95 / games;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);

        // Rounding must not push an end past the share itself.
        (
            (centre - reach).clamp(0.0, share),
            (centre + reach).clamp(share, 1.0),
        )
    }

    /// The first player's lead in Elo points, unless it took all points or none.
    pub fn elo(&self) -> Option<f64> {
        elo(self.overall().points())
    }

    /// The ends of the [`interval`](Self::interval) in Elo points, where they are bounded.
    pub fn elo_interval(&self) -> (Option<f64>, Option<f64>) {
        let (low, high) = self.interval();
        (elo(low), elo(high))
    }
}

/// The lead that is expected to take this share of the points: 400 for odds of ten to one.
fn elo(share: f64) -> Option<f64> {
    Some(400.0 * (share / (1.0 - share)).log10()).filter(|lead| lead.is_finite())
}

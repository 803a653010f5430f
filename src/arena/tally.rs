//! The count of a match's games, and what it says about the two players: Elo, and the SPRT.

use rustc_hash::FxHashSet;

use crate::game::Mark;
use crate::game::random::scramble;
use crate::player::PlayedGame;
use crate::verify::Odds;

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;

/// Players that find so many different games from each start draw lots in earnest. A repeat is then
/// a coincidence, and as good a sample as any other game. A few ties that go either way are not enough.
const VARIED_GAMES: u64 = 20;

/// How often the SPRT may be wrong, in either direction.
const ERROR_RATE: f64 = 0.05;

/// Each result of a pair starts with this count, so that a few equal ones prove nothing.
const PRIOR_PAIRS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    /// Wins, draws and losses, as X and as O.
    results: [[u64; 3]; 2],
    /// How many pairs of games gave 0 to 4 half points, and what the latest that began as X gave.
    pairs: [u64; 5],
    last_as_x: usize,
}

impl Counts {
    /// Swap2 may change the sides, so a pair goes by the first.
    fn add(&mut self, [first_side, side]: [Mark; 2], score: i8) {
        let half_points = (score + 1) as usize;
        self.results[side as usize][2 - half_points] += 1;

        match first_side {
            Mark::X => self.last_as_x = half_points,
            Mark::O => self.pairs[self.last_as_x + half_points] += 1,
        }
    }

    fn games(&self) -> u64 {
        self.results.as_flattened().iter().sum()
    }
}

/// The results of a match's first player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    all: Counts,
    distinct: Counts,
    /// How many different openings and sides the games had, unless each opening is drawn afresh.
    pub(super) starts: Option<u64>,
    /// How many games the first player and the second lost on time or by a fault.
    pub(crate) forfeits: [u64; 2],
}

/// The hashes of the games so far, and of their starts.
#[derive(Default)]
pub(super) struct Seen {
    games: FxHashSet<u64>,
    starts: FxHashSet<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, game: &PlayedGame, seen: &mut Seen) {
        // A swap is undone by another.
        let first_side = game.swap2.map_or(game.side, |it| it.side_of(game.side));
        let sides = [first_side, game.side];

        // An opening is a position, in whichever order its marks came.
        let (opening, played) = game.moves.split_at(game.opening);
        let marks = (opening.iter().enumerate()).map(|(turn, cell)| 2 * cell.index() + turn % 2);
        let start = marks.fold(first_side as u64, |sum, it| sum ^ scramble(it as u64));

        let numbers = played.iter().map(|cell| cell.number() as u64);
        let whole = (numbers.chain([game.side as u64])).fold(start, |hash, it| scramble(hash) ^ it);

        if let Some(starts) = &mut self.starts {
            *starts += u64::from(seen.starts.insert(start));
        }

        let score = game.outcome.score_for(game.side);
        self.all.add(sides, score);
        if seen.games.insert(whole) {
            self.distinct.add(sides, score);
        }
        self.forfeits[usize::from(score > 0)] += u64::from(game.forfeit.is_some());
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.all.games()
    }

    pub(crate) fn distinct_games(&self) -> u64 {
        self.distinct.games()
    }

    pub(super) fn is_monotonous(&self) -> bool {
        self.starts == Some(self.distinct_games())
    }

    /// How many games the interval and the test take the sample for.
    pub(crate) fn independent_games(&self) -> u64 {
        match self.starts {
            Some(starts) if self.distinct_games() < starts * VARIED_GAMES => self.distinct_games(),
            _ => self.games(),
        }
    }

    /// Where chance plays a part, how often a game comes is part of the odds, so all are counted.
    fn counts(&self) -> &Counts {
        match self.is_monotonous() {
            true => &self.distinct,
            false => &self.all,
        }
    }

    /// The shares of the games in which the player had `side`, if there were any.
    pub(super) fn playing(&self, side: Mark) -> Option<Odds> {
        let counts = self.counts().results[side as usize];
        (counts != [0; 3]).then(|| Odds::from_counts(counts))
    }

    pub(crate) fn overall(&self) -> Odds {
        let [as_x, as_o] = self.counts().results;
        Odds::from_counts(std::array::from_fn(|result| as_x[result] + as_o[result]))
    }

    /// The ends of Wilson's 95% interval for the share of the points.
    ///
    /// It takes each game for a win or a loss. Draws vary less, so with many it errs on the wide side.
    pub(crate) fn interval(&self) -> [f64; 2] {
        let share = self.overall().points();
        let pull = Z_95 * Z_95 / self.independent_games().max(1) as f64;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);

        // Rounding must not push an end past the share itself.
        let (low, high) = (centre - reach, centre + reach);
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }
}

/// The lead that is expected to take this share of the points: 400 for odds of ten to one.
/// For all points or none, it has no bound.
pub(crate) fn elo(share: f64) -> Option<f64> {
    Some(400.0 * (share / (1.0 - share)).log10()).filter(|lead| lead.is_finite())
}

/// Wald's sequential probability ratio test. It decides between two claims: that the first player is
/// no stronger, and that it leads by `gain`. A true lead between the two may end in either answer.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The lead in Elo points. One half as large takes four times the games.
    pub gain: f64,
}

impl Sprt {
    /// How far the games have come towards an answer: at 1 the gain is shown, and at −1 ruled out.
    ///
    /// It counts pairs of games, in which the luck of an opening cancels out.
    pub(crate) fn evidence(self, tally: &Tally) -> f64 {
        let weight = tally.independent_games() as f64 / tally.counts().games().max(1) as f64;
        let pairs = tally.counts().pairs.map(|count| count as f64 * weight);

        // Each claim expects a share of the points, and the pairs spread around the true one.
        let spread_around = |claim: f64| -> f64 {
            let shares = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(pairs);
            (shares.map(|(share, count)| (share - claim).powi(2) * (count + PRIOR_PAIRS))).sum()
        };
        let expected = 1.0 / (1.0 + 10_f64.powf(-self.gain / 400.0));
        let ratio = spread_around(0.5) / spread_around(expected);

        let log_likelihood_ratio = pairs.iter().sum::<f64>() / 2.0 * ratio.ln();
        log_likelihood_ratio / ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Whether the gain is shown or ruled out. `None` while more games are needed.
    pub(super) fn answer(self, tally: &Tally) -> Option<bool> {
        let evidence = self.evidence(tally);
        (evidence.abs() >= 1.0).then_some(evidence > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::{Mark, Sprt, Tally};

    /// In how many of 400 matches the gain is shown, where the first player wins with this chance.
    fn times_shown(test: Sprt, chance: f64) -> usize {
        let is_shown = |&seed: &u64| {
            let mut rng = crate::game::random::generator(seed, 0);
            let mut tally = Tally::default();

            while test.answer(&tally).is_none() {
                for side in Mark::BOTH {
                    let score = if rng.random_bool(chance) { 1 } else { -1 };
                    tally.all.add([side; 2], score);
                }
            }
            test.answer(&tally) == Some(true)
        };
        (0..400).filter(is_shown).count()
    }

    #[test]
    fn the_sprt_is_wrong_about_one_time_in_twenty() {
        let test = Sprt { gain: 50.0 };

        assert!((8..=32).contains(&times_shown(test, 0.5)));
        assert!((368..=392).contains(&times_shown(test, 0.5715)));
    }
}

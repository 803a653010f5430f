//! Exact odds: every game that two players might play, weighed by its chance. The chances are kept
//! as fractions for as long as those stay small.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::answers::Answers;
use crate::game::{Board, Mark, Position};
use crate::limits::{Deadline, Limits, Undecided};
use crate::player::{Coverage, Player, PlayerError, legal_choices, trusted_nature};

/// An entry with its key, the hash table's spare room, and the copy made as the table grows.
const BYTES_PER_ENTRY: usize = 224;

/// The odds of `player` against `opponent` from the empty board, with ties broken uniformly.
/// The [`Coverage`] of both must be `Listed`.
///
/// ```
/// use dooz::game::{Board, Mark};
/// use dooz::{limits::Limits, player::Random, verify::exact_odds};
///
/// let odds = exact_odds(&Random::new(), &Random::new(), Board::classic(), &Limits::default())?;
///
/// assert_eq!(odds.playing(Mark::X).win().fraction(), Some((737, 1260)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn exact_odds(
    player: &dyn Player,
    opponent: &dyn Player,
    board: Board,
    limits: &Limits,
) -> Result<OddsBySide, PlayerError> {
    let is_listed = |player: &dyn Player| player.nature().coverage == Coverage::Listed;
    if !is_listed(player) || !is_listed(opponent) {
        let reason = "exact odds need players that can list their choices";
        return Err(PlayerError::Failed(reason.into()));
    }

    let odds_as = |side| weigh([player, opponent], None, side, board, limits);
    let (x, o) = rayon::join(|| odds_as(Mark::X), || odds_as(Mark::O));
    Ok(OddsBySide([x?, o?]))
}

/// The odds of the first player as `side`. If it cannot list its choices, its `answers` stand for
/// them. This takes half of the memory, so both sides can run at once.
pub(super) fn weigh(
    players: [&dyn Player; 2],
    answers: Option<&Answers>,
    side: Mark,
    board: Board,
    limits: &Limits,
) -> Result<Odds, PlayerError> {
    let mut walk = Walk {
        players,
        answers,
        side,
        is_symmetric: players.iter().all(|&it| trusted_nature(it).is_symmetric()),
        known: FxHashMap::default(),
        capacity: limits.bytes() / 2 / BYTES_PER_ENTRY,
        deadline: limits.start(),
    };
    walk.odds(&Position::start(board))
}

struct Walk<'a> {
    players: [&'a dyn Player; 2],
    answers: Option<&'a Answers<'a>>,
    side: Mark,
    is_symmetric: bool,
    known: FxHashMap<(u64, u64), Odds>,
    capacity: usize,
    deadline: Deadline,
}

impl Walk<'_> {
    fn odds(&mut self, position: &Position) -> Result<Odds, PlayerError> {
        if let Some(outcome) = position.outcome() {
            let counts = [1, 0, -1].map(|score| u64::from(outcome.score_for(self.side) == score));
            return Ok(Odds::from_counts(counts));
        }

        let key = if self.is_symmetric {
            position.class_key()
        } else {
            let (own, other) = position.sides();
            (own.bits(), other.bits())
        };
        if let Some(&odds) = self.known.get(&key) {
            return Ok(odds);
        }

        self.deadline.check()?;
        let moves = match (usize::from(position.to_move() != self.side), self.answers) {
            (0, Some(answers)) => answers.all_in(position)?,
            (mover, _) => legal_choices(self.players[mover], position)?.to_vec(),
        };

        let mut cases = Vec::new();
        for cell in moves {
            cases.push(self.odds(&position.play(cell))?);
        }

        if self.known.len() >= self.capacity {
            return Err(Undecided::Memory.into());
        }
        Ok(*self.known.entry(key).or_insert(Odds::mean(&cases)))
    }
}

/// A probability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    value: f64,
    fraction: Option<(u64, u64)>,
}

impl Chance {
    /// The probability, from 0 to 1.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The numerator and the denominator in lowest terms, unless they outgrew 64 bits on the way.
    pub fn fraction(&self) -> Option<(u64, u64)> {
        self.fraction
    }
}

/// A player's chances of a win, a draw and a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    shares: [f64; 3],
    /// The same three in whole parts of their sum. All are zero once they no longer fit.
    parts: [u64; 3],
}

impl Odds {
    /// The chance of a win.
    pub fn win(&self) -> Chance {
        self.chance(0)
    }

    /// The chance of a draw.
    pub fn draw(&self) -> Chance {
        self.chance(1)
    }

    /// The chance of a loss.
    pub fn loss(&self) -> Chance {
        self.chance(2)
    }

    /// The share of the points: the wins, and half of the draws.
    pub fn points(&self) -> f64 {
        self.win().value + self.draw().value / 2.0
    }

    /// The three shares and the points. Exact odds also come as fractions, such as `"191/192"`.
    pub(crate) fn to_json(self, is_exact: bool) -> Value {
        let text = |chance: Chance| chance.fraction().map(|(up, down)| format!("{up}/{down}"));
        let fractions = is_exact.then(
            || json!({ "win": text(self.win()), "draw": text(self.draw()), "loss": text(self.loss()) }),
        );

        json!({
            "win": self.win().value(),
            "draw": self.draw().value(),
            "loss": self.loss().value(),
            "points": self.points(),
            "fractions": fractions,
        })
    }

    /// The shares of these numbers of wins, draws and losses. Without a game, all are zero.
    pub(crate) fn from_counts(parts: [u64; 3]) -> Self {
        let games = parts.iter().sum::<u64>().max(1);

        Self {
            shares: parts.map(|part| part as f64 / games as f64),
            parts,
        }
    }

    /// The odds when each of `cases` is as likely as the others.
    pub(super) fn mean(cases: &[Self]) -> Self {
        let sum = |result: usize| cases.iter().map(|case| case.shares[result]).sum::<f64>();

        Self {
            shares: std::array::from_fn(|result| sum(result) / cases.len() as f64),
            parts: mean_parts(cases).unwrap_or_default(),
        }
    }

    fn whole(&self) -> u64 {
        self.parts.iter().sum()
    }

    fn chance(&self, result: usize) -> Chance {
        let (part, whole) = (self.parts[result], self.whole());
        let fraction = (whole > 0).then(|| (part / gcd(part, whole), whole / gcd(part, whole)));

        Chance {
            value: fraction.map_or(self.shares[result], |(up, down)| up as f64 / down as f64),
            fraction,
        }
    }
}

fn mean_parts(cases: &[Odds]) -> Option<[u64; 3]> {
    let mut common = 1;
    for case in cases {
        let whole = Some(case.whole()).filter(|&whole| whole > 0)?;
        common = (common / gcd(common, whole)).checked_mul(whole)?;
    }

    // The new parts add up to this, so if it fits, they do.
    common.checked_mul(cases.len() as u64)?;

    let scaled = |case: &Odds, result: usize| case.parts[result] * (common / case.whole());
    let parts: [u64; 3] =
        std::array::from_fn(|result| cases.iter().map(|case| scaled(case, result)).sum());
    let divisor = parts.into_iter().fold(0, gcd);

    Some(parts.map(|part| part / divisor))
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// A player's odds against one opponent, as X and as O.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OddsBySide([Odds; 2]);

impl OddsBySide {
    /// The odds when the player has `side`. X starts.
    pub fn playing(&self, side: Mark) -> Odds {
        self.0[side as usize]
    }

    /// The odds when the player has each side equally often.
    pub fn overall(&self) -> Odds {
        Odds::mean(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Odds;

    #[test]
    fn a_fraction_that_outgrows_its_bits_is_dropped_and_the_value_stays() {
        let rare_win = |games: u64| Odds::from_counts([1, 0, games - 1]);
        let small = Odds::mean(&[rare_win(2), rare_win(3)]);
        let large = Odds::mean(&[rare_win(1 << 40), rare_win((1 << 40) - 1)]);
        let mixed = Odds::mean(&[small, large]);

        assert_eq!(small.win().fraction(), Some((5, 12)));
        assert_eq!(large.win().fraction(), None);
        assert_eq!(mixed.win().fraction(), None);
        assert!((mixed.win().value() - 5.0 / 24.0).abs() < 1e-9);
    }
}

//! When to move, on a clock for the whole game: sooner while the best move is steady, and later
//! while it wavers or looks worse and worse.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::game::Cell;
use crate::gomoku::engine::SearchResult;
use crate::limits::{Stop, locked};

/// The most that a move may take, in usual times.
pub(super) const LONGEST: u32 = 3;

/// No further round begins after these shares of the usual time. A round takes about half as long
/// as all before it.
const STEADY_SHARE: f32 = 0.55;
const USUAL_SHARE: f32 = 0.9;
const WAVERING_SHARE: f32 = 1.8;

/// A move is steady once so many rounds agree on it. It wavers until so many do.
const STEADY_ROUNDS: usize = 7;
const WAVERING_ROUNDS: usize = 3;

/// A fall of the win chance within those last rounds that calls for a second thought.
const WORRYING_FALL: f32 = 0.03;

/// Hears the best move of each round of one search, and stops that once it has had its time.
pub(super) fn keeper(
    usual: Option<Duration>,
    since: Instant,
    stop: Stop,
) -> impl Fn(&SearchResult) {
    let rounds = Mutex::new(Vec::new());

    move |result| {
        let mut rounds = locked(&rounds);
        rounds.push((result.best(), result.win_chance));

        if usual.is_some_and(|it| since.elapsed() >= allowance(it, &rounds)) {
            stop.request();
        }
    }
}

/// The share of the usual time to search for, after rounds with these best moves and win chances.
fn allowance(usual: Duration, rounds: &[(Cell, f32)]) -> Duration {
    let Some(&(best, chance)) = rounds.last() else {
        return usual;
    };
    let agreeing = rounds.iter().rev().take_while(|it| it.0 == best).count();
    let mut latest = rounds.iter().rev().take(WAVERING_ROUNDS);

    usual.mul_f32(match agreeing {
        _ if latest.any(|it| it.1 > chance + WORRYING_FALL) => WAVERING_SHARE,
        ..WAVERING_ROUNDS => WAVERING_SHARE,
        WAVERING_ROUNDS..STEADY_ROUNDS => USUAL_SHARE,
        _ => STEADY_SHARE,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_gets_more_time_and_certainty_less() {
        let usual = Duration::from_secs(1);
        let steady = [(Cell::from_index(7), 0.6); 9];
        let after = |last: (usize, f32)| {
            let last = (Cell::from_index(last.0), last.1);
            allowance(usual, &[&steady[..], &[last]].concat())
        };

        assert!(after((7, 0.6)) < usual && after((7, 0.8)) < usual);
        assert!(after((8, 0.6)) > usual && after((7, 0.5)) > usual);
        assert!(after((8, 0.1)) < usual * LONGEST);
    }
}

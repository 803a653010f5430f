//! How the net and the engine play swap2: they offer what they judge level, and take the better side.
//!
//! They never add two stones, since that only hands the choice to the opponent.

use super::engine::{Engine, SearchLimits};
use super::net::Net;
use super::opening;
use crate::game::random::{self, Generator};
use crate::game::{Cell, State, Swap2, Swap2Error, Variant};

/// The net judges so many random offers.
const DRAWN_OFFERS: usize = 256;

/// The engine then searches so many of the most level in each round. Every round costs the same, so
/// the fewer are left, the deeper it looks.
const ROUNDS: [usize; 4] = [24, 12, 6, 3];

impl Engine {
    /// The [answer](Swap2::answer) to the 0, 3 or 5 stones of `state`, within the limits of one move.
    /// The seed picks the offer.
    pub fn swap2(
        &mut self,
        state: &State,
        limits: SearchLimits,
        seed: u64,
    ) -> Result<Vec<Cell>, Swap2Error> {
        if Swap2::at(state)? == Swap2::Offer {
            return Ok(self.offer(state.board(), limits, &mut random::generator(seed, 0)));
        }

        let as_o = self.think(state, limits).filter(|it| it.win_chance >= 0.5);
        Ok(Vec::from_iter(as_o.map(|it| it.best())))
    }

    fn offer(&mut self, board: Variant, limits: SearchLimits, rng: &mut Generator) -> Vec<Cell> {
        let time = limits.time.map(|time| self.stop.after(time));
        let stop = time.unwrap_or_else(|| self.stop.clone());
        let usual_stop = std::mem::replace(&mut self.stop, stop.clone());

        let mut offers = self.net.offers(board, rng, || stop.is_requested());
        for count in ROUNDS {
            // The net's round has a share too.
            let searches = (ROUNDS.len() + 1) * count;
            let share = SearchLimits {
                time: limits.time.map(|time| time / searches as u32),
                nodes: limits.nodes / searches as u64,
                ..limits
            };

            offers.truncate(count);
            sort_by_level(&mut offers, |offer| {
                stop.check().ok()?;
                Some(self.think(offer, share)?.win_chance)
            });
        }

        self.stop = usual_stop;
        offers[0].moves().to_vec()
    }
}

impl Net {
    /// Random offers, the most level first.
    pub(super) fn offers(
        &self,
        board: Variant,
        rng: &mut Generator,
        is_late: impl Fn() -> bool,
    ) -> Vec<State> {
        let mut offers: Vec<State> = (0..DRAWN_OFFERS)
            .take_while(|&number| number == 0 || !is_late())
            .map(|_| opening::exactly(board, Swap2::OFFERED, rng))
            .collect();

        sort_by_level(&mut offers, |it| (!is_late()).then(|| self.win_chance(it)));
        offers
    }
}

/// Puts the chance that is closest to a half first. Once there is no time to judge an offer, it and
/// the rest keep their places.
fn sort_by_level(offers: &mut [State], mut win_chance: impl FnMut(&State) -> Option<f32>) {
    let tilt = |offer: &State| Some((opening::tilt(win_chance(offer)?), offer.clone()));
    let mut judged: Vec<_> = offers.iter().map_while(tilt).collect();
    judged.sort_by_key(|&(tilt, _)| tilt);

    for (place, (_, offer)) in offers.iter_mut().zip(judged) {
        *place = offer;
    }
}

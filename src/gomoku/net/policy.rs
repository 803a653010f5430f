//! The quantised net's policy. Most nodes of a search need none, so the relay is not kept up move
//! by move: it is sent afresh from the accumulator's sums.

use std::iter::zip;

use multiversion::multiversion;

use super::relay::{Messages, Sent};
use super::units::{ONE, Units, clamped, feature, scaled};
use super::weights::{
    FEATURES, GATES, LINE_SHARE, POLICY_FEATURES, RECEIVE, RELAY_BIAS, RELAYS, SEND, UNITS, gates,
};
use crate::game::Variant;
use crate::gomoku::pattern::{CellSet, Grid};

/// A policy weight's 1.0, as a whole number. Its products with a cell's features add up within 32 bits.
const WEIGHT_ONE: f32 = 1024.0;
const MAX_WEIGHT: f32 = 32_000.0;

/// A policy score's 1.0, as a whole number.
pub(crate) const POLICY_ONE: i32 = (ONE * WEIGHT_ONE) as i32;

/// A feature is multiplied by this before it is sent. Were it never negative, the compiler would
/// take a slower multiplication.
const SENT_SCALE: i16 = -32;

/// The gates' 1.0. With these a message is four times as fine as a unit, and what is received is not.
const SEND_ONE: f32 = 4.0 * 65_536.0 / SENT_SCALE as f32;
const RECEIVE_ONE: f32 = LINE_SHARE * 65_536.0 / 4.0;

/// With fewer moves to score, it pays to leave out the senders that none of them hears.
const FEW_MOVES: usize = 12;

type Relays = Units<RELAYS>;

/// The relay's weights in whole numbers, with the gates by pair of threats. They have a row for
/// every byte, which saves a check of bounds.
pub(super) struct QuantisedRelay {
    send: [Relays; 256],
    receive: [Relays; 256],
    bias: Relays,
}

impl QuantisedRelay {
    pub(super) fn new(weights: &[f32]) -> Self {
        let round = |end: usize, one| {
            let gate = |pair: usize| gates(weights, (pair % GATES.rows) as u8)[end];
            std::array::from_fn(|pair| Units::round(&gate(pair), one, MAX_WEIGHT))
        };

        Self {
            send: round(SEND, SEND_ONE),
            receive: round(RECEIVE, RECEIVE_ONE),
            bias: Units::round(&RELAY_BIAS.of(weights)[0], ONE, MAX_WEIGHT / 2.0),
        }
    }
}

/// Room to work on one position after another.
pub(super) struct Policy<'a> {
    relay: &'a QuantisedRelay,
    messages: Messages<i16>,
    senders: CellSet,
    /// For each cell, the pair of threats on each of its lines.
    pairs: Vec<[u8; 4]>,
    features: Vec<Units<POLICY_FEATURES>>,
    pub(super) scores: Vec<i32>,
}

impl<'a> Policy<'a> {
    pub(super) fn new(relay: &'a QuantisedRelay, board: Variant) -> Self {
        Self {
            relay,
            messages: Messages::new(board),
            senders: CellSet::default(),
            pairs: vec![[0; 4]; board.cells().len()],
            features: vec![Units::ZERO; board.cells().len()],
            scores: Vec::new(),
        }
    }

    #[inline(always)]
    fn send(&mut self, grid: &Grid, sums: &[[Units; 2]], cells: CellSet) {
        let (mover, mut senders) = (grid.to_move as usize, grid.near());

        for cell in self.senders.without(senders) {
            *self.messages.sent_by(cell) = Default::default();
        }
        self.senders = senders;

        if cells.len() < FEW_MOVES {
            let in_line = cells
                .into_iter()
                .map(|it| grid.geometry().in_line[it.index()]);
            senders = senders & in_line.fold(cells, |all, cells| all | cells);
        }
        for cell in senders {
            let [a, b, c, d] = grid.windows.patterns(cell);
            let pairs = [
                a.pairs[mover],
                b.pairs[mover],
                c.pairs[mover],
                d.pairs[mover],
            ];
            self.pairs[cell.index()] = pairs;
            send(
                self.messages.sent_by(cell),
                &sums[cell.index()][mover],
                self.relay,
                pairs,
            );
        }
    }
}

/// Scores these free cells, in reading order, from the accumulator's `sums`.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
#[inline(never)]
pub(super) fn score(
    policy: &mut Policy,
    grid: &Grid,
    sums: &[[Units; 2]],
    weights: &[f32; POLICY_FEATURES],
    cells: CellSet,
) {
    let (mover, relay) = (grid.to_move as usize, policy.relay);
    policy.send(grid, sums, cells);

    for (cell, features) in zip(cells, &mut policy.features) {
        let (own, other) = (&sums[cell.index()][mover], &sums[cell.index()][mover ^ 1]);
        let heard = policy.messages.heard_by(cell, i16::saturating_add);
        let (pairs, is_near) = (policy.pairs[cell.index()], policy.senders.contains(cell));
        let mut all = [0; POLICY_FEATURES];

        for unit in 0..RELAYS {
            let gate = |line: usize| relay.receive[usize::from(pairs[line])].0[unit];
            let received = |line: usize| scaled(heard[line][unit], gate(line));

            let sum = (clamped(own.0[unit]) + relay.bias.0[unit])
                .saturating_add(received(0) + received(1))
                .saturating_add(received(2) + received(3));
            all[FEATURES + unit] = feature(sum) & -i16::from(is_near);
        }
        for unit in 0..UNITS {
            (all[unit], all[UNITS + unit]) = (feature(own.0[unit]), feature(other.0[unit]));
        }
        features.0 = all;
    }

    // Only in a loop of their own do the products stay 16 bits wide.
    let weights = Units::round(weights, WEIGHT_ONE, MAX_WEIGHT);
    policy.scores.resize(cells.len(), 0);

    for (score, features) in zip(&mut policy.scores, &policy.features) {
        *score = features.dot(&weights);
    }
}

/// The lines are written out, because the compiler makes no vector instructions of nested loops.
#[allow(
    clippy::needless_range_loop,
    reason = "the unit is a place within each line"
)]
#[inline(always)]
fn send(sent: &mut Sent<i16>, sums: &Units, relay: &QuantisedRelay, pairs: [u8; 4]) {
    for unit in 0..RELAYS {
        let feature = feature(sums.0[RELAYS + unit]) * SENT_SCALE;
        let along = |line: usize| scaled(feature, relay.send[usize::from(pairs[line])].0[unit]);

        (sent[0][unit], sent[1][unit]) = (along(0), along(1));
        (sent[2][unit], sent[3][unit]) = (along(2), along(3));
    }
}

//! The net's weights: which there are, and where they start.

use std::ops::Range;

use rand::RngExt;

use crate::game::{Mark, random};
use crate::gomoku::pattern::{HALF_SHAPES, LEAPS, Shape, Threat};
use crate::net::vector::{add, combine};

/// The hidden units of a cell, for one side's view of it.
pub(super) const UNITS: usize = 32;

/// A cell is seen from both sides: the mover's view comes first.
pub(super) const FEATURES: usize = 2 * UNITS;

/// The units of the relay. Half of the mover's view starts their sums, and the other half is sent.
pub(super) const RELAYS: usize = UNITS / 2;

pub(super) const POLICY_FEATURES: usize = FEATURES + RELAYS;

/// The two ends of a message, each with its gates.
pub(super) const SEND: usize = 0;
pub(super) const RECEIVE: usize = 1;

/// Each of a cell's four lines brings this share of its bias, and of its relay.
pub(super) const LINE_SHARE: f32 = 0.25;

/// The units that sum up the whole board.
pub(super) const SUMMARY: usize = 64;

/// A cell's sums count from 0 up to this, which keeps the changes of one move within 16 bits.
pub(super) const CEILING: f32 = 2.5;

/// The sum over the board is scaled by this, to be about as large as one cell's units.
pub(super) const POOLING: f32 = 1.0 / 8.0;

/// A mark that is on none of a cell's lines is told apart by its leap and its side.
const NEIGHBOUR_KINDS: usize = 2 * LEAPS.len();

/// One matrix within the array of all weights.
#[derive(Clone, Copy)]
pub(super) struct Slot<const COLUMNS: usize> {
    start: usize,
    pub(super) rows: usize,
}

/// A row for each pair of threats: one's own, and the other side's.
pub(super) const THREATS: Slot<UNITS> = Slot::at(0, Threat::ALL.len() * Threat::ALL.len());
/// A row for each way to fill the four cells on one side.
pub(super) const HALVES: Slot<UNITS> = Slot::at(THREATS.end(), HALF_SHAPES);
/// For each leap, a row for a mark of one's own that far away, and one for the other side's.
pub(super) const NEIGHBOURS: Slot<UNITS> = Slot::at(HALVES.end(), NEIGHBOUR_KINDS);
pub(super) const CELL_BIAS: Slot<UNITS> = Slot::at(NEIGHBOURS.end(), 1);
pub(super) const BOARD: Slot<SUMMARY> = Slot::at(CELL_BIAS.end(), FEATURES);
pub(super) const BOARD_BIAS: Slot<SUMMARY> = Slot::at(BOARD.end(), 1);
pub(super) const VALUE: Slot<SUMMARY> = Slot::at(BOARD_BIAS.end(), 1);
/// From the board's summary to the policy weights.
pub(super) const SCORE: Slot<POLICY_FEATURES> = Slot::at(VALUE.end(), SUMMARY);
pub(super) const SCORE_BIAS: Slot<POLICY_FEATURES> = Slot::at(SCORE.end(), 1);
pub(super) const RELAY_BIAS: Slot<RELAYS> = Slot::at(SCORE_BIAS.end(), 1);
/// For each pair of threats: how much of each unit a line sends, and receives.
pub(super) const GATES: Slot<UNITS> = Slot::at(RELAY_BIAS.end(), THREATS.rows);
/// Under renju, a row for each colour and pair of threats, of which X's may be a foul.
const COLOURS: Slot<UNITS> = Slot::at(GATES.end(), 2 * (Threat::ALL.len() + 1) * Threat::ALL.len());
/// Under renju, what the summary gets besides when Black is to move.
pub(super) const BLACK_BIAS: Slot<SUMMARY> = Slot::at(COLOURS.end(), 1);

pub(crate) const PARAMETERS: usize = BLACK_BIAS.end();

/// The weights that only renju uses. In a net that learned another rule they are all zero.
pub(super) const RENJU: Range<usize> = COLOURS.start..PARAMETERS;

/// The matrices in their order, each with its name in the manual and its number of columns.
pub(crate) const LAYOUT: [(&str, Range<usize>, usize); 13] = [
    THREATS.named("threats"),
    HALVES.named("halves"),
    NEIGHBOURS.named("neighbours"),
    CELL_BIAS.named("cell_bias"),
    BOARD.named("board"),
    BOARD_BIAS.named("board_bias"),
    VALUE.named("value"),
    SCORE.named("score"),
    SCORE_BIAS.named("score_bias"),
    RELAY_BIAS.named("relay_bias"),
    GATES.named("gates"),
    COLOURS.named("colours"),
    BLACK_BIAS.named("black_bias"),
];

impl<const COLUMNS: usize> Slot<COLUMNS> {
    const fn at(start: usize, rows: usize) -> Self {
        Self { start, rows }
    }

    const fn end(self) -> usize {
        self.start + self.rows * COLUMNS
    }

    const fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    const fn named(self, name: &str) -> (&str, Range<usize>, usize) {
        (name, self.range(), COLUMNS)
    }

    #[inline(always)]
    pub(super) fn of(self, weights: &[f32]) -> &[[f32; COLUMNS]] {
        weights[self.range()].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn of_mut(self, weights: &mut [f32]) -> &mut [[f32; COLUMNS]] {
        weights[self.range()].as_chunks_mut().0
    }
}

/// The rows that add up to a shape's row, counted from the first row of [`THREATS`].
#[inline(always)]
pub(super) fn parts(shape: Shape) -> impl Iterator<Item = usize> {
    let [first, second] = shape.halves.map(|half| THREATS.rows + usize::from(half));
    let by_colour = shape.colour.map(|colour| {
        let (black, white) = match colour {
            Mark::X => (shape.own, shape.other),
            Mark::O => (shape.other, shape.own),
        };
        let pair = match black {
            Threat::Foul => THREATS.rows + white.place(),
            _ => black.pair(white),
        };
        COLOURS.start / UNITS + colour as usize * COLOURS.rows / 2 + pair
    });

    let shared = [shape.own.pair(shape.other), first, second];
    shared.into_iter().chain(by_colour)
}

/// What a line of this shape adds to its cell's sums.
#[inline(always)]
pub(super) fn shape_row(weights: &[f32], shape: Shape) -> [f32; UNITS] {
    let mut row = CELL_BIAS.of(weights)[0].map(|bias| bias * LINE_SHARE);

    for part in parts(shape) {
        add(&mut row, &weights.as_chunks().0[part]);
    }
    row
}

/// How much a line with this pair of threats sends of each unit, and how much it receives. With no
/// weights it sends nothing, but it listens, or else no slope would ever reach the gates.
#[inline(always)]
pub(super) fn gates(weights: &[f32], pair: u8) -> [[f32; RELAYS]; 2] {
    let halves = GATES.of(weights)[usize::from(pair)].as_chunks().0;
    [
        halves[SEND],
        combine(&halves[RECEIVE], &[1.0; _], |gate, one| gate + one),
    ]
}

/// Keeps the gates within what the quantised net can hold. Training would take them further.
pub(crate) fn clamp_gates(weights: &mut [f32]) {
    for gates in GATES.of_mut(weights) {
        for (end, most) in gates.chunks_mut(RELAYS).zip([3.9, 6.8]) {
            end.iter_mut()
                .for_each(|gate| *gate = gate.clamp(-most, most));
        }
    }
}

/// Only under standard can a line without threats have more room for one side than for the other.
/// Freestyle teaches nothing about such a pair, so it takes the rows of the line with that room for both.
pub(crate) fn fill_in_for_standard(weights: &mut [f32]) {
    for &own in Threat::QUIET {
        for &other in Threat::QUIET {
            let roomier = own.max(other);

            for rows in [THREATS, GATES] {
                rows.of_mut(weights)[own.pair(other)] = rows.of(weights)[roomier.pair(roomier)];
            }
        }
    }
}

/// The row of [`NEIGHBOURS`] for a mark of `side` in the view of `viewer`. Each is 0 or 1.
#[inline(always)]
pub(super) fn neighbour_row(leap: u8, side: usize, viewer: usize) -> usize {
    2 * usize::from(leap) + (side ^ viewer)
}

/// For each weight, by how much its steps in training are longer than the usual. A pair of threats
/// must grow large and seldom occurs, while a neighbour's row is added in many cells at once.
pub(crate) fn paces() -> Vec<f32> {
    let mut paces = vec![1.0; PARAMETERS];

    for (range, pace) in [
        (THREATS.range(), 3.0),
        (COLOURS.range(), 3.0),
        (GATES.range(), 3.0),
        (HALVES.range(), 0.8),
        (NEIGHBOURS.range(), 0.5),
        (CELL_BIAS.range(), 0.5),
    ] {
        paces[range].fill(pace);
    }
    paces
}

/// Random weights inside. Those that reach an output are zero, which leaves the rules in charge.
pub(super) fn untrained(seed: u64) -> Vec<f32> {
    let mut rng = random::generator(seed, u64::MAX);
    let mut weights = vec![0.0; PARAMETERS];

    let spreads = [
        (THREATS.range(), 0.3),
        (HALVES.range(), 0.02),
        (BOARD.range(), 0.15),
    ];
    for (range, spread) in spreads {
        weights[range].fill_with(|| rng.random_range(-spread..spread));
    }

    for gates in GATES.of_mut(&mut weights) {
        gates[..RELAYS].fill_with(|| rng.random_range(-0.5..0.5));
    }

    // Most lines are nearly empty. They start silent, so that they do not drown the few threats.
    for &own in Threat::QUIET {
        for &other in Threat::QUIET {
            THREATS.of_mut(&mut weights)[own.pair(other)] = [0.0; UNITS];
            GATES.of_mut(&mut weights)[own.pair(other)] = [0.0; UNITS];
        }
    }
    weights[BOARD_BIAS.range()].fill(0.1);
    weights
}

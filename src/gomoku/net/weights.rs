//! The net's weights: which there are, and where they start.

use std::ops::Range;

use rand::RngExt;

use crate::game::{Mark, random};
use crate::gomoku::pattern::{HALF_SHAPES, LEAPS, Shape, Threat};

/// The hidden units of a cell, for one side's view of it.
pub(super) const UNITS: usize = 32;

/// A cell is seen from both sides: the mover's view comes first.
pub(super) const FEATURES: usize = 2 * UNITS;

/// The units that sum up the whole board.
pub(super) const SUMMARY: usize = 64;

/// A cell's sums count from 0 up to this, which keeps the changes of one move within 16 bits.
pub(super) const CEILING: f32 = 2.5;

/// The sum over the board is scaled by this, to be about as large as one cell's units.
pub(super) const POOLING: f32 = 1.0 / 8.0;

/// A mark that is on none of a cell's lines is told apart by its leap and its side.
pub(super) const NEIGHBOUR_KINDS: usize = 2 * LEAPS.len();

/// One matrix within the array of all weights.
#[derive(Clone, Copy)]
pub(super) struct Slot<const COLUMNS: usize> {
    start: usize,
    rows: usize,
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
pub(super) const SCORE: Slot<FEATURES> = Slot::at(VALUE.end(), SUMMARY);
pub(super) const SCORE_BIAS: Slot<FEATURES> = Slot::at(SCORE.end(), 1);
/// Under renju, a row for each colour and pair of threats, of which X's may be a foul.
const COLOURS: Slot<UNITS> = Slot::at(
    SCORE_BIAS.end(),
    2 * (Threat::ALL.len() + 1) * Threat::ALL.len(),
);
/// Under renju, what the summary gets besides when Black is to move.
pub(super) const BLACK_BIAS: Slot<SUMMARY> = Slot::at(COLOURS.end(), 1);

pub(crate) const PARAMETERS: usize = BLACK_BIAS.end();

/// The weights that only renju uses. In a net that learned another rule they are all zero.
pub(super) const RENJU: Range<usize> = COLOURS.start..PARAMETERS;

/// The matrices in their order, each with its name in the manual and its number of columns.
pub(crate) const LAYOUT: [(&str, Range<usize>, usize); 11] = [
    THREATS.named("threats"),
    HALVES.named("halves"),
    NEIGHBOURS.named("neighbours"),
    CELL_BIAS.named("cell_bias"),
    BOARD.named("board"),
    BOARD_BIAS.named("board_bias"),
    VALUE.named("value"),
    SCORE.named("score"),
    SCORE_BIAS.named("score_bias"),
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
            _ => threat_row(black, white),
        };
        COLOURS.start / UNITS + colour as usize * COLOURS.rows / 2 + pair
    });

    let shared = [threat_row(shape.own, shape.other), first, second];
    shared.into_iter().chain(by_colour)
}

fn threat_row(own: Threat, other: Threat) -> usize {
    own.place() * Threat::ALL.len() + other.place()
}

/// The row of [`NEIGHBOURS`] for a mark of `side` in the view of `viewer`. Each is 0 or 1.
#[inline(always)]
pub(super) fn neighbour_row(leap: u8, side: usize, viewer: usize) -> usize {
    2 * usize::from(leap) + (side ^ viewer)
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

    // Most lines are nearly empty. They start silent, so that they do not drown the few threats.
    for &own in &Threat::ALL[..=Threat::OpenOne as usize] {
        for &other in &Threat::ALL[..=Threat::OpenOne as usize] {
            THREATS.of_mut(&mut weights)[threat_row(own, other)] = [0.0; UNITS];
        }
    }
    weights[BOARD_BIAS.range()].fill(0.1);
    weights
}

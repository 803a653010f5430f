//! The float net's forward pass: every cell from scratch. Training uses it, and the quantised net
//! is held to it.

use std::iter::zip;

use super::head::{Summary, chance, dot};
use super::relay::Messages;
use super::units::Aligned;
use super::weights::{
    CEILING, FEATURES, LINE_SHARE, NEIGHBOURS, POLICY_FEATURES, POOLING, RECEIVE, RELAY_BIAS,
    RELAYS, SEND, UNITS, gates, neighbour_row, shape_row,
};
use crate::game::{Cell, Mark, Rule, Variant};
use crate::gomoku::pattern::{CellSet, Geometry, LEAPS, Pattern, Windows};
use crate::net::vector::{add, add_scaled, combine, product};
use crate::player::Rules;

/// A position, with what the teacher says of it.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    /// The moves that led to it, X first.
    pub(crate) moves: &'a [Cell],
    pub(crate) best: Cell,
    pub(crate) win_chance: f32,
}

/// How far the net is from the teacher, summed over some examples.
#[derive(Default)]
pub(crate) struct Losses {
    /// −log of the chance that the policy gives to the teacher's move.
    pub(crate) score: f32,
    /// The cross-entropy of the two win chances.
    pub(crate) value: f32,
    /// How often the teacher's move has the highest score.
    pub(crate) agreed: f32,
}

/// About so many shapes occur in a piece of a batch.
pub(super) const USUAL_LINES: usize = 2048;

pub(super) type Relays = [f32; RELAYS];

/// What a line adds to its cell's sums in both views, or the slopes at such sums.
pub(super) type Sums = Aligned<[f32; FEATURES]>;

/// What the forward pass leaves of one cell.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Activity {
    /// The sums of its rows, from 0 up to the ceiling: in both views, and then the relay's.
    pub(super) sums: [f32; POLICY_FEATURES],
    /// Places in [`FloatNet::lines`].
    pub(super) lines: [u16; 4],
    /// The pair of threats on each of those lines, which picks its gates.
    pub(super) pairs: [u8; 4],
}

/// The weights, and room to work on one position after another.
pub(crate) struct FloatNet<'a> {
    pub(super) weights: &'a [f32],
    pub(super) geometry: &'static Geometry,
    /// Few shapes occur in a batch, so a line's weights are added up when it is first met.
    pub(super) lines: Vec<Sums>,
    /// For each of those, its shape in the mover's view and in the other side's.
    pub(super) shapes: Vec<[u16; 2]>,
    /// For each shape in the mover's view, its line's place, counted from 1.
    places: Vec<u16>,
    /// For each leap, what a mark of the mover's adds in both views, and one of the other side's.
    neighbours: [[[f32; FEATURES]; 2]; LEAPS.len()],
    /// Pooling counts from here, so that a larger board with the same marks looks the same.
    empty_board: [f32; FEATURES],
    pub(super) cells: Vec<Activity>,
    pub(super) messages: Messages<f32>,
    pub(super) heard: Vec<[Relays; 4]>,
    pub(super) free: CellSet,
    /// The free cells close to a mark. Only they take part in the relay.
    pub(super) near: CellSet,
}

pub(super) struct Pass {
    pub(super) pooled: [f32; FEATURES],
    /// Whether Black is to move under renju.
    pub(super) is_black: bool,
    pub(super) summary: Summary,
    pub(super) policy_weights: [f32; POLICY_FEATURES],
    pub(super) value: f32,
    /// For each cell. One that is taken has the lowest score there is.
    pub(super) scores: Vec<f32>,
}

impl<'a> FloatNet<'a> {
    pub(crate) fn new(weights: &'a [f32], board: Variant) -> Self {
        let geometry = Geometry::of(board);
        let neighbour = |leap: usize, side: usize| {
            let row = |view| &NEIGHBOURS.of(weights)[neighbour_row(leap as u8, side, view)];
            std::array::from_fn(|feature| row(feature / UNITS)[feature % UNITS])
        };
        let idle = Activity {
            sums: [0.0; _],
            lines: [0; _],
            pairs: [0; _],
        };

        let mut net = Self {
            weights,
            geometry,
            lines: Vec::with_capacity(USUAL_LINES),
            shapes: Vec::new(),
            places: vec![0; geometry.patterns.shapes.len()],
            neighbours: std::array::from_fn(|leap| [neighbour(leap, 0), neighbour(leap, 1)]),
            empty_board: [0.0; _],
            cells: vec![idle; board.cells().len()],
            messages: Messages::new(board),
            heard: vec![Default::default(); board.cells().len()],
            free: CellSet::default(),
            near: CellSet::default(),
        };
        net.empty_board = net.first_layer(&[]);
        net
    }

    pub(crate) fn losses(mut self, examples: &[Example]) -> Losses {
        let cross_entropy = |target: f32, given: f32| -target * given.max(1e-12).ln();
        let mut losses = Losses::default();

        for example in examples {
            let mut pass = self.forward(example.moves);
            softmax(&mut pass.scores);
            let given = pass.scores[example.best.index()];

            losses.score += cross_entropy(1.0, given);
            losses.value += cross_entropy(example.win_chance, chance(pass.value))
                + cross_entropy(1.0 - example.win_chance, chance(-pass.value));

            // A tie for the highest score is broken at random.
            if pass.scores.iter().all(|&other| other <= given) {
                let ties = pass.scores.iter().filter(|&&other| other >= given);
                losses.agreed += 1.0 / ties.count() as f32;
            }
        }
        losses
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, moves: &[Cell]) -> Pass {
        let (sum, rest) = (
            self.first_layer(moves),
            self.turned(self.empty_board, moves),
        );
        let pooled = combine(&sum, &rest, |sum, rest| (sum - rest) * POOLING);
        self.relay();

        let is_black = (self.geometry.board.rule()).restricts(Mark::BOTH[moves.len() % 2]);
        let summary = Summary::new(self.weights, &pooled, is_black);
        let policy_weights = summary.policy_weights(self.weights);

        let mut scores = vec![f32::MIN; self.cells.len()];
        for cell in self.free {
            let by_rule = Rules::POSITION * self.geometry.line_shares[cell.index()];
            let features = features(&self.cells[cell.index()].sums);
            scores[cell.index()] = by_rule + dot(&features, &policy_weights);
        }

        Pass {
            pooled,
            is_black,
            summary,
            policy_weights,
            value: summary.value(self.weights),
            scores,
        }
    }

    /// The empty board has X's view first. Under renju the views differ, so they swap for O.
    #[inline(always)]
    pub(super) fn turned(&self, mut features: [f32; FEATURES], moves: &[Cell]) -> [f32; FEATURES] {
        if self.geometry.board.rule() == Rule::Renju {
            features.rotate_left(UNITS * (moves.len() % 2));
        }
        features
    }

    /// Adds up each free cell's rows, and gives the sum of all their features.
    #[inline(always)]
    pub(super) fn first_layer(&mut self, moves: &[Cell]) -> [f32; FEATURES] {
        let (geometry, mover) = (self.geometry, moves.len() % 2);
        let mut windows = Windows::new(geometry.board);

        (self.free, self.near) = (geometry.all, CellSet::default());
        for cell in &mut self.cells {
            cell.sums = [0.0; _];
        }

        for (number, &mark) in moves.iter().enumerate() {
            windows.add(mark, Mark::BOTH[number % 2]);
            self.free.set(mark, false);
            self.near = self.near | geometry.near[mark.index()];

            for &(cell, leap) in &geometry.leaps[mark.index()] {
                let row = &self.neighbours[usize::from(leap)][(number % 2) ^ mover];
                add(part_mut(&mut self.cells[cell.index()].sums, 0), row);
            }
        }
        self.near = self.near & self.free;

        let mut pooled = [0.0; FEATURES];
        for cell in self.free {
            let (mut lines, mut pairs) = ([0; 4], [0; 4]);
            for (line, pattern) in windows.patterns(cell).into_iter().enumerate() {
                (lines[line], pairs[line]) = (self.line_of(pattern, mover), pattern.pairs[mover]);
            }

            let activity = &mut self.cells[cell.index()];
            let mut sums = *part(&activity.sums, 0);
            for line in lines {
                add(&mut sums, &self.lines[usize::from(line)].0);
            }

            let sums = clamped(&sums);
            add(&mut pooled, &features(&sums));
            *part_mut(&mut activity.sums, 0) = sums;
            (activity.lines, activity.pairs) = (lines, pairs);
        }
        pooled
    }

    #[inline(always)]
    fn relay(&mut self) {
        for cell in self.near {
            let activity = &self.cells[cell.index()];
            let sent = features(part(&activity.sums, RELAYS));

            for (message, pair) in zip(self.messages.sent_by(cell), activity.pairs) {
                *message = product(&sent, &gates(self.weights, pair)[SEND]);
            }
        }

        for cell in self.near {
            let activity = &mut self.cells[cell.index()];
            let (heard, mut sums) = (heard(&self.messages, cell), *part(&activity.sums, 0));
            add(&mut sums, &RELAY_BIAS.of(self.weights)[0]);

            for (heard, pair) in zip(&heard, activity.pairs) {
                let received = product(heard, &gates(self.weights, pair)[RECEIVE]);
                add_scaled(&mut sums, &received, LINE_SHARE);
            }
            *part_mut(&mut activity.sums, FEATURES) = clamped(&sums);
            self.heard[cell.index()] = heard;
        }
        self.hush();
    }

    /// Takes back all messages, since the next position has other senders.
    #[inline(always)]
    pub(super) fn hush(&mut self) {
        for cell in self.near {
            *self.messages.sent_by(cell) = Default::default();
        }
    }

    #[inline(always)]
    fn line_of(&mut self, pattern: Pattern, mover: usize) -> u16 {
        let shape = usize::from(pattern.shapes[mover]);

        if self.places[shape] == 0 {
            self.add_line([pattern.shapes[mover], pattern.shapes[mover ^ 1]]);
        }
        self.places[shape] - 1
    }

    fn add_line(&mut self, shapes: [u16; 2]) {
        let views = shapes.map(|shape| self.geometry.patterns.shapes[usize::from(shape)]);
        let rows = views.map(|shape| shape_row(self.weights, shape));

        self.lines.push(Aligned(*part(rows.as_flattened(), 0)));
        self.shapes.push(shapes);
        self.places[usize::from(shapes[0])] = self.lines.len() as u16;
    }
}

#[inline(always)]
pub(super) fn part<const N: usize>(row: &[f32], start: usize) -> &[f32; N] {
    &row[start..].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn part_mut<const N: usize>(row: &mut [f32], start: usize) -> &mut [f32; N] {
    &mut row[start..].as_chunks_mut().0[0]
}

#[inline(always)]
pub(super) fn heard(messages: &Messages<f32>, cell: Cell) -> [Relays; 4] {
    messages.heard_by(cell, |a, b| a + b)
}

#[inline(always)]
fn clamped<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    combine(sums, sums, |sum, _| sum.clamp(0.0, CEILING))
}

/// Squaring makes two threats that meet in a cell count for more than their sum.
#[inline(always)]
pub(super) fn features<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    combine(sums, sums, |sum, _| sum * sum / 2.0)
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

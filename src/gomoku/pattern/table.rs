//! The table from a window to its pattern.
//!
//! Half a window is the cells on one side, nearest first, as digits in base 3: 0 is empty, 1 is X
//! and 2 is O. The edge may cut a half short, and the shorter halves come first in the numbering.
//! So a new mark changes a window's number by a plain addition.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Threat;
use crate::game::{FIVE, Mark, Rule};

/// A shape holds this many cells on either side.
const SHAPE_REACH: usize = FIVE - 1;

/// How many different halves a shape can have.
pub(crate) const HALF_SHAPES: usize = first_half_of_length(SHAPE_REACH + 1);

/// What a window means, for X and for O. It is one word, so that it is copied in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Pattern {
    /// Places in [`Patterns::shapes`].
    pub(crate) shapes: [u16; 2],
    pub(crate) threats: [Threat; 2],
    /// The [pair](Threat::pair) of a side's own threat and the other's.
    pub(crate) pairs: [u8; 2],
}

/// A line as one side sees it: the net's input. A line and its mirror image have one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) own: Threat,
    pub(crate) other: Threat,
    /// The four cells on either side, numbered as if this side were X.
    pub(crate) halves: [u8; 2],
    /// The side that sees it, under renju. Elsewhere both sides play the same game.
    pub(crate) colour: Option<Mark>,
}

pub(crate) struct Patterns {
    /// How many cells a window holds on either side.
    pub(super) reach: usize,
    by_window: Vec<Pattern>,
    pub(crate) shapes: Vec<Shape>,
}

const fn first_half_of_length(length: usize) -> usize {
    (3_usize.pow(length as u32) - 1) / 2
}

/// The cells of every half of up to `reach` cells, in the order of their numbers.
fn all_halves(reach: usize) -> Vec<Vec<Option<Mark>>> {
    let of_length = |length: u32| {
        (0..3_usize.pow(length)).map(move |number| {
            let digits = (0..length).map(|place| number / 3_usize.pow(place) % 3);
            digits
                .map(|digit| [None, Some(Mark::X), Some(Mark::O)][digit])
                .collect()
        })
    };
    (0..=reach as u32).flat_map(of_length).collect()
}

/// The number that a shape gives to this half, for `side`.
fn half_shape(half: &[Option<Mark>], side: Mark) -> u8 {
    let half = &half[..half.len().min(SHAPE_REACH)];
    let digit = |cell: &Option<Mark>| cell.map_or(0, |mark| if mark == side { 1 } else { 2 });
    let number = half
        .iter()
        .rfold(0, |number, cell| 3 * number + digit(cell));

    (first_half_of_length(half.len()) + number) as u8
}

impl Patterns {
    pub(crate) fn of(rule: Rule) -> &'static Self {
        static ALL: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; _];

        ALL[rule as usize].get_or_init(|| Self::new(rule))
    }

    #[inline(always)]
    pub(crate) fn at(&self, window: u32) -> Pattern {
        self.by_window[window as usize]
    }

    /// The window with no marks, where the edge leaves so many cells in its two halves.
    pub(super) fn empty_window(&self, [ahead, behind]: [usize; 2]) -> u32 {
        let halves = first_half_of_length(self.reach + 1);
        (first_half_of_length(ahead) + halves * first_half_of_length(behind)) as u32
    }

    /// What an X adds to a window, at this place from 0 in half 0 or 1. An O adds twice as much.
    pub(super) fn step(&self, half: usize, place: usize) -> u16 {
        let halves = first_half_of_length(self.reach + 1);
        (3_usize.pow(place as u32) * halves.pow(half as u32)) as u16
    }

    fn new(rule: Rule) -> Self {
        let mut patterns = Self {
            // To tell five from six takes one more cell.
            reach: SHAPE_REACH + usize::from(rule != Rule::Freestyle),
            by_window: Vec::new(),
            shapes: Vec::new(),
        };

        let halves = all_halves(patterns.reach);
        let threats = Mark::BOTH.map(|side| patterns.threats(&halves, side, rule));
        let mut places: FxHashMap<Shape, u16> = FxHashMap::default();

        for window in 0..halves.len() * halves.len() {
            let shapes = Mark::BOTH.map(|side| {
                let [ahead, behind] = [window % halves.len(), window / halves.len()]
                    .map(|half| half_shape(&halves[half], side));
                let shape = Shape {
                    own: threats[side as usize][window],
                    other: threats[side.other() as usize][window],
                    halves: [ahead.min(behind), ahead.max(behind)],
                    colour: (rule == Rule::Renju).then_some(side),
                };

                *places.entry(shape).or_insert_with(|| {
                    patterns.shapes.push(shape);
                    patterns.shapes.len() as u16 - 1
                })
            });

            let threats = threats.each_ref().map(|threats| threats[window]);
            let pairs = [0, 1].map(|side| threats[side].pair(threats[side ^ 1]) as u8);
            patterns.by_window.push(Pattern {
                shapes,
                threats,
                pairs,
            });
        }
        patterns
    }

    /// What `side` makes in the middle of each window.
    fn threats(&self, halves: &[Vec<Option<Mark>>], side: Mark, rule: Rule) -> Vec<Threat> {
        let mut threats = vec![Threat::Dead; halves.len() * halves.len()];

        // A further mark raises a window's number, so from the top down its threat is known.
        for window in (0..threats.len()).rev() {
            let both = [window % halves.len(), window / halves.len()].map(|half| &halves[half]);
            let run =
                |half: &[Option<Mark>]| half.iter().take_while(|&&it| it == Some(side)).count();
            let length = run(both[0]) + 1 + run(both[1]);

            let next = (0..2).flat_map(|half| {
                let free = (0..both[half].len()).filter(move |&place| both[half][place].is_none());
                free.map(move |place| usize::from(self.step(half, place)) << side as usize)
            });

            let is_restricted = rule.restricts(side);
            threats[window] = match length {
                ..FIVE => match Threat::before(next.map(|step| threats[window + step])) {
                    Threat::OpenFour if is_restricted && length < FIVE - 1 => Threat::Foul,
                    threat => threat,
                },
                _ if rule.wins_with(side, length, FIVE) => Threat::Five,
                _ if is_restricted => Threat::Foul,
                _ => Threat::Dead,
            };
        }
        threats
    }
}

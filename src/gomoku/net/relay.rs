//! The relay: cells tell the others on their lines what could be done there. So the policy can see
//! that a move prepares a threat which lies a few cells away.

use super::units::Aligned;
use super::weights::RELAYS;
use crate::game::{Cell, DIRECTIONS, FIVE, MAX_SIDE, Variant};

/// A message goes as far as a five can.
const REACH: usize = FIVE - 1;

/// The board has a silent margin, so that no sum need look out for the edge.
const WIDTH: usize = MAX_SIDE + REACH;
const MARGIN: usize = REACH * (WIDTH + 1);

/// What each cell sends along each of its four lines.
pub(super) struct Messages<T> {
    places: Vec<usize>,
    sent: Vec<Aligned<Sent<T>>>,
}

pub(super) type Sent<T> = [[T; RELAYS]; 4];

/// The messages that reach one cell, which is in the middle.
struct Around<'a, T>(&'a [Aligned<Sent<T>>; 2 * MARGIN + 1]);

impl<T: Copy + Default> Messages<T> {
    pub(super) fn new(board: Variant) -> Self {
        let cells = board.cells().map(|cell| board.row_and_column(cell));

        Self {
            places: cells.map(|(row, column)| row * WIDTH + column).collect(),
            sent: vec![Aligned(Default::default()); board.rows() * WIDTH + 2 * MARGIN],
        }
    }

    #[inline(always)]
    pub(super) fn sent_by(&mut self, cell: Cell) -> &mut Sent<T> {
        &mut self.sent[MARGIN + self.places[cell.index()]].0
    }

    /// For each of a cell's lines, the sum of what the other cells there have sent.
    #[inline(always)]
    pub(super) fn heard_by(&self, cell: Cell, add: impl Fn(T, T) -> T + Copy) -> Sent<T> {
        let around = Around(
            self.sent[self.places[cell.index()]..]
                .first_chunk()
                .expect("there is a margin"),
        );
        [
            around.heard(0, add),
            around.heard(1, add),
            around.heard(2, add),
            around.heard(3, add),
        ]
    }
}

impl<T: Copy + Default> Around<'_, T> {
    #[inline(always)]
    fn heard(&self, line: usize, add: impl Fn(T, T) -> T) -> [T; RELAYS] {
        let (down, right) = DIRECTIONS[line];
        let step = (down * WIDTH as isize + right).unsigned_abs();
        let mut heard = [T::default(); RELAYS];

        for (unit, heard) in heard.iter_mut().enumerate() {
            let sent = |place: usize| self.0[place].0[line][unit];
            let pair = |away: usize| add(sent(MARGIN - away * step), sent(MARGIN + away * step));
            *heard = add(add(pair(1), pair(2)), add(pair(3), pair(REACH)));
        }
        heard
    }
}

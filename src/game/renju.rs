//! Renju's forbidden moves, worked out from the marks alone. Only X, which is Black, has any.

use super::{Cell, DIRECTIONS, FIVE, Foul, Mark, Variant};

type Marks<'a> = &'a dyn Fn(Cell) -> Option<Mark>;

/// Why X may not play on the free `cell`. A move that makes exactly five is always allowed.
pub(crate) fn foul(board: Variant, mark_at: Marks, cell: Cell) -> Option<Foul> {
    let lines = DIRECTIONS.map(|direction| Line::through(board, mark_at, cell, direction));

    if lines.iter().any(|line| line.run() == FIVE) {
        return None;
    } else if lines.iter().any(|line| line.run() > FIVE) {
        return Some(Foul::Overline);
    } else if lines.iter().map(|line| line.fours()).sum::<usize>() > 1 {
        return Some(Foul::DoubleFour);
    }

    let has_three_shape = |line: &&Line| line.fours() == 0 && line.extensions().next().is_some();
    let threes = lines.iter().filter(has_three_shape);
    if threes.clone().count() < 2 {
        return None;
    }

    // A three is false if each of its straight fours is forbidden, or ends the game as a five.
    let after = |other| (other == cell).then_some(Mark::X).or(mark_at(other));
    let is_plain_move = |next| {
        let is_five = |way| Line::through(board, &after, next, way).run() == FIVE;
        !DIRECTIONS.into_iter().any(is_five) && foul(board, &after, next).is_none()
    };
    let true_threes = threes.filter(|line| line.extensions().any(is_plain_move));
    (true_threes.count() > 1).then_some(Foul::DoubleThree)
}

#[derive(Clone, Copy, PartialEq)]
enum Point {
    Black,
    Free(Cell),
    Blocked,
}

/// A mark of X's in the middle, and five points on either side: enough to tell five from six.
#[derive(Clone, Copy)]
struct Line([Point; 2 * FIVE + 1]);

impl Line {
    fn through(board: Variant, mark_at: Marks, cell: Cell, (down, right): (isize, isize)) -> Self {
        Self(std::array::from_fn(|place| {
            let steps = place as isize - FIVE as isize;
            let other = board.shifted(cell, (steps * down, steps * right));

            match other.map(|other| (other, mark_at(other))) {
                _ if steps == 0 => Point::Black,
                Some((_, Some(Mark::X))) => Point::Black,
                Some((free, None)) => Point::Free(free),
                _ => Point::Blocked,
            }
        }))
    }

    /// How many marks stand in a row through the middle.
    fn run(self) -> usize {
        let is_black = |point: &&Point| **point == Point::Black;
        let (behind, ahead) = self.0.split_at(FIVE);

        behind.iter().rev().take_while(is_black).count() + ahead.iter().take_while(is_black).count()
    }

    /// Each free cell, and the line with a mark there.
    fn next(self) -> impl Iterator<Item = (Cell, Self)> {
        (0..self.0.len()).filter_map(move |place| {
            let mut next = self;

            match std::mem::replace(&mut next.0[place], Point::Black) {
                Point::Free(cell) => Some((cell, next)),
                _ => None,
            }
        })
    }

    fn fives(self) -> usize {
        self.next().filter(|(_, next)| next.run() == FIVE).count()
    }

    fn is_straight_four(self) -> bool {
        self.run() == FIVE - 1 && self.fives() == 2
    }

    /// A straight four has two ways to five, and still counts as one.
    fn fours(self) -> usize {
        self.fives() - usize::from(self.is_straight_four())
    }

    /// The cells that make a straight four.
    fn extensions(self) -> impl Iterator<Item = Cell> {
        (self.next()).filter_map(|(cell, next)| next.is_straight_four().then_some(cell))
    }
}

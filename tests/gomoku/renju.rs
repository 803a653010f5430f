use dooz::game::{Foul, Mark, MoveError, Outcome, Rule, State, Variant};
use dooz::gomoku::{Engine, Net, SearchLimits};
use dooz::solve::Value;
use proptest::prelude::*;

use crate::common::seeded;

type Point = (i32, i32);

const DIRECTIONS: [Point; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A referee that follows the rule book's words: it lists the sets of stones that are fours and threes.
#[derive(Clone)]
struct Naive(Vec<Vec<u8>>);

impl Naive {
    fn at(&self, (y, x): Point) -> u8 {
        let row = self.0.get(y as usize);
        row.and_then(|row| row.get(x as usize))
            .map_or(b'#', |it| *it)
    }

    fn with(&self, (y, x): Point) -> Self {
        let mut next = self.clone();
        next.0[y as usize][x as usize] = b'x';
        next
    }

    fn line((y, x): Point, (down, right): Point) -> impl Iterator<Item = Point> {
        (-4..=4).map(move |steps| (y + steps * down, x + steps * right))
    }

    /// The unbroken row of black stones through a point.
    fn row(&self, (y, x): Point, (down, right): Point) -> Vec<Point> {
        let step = |steps: i32| (y + steps * down, x + steps * right);
        let first = (0..)
            .find(|steps| self.at(step(-steps - 1)) != b'x')
            .unwrap();

        (-first..)
            .map(step)
            .take_while(|&it| self.at(it) == b'x')
            .collect()
    }

    /// For each way to make five through a point, the four stones that are there already.
    fn fours(&self, point: Point, direction: Point) -> Vec<Vec<Point>> {
        let free = Self::line(point, direction).filter(|&it| self.at(it) == b'.');
        let fives = free.map(|last| (last, self.with(last).row(point, direction)));

        (fives.filter(|(last, row)| row.len() == 5 && row.contains(last)))
            .map(|(last, row)| row.into_iter().filter(|&it| it != last).collect())
            .collect()
    }

    fn has_five(&self, point: Point) -> bool {
        DIRECTIONS
            .iter()
            .any(|&way| self.row(point, way).len() == 5)
    }

    /// The foul, and whether a false three was met.
    fn foul(&self, point: Point) -> (Option<Foul>, bool) {
        let board = self.with(point);
        let distinct_fours = |way| {
            let mut fours = board.fours(point, way);
            fours.dedup();
            fours.len()
        };

        if board.has_five(point) {
            return (None, false);
        } else if DIRECTIONS
            .iter()
            .any(|&way| board.row(point, way).len() > 5)
        {
            return (Some(Foul::Overline), false);
        } else if DIRECTIONS.map(distinct_fours).iter().sum::<usize>() > 1 {
            return (Some(Foul::DoubleFour), false);
        }

        let extensions = DIRECTIONS.map(|way| -> Vec<Point> {
            let makes_straight_four = |&next: &Point| {
                let fours = board.with(next).fours(point, way);
                fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&next)
            };
            let free = Self::line(point, way).filter(|&it| board.at(it) == b'.');
            free.filter(makes_straight_four).collect()
        });
        if extensions.iter().filter(|it| !it.is_empty()).count() < 2 {
            return (None, false);
        }

        let is_allowed =
            |&next: &Point| !board.with(next).has_five(next) && board.foul(next).0.is_none();
        let threes = extensions.iter().filter(|it| it.iter().any(is_allowed));
        let is_double = threes.count() > 1;
        (is_double.then_some(Foul::DoubleThree), !is_double)
    }
}

#[test]
fn fouls_are_those_of_a_naive_referee() {
    let board = Variant::gomoku(9, 10, Rule::Renju).unwrap();
    let seen = std::cell::RefCell::new(std::collections::HashSet::new());

    proptest!(seeded(30), |(seeds in prop::collection::vec(any::<usize>(), 34))| {
        let mut state = State::start(board);

        for (turn, seed) in seeds.into_iter().enumerate() {
            // O mostly passes, and X makes no five, so that the board gets crowded.
            if state.to_move() == Mark::O && turn % 5 > 0 {
                state.pass();
            }
            let cells: Vec<_> = state.legal_moves().collect();
            state.play(cells[seed % cells.len()]).unwrap();

            if state.is_over() {
                state.undo();
            } else if state.to_move() == Mark::O && turn % 3 == 0 {
                let mut state = state.clone();
                prop_assert_eq!(state.forbidden().count(), 0);
                state.pass();
                let naive = Naive(state.to_string().split('/').map(Vec::from).collect());

                for cell in board.cells().filter(|&it| state.mark_at(it).is_none()) {
                    let index = cell.number() as i32 - 1;
                    let expected = naive.foul((index / 10, index % 10));
                    prop_assert_eq!(state.foul(cell), expected.0, "{} {}", state, cell);
                    seen.borrow_mut().insert(expected);
                }
            }
        }
    });
    assert_eq!(seen.borrow().len(), 5, "each foul, a false three and none");
}

/// X's stones and then O's, each side moving while the other passes. Then it is X's turn.
fn stones(x: &str, o: &str) -> State {
    let mut state = State::start(Variant::RENJU);

    for (side, names) in [(Mark::O, o), (Mark::X, x)] {
        for name in names.split_whitespace() {
            if state.to_move() != side {
                state.pass();
            }
            state
                .play(Variant::RENJU.parse_cell(name).unwrap())
                .unwrap();
        }
    }
    state.pass();
    state
}

fn foul(state: &State, name: &str) -> Option<Foul> {
    state.foul(Variant::RENJU.parse_cell(name).unwrap())
}

#[test]
fn each_foul_is_refused_with_its_reason() {
    for (x, expected) in [
        ("e8 f8 g8 i8 j8", Foul::Overline),
        ("e8 g8 i8 k8", Foul::DoubleFour),
        ("e8 f8 g8 h5 h6 h7", Foul::DoubleFour),
        ("f8 g8 h6 h7", Foul::DoubleThree),
    ] {
        let mut state = stones(x, "");
        let cell = Variant::RENJU.parse_cell("h8").unwrap();

        assert_eq!(state.play(cell), Err(MoveError::Forbidden(expected)));
        assert!(state.legal_moves().all(|it| it != cell));
        assert!(state.forbidden().any(|it| it == (cell, expected)));
    }
}

#[test]
fn a_five_outranks_a_foul_and_o_may_make_six() {
    let mut five = stones("d8 e8 f8 g8 h5 h6 h7 h9 h10", "");
    five.play(Variant::RENJU.parse_cell("h8").unwrap()).unwrap();
    assert_eq!(five.outcome(), Some(Outcome::Win(Mark::X)));

    let mut six = stones("a1", "e8 f8 g8 i8 j8");
    six.pass();
    six.play(Variant::RENJU.parse_cell("h8").unwrap()).unwrap();
    assert_eq!(six.outcome(), Some(Outcome::Win(Mark::O)));
}

#[test]
fn a_three_is_false_if_its_straight_four_is_forbidden() {
    // With d8 taken, only i8 makes the row a straight four.
    assert_eq!(
        foul(&stones("f8 g8 h6 h7", "d8"), "h8"),
        Some(Foul::DoubleThree)
    );
    assert_eq!(foul(&stones("f8 g8 h6 h7 i10 i11 i12", "d8"), "h8"), None);
}

#[test]
fn the_engine_wins_by_a_forbidden_block_and_never_fouls() {
    // O's four on the diagonal can be blocked only on h8, where X would make two threes.
    let mut state = stones("f8 g8 h6 h7 m13", "j10 k11 l12");
    state.pass();
    let mut engine = Engine::new(Net::default());
    let mut think = |state: &State| engine.think(state, SearchLimits::nodes(500)).unwrap();

    let trap = think(&state);
    assert_eq!(Variant::RENJU.coordinate(trap.best()), "i9");
    assert_eq!(trap.proved_value, Some(Value::Win));

    state.play(trap.best()).unwrap();
    let reply = think(&state);
    assert_eq!(reply.proved_value, Some(Value::Loss));
    state.play(reply.best()).unwrap();

    state.play(think(&state).best()).unwrap();
    assert_eq!(state.outcome(), Some(Outcome::Win(Mark::O)));
}

#[test]
fn renju_needs_a_large_board() {
    let refusal = Variant::gomoku(8, 8, Rule::Renju).unwrap_err().to_string();
    assert!(
        refusal.contains("renju") && refusal.contains("8x8"),
        "{refusal}"
    );
}

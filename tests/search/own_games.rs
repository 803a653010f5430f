//! Games that the library has never heard of, sound and faulty.

use dooz::search::{Game, Search, SearchError, Side, Uct};

/// Take one to `most` objects from a heap. Whoever takes the last one wins `prize`.
struct Heap {
    size: u32,
    most: u32,
    prize: f64,
}

fn heap(size: u32, most: u32) -> Heap {
    let prize = 1.0;
    Heap { size, most, prize }
}

impl Game for Heap {
    type State = (u32, Side);
    type Action = u32;

    fn initial_state(&self) -> (u32, Side) {
        (self.size, Side::Max)
    }

    fn to_move(&self, &(_, side): &(u32, Side)) -> Side {
        side
    }

    fn actions(&self, &(left, _): &(u32, Side)) -> impl Iterator<Item = u32> {
        1..=left.min(self.most)
    }

    fn result(&self, &(left, side): &(u32, Side), taken: &u32) -> (u32, Side) {
        (left - taken, side.other())
    }

    fn is_terminal(&self, &(left, _): &(u32, Side)) -> bool {
        left == 0
    }

    fn utility(&self, &(_, side): &(u32, Side)) -> f64 {
        -side.sign() * self.prize
    }
}

#[test]
fn every_search_leaves_a_multiple_of_four() {
    for size in [1, 2, 3, 5, 6, 7, 9, 10] {
        let game = heap(size, 3);
        let decisions = [
            Search::minimax(&game).run().unwrap(),
            Search::alpha_beta(&game).run().unwrap(),
            Uct::new(5000).run(&game).unwrap().decision(),
        ];

        for decision in decisions {
            assert_eq!(decision.best(), Some(&(size % 4)));
        }
    }
}

#[test]
fn a_depth_limit_uses_the_heuristic_it_is_given() {
    let game = heap(1_000_002, 3);
    let search = Search::alpha_beta(&game).with_depth(3, |&(left, side)| {
        side.sign() * if left % 4 == 0 { -0.5 } else { 0.5 }
    });
    let decision = search.run().unwrap();

    assert_eq!((decision.value, decision.best()), (0.5, Some(&2)));
    assert!(!decision.is_exact);
}

#[test]
fn infinite_utilities_still_give_a_move() {
    let prize = f64::INFINITY;
    let lost = Heap {
        prize,
        ..heap(4, 3)
    };
    let search = Search::alpha_beta(&lost);

    assert_eq!(search.run().unwrap().value, f64::NEG_INFINITY);
    assert_eq!(search.run().unwrap().best(), Some(&1));
    assert_eq!(search.best_actions().unwrap(), [1, 2, 3]);
}

#[test]
fn the_longest_allowed_line_fits_the_stack_and_a_longer_one_is_refused() {
    let record = |size| Search::alpha_beta(&heap(size, 1)).record(usize::MAX);

    assert_eq!(record(1000).unwrap().nodes.len(), 1001);
    assert_eq!(record(1001).unwrap_err(), SearchError::TooDeep);
}

#[test]
fn a_faulty_game_is_an_error() {
    let prize = f64::NAN;
    let cases = [
        (heap(3, 0), SearchError::NoActions),
        (
            Heap {
                prize,
                ..heap(3, 1)
            },
            SearchError::NotANumber,
        ),
    ];

    for (game, error) in cases {
        assert_eq!(Search::minimax(&game).run(), Err(error));
        assert_eq!(Search::alpha_beta(&game).best_actions(), Err(error));
        assert_eq!(Uct::new(10).run(&game).err(), Some(error));
    }
}

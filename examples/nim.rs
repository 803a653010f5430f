//! The searches on a game of your own: Nim. Take any number of objects from one heap; whoever
//! takes the last one wins. Alpha-beta plays against Monte Carlo search.

use std::fmt;

use dooz::search::{Game, Search, SearchError, Side, Uct};

#[derive(Clone, Copy)]
struct Nim {
    heaps: [u8; 3],
    turn: Side,
}

#[derive(Clone, Copy)]
struct Take {
    heap: usize,
    count: u8,
}

impl fmt::Display for Take {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} from heap {}", self.count, self.heap + 1)
    }
}

impl Game for Nim {
    type State = Nim;
    type Action = Take;

    fn initial_state(&self) -> Nim {
        *self
    }

    fn to_move(&self, state: &Nim) -> Side {
        state.turn
    }

    fn actions(&self, state: &Nim) -> impl Iterator<Item = Take> {
        let heaps = state.heaps.into_iter().enumerate();
        heaps.flat_map(|(heap, size)| (1..=size).map(move |count| Take { heap, count }))
    }

    fn result(&self, state: &Nim, take: &Take) -> Nim {
        let mut next = *state;
        next.heaps[take.heap] -= take.count;
        next.turn = state.turn.other();
        next
    }

    fn is_terminal(&self, state: &Nim) -> bool {
        state.heaps == [0; 3]
    }

    // The side that finds nothing to take has lost.
    fn utility(&self, state: &Nim) -> f64 {
        -state.turn.sign()
    }
}

fn main() -> Result<(), SearchError> {
    let mut nim = Nim {
        heaps: [3, 4, 5],
        turn: Side::Max,
    };

    loop {
        let (player, decision) = match nim.turn {
            Side::Max => ("alpha-beta", Search::alpha_beta(&nim).run()?),
            Side::Min => ("MCTS", Uct::new(10_000).run(&nim)?.decision()),
        };
        let Some(take) = decision.best() else {
            println!("{:?}: {player} has lost", nim.heaps);
            return Ok(());
        };

        println!("{:?}: {player} takes {take}", nim.heaps);
        nim = nim.result(&nim, take);
    }
}

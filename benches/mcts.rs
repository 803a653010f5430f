//! Playouts a second of the Monte Carlo search, on one thread.
//!
//! `benches/openspiel_mcts.py` runs this, reads its lines, and gives OpenSpiel the same work.

use std::hint::black_box;
use std::time::{Duration, Instant};

use dooz::game::{Board, Position};
use dooz::search::{BoardGame, Uct};

const EXPLORATION: f64 = std::f64::consts::SQRT_2;
const TIME_FOR_EACH: Duration = Duration::from_secs(1);

/// A board's side, its k, and the playouts of one search from the empty board.
const CASES: [(usize, usize, u32); 4] = [(3, 3, 1000), (3, 3, 10_000), (8, 5, 1000), (8, 5, 5000)];

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` runs this too, and only needs to see that it works.
    let is_benchmark = std::env::args().any(|argument| argument == "--bench");
    let time = if is_benchmark {
        TIME_FOR_EACH
    } else {
        Duration::ZERO
    };

    println!("side\tk\tplayouts\texploration\tplayouts_per_second");

    for (side, k, playouts) in CASES {
        let game = BoardGame::new(Position::start(Board::new(side, side, k)?));
        let started = Instant::now();
        let mut times = Vec::new();

        while times.is_empty() || started.elapsed() < time {
            let mut search = Uct::new(playouts);
            (search.exploration, search.seed) = (EXPLORATION, times.len() as u64);

            let search_started = Instant::now();
            black_box(search.run(&game)?.decision());
            times.push(search_started.elapsed());
        }

        times.sort();
        let rate = f64::from(playouts) / times[times.len() / 2].as_secs_f64();
        println!("{side}\t{k}\t{playouts}\t{EXPLORATION}\t{rate:.0}");
    }
    Ok(())
}

//! The forward pass, and the forward and backward pass together, of each built-in network.
//! The throughput is in positions a second, on one thread.

use divan::Bencher;
use divan::counter::ItemsCount;
use dooz::game::{Mark, Position};
use dooz::net::{Example, Net};
use dooz::player::{Player, Random};

const MODELS: [&str; 3] = ["3x3-k3", "5x5-k4", "8x8-k5"];
const BATCH: usize = 32;

fn main() {
    divan::main();
}

/// A net with quiet positions from random games: in the others its hidden layers may rest.
fn net_and_positions(name: &str) -> (Net, Vec<Position>) {
    let model = dooz::formats::store::built_in_named(name).expect("a built-in model");
    let start = Position::start(model.board().small().expect("a small board"));
    let mut positions = vec![start];

    while positions.len() < BATCH {
        let last = positions[positions.len() - 1];
        let cell = Random::new()
            .pick(&last, positions.len() as u64)
            .expect("a legal move");
        let next = last.play(cell);

        let is_quiet = Mark::BOTH
            .iter()
            .all(|&side| next.winning_cells(side).is_empty());
        positions.push(if is_quiet && !next.is_over() {
            next
        } else {
            start
        });
    }
    (model.net().expect("a network").clone(), positions)
}

#[divan::bench(args = MODELS)]
fn forward(bencher: Bencher, name: &str) {
    let (net, positions) = net_and_positions(name);

    bencher.counter(ItemsCount::new(BATCH)).bench_local(|| {
        for position in &positions {
            divan::black_box_drop(net.choices(position));
        }
    });
}

#[divan::bench(args = MODELS)]
fn forward_and_backward(bencher: Bencher, name: &str) {
    let (net, positions) = net_and_positions(name);
    let label = |position: Position| Example::new(position, position.legal_moves().first()?.into());
    let examples: Vec<Example> = positions.into_iter().filter_map(label).collect();

    bencher
        .counter(ItemsCount::new(BATCH))
        .bench_local(|| net.loss_and_gradient(&examples));
}

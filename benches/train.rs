//! The time that default training takes to get sharp on 3×3, over 100 seeds.
//!
//! Each run starts from nothing: its time includes solving the game and every review.
//! `benches/pytorch_fit.py` times the peer.

use std::time::Instant;

use dooz::limits::Limits;
use dooz::train::{Recipe, Status, Trainer};

const SEEDS: u64 = 100;

fn main() -> anyhow::Result<()> {
    let mut milliseconds = Vec::new();
    let mut games = Vec::new();
    let mut sharp = 0;

    for seed in 1..=SEEDS {
        let recipe = Recipe {
            seed,
            ..Recipe::default()
        };

        let started = Instant::now();
        let mut trainer = Trainer::new(recipe, Limits::default())?;
        sharp += u64::from(trainer.run()? == Status::GoalMet);

        milliseconds.push(started.elapsed().as_secs_f64() * 1000.0);
        games.push(trainer.model().games());
    }

    milliseconds.sort_by(f64::total_cmp);
    games.sort_unstable();
    let (median, last) = (games.len() / 2, games.len() - 1);

    println!("{sharp} of {SEEDS} seeds got sharp");
    println!(
        "median  {:.1} ms, {} games",
        milliseconds[median], games[median]
    );
    println!(
        "slowest {:.1} ms, {} games",
        milliseconds[last], games[last]
    );
    Ok(())
}

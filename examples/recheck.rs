//! Checks random parts of a large proof again, with all of the checker's shortcuts off. Each part
//! is what follows so many random moves of the loser's.
//!
//! ```text
//! cargo run --release --example recheck x-wins.proof MOVES PARTS
//! ```

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dooz::game::State;
use dooz::gomoku::Proof;
use dooz::limits::Limits;
use dooz::player::{Agent, Random};
use rayon::prelude::*;

/// The position in which the proof's plan has met so many random moves.
fn random_part(proof: &mut Arc<Proof>, moves: u64, seed: u64) -> Result<State> {
    let mut game = proof.position.clone();

    for turn in 0..moves {
        if game.to_move() == proof.winner() {
            game.play(proof.pick(&game, 0)?)?;
        }
        ensure!(!game.is_over(), "the plan has won sooner: give fewer moves");
        game.play(Random::new().pick(&game, seed << 16 | turn)?)?;
    }
    Ok(game)
}

fn main() -> Result<()> {
    let [file, moves, parts] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("give a proof's file, the moves before each part, and the number of parts");
    };
    let (moves, parts): (u64, u64) = (moves.parse()?, parts.parse()?);
    let proof = Arc::new(dooz::formats::proof(file.as_ref())?);
    let limits = Limits::default().with_time(Duration::MAX);

    (0..parts).into_par_iter().try_for_each(|seed| {
        let part = random_part(&mut proof.clone(), moves, seed)?;
        (proof.check_without_shortcuts(&part, &limits)).with_context(|| format!("from {part}"))
    })?;

    println!("All {parts} parts hold. That is a sample.");
    Ok(())
}

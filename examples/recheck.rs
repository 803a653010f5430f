//! Checks parts of a large proof again, with all of the checker's shortcuts off. It plays the plan
//! against random ones of the engine's best moves. In each game it then checks all that follows
//! the last position, then the one before, and so on, until a part takes longer than `SECONDS`.
//!
//! ```text
//! cargo run --release --example recheck x-wins.proof GAMES SECONDS
//! ```

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dooz::formats::store::net_for;
use dooz::game::{Outcome, State};
use dooz::gomoku::{CheckError, Engine, Proof, SearchLimits};
use dooz::limits::Limits;
use dooz::player::Agent;
use dooz::search::Rng;

/// The loser draws from so many moves, but for those that it sees lose sooner within so many nodes.
const FAVOURITES: usize = 5;
const NODES: u64 = 5000;

/// The positions of one game in which the winner is to move.
fn turns(proof: &mut Arc<Proof>, engine: &mut Engine, rng: &mut Rng) -> Result<Vec<State>> {
    let (mut game, mut turns) = (proof.position.clone(), Vec::new());

    while !game.is_over() {
        let cell = if game.to_move() == proof.winner() {
            turns.push(game.clone());
            proof.pick(&game, 0)?
        } else {
            let ranking = engine.rank(&game, FAVOURITES, SearchLimits::nodes(NODES), &|_| {});
            let mut moves = ranking.context("the loser has no move")?.moves;

            let longest = moves[0].moves_to_five;
            moves.retain(|it| it.moves_to_five == longest);
            moves[rng.below(moves.len())].best()
        };
        game.play(cell)?;
    }
    let is_won = game.outcome() == Some(Outcome::Win(proof.winner()));
    ensure!(is_won, "the plan does not win {game}");

    // A plan does not spell out its five.
    turns.pop();
    Ok(turns)
}

fn main() -> Result<()> {
    let [file, games, seconds] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("give a proof's file, the number of games, and the seconds for a part");
    };
    let limits = Limits::default().with_time(Duration::try_from_secs_f64(seconds.parse()?)?);
    let mut proof = Arc::new(dooz::formats::proof(file.as_ref())?);
    let mut engine = Engine::new(net_for(proof.position.board()));
    let (mut rng, mut checked, mut all) = (Rng::new(0), 0, 0);

    for _ in 0..games.parse()? {
        let turns = turns(&mut proof, &mut engine, &mut rng)?;
        all += turns.len();

        for part in turns.iter().rev() {
            match proof.check_without_shortcuts(part, &limits) {
                Err(CheckError::Undecided(_)) => break,
                result => result.with_context(|| format!("from {part}"))?,
            }
            checked += 1;
        }
    }

    println!("Of {all} parts, {checked} hold, and the others take too long. That is a sample.");
    Ok(())
}

//! Trains a network a step at a time, and shows the game that beats it until there is none.
//!
//! Run it with `cargo run --example train_and_prove`.

use dooz::limits::Limits;
use dooz::proof::prove;
use dooz::train::{Recipe, Status, Trainer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let limits = Limits::default();
    let mut trainer = Trainer::new(Recipe::from_toml("hidden = 8")?, limits.clone())?;

    while trainer.status() == Status::Learning {
        trainer.step()?;

        let model = trainer.model();
        let verdict = match prove(model, model.board(), &limits, |_| {})?.refutation() {
            Some(game) => {
                let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
                format!("loses as {}: {}", game.side(), moves.join(" "))
            }
            None => "proved unbeatable".to_owned(),
        };
        println!("after {:>5} games: {verdict}", model.games());
    }
    Ok(())
}

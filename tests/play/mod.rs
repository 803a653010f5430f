//! `play`, `inspect`, and the example that recomputes the paper's table.

mod advice;
mod games;
mod inspect;
mod learner;
mod learning;
mod paper;
mod pictures;
mod records;
mod rules;

use crate::common::{Run, Sandbox};
use dooz::train::{Model, Recipe, Trainer};
use serde_json::Value;

/// Plays in an empty folder. `lines` holds the lines of the input, with commas between.
fn play(args: &str, lines: &str) -> Run {
    play_in(&Sandbox::new(), args, lines).expect_code(0)
}

fn play_in(sandbox: &Sandbox, args: &str, lines: &str) -> Run {
    let args: Vec<&str> = ["play"]
        .into_iter()
        .chain(args.split_whitespace())
        .collect();
    sandbox.run_with_input(&args, lines.replace(',', "\n"))
}

/// The events of one kind, from a run with `--json`.
fn events(run: &Run, kind: &str) -> Vec<Value> {
    let mut events = run.json_lines();

    events.retain(|event| event["event"] == kind);
    events
}

fn trained(recipe: &str) -> Model {
    let recipe = Recipe::from_toml(&recipe.replace(',', "\n")).unwrap();
    let mut trainer = Trainer::new(recipe, Default::default()).unwrap();

    // Even with no game to play, a run starts with a review, which is slow on large boards.
    if trainer.model().recipe().games != Some(0) {
        trainer.run().unwrap();
    }
    trainer.into_model()
}

/// A folder whose `model.dooz` was trained by a recipe with commas between its keys.
fn with_model(recipe: &str) -> (Sandbox, Model) {
    let (sandbox, model) = (Sandbox::new(), trained(recipe));

    dooz::formats::store::save(&model, &sandbox.path("model.dooz"), false).unwrap();
    (sandbox, model)
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

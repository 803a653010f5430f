//! A run may be stopped anywhere, and goes on as if it never was.

use std::time::Duration;

use dooz::limits::{Limits, Stop};
use dooz::train::{Model, Recipe, Status, Trainer};

use super::train;
use crate::common::Sandbox;

/// Trains until the run ends, or is stopped after `time`. Says whether it has ended.
fn spell(model: Option<Model>, recipe: &Recipe, time: Duration) -> (Model, bool) {
    let stop = Stop::default();
    let limits = Limits::default().with_stop(stop.clone());
    let trainer = match model {
        Some(model) => Trainer::resume(model, recipe.clone(), limits),
        None => Trainer::new(recipe.clone(), limits),
    };
    let mut trainer = trainer.unwrap();

    // The first step prepares the teacher, which would take up all of a short spell.
    let mut status = trainer.step();
    std::thread::spawn(move || {
        std::thread::sleep(time);
        stop.request();
    });

    while status == Ok(Status::Learning) {
        status = trainer.step();
    }
    (trainer.into_model(), status.is_ok())
}

#[test]
fn a_run_that_is_stopped_again_and_again_ends_as_an_unbroken_one() {
    for text in [
        "games = 400",
        "learner = 'paths'",
        "size = '3x3'\nk = 2\nhidden = 8\ngoal = 'sharp'\nsteps_per_round = 20\ngames = 100",
        "size = '9x9'\nfirst_nodes = 10\nnodes = 10\nreuse = 1\ngames = 12",
    ] {
        let recipe = Recipe::from_toml(text).unwrap();
        let (unbroken, _) = spell(None, &recipe, Duration::from_secs(3600));

        let mut broken = spell(None, &recipe, Duration::ZERO);
        while let (model, false) = broken {
            broken = spell(Some(model), &recipe, Duration::from_millis(3));
        }
        assert!(broken.0 == unbroken, "{text}");
    }
}

/// Each of these has a first round, or a review, that would take minutes if it were finished.
#[test]
fn the_time_limit_ends_the_heaviest_recipes() {
    let widest = "--hidden 64 --set layers=8 --set batch_size=16384 --set games_per_round=1";

    for (flags, code) in [
        (&*format!("--size 8x8 -k 5 --set horizon=1 {widest}"), 1),
        (&format!("--size 3x4 --set goal=sharp {widest}"), 1),
        (
            "--size 20x20 --set first_nodes=1000000 --set nodes=1000000",
            0,
        ),
    ] {
        let run = train(&Sandbox::new(), &format!("{flags} --time-limit 1 --json"));
        let games = &run.expect_code(code).json_lines()[0]["games"];
        assert_eq!(games, 0, "{flags}");
    }
}

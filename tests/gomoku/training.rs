use dooz::formats::store;
use dooz::game::{Rule, State, Variant};
use dooz::gomoku::Net;
use dooz::limits::{Limits, Stop, Undecided};
use dooz::train::{Metric, Model, Recipe, Status, TrainError, Trainer};

use super::words;
use crate::common::Sandbox;

const QUICK: &str = "size = '9x9'\nfirst_nodes = 20\nnodes = 40\nreuse = 2\n";

fn recipe(more: &str) -> Recipe {
    Recipe::from_toml_layers([QUICK, more]).unwrap()
}

pub(crate) fn trained(more: &str) -> Model {
    let mut trainer = Trainer::new(recipe(more), Limits::default()).unwrap();
    assert_eq!(trainer.run(), Ok(Status::Finished));
    trainer.into_model()
}

#[test]
fn a_short_run_learns() {
    let log = trained("games = 150\nreuse = 6").log();
    let [first, last] = [0, log.points.len() - 1].map(|point| &log.points[point]);

    assert_eq!((first.games, last.games), (0, 150));
    assert!(last.get(Metric::Loss).unwrap() < 0.8 * first.get(Metric::Loss).unwrap());
    assert!(last.get(Metric::EstimatedBest).unwrap() > 0.25);
}

/// Under standard, one mark takes room from the cells five steps away, which is no news to a net.
#[test]
fn what_freestyle_teaches_holds_under_standard() {
    let model = trained("games = 23");
    let net = model.gomoku_net().unwrap();
    let chances = [Rule::Freestyle, Rule::Standard].map(|rule| {
        let board = Variant::gomoku(9, 9, rule).unwrap();
        let after = |cell| State::from_moves(board, &board.coordinate(cell)).unwrap();
        Vec::from_iter(board.cells().map(|cell| net.win_chance(&after(cell))))
    });

    assert_eq!(chances[0], chances[1]);
    assert_ne!(chances[0][0], chances[0][40]);
}

#[test]
fn the_weights_depend_on_the_seed_and_not_on_threads_or_on_a_break() {
    let whole = trained("games = 23");
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();

    assert_eq!(one_thread.install(|| trained("games = 23")), whole);
    assert_ne!(
        trained("games = 23\nseed = 2").gomoku_net(),
        whole.gomoku_net()
    );
    assert_ne!(whole.gomoku_net(), Some(&Net::untrained(1)));

    // One break falls on the end of a round, and the other within one.
    for games in [12, 13] {
        let saved = store::to_bytes(&trained(&format!("games = {games}"))).unwrap();
        let model = store::from_bytes(&saved).unwrap();
        let mut resumed = Trainer::resume(model, recipe("games = 23"), Limits::default()).unwrap();

        resumed.run().unwrap();
        assert_eq!(resumed.model().gomoku_net(), whole.gomoku_net(), "{games}");
    }
}

#[test]
fn a_stop_leaves_the_model_as_it_was() {
    let stop = Stop::default();
    let mut trainer = Trainer::new(recipe(""), Limits::default().with_stop(stop.clone())).unwrap();
    for _ in 0..4 {
        trainer.step().unwrap();
    }
    let before = trainer.model().clone();

    stop.request();
    assert_eq!(trainer.step(), Err(Undecided::Stopped.into()));
    assert_eq!(trainer.model(), &before);
}

#[test]
fn resuming_takes_a_whole_model_and_its_own_recipe() {
    let model = trained("games = 4");
    let resume = |model, more| {
        Trainer::resume(model, recipe(more), Limits::default())
            .err()
            .unwrap()
    };

    assert_eq!(resume(model.compact(), ""), TrainError::Compact);
    assert_eq!(
        resume(model.clone(), "games = 3"),
        TrainError::AlreadyPlayed(4)
    );
    assert_eq!(
        resume(model, "lambda = 0.1"),
        TrainError::RecipeChanged("lambda".into())
    );
}

#[test]
fn the_command_leaves_a_model_a_log_and_a_curve_that_the_others_use() {
    let sandbox = Sandbox::new();
    sandbox.write("quick.toml", QUICK);
    let run = |command| sandbox.run(&words(command)).expect_code(0);

    let report =
        run("train --recipe quick.toml --rule standard --games 6 --plot c.svg --json").json();
    assert_eq!(
        (&report["games"], &report["model"]),
        (&6.into(), &"dooz-out/9x9-k5-standard.dooz".into())
    );

    let curve = String::from_utf8(sandbox.read("c.svg")).unwrap();
    for title in [
        "exactly 5 in a row on 9×9",
        "Value loss",
        "Engine v untrained engine",
    ] {
        assert!(curve.contains(title), "{title}");
    }

    let resumed =
        run("train --resume --out dooz-out/9x9-k5-standard.dooz --games 9 --no-plot --json");
    assert_eq!(resumed.json()["games"], 9);
    assert_eq!(
        run("inspect --size 9x9 --rule standard --json").json()["games"],
        9
    );
    assert!(
        run("play engine:9n --size 9x9 --rule standard")
            .stdout
            .contains("trained here")
    );
    assert_eq!(
        run("plot dooz-out/9x9-k5-standard.csv --out p.svg --json").json()["bad_rows"],
        0
    );
}

#[test]
fn running_out_of_time_is_how_a_run_ends() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&words(
        "train --size 9x9 --time-limit 0.3 --seeds 2 --no-plot --json",
    ));
    let seeds: Vec<_> = run
        .expect_code(0)
        .json_lines()
        .iter()
        .map(|it| it["seed"].clone())
        .collect();

    assert_eq!(seeds, [1, 2]);
    let model = store::load(sandbox.path("dooz-out/9x9-k5.dooz")).unwrap();
    assert!(model != model.compact(), "it can be resumed");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_a_run_that_has_saved_checkpoints() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&words(
        "train --size 9x9 --out m.dooz --no-plot --time-limit 120 --threads 1",
    ));
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    while !sandbox.path("m.csv").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    assert_eq!(child.wait().unwrap().code(), Some(130));
    let model = store::load(sandbox.path("m.dooz")).unwrap();
    assert!(model != model.compact(), "it can be resumed");
}

#[test]
fn a_recipe_that_does_not_fit_says_what_does() {
    let refusals = [
        ("--size 15x15 -k 4", "k = 4"),
        ("--size 15x15 --hidden 8", "hidden is for boards up to 8x8"),
        (
            "--size 15x15 --learner paths",
            "learner is for boards up to 8x8",
        ),
        ("--size 15x15 --teacher none", "teacher is for boards up to"),
        ("--size 15x15 --set rule=caro", "freestyle"),
        ("--size 15x15 --set lambda=2", "from 0 to 1"),
        (
            "--size 15x15 --set horizon=2",
            "horizon is for boards up to",
        ),
        ("--size 8x8 -k 5 --rule standard", "a side over 8"),
    ];

    for (flags, cause) in refusals {
        let sandbox = Sandbox::new();
        sandbox
            .run(&words(&format!("train {flags}")))
            .expect_refusal(&[cause]);
        assert!(!sandbox.path("dooz-out").exists());
    }
}

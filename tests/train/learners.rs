//! Each way of learning, through the commands.

use std::path::Path;

use super::train;
use crate::common::Sandbox;

#[test]
fn each_recipe_of_the_comparison_goes_through_every_command() {
    let training = Path::new(env!("CARGO_MANIFEST_DIR")).join("training");
    let recipes: Vec<_> = (["ways", "aids"].iter())
        .flat_map(|folder| training.join(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "toml"))
        .collect();
    assert!(recipes.len() >= 9);

    for recipe in recipes {
        let sandbox = Sandbox::new();
        let run = |line: &str| sandbox.run(&line.split(' ').collect::<Vec<_>>());
        let (name, toml) = (
            recipe.file_stem().unwrap(),
            std::fs::read_to_string(&recipe).unwrap(),
        );
        assert_eq!(dooz::formats::recipe(name.as_ref()).unwrap(), toml);
        sandbox.write("way.toml", toml);

        train(&sandbox, "--recipe way.toml --games 30 --out m.dooz").expect_code(0);
        train(&sandbox, "--resume --games 60 --out m.dooz").expect_code(0);

        let inspected = run("inspect m.dooz --json --out m.svg")
            .expect_code(0)
            .json();
        let matrices = inspected["weights"].as_object().unwrap().values();
        let rows = matrices.flat_map(|matrix| matrix.as_array().unwrap());
        let weights: usize = rows.map(|row| row.as_array().unwrap().len()).sum();
        assert_eq!(inspected["parameters"], weights);
        assert_eq!(inspected["games"], 60);

        assert_eq!(run("verify m.dooz --json").json()["positions"], 4520);
        run("inspect m.dooz").expect_code(0);
        run("plot m.csv --out curve.svg").expect_code(0);

        let game = sandbox.run_with_input(&["play", "m.dooz", "--as", "x"], "5\nwhy\nquit\n");
        assert!(game.expect_code(0).stdout.contains("scores O's choices"));
    }
}

#[test]
fn the_classic_learner_says_how_far_it_came_and_why() {
    let sandbox = Sandbox::new();

    for (flags, code) in [
        ("--learner classic", 1),
        ("--learner classic --games 50", 0),
    ] {
        let said = train(&sandbox, flags).expect_code(code).stderr;
        assert!(said.contains("It is optimal in") && said.contains("No weights can"));
        assert!(!said.contains("--hidden"));
    }
    assert!(sandbox.path("dooz-out/3x3-k3-classic.dooz").exists());
}

#[test]
fn the_flags_reach_the_recipe() {
    let sandbox = Sandbox::new();
    train(&sandbox, "--teacher mcts:5 --set detectors=false --games 5").expect_code(0);

    let recipe = &sandbox.run(&["inspect", "--json"]).json()["recipe"];
    assert_eq!(
        (&recipe["teacher"], &recipe["detectors"]),
        (&"mcts:5".into(), &false.into())
    );

    train(&sandbox, "--resume --teacher none").expect_refusal(&["teacher"]);
    train(&sandbox, "--teacher oracle").expect_refusal(&["alphabeta:DEPTH"]);

    train(&sandbox, "--learner q").expect_code(0);
    let learning = sandbox.run(&["play", "dooz-out/3x3-k3-q.dooz", "--learn"]);
    learning.expect_refusal(&["only a saved path memory", "3x3-k3-q.dooz is none"]);
}

#[test]
fn a_recipe_is_built_in_unless_a_file_has_its_name() {
    let sandbox = Sandbox::new();
    let size = |recipe| {
        let run = train(&sandbox, &format!("--recipe {recipe} --games 0 --json"));
        run.expect_code(0).json()["parameters"].take()
    };
    assert_eq!([size("q"), size("3x3-k3-small")], [0, 34]);

    sandbox.write("q", "hidden = 16");
    assert_eq!(size("q"), 319);
}

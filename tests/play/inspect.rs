//! `inspect`, as text, JSON and TOML.

use dooz::train::Recipe;
use serde_json::{Value, json};

use super::{assert_holds, with_model};
use crate::common::{Sandbox, dooz};

fn inspect(sandbox: &Sandbox, flags: &[&str]) -> super::Run {
    let args = [&["inspect", "model.dooz"], flags].concat();
    sandbox.run(&args).expect_code(0)
}

/// The numbers of all matrices, row after row.
fn numbers(weights: &Value) -> Vec<f64> {
    let matrices = weights.as_object().unwrap().values();
    let rows = matrices.flat_map(|matrix| matrix.as_array().unwrap());

    rows.flat_map(|row| row.as_array().unwrap())
        .map(|number| number.as_f64().unwrap())
        .collect()
}

#[test]
fn the_matrices_hold_exactly_the_nets_weights() {
    for (recipe, inputs, parameters) in [
        ("hidden = 16, games = 20", 9, 319),
        ("hidden = 0, games = 20", 9, 96),
        (
            "size = '4x5', k = 4, hidden = 8, layers = 1, games = 0",
            20,
            331,
        ),
        ("size = '4x5', k = 4, hidden = 0, games = 0", 20, 3),
    ] {
        let (sandbox, model) = with_model(recipe);
        let json = inspect(&sandbox, &["--json"]).json();
        let written: Vec<f32> = numbers(&json["weights"])
            .iter()
            .map(|&n| n as f32)
            .collect();
        let tensors = model.matrices().into_iter();
        let weights: Vec<f32> = tensors.flat_map(|tensor| tensor.values).copied().collect();

        assert_eq!(json["inputs"], inputs);
        assert_eq!(json["parameters"], parameters);
        assert_eq!(written.len(), parameters);
        assert_eq!(written, weights);
    }
}

#[test]
fn a_path_memory_shows_each_step_with_its_position() {
    let (sandbox, model) = with_model("learner = 'paths', games = 50");
    let json = inspect(&sandbox, &["--json"]).json();
    let (positions, scores): (Vec<String>, Vec<i32>) = (model.table().into_iter())
        .map(|(position, score)| (position.to_string(), score as i32))
        .unzip();

    assert!(scores.len() > 20);
    assert_eq!(json["inputs"], 9);
    assert_eq!(json["parameters"], scores.len());
    assert_eq!(json["weights"], json!({ "steps": [scores] }));
    assert_eq!(json["positions"], json!(positions));
    assert_holds(
        &inspect(&sandbox, &[]).stdout,
        &["a path memory", "50 games"],
    );
}

#[test]
fn the_rule_weights_stand_beside_the_papers() {
    let (sandbox, _) = with_model("games = 0");
    let text = inspect(&sandbox, &[]).stdout;
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");

    assert_holds(
        &words,
        &[
            "board 3x3 k3",
            "win 20.00 20 block 10.00 10 position 5.00 5",
            "seed = 1",
        ],
    );
    assert!(!text.contains("estimates"));
}

#[test]
fn estimated_labels_are_named() {
    let (sandbox, _) = with_model("size = '8x8', k = 5, horizon = 2, games = 0");
    let json = inspect(&sandbox, &["--json", "--out", "weights.svg"]).json();
    let picture = String::from_utf8(sandbox.read("weights.svg")).unwrap();

    assert_eq!(json["estimated_labels"], true);
    assert_holds(&inspect(&sandbox, &[]).stdout, &["estimates"]);
    assert_holds(&picture, &["estimates"]);
}

#[test]
fn the_recipe_alone_reads_back() {
    let (sandbox, model) = with_model("hidden = 3, seed = 9, games = 5");
    let text = inspect(&sandbox, &["--recipe", "--out", "weights.svg"]).stdout;
    let json = inspect(&sandbox, &["--recipe", "--json"]).json();

    assert_eq!(&Recipe::from_toml(&text).unwrap(), model.recipe());
    assert_eq!(json["toml"], text);
    assert_eq!(json["recipe"]["seed"], 9);
}

#[test]
fn without_a_model_it_shows_the_built_in_net() {
    let json = dooz(&["inspect", "--json"]).expect_code(0).json();

    assert_eq!(json["model"], "net (built in, 3x3 k3)");
    assert_eq!(json["last_review"]["sharp"], 1.0);
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let (sandbox, _) = with_model("games = 0");
    sandbox.write("photo.png", "not ours");

    for (args, words) in [
        ("minimax", "not a model"),
        ("photo.png", "not a dooz model"),
        ("missing.dooz", "missing.dooz"),
        ("model.dooz --size 4x4", "another board"),
        ("--out weights.gif", ".png or .svg"),
        ("--out photo.png", "--force"),
    ] {
        let args: Vec<&str> = ["inspect"].into_iter().chain(args.split(' ')).collect();
        assert_eq!(sandbox.run(&args).expect_refusal(&[words]).stdout, "");
    }
    assert_eq!(sandbox.read("photo.png"), b"not ours");

    inspect(&sandbox, &["--out", "photo.png", "--force"]);
    assert!(sandbox.read("photo.png").starts_with(b"\x89PNG"));
}

//! `play --learn`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use dooz::formats::store;

use super::{events, play_in, with_model};
use crate::common::Sandbox;

const EMPTY_MEMORY: &str = "learner = 'paths', games = 0";

fn stored_scores(sandbox: &Sandbox) -> Vec<i32> {
    let model = store::load(sandbox.path("model.dooz")).unwrap();
    model.table().iter().map(|step| step.1 as i32).collect()
}

#[test]
fn each_finished_game_is_stored_for_both_sides() {
    let (sandbox, _) = with_model(EMPTY_MEMORY);
    let run = play_in(
        &sandbox,
        "model.dooz --learn --json",
        "1,2,4,undo,y,1,2,4,y,1,why",
    );

    assert_eq!(stored_scores(&sandbox), [-2, 2, -2, 2, -2, 2]);
    assert_eq!(events(&run, "learned").len(), 2);
    assert_eq!(events(&run, "undo").len(), 0);

    // The third game is played by what the first two taught.
    assert_eq!(events(&run, "why")[0]["cells"][0]["hidden"], 2.0);
}

#[test]
fn nothing_is_stored_without_the_flag_or_from_an_unfinished_game() {
    let (sandbox, _) = with_model(EMPTY_MEMORY);
    let before = sandbox.read("model.dooz");

    play_in(&sandbox, "model.dooz", "1,2,4").expect_code(0);
    play_in(&sandbox, "model.dooz --learn", "1,2,quit").expect_code(0);

    assert_eq!(sandbox.read("model.dooz"), before);
}

#[test]
fn a_second_learner_is_refused_until_the_first_has_ended() {
    let (sandbox, _) = with_model(EMPTY_MEMORY);
    let mut command = sandbox.command(&["play", "model.dooz", "--learn", "--json"]);
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut waiting = command.spawn().unwrap();

    let mut screen = BufReader::new(waiting.stdout.take().unwrap());
    screen.read_line(&mut String::new()).unwrap();
    play_in(&sandbox, "model.dooz --learn", "1,2,4")
        .expect_refusal(&["another", "use another file"]);

    let keyboard = waiting.stdin.take();
    keyboard.unwrap().write_all(b"1\n2\n4\n").unwrap();

    assert!(waiting.wait().unwrap().success());
    play_in(&sandbox, "model.dooz --learn", "1,2,4").expect_code(0);
    assert_eq!(stored_scores(&sandbox), [-2, 2, -2, 2, -2, 2]);
}

#[test]
fn anything_but_a_saved_path_memory_is_refused_with_the_mend() {
    let (sandbox, _) = with_model("games = 0");

    for player in ["model.dooz", "net", "3x3-k3", "minimax"] {
        let run = play_in(&sandbox, &format!("{player} --learn"), "1");
        let run = run.expect_refusal(&["saved path memory", "dooz train --learner paths"]);

        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_read_only_memory_is_refused_before_the_game() {
    let (sandbox, _) = with_model(EMPTY_MEMORY);
    let path = sandbox.path("model.dooz");

    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();

    play_in(&sandbox, "model.dooz --learn", "").expect_refusal(&["model.dooz", "read-only"]);
}

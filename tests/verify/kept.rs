//! `verify` never drops what it knows, and checks one side when it is asked to.

use dooz::game::Cell;
use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::Mutex;

use dooz::arena::loader::Function;
use dooz::game::{Position, State};
use dooz::player::{Minimax, Player, PlayerError};
use dooz::verify::Check;
use dooz::verify::Requirement::Unbeatable;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::players::own_bot;
use crate::common::{Sandbox, dooz};

/// Takes the first free cell, but does `otherwise` where the line matches `pattern`.
fn first_free_unless(pattern: &str, otherwise: &str) -> String {
    format!(
        r#"exec:bash -c 'while read line; do case $line in {pattern}) {otherwise};; esac
        before=${{line%%.*}}; before=${{before//\//}}; echo $((${{#before}} + 1)); done'"#
    )
}

/// Its own games never reach this, since it would have taken the first cell.
const OFF_PATH: &str = ".o./x.x/.o.*";

#[test]
fn a_refutation_survives_a_later_crash() {
    let player = first_free_unless(OFF_PATH, "exit 7");

    let run = dooz(&["verify", &player]).expect_refusal(&["crashed", ".o./x.x/.o."]);
    assert!(
        run.stdout.contains("A shortest losing game"),
        "{}",
        run.stdout
    );

    let report = dooz(&["verify", &player, "--json"]).expect_code(2).json();
    assert_eq!(report["losing_line"].as_array().unwrap().len(), 5);
    assert_eq!(
        [&report["unbeatable"], &report["positions"]],
        [&json!(false), &Value::Null]
    );
    assert!(report["error"].as_str().unwrap().contains("crashed"));
}

#[test]
fn a_refutation_survives_an_interruption() {
    let player = first_free_unless(OFF_PATH, "echo stuck >&2; sleep 60");
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(&[
            "verify",
            &player,
            "--json",
            "--show-stderr",
            "--move-time",
            "60",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    let mut stderr = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(stderr.next().unwrap().unwrap(), "stuck");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();

    assert_eq!(output.status.code(), Some(130));
    assert_eq!(report["unbeatable"], false);
    assert!(report["blunder"].is_object());
}

#[test]
fn a_player_that_fails_is_not_proved() {
    let crashes_at_the_end =
        Function::new("bot", |position| match position.legal_moves().count() {
            1 => Err(PlayerError::NoMove),
            _ => Ok(optimal_move(position)),
        });
    let report = check().run(&crashes_at_the_end, |_| {});

    assert!(report.failure.is_some());
    assert_eq!(report.finding(Unbeatable).truth(), None);
}

#[test]
fn a_losing_move_counts_even_if_it_came_just_before_the_end() {
    let asked = Mutex::new(HashSet::new());

    // It is perfect until it is asked again, and it fails as soon as it is graded.
    let fickle = Function::new("bot", move |position| {
        match (
            position.legal_moves().collect::<Vec<_>>(),
            asked.lock().unwrap().insert(position.to_string()),
        ) {
            (moves, _) if moves.len() == 1 => Err(PlayerError::NoMove),
            (_, true) => Ok(optimal_move(position)),
            (moves, false) => Ok(moves[moves.len() - 1]),
        }
    });
    let report = check().run(&fickle, |_| {});

    assert!(report.failure.is_some());
    assert_eq!(report.finding(Unbeatable).truth(), Some(false));
}

fn check() -> Check {
    Check::new(Position::start(dooz::game::Board::classic()))
}

fn optimal_move(position: &State) -> Cell {
    let choices = Minimax::default().choices(&position.small().unwrap());
    choices.unwrap().first().unwrap()
}

#[test]
fn json_gives_an_object_whatever_goes_wrong() {
    for args in [
        &["exec:false"][..],
        &["exec:no-such-program"],
        &["no-such-model.dooz"],
        &["net", "--size", "30x30"],
        &["exec:false", "--size", "15x15"],
    ] {
        let report = dooz(&[&["verify", "--json"], args].concat())
            .expect_code(2)
            .json();

        assert_eq!(
            [&report["unbeatable"], &report["undecided"]],
            [&Value::Null, &json!("error")]
        );
        assert!(report["error"].is_string(), "{args:?}");
    }
}

#[test]
fn one_side_is_checked_without_a_question_about_the_other() {
    let only_o = first_free_unless("*x", "exit 1");
    dooz(&["verify", &only_o]).expect_code(2);

    let as_o = dooz(&["verify", &only_o, "--as", "o", "--json"])
        .expect_code(1)
        .json();
    assert_eq!(
        [&as_o["positions"], &as_o["losing_side"]],
        [&json!(2097), &json!("o")]
    );
    assert!(as_o["vs_random"]["x"].is_null() && as_o["vs_random"]["o"].is_object());

    // The paper's rules lose only as O.
    let as_x = dooz(&["verify", "rules", "--as", "x", "--json"])
        .expect_code(0)
        .json();
    let both = dooz(&["verify", "rules", "--json"]).json();
    assert_eq!(as_x["positions"], 2423);
    assert_eq!(as_x["vs_random"]["x"], both["vs_random"]["x"]);
}

#[test]
fn the_side_that_loses_a_board_is_not_proved_by_default() {
    dooz(&["verify", "random", "--size", "4x4", "--as", "o"])
        .expect_refusal(&["X can force a win"]);
    dooz(&["verify", "--size", "15x15", "--as", "o"]).expect_refusal(&["leave out --as"]);
}

#[test]
fn a_bot_that_draws_lots_is_told_what_was_seen_and_how_to_get_a_proof() {
    let text = dooz(&["verify", &own_bot("minimax --vary")])
        .expect_code(3)
        .stdout;

    assert!(text.find("No loss seen").unwrap() < text.find("Undecided").unwrap());
    assert!(text.contains("break ties in a fixed way"), "{text}");
}

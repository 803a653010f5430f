//! `--save` and `--from`.

use crate::common::played;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use dooz::formats::Records;
use dooz::game::{Mark, Outcome, Record};
use serde_json::json;

use super::{assert_holds, events, play, play_in};
use crate::common::Sandbox;

fn saved(sandbox: &Sandbox) -> Vec<Record> {
    let records = Records::read(sandbox.read("g.sgf").as_slice()).unwrap();
    let game = |number| records.game(number, Default::default()).unwrap();

    (1..=records.count()).map(game).collect()
}

#[test]
fn every_game_is_added_to_the_file_finished_or_not() {
    let sandbox = Sandbox::new();
    play_in(&sandbox, "rules --save g.sgf", "1,2,4,y,1,2,undo").expect_code(0);
    play_in(&sandbox, "rules --save g.sgf", "quit").expect_code(0);
    play_in(&sandbox, "rules --save g.sgf --force", "9,quit").expect_code(0);

    let games = saved(&sandbox);
    let moves: Vec<_> = games.iter().map(|game| played(&game.moves)).collect();

    assert_eq!(moves, [&[1, 5, 2, 3, 4, 7][..], &[1, 5], &[9, 5]]);
    assert_eq!(games[0].players, ["you", "rules"]);
    assert_eq!(
        (games[0].outcome, games[1].outcome),
        (Some(Outcome::Win(Mark::O)), None)
    );
}

#[test]
fn a_running_game_is_on_disk_and_its_file_is_in_use() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["play", "rules", "--save", "g.sgf"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();

    writeln!(child.stdin.as_ref().unwrap(), "1").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().contains("O plays 5"));

    let second = play_in(&sandbox, "rules --save g.sgf", "9");
    child.kill().unwrap();
    child.wait().unwrap();

    second.expect_refusal(&["cannot write g.sgf"]);
    assert_eq!(played(&saved(&sandbox)[0].moves), [1, 5]);
}

#[test]
fn no_file_is_lost_to_a_game_and_no_game_to_a_match() {
    let sandbox = Sandbox::new();
    sandbox.write("g.sgf", "(;B[hh])");

    play_in(&sandbox, "rules --save g.sgf", "1").expect_refusal(&["--force"]);
    play_in(&sandbox, "rules --save g.csv", "1").expect_refusal(&[".sgf"]);
    assert_eq!(sandbox.read("g.sgf"), b"(;B[hh])");

    play_in(&sandbox, "rules --save g.sgf --force", "1").expect_code(0);
    assert_eq!(sandbox.read("dooz-earlier/g-1.sgf"), b"(;B[hh])");

    let args = [
        "match", "rules", "random", "--games", "2", "--save", "g.sgf",
    ];
    sandbox.run(&args).expect_refusal(&["--force"]);
    assert_eq!(saved(&sandbox).len(), 1);
}

#[test]
fn a_record_is_taken_up_at_any_move() {
    let sandbox = Sandbox::new();
    play_in(&sandbox, "rules --save g.sgf", "1,2,4").expect_code(0);

    play_in(&sandbox, "rules --from g.sgf", "").expect_refusal(&["over", "--at"]);
    play_in(&sandbox, "rules --from g.sgf --at 9", "").expect_refusal(&["1 to 7"]);

    let run = play_in(
        &sandbox,
        "rules --from g.sgf --at 5 --save g.sgf --json",
        "7",
    );
    assert_eq!(events(&run, "start")[0]["position"], "xxo/.o./...");
    assert_eq!(played(&saved(&sandbox)[1].moves), [1, 5, 2, 3, 7, 4]);
}

#[test]
fn a_position_is_played_by_the_side_to_move_and_again_in_a_rematch() {
    let sandbox = Sandbox::new();
    let run = play_in(
        &sandbox,
        "rules --from xx./oo./x.. --save g.sgf --json",
        "6,swap",
    );
    let (starts, ends) = (events(&run, "start"), events(&run, "end"));

    assert_eq!(
        (&starts[0]["you"], &starts[1]["you"]),
        (&json!("o"), &json!("x"))
    );
    assert_eq!(
        ends[1]["score"],
        json!({"you": 1, "opponent": 1, "draws": 0})
    );
    assert_eq!(saved(&sandbox)[1].start.to_string(), "xx./oo./x..");
}

#[test]
fn a_hint_on_a_large_board_says_what_is_proved() {
    let open_three = "engine:1n --from h8a1i8o1j8a15";

    let run = play(open_three, "hint,why now");
    assert_holds(&run.stdout, &["force a win, and that is proved", "score"]);

    let hint = &events(&play(&format!("{open_three} --json"), "hint"), "hint")[0];
    assert_eq!(
        (&hint["value"], &hint["win_chance"]),
        (&json!("win"), &json!(1.0))
    );
    assert_eq!(hint["line"].as_array().unwrap().len(), 3);
}

#[test]
fn a_set_opening_stays_nobodys_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "set.sgf",
        "(;SZ[3]GC[3 in a row; opening moves: 2];B[bb];W[ba])",
    );
    let run = play_in(
        &sandbox,
        "rules --from set.sgf --save g.sgf --json",
        "1,quit",
    );

    assert_eq!(events(&run, "end")[0]["mistakes"], json!([]));
    assert_eq!(saved(&sandbox)[0].opening, 2);
}

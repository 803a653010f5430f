//! Renju in the commands that train, check and show a player, and for other people's bots.

use dooz::game::{Mark, Outcome, State};
use serde_json::json;

use super::words;
use crate::common::{Run, Sandbox, dooz, lacks_python};

/// X is to move, and h8 would make two threes.
const FORK: &str = "i8a1j8c1h9e1h10g1";
const H8: u64 = 113;

const RENJU: [&str; 5] = ["--size", "15x15", "--rule", "renju", "--json"];

fn ask(sandbox: &Sandbox, player: &str, flags: &[&str]) -> Run {
    sandbox.run(&[&["analyze", FORK, "--player", player], &RENJU[..], flags].concat())
}

#[test]
fn other_rules_and_small_boards_are_refused_by_name() {
    for rule in ["caro", "rif", "soosyrv", "taraguchi", "yamaguchi"] {
        for command in ["verify", "train", "bot", "inspect"] {
            dooz(&[command, "--size", "15x15", "--rule", rule])
                .expect_refusal(&[&format!("does not play the rule {rule:?}")]);
        }
    }

    for command in [
        "verify",
        "train",
        "bot",
        "inspect",
        "export",
        "tree x../.../...",
        "grade class --out marks",
    ] {
        dooz(&words(&format!("{command} --size 8x8 --rule renju")))
            .expect_refusal(&["renju rule needs a side over 8", "8x8"]);
    }
    dooz(&words("tree x../.../... --rule renju")).expect_code(2);
}

#[test]
fn renju_brings_its_board_unless_a_size_is_given() {
    for (command, board) in [
        ("analyze h8i9 --player rules", "15x15 k5 renju"),
        ("analyze h8i9 --player rules --size 9x9", "9x9 k5 renju"),
        ("match random rules --games 2", "15x15 k5 renju"),
        ("train --games 0 --no-plot", "15x15 k5 renju"),
    ] {
        let run = Sandbox::new().run(&words(&format!("{command} --rule renju --json")));
        assert_eq!(run.expect_code(0).json()["board"], board, "{command}");
    }
}

#[test]
fn a_net_is_trained_shown_and_played_under_renju() {
    let sandbox = Sandbox::new();
    let run = |command: &str| sandbox.run(&words(command)).expect_code(0);

    let trained = run("train --size 9x9 --rule renju --games 0 --plot curve.svg").stdout;
    assert!(
        trained.contains("dooz play --size 9x9 --rule renju"),
        "{trained}"
    );

    let shown = run("inspect --size 9x9 --rule renju --json --out weights.svg").json();
    let patterns = shown["patterns"].as_array().unwrap();
    let fours = patterns.iter().filter(|it| it["pattern"] == "four");

    assert_eq!(shown["board"], "9x9 k5 renju");
    assert_eq!(
        Vec::from_iter(fours.map(|it| json!([it["side"], it["example"]]))),
        [json!(["x", "oxxx*...."]), json!(["o", "xooo*...."])]
    );

    // Each two of X's two kinds of three, and each two of its two kinds of four.
    let text = |name| String::from_utf8(sandbox.read(name)).unwrap();
    assert_eq!(text("weights.svg").matches("\nfoul\n").count(), 6);
    assert!(text("curve.svg").contains("Learning renju on 9×9"));
}

#[test]
fn the_hunt_finds_a_legal_game_of_renju() {
    let found = dooz(&words(
        "verify random --size 9x9 --rule renju --time-limit 600 --json",
    ));
    let found = found.expect_code(1).json();

    let moves = found["losing_line"].as_array().unwrap().iter();
    let moves = Vec::from_iter(moves.map(ToString::to_string)).join(" ");
    let game = State::from_moves("9x9 k5 renju".parse().unwrap(), &moves).unwrap();

    assert_eq!(game.outcome(), Some(Outcome::Win(Mark::O)));
}

#[test]
#[cfg(unix)]
fn a_program_sees_the_forbidden_cells_and_dooz_bot_reads_them() {
    let sandbox = Sandbox::new();
    let bot = format!(
        "'{}' bot rules --size 15x15 --rule renju",
        env!("CARGO_BIN_EXE_dooz")
    );
    sandbox.write("bot.sh", format!("tee asked | {bot}"));

    let answer = ask(&sandbox, "exec:sh bot.sh", &["--move-time", "60"]).json();
    let asked = String::from_utf8(sandbox.read("asked")).unwrap();
    let question = asked.lines().last().unwrap().replace('/', "");

    assert_eq!(
        Vec::from_iter(question.match_indices('!')),
        [(H8 as usize - 1, "!")]
    );
    assert!(answer["move"].as_u64().is_some_and(|cell| cell != H8));
}

#[test]
#[cfg(unix)]
fn a_programs_forbidden_move_is_named_and_loses() {
    let sandbox = Sandbox::new();
    let stubborn = "exec:sh -c 'while read line; do echo h8; done'";
    ask(&sandbox, stubborn, &[]).expect_refusal(&["forbidden", "two threes", "!"]);

    sandbox.write("openings.txt", FORK);
    let terms = words("rules --openings openings.txt --games 1 --save games.sgf");
    let score = sandbox.run(&[&["match", stubborn], &terms[..], &RENJU].concat());

    assert_eq!(score.expect_code(0).json()["loss"], 1.0);
    assert!(String::from_utf8_lossy(&sandbox.read("games.sgf")).contains("B[hh]"));
}

#[test]
fn a_function_sees_a_forbidden_cell_as_not_free() {
    if lacks_python() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.py",
        "def letters(board): return board.index('!') - 1\n\
         def numbers(board): return board.index(3) - 1\n\
         def stubborn(board): return 112\n",
    );

    assert_eq!(
        ask(&sandbox, "py:bot.py:letters", &[]).json()["move"],
        H8 - 1
    );
    let numbers = ask(&sandbox, "py:bot.py:numbers", &["--py-marks", "1,-1,0"]);
    assert_eq!(numbers.json()["move"], H8 - 1);
    ask(&sandbox, "py:bot.py:stubborn", &[]).expect_refusal(&["two threes"]);
}

//! `dooz verify`: its fields, its report and its exit codes.

use std::process::Stdio;

use serde_json::{Value, json};

use super::players::own_bot;
use crate::common::{Sandbox, dooz};

#[test]
fn a_refuted_player_exits_with_1() {
    let report = dooz(&["verify", "rules", "--json"]).expect_code(1).json();

    assert_eq!(report["unbeatable"], false);
    assert_eq!(report["losing_line"].as_array().unwrap().len(), 7);
    assert_eq!([&report["positions"], &report["optimal"]], [4520, 4270]);
    assert_eq!(report["vs_random"]["x"]["loss"], 0.0);
    assert_eq!(report["vs_random"]["o"]["fractions"]["loss"], "34/2835");
}

#[test]
fn the_net_is_the_default_and_reaches_the_ceiling() {
    let text = dooz(&["verify", "--require", "sharp"])
        .expect_code(0)
        .stdout;

    for part in [
        "Proved unbeatable",
        "Proved sharp",
        "99.48% 191/192",
        "91.64% 866/945",
    ] {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

#[test]
fn the_requirement_decides_the_exit_code() {
    for (level, code) in [("unbeatable", 0), ("optimal", 0), ("sharp", 1)] {
        let run = dooz(&["verify", "minimax", "--require", level, "--json"]);
        let report = run.expect_code(code).json();

        assert_eq!([&report["unbeatable"], &report["holds"]], [true, code == 0]);
        assert_eq!(report["losing_line"], Value::Null);
    }
    dooz(&["verify", "minimax", "--require", "good"]).expect_refusal(&["optimal", "sharp"]);
}

#[test]
fn the_report_draws_the_blunder_and_the_mistakes() {
    let text = dooz(&["verify", "rules"]).expect_code(1).stdout;

    for part in [
        "it can lose as O",
        "??",
        "The blunder (??) is move 4",
        "[X]",
        "Fork allowed: 74",
    ] {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_closed_pipe_does_not_hide_a_refutation() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let sandbox = Sandbox::new();
    let status = sandbox
        .command(&["verify", "rules"])
        .stdout(Stdio::from(writer))
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn a_proof_out_of_reach_is_undecided() {
    let args = [
        "verify",
        "minimax",
        "--size",
        "8x8",
        "-k",
        "5",
        "--time-limit",
        "0.1",
        "--json",
    ];
    let report = dooz(&args).expect_code(3).json();

    assert_eq!(
        [&report["unbeatable"], &report["positions"]],
        [&Value::Null; 2]
    );
    assert_eq!(report["undecided"], "time");
}

#[test]
fn an_outside_program_is_proved_only_if_it_keeps_to_its_answers() {
    let steady = dooz(&["verify", &own_bot("minimax"), "--json"])
        .expect_code(0)
        .json();
    let varying = dooz(&["verify", &own_bot("minimax --vary"), "--json"])
        .expect_code(3)
        .json();
    let summary =
        |report: &Value| json!([report["unbeatable"], report["sample"], report["optimal"]]);

    assert_eq!(summary(&steady), json!([true, false, 4520]));
    assert_eq!(summary(&varying), json!([null, true, 4520]));
}

#[test]
fn a_weak_mcts_is_refuted_by_a_sample() {
    let run = || dooz(&["verify", "mcts:20", "--json"]).expect_code(1).json();
    let report = run();

    assert_eq!([&report["unbeatable"], &report["sample"]], [false, true]);
    assert_eq!(report, run());
}

#[test]
fn a_sharp_count_that_a_limit_cut_short_is_not_given_as_exact() {
    let args = [
        "verify", "rules", "--size", "3x4", "-k", "4", "--memory", "4",
    ];
    let report = dooz(&[&args[..], &["--json"]].concat()).json();

    assert!(report["optimal"].is_u64() && report["sharp"].is_null());
    assert!(dooz(&args).stdout.contains("It may be sharp in"));
}

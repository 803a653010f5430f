//! What reaches the terminal, and the exit code when nobody reads the output.

use std::process::Stdio;

use crate::common::{Sandbox, dooz};

const CONTROLS: &str = "\u{1b}]0;title\u{7}\u{9b}2J\u{7f}\r";

fn code_with_output_closed(args: &[&str]) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(args);
    command
        .stdin(Stdio::null())
        .stdout(writer)
        .stderr(Stdio::null());
    command.status().unwrap().code()
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let undecided = ["--size", "8x8", "-k", "5", "--time-limit", "0.01"];

    for (args, code) in [
        (&["verify", "rules"][..], 1),
        (&["train", "--no-plot", "--set", "max_games=1"], 1),
        (&[&["solve"][..], &undecided].concat(), 3),
        (&[&["analyze", "a1"][..], &undecided].concat(), 3),
        (&["export"], 0),
        (&["play"], 0),
    ] {
        for json in [&[][..], &["--json"]] {
            assert_eq!(
                code_with_output_closed(&[args, json].concat()),
                Some(code),
                "{args:?}"
            );
        }
    }
}

#[test]
fn control_characters_in_arguments_are_not_passed_on() {
    let flag = format!("--x{CONTROLS}");
    let tree = format!("[\"a{}\"[1,2],3]", "\u{9b}\u{7f}");

    for args in [
        &[CONTROLS][..],
        &["train", &flag],
        &["train", "--seed", CONTROLS],
        &["train", "--set", CONTROLS],
        &["verify", CONTROLS],
        &["verify", "--require", CONTROLS],
        &["match", "rules", &format!("engine:{CONTROLS}")],
        &["tree", &tree, "--json", "--steps"],
    ] {
        let run = dooz(args);
        let shown = run.stdout + &run.stderr;

        assert!(!shown.is_empty());
        assert!(
            !shown.replace('\n', "").contains(char::is_control),
            "{shown:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn json_escapes_control_characters_and_keeps_them() {
    let name = format!("a{CONTROLS}.csv");
    let run = dooz(&["export", "--json", "--out", &name]).expect_code(0);

    assert!(!run.stdout.trim_end().contains(char::is_control));
    assert_eq!(run.json()["out"], name);
}

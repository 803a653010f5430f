//! What `dooz analyze` writes when a file is bad, and how it ends when nobody reads.

use std::io::Write;
use std::process::{Child, Stdio};

use super::analyze::analyze_file;
use crate::common::Sandbox;

const GOOD: &str = "xo./.x./...\n";
const BAD: &str = "xxx/.../...\n";

fn with_output_closed(sandbox: &Sandbox, file: &str) -> Child {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let mut command = sandbox.command(&["analyze", "--file", file, "--player", "rules"]);
    command
        .stdin(Stdio::piped())
        .stdout(writer)
        .stderr(Stdio::null());
    command.spawn().unwrap()
}

#[test]
fn a_file_that_is_wrong_throughout_gets_one_message() {
    for (file, rows) in [
        (BAD.repeat(300), "300 rows"),
        ("xo./.q/...\n".repeat(2), "2 rows"),
    ] {
        let run = analyze_file(&file, &[]).expect_refusal(&["line 1", rows]);
        assert_eq!(run.stderr.matches("error").count(), 1, "{}", run.stderr);
    }

    analyze_file(&format!("{BAD}xo./.x/...\n"), &[]).expect_refusal(&["line 1", "line 2"]);

    let run = analyze_file(&(BAD.repeat(30) + GOOD), &["--json"]).expect_code(2);
    assert_eq!(run.stderr.matches("the counts are off").count(), 30);
    assert_eq!(run.json()["line"], 31);
}

#[test]
fn a_bad_row_counts_though_nobody_reads_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("good", GOOD.repeat(8000));
    sandbox.write("bad", GOOD.repeat(8000) + BAD);

    for (file, code) in [("good", 0), ("bad", 2)] {
        let status = with_output_closed(&sandbox, file).wait().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}

#[test]
fn an_endless_pipe_ends_once_nobody_reads() {
    for (row, code) in [(GOOD, 0), (BAD, 2)] {
        let sandbox = Sandbox::new();
        let mut child = with_output_closed(&sandbox, "-");
        let mut input = child.stdin.take().unwrap();

        let is_refused = (0..1_000_000).any(|_| input.write_all(row.as_bytes()).is_err());
        drop(input);
        assert_eq!(
            (is_refused, child.wait().unwrap().code()),
            (true, Some(code))
        );
    }
}

#[test]
fn control_characters_reach_no_format() {
    let label = "\u{9b}2J\u{7f}\u{1b}c\u{85}!";
    let file = format!("board,note\nx........,{label}\nx\u{9b}.......,a\n");

    for format in ["table", "csv", "json"] {
        let run = analyze_file(&file, &["--format", format]).expect_code(2);
        let printed = format!("{}{}", run.stdout, run.stderr).replace('\n', "");

        assert!(!printed.contains(char::is_control), "{printed:?}");
    }
    assert_eq!(analyze_file(&file, &["--json"]).json()["label"], label);
}

#[test]
fn a_position_on_standard_input_may_be_utf_16() {
    let wide: Vec<u8> = format!("\u{feff}{GOOD}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let run = Sandbox::new().run_with_input(&["analyze", "-", "--json"], wide);

    assert_eq!(run.expect_code(0).json()["position"], GOOD.trim());
}

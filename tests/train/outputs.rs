//! The one rule for every output.

use dooz::formats::store::Output;

use super::names_in;
use crate::common::Sandbox;

#[test]
fn every_command_keeps_what_it_replaces_and_says_where() {
    for (name, first, second) in [
        (
            "a.csv",
            "export --classes --out",
            "export --size 2x2 -k 2 --out",
        ),
        ("a.svg", "inspect --out", "inspect 3x3-k3-small --out"),
        ("a.svg", "inspect --out", "train --games 1 --plot"),
    ] {
        let sandbox = Sandbox::new();
        let run = |line: &str| {
            let words: Vec<&str> = line.split(' ').chain([name]).collect();
            sandbox.run(&words).expect_code(0).stderr
        };

        run(first);
        assert!(!run(first).contains("is kept"));
        let before = sandbox.read(name);

        let kept = name.replace("a.", "a-1.");
        assert!(run(second).contains(&kept), "{second}");
        assert_eq!(names_in(&sandbox, "dooz-earlier"), [&*kept]);
        assert!(sandbox.read(&format!("dooz-earlier/{kept}")) == before);
    }
}

#[test]
fn nothing_is_touched_before_the_first_row_and_each_row_arrives_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("marks", "old\n");

    let mut output = Output::check(&sandbox.path("marks"), true, |_| false).unwrap();
    assert_eq!(names_in(&sandbox, ""), ["marks"]);
    assert_eq!(sandbox.read("marks"), b"old\n");

    for (row, so_far) in [("a\n", "a\n"), ("b\n", "a\nb\n"), ("c\n", "a\nb\nc\n")] {
        output.append(row.as_bytes()).unwrap();
        assert_eq!(sandbox.read("marks"), so_far.as_bytes());
    }

    output.write(b"b\na\n").unwrap();
    output.append(b"d\n").unwrap();
    assert_eq!(sandbox.read("marks"), b"b\na\nd\n");
    assert_eq!(names_in(&sandbox, "dooz-earlier"), ["marks-1"]);
    assert_eq!(sandbox.read("dooz-earlier/marks-1"), b"old\n");
}

#[test]
fn a_copy_is_made_only_of_what_would_be_lost() {
    let sandbox = Sandbox::new();

    for (contents, copies) in [("", 0), ("a", 0), ("ab", 0), ("c", 1), ("ab", 2), ("c", 2)] {
        let mut output = Output::new(&sandbox.path("v1.2.txt"));
        output.write(contents.as_bytes()).unwrap();

        let found = sandbox.path("dooz-earlier").read_dir();
        assert_eq!(found.map_or(0, Iterator::count), copies, "{contents}");
    }
    assert_eq!(sandbox.read("dooz-earlier/v1.2-1.txt"), b"ab");
}

#[test]
fn a_file_that_cannot_be_kept_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "old");
    sandbox.write("dooz-earlier", "in the way");

    let path = sandbox.path("a.txt");
    assert!(Output::check(&path, true, |_| true).is_err());
    assert!(Output::new(&path).append(b"new").is_err());
    assert_eq!(sandbox.read("a.txt"), b"old");
}

#[cfg(unix)]
#[test]
fn rows_go_through_a_pipe() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = std::io::pipe().unwrap();
    let path = format!("/dev/fd/{}", writer.as_raw_fd());

    let mut output = Output::check(path.as_ref(), false, |_| false).unwrap();
    output.append(b"a\n").unwrap();
    output.append(b"b\n").unwrap();

    drop((output, writer));
    assert_eq!(std::io::read_to_string(reader).unwrap(), "a\nb\n");
}

#[test]
fn every_json_object_and_log_says_which_game_it_is_about() {
    let sandbox = Sandbox::new();
    let large = "--size 9x9 --rule standard";

    for (line, board) in [
        (
            &*format!("train {large} --games 0 --set nodes=1 --no-plot"),
            "9x9 k5 standard",
        ),
        (&format!("inspect {large}"), "9x9 k5 standard"),
        (&format!("inspect {large} --recipe"), "9x9 k5 standard"),
        ("train --games 0 --seeds 2 --no-plot", "3x3 k3"),
        ("export --size 2x2 -k 2", "2x2 k2"),
        ("export --size 2x2 -k 2 --out all.csv", "2x2 k2"),
    ] {
        let words: Vec<&str> = line.split(' ').chain(["--json"]).collect();
        let objects = sandbox.run(&words).expect_code(0).json_lines();

        assert!(!objects.is_empty(), "{line}");
        assert!(objects.iter().all(|it| it["board"] == board), "{line}");
    }

    let log = String::from_utf8(sandbox.read("dooz-out/9x9-k5-standard.csv")).unwrap();
    assert!(log.contains("\n0,1,9x9 k5 standard,"));
}

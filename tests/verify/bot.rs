//! `dooz bot`.

use std::collections::HashSet;

use crate::common::{Run, Sandbox};

fn bot(args: &[&str], input: &str) -> Run {
    Sandbox::new().run_with_input(&[&["bot"], args].concat(), input)
}

#[test]
fn it_answers_each_line_on_any_board() {
    let input = "xx./oo./... x\nxx./oo./... o\r\n\nXX-/-O-/---\n..../xx../o... o";

    assert_eq!(bot(&["rules"], input).expect_code(0).stdout, "3\n6\n3\n7\n");
    assert_eq!(
        bot(&["rules", "-k", "4"], "xxx./oo../..../.... o\n").stdout,
        "4\n"
    );
    assert_eq!(
        bot(&["rules", "--json"], "xx./.o./... o\n").json()["move"],
        3
    );
}

#[test]
fn ties_are_broken_alike_unless_it_is_asked_to_vary() {
    let different_answers = |args: &[&str]| {
        let answers = bot(args, &".../.../... x\n".repeat(200)).stdout;
        answers.lines().collect::<HashSet<_>>().len()
    };

    assert_eq!(different_answers(&["random"]), 1);
    assert_eq!(different_answers(&["random", "--vary"]), 9);
}

#[test]
fn a_line_without_an_answer_ends_it() {
    let run = bot(&["rules"], "xx./.o./... o\nxxx/oo./... o\n").expect_refusal(&["line 2", "over"]);
    assert_eq!(run.stdout, "3\n");

    bot(&["rules"], "xx./.../... o\n").expect_refusal(&["line 1", "counts"]);
    bot(&["rules"], &"x".repeat(10_000)).expect_refusal(&["longer than 4096"]);
}

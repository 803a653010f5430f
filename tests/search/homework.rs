//! Random trees and blank drawings: a teacher's question and its key.

use std::collections::BTreeSet;

use dooz::search::{Event, Search, Side, WrittenTree};

use super::drawings::text;
use super::reading::{size, spelled};
use crate::common::{Sandbox, dooz};

fn has_cut(tree: &WrittenTree) -> bool {
    let trace = Search::alpha_beta(tree).record(1000).unwrap();
    (trace.steps.iter()).any(|step| matches!(step.event, Event::Cut(..)))
}

/// Every shape of up to four levels with up to three children.
fn small_shapes() -> impl Iterator<Item = Vec<usize>> {
    (1..=4).flat_map(|levels| {
        (0..3_usize.pow(levels)).map(move |code| {
            (0..levels)
                .map(|at| code / 3_usize.pow(at) % 3 + 1)
                .collect()
        })
    })
}

#[test]
fn a_shape_is_refused_exactly_if_it_allows_no_cut() {
    for shape in small_shapes() {
        // With equal leaves, alpha-beta cuts wherever it can.
        let leaves: usize = shape.iter().product();
        let equal = WrittenTree::from_leaves(&"0 ".repeat(leaves), &shape).unwrap();

        for (seed, side) in (0..8).zip([Side::Max, Side::Min].into_iter().cycle()) {
            let tree = match WrittenTree::random(&shape, side, seed) {
                Ok(tree) => tree,
                Err(error) => {
                    assert!(!has_cut(&equal), "{shape:?}");
                    assert!(
                        error
                            .to_string()
                            .contains("no tree of this shape has a cut")
                    );
                    continue;
                }
            };

            let brackets = spelled(&tree);
            let numbers: BTreeSet<&str> = brackets.split(['[', ']', ',']).collect();

            let mut reread: WrittenTree = brackets.parse().unwrap();
            reread.root_side = side;

            assert!(has_cut(&reread));
            assert!(has_cut(&tree), "{brackets}");
            assert_eq!(size(&tree), size(&equal));
            assert_eq!(numbers.iter().filter(|it| !it.is_empty()).count(), leaves);
        }
    }
}

#[test]
fn a_seed_gives_one_tree_and_its_brackets_have_the_same_answer() {
    let random = |seed| dooz(&["tree", "--random", "3,2", "--seed", seed, "--json"]).json();
    let mut key = random("7");
    let written = key.as_object_mut().unwrap().remove("written").unwrap();

    // Last term's sheets must still match their keys.
    assert_eq!(written, "[[19,14],[13,16],[9,2]]");
    assert_ne!(random("8")["written"], written);
    assert_eq!(
        dooz(&["tree", written.as_str().unwrap(), "--json"]).json(),
        key
    );
}

#[test]
fn a_blank_tree_shows_every_leaf_and_nothing_of_the_search() {
    let expected = "\
MAX         ___
       ┌─────┴─────┐
       │1          │2
MIN   ___         ___
     ┌─┴──┐      ┌─┴──┐
     │1   │2     │1   │2
     3    6      2    8";

    for algorithm in ["minimax", "alphabeta"] {
        let drawn = text(&["[[3,6],[2,8]]", "--blank", "-a", algorithm], 80);
        assert!(drawn.starts_with(&format!("{expected}\n\nTask")), "{drawn}");
    }
}

#[test]
fn the_question_keeps_the_answer_out_of_the_terminal_and_the_picture() {
    let subjects: [&[&str]; 3] = [
        &["--random", "2,2,2,2,2,2,2"],
        &["xox/.o./.x."],
        &["x../.o./..x", "--depth", "2", "--draw-depth", "2"],
    ];

    for subject in subjects {
        let shown = |flags: &[&str]| {
            let sandbox = Sandbox::new();
            let run = sandbox.run(&[&["tree", "--out", "a.svg"], subject, flags].concat());
            [
                run.expect_code(0).stdout,
                String::from_utf8(sandbox.read("a.svg")).unwrap(),
            ]
        };

        for (question, key) in shown(&["--blank"]).iter().zip(shown(&[])) {
            for sign in ["Value", "Best", "Visited", "α=", "pruned", "chosen path"] {
                assert!(
                    key.contains(sign) && !question.contains(sign),
                    "{sign} in {subject:?}"
                );
            }
            assert!(question.contains("Find the values") && !question.contains("folded"));
        }
    }
}

#[test]
fn what_makes_no_exercise_is_refused() {
    let deep = ["2"; 201].join(",");
    let refusals: [(&[&str], &str); 9] = [
        (&["--random", "5"], "as in 2,2"),
        (&["--random", "3,1,3"], "no tree of this shape has a cut"),
        (&["--random", "2,0"], "--random"),
        (&["--random", "1000,1000"], "limit of 1000000 nodes"),
        (&["--random", "4000000000,4000000000,4000000000"], "limit"),
        (&["--random", &deep], "200 levels"),
        (&["--random", "2,2", "[1,2]"], "cannot be used with"),
        (&["[1,2]", "--blank", "--steps"], "cannot be used with"),
        (&["[1,2]", "--blank", "-a", "mcts"], "minimax or alphabeta"),
    ];

    for (args, reason) in refusals {
        dooz(&[&["tree"], args].concat()).expect_refusal(&[reason]);
    }
}

//! `dooz export`, from outside.

use serde_json::{Value, json};

use crate::common::{Sandbox, dooz};

fn rows(flags: &[&str]) -> usize {
    let run = dooz(&[&["export"], flags].concat()).expect_code(0);
    run.stdout.lines().count() - 1
}

#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!(rows(&[]), 5478);
    assert_eq!(rows(&["--classes"]), 765);
    assert_eq!(rows(&["--ongoing"]), 4520);
    assert_eq!(rows(&["--classes", "--ongoing"]), 627);
}

#[test]
fn rows_hold_cells_mover_value_and_moves() {
    let csv = dooz(&["export"]).stdout;

    for line in [
        "position,k,c1,c2,c3,c4,c5,c6,c7,c8,c9,to_move,result,value,optimal,sharp",
        "xxo/ox./o..,3,1,1,-1,-1,1,0,-1,0,0,x,ongoing,win,6 8 9,8 9",
        "o../xxo/.x.,3,-1,0,0,1,1,-1,0,1,0,o,ongoing,draw,2,2",
        "xxx/oo./...,3,1,1,1,-1,-1,0,0,0,0,,x,,,",
    ] {
        assert!(csv.lines().any(|row| row == line), "no {line}");
    }
}

#[test]
fn analyze_reads_it_back_and_agrees() {
    let essence = |rows: Vec<Value>| -> Vec<Value> {
        let fields = [
            "position", "k", "to_move", "result", "value", "optimal", "sharp",
        ];
        rows.iter()
            .map(|row| json!(fields.map(|field| &row[field])))
            .collect()
    };

    for board in [["--size", "3x3", "-k", "3"], ["--size", "2x3", "-k", "2"]] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&[&["export", "--out", "all.csv"], &board[..]].concat())
            .expect_code(0);

        let exported = sandbox.run(&[&["export", "--json"], &board[..]].concat());
        let analysed = sandbox
            .run(&["analyze", "--file", "all.csv", "--json"])
            .expect_code(0);
        assert_eq!(
            essence(analysed.json_lines()),
            essence(exported.json_lines())
        );
    }
}

#[test]
fn another_file_is_replaced_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "notes");

    sandbox
        .run(&["export", "--out", "mine.csv"])
        .expect_refusal(&["--force"]);
    assert_eq!(sandbox.read("mine.csv"), b"notes");

    sandbox
        .run(&["export", "--out", "mine.csv", "--force"])
        .expect_code(0);
    let again = sandbox.run(&["export", "--out", "mine.csv", "--classes", "--json"]);
    assert_eq!(again.expect_code(0).json()["positions"], 765);
}

#[test]
fn a_board_with_too_many_positions_is_refused() {
    dooz(&["export", "--size", "5x5"]).expect_refusal(&["16 cells"]);
}

//! `dooz tree`, from outside.

use serde_json::{Value, json};

use super::LESSON;
use crate::common::{Sandbox, dooz};

/// These fields of the command's JSON, as an array.
#[track_caller]
fn answer(args: &[&str], fields: &[&str]) -> Value {
    let result = dooz(&[&["tree", "--json"], args].concat())
        .expect_code(0)
        .json();
    fields.iter().map(|&field| result[field].clone()).collect()
}

#[test]
fn written_trees_have_the_lessons_answers() {
    let cases: [(&[&str], Value); 10] = [
        (&["A: B C; B: 3 6; C: 2 8"], json!([3, 1, 6, [8]])),
        (
            &["a = [3,6,2,8]", "--branching", "2"],
            json!([3, 1, 6, [8]]),
        ),
        (&[LESSON], json!([3, 1, 11, [4, 6]])),
        (&[LESSON, "--algorithm", "minimax"], json!([3, 1, 13, []])),
        (&[LESSON, "--min"], json!([6, 2, 11, [5, 2]])),
        (&["[[3,6],[2,8]]"], json!([3, 1, 6, [8]])),
        (&["[[4,6],[−3,7]]"], json!([4, 1, 6, [7]])),
        (&["[[3,6],[3,[8,9]]]"], json!([3, 1, 6, [8, 9]])),
        (&["-3,6,2.5,8", "--branching", "2"], json!([2.5, 2, 7, []])),
        (&["[[1,9],[3,4]]", "--depth", "1"], json!([5, 1, 3, []])),
    ];

    for (args, expected) in cases {
        assert_eq!(
            answer(args, &["value", "best", "nodes", "pruned"]),
            expected,
            "{args:?}"
        );
    }
}

#[test]
fn a_position_has_a_value_only_where_it_is_proved() {
    let cases: [(&[&str], Value); 8] = [
        (&[".../.../..."], json!(["draw", 0, 1, true])),
        (&["xx./oo./..."], json!(["win", 1, 3, true])),
        (&["xx./oo./...", "--min"], json!(["win", -1, 3, true])),
        (&["xx./oo./...", "--depth", "1"], json!(["win", 1, 3, true])),
        (&["xx./oo./...", "-a", "mcts"], json!([null, 1, 3, false])),
        (&["XO_/_X_/___"], json!(["loss", -1, 3, true])),
        (&["xxx/oo./..."], json!(["loss", -1, null, true])),
        (
            &["--size", "3x3", "--depth", "1"],
            json!([null, 0.04, 5, false]),
        ),
    ];

    for (args, expected) in cases {
        assert_eq!(
            answer(args, &["value", "score", "best", "exact"]),
            expected,
            "{args:?}"
        );
    }

    let counts = answer(&[".../.../..."], &["nodes", "minimax_nodes"]);
    assert_eq!(counts, json!([18_297, 549_946]));
}

#[test]
fn each_node_has_its_state_parent_action_and_depth() {
    let tree = &answer(&["xox/oo./x.."], &["tree"])[0];
    let fields = ["state", "parent", "action", "depth"];
    let node = |id: usize| -> Value {
        fields
            .iter()
            .map(|&field| tree[id][field].clone())
            .collect()
    };

    assert_eq!(node(0), json!(["xox/oo./x..", null, null, 0]));
    assert_eq!(node(2), json!(["xox/oox/xo.", 1, 8, 2]));
}

#[test]
fn steps_come_a_line_each() {
    let told = dooz(&["tree", "A[B[3,6],C[2,D:8]]", "--steps"]).expect_code(0);
    let cut =
        "Cut at C, as α=3 ≥ β=2: MAX gets at most 2 here and already has 3 elsewhere. Skip D.";
    assert!(
        told.stdout.lines().nth(11).unwrap().ends_with(cut),
        "{}",
        told.stdout
    );
    assert!(told.stdout.contains("6 nodes; plain minimax visits 7"));

    let lines = dooz(&["tree", "[[3,6],[2,8]]", "--steps", "--json"]).json_lines();
    let fields = ["event", "state", "alpha", "beta", "score", "bound"];
    let cut: Value = fields
        .iter()
        .map(|&field| lines[11][field].clone())
        .collect();
    assert_eq!(cut, json!(["cut", "2", 3, 2, 2, "upper"]));
    assert_eq!(lines.last().unwrap()["value"], 3);

    let args = [
        "tree",
        LESSON,
        "-a",
        "mcts",
        "--playouts",
        "7",
        "--steps",
        "--json",
    ];
    assert_eq!(dooz(&args).json_lines().len(), 7 + 1);
}

#[test]
fn input_comes_from_a_file_or_a_pipe() {
    let sandbox = Sandbox::new();
    let utf_16 = "\u{feff}[[4,6],\r\n [−3,7]]\r\n".encode_utf16();
    sandbox.write(
        "tree (1).txt",
        utf_16.flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );

    let runs = [
        sandbox.run(&["tree", "--json", "tree (1).txt"]),
        sandbox.run(&["tree", "--json", "--file", "tree (1).txt"]),
        sandbox.run_with_input(&["tree", "--json"], "A: B C\nB: 4 6\nC: -3 7\n"),
        sandbox.run_with_input(&["tree", "--json"], "[[4,6],[-3,7]]\n"),
        sandbox.run_with_input(
            &["tree", "--json", "-", "--branching", "2"],
            "4\n6\n-3\n7\n",
        ),
    ];

    for run in runs {
        assert_eq!(run.json()["pruned"], json!([7]));
    }
}

#[test]
fn pictures_are_saved_but_not_over_other_files() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["tree", "xo./xo./...", "--out", "a.png"])
        .expect_code(0);
    assert!(sandbox.read("a.png").starts_with(b"\x89PNG"));

    sandbox.write("b.svg", "mine");
    sandbox
        .run(&["tree", LESSON, "--out", "b.svg"])
        .expect_refusal(&["--force"]);
    assert_eq!(sandbox.read("b.svg"), b"mine");

    sandbox
        .run(&["tree", LESSON, "--out", "b.svg", "--force"])
        .expect_code(0);
    assert!(sandbox.read("b.svg").starts_with(b"<svg"));
    assert_eq!(sandbox.read("dooz-earlier/b-1.svg"), b"mine");
}

#[test]
fn a_second_picture_keeps_the_first() {
    let sandbox = Sandbox::new();
    let draw = |tree| sandbox.run(&["tree", tree, "-o", "a.svg"]).expect_code(0);

    draw(LESSON);
    let first = sandbox.read("a.svg");

    assert!(draw("[1,2]").stderr.contains("dooz-earlier"));
    assert_eq!(sandbox.read("dooz-earlier/a-1.svg"), first);
    assert_ne!(sandbox.read("a.svg"), first);
}

#[test]
fn the_json_of_a_position_names_its_game() {
    let args = ["--size", "4x5", "-k", "4", "--depth", "1"];
    assert_eq!(answer(&args, &["board"]), json!(["4x5 k4"]));
    assert_eq!(answer(&[LESSON], &["board"]), json!([null]));

    let undecided = dooz(&["tree", "--json", "--size", "4x4", "--max-nodes", "9"]);
    assert_eq!(undecided.expect_code(3).json()["board"], "4x4 k3");
}

#[test]
fn a_syntax_error_points_at_its_column() {
    let pointer = "\n  [[3,6],[2,8)]\n             ^";
    dooz(&["tree", "[[3,6],[2,8)]"]).expect_refusal(&["column 12", pointer]);
}

#[test]
fn a_refusal_names_the_mend() {
    let cases: [(&[&str], &str); 7] = [
        (&[], "give a tree or a position"),
        (&["3 12 8 2"], "--branching"),
        (&["missing.txt"], "cannot read missing.txt"),
        (&["--stepz"], "no flag --stepz"),
        (&[LESSON, "-k", "4"], "for positions"),
        (&[LESSON, "--playouts", "5"], "--algorithm mcts"),
        (&[LESSON, "-a", "mcts", "--depth", "2"], "--playouts"),
    ];

    for (args, words) in cases {
        dooz(&[&["tree"], args].concat()).expect_refusal(&[words]);
    }
}

#[test]
fn a_search_out_of_reach_names_its_bound() {
    for [flag, limit] in [["--max-nodes", "1000"], ["--time-limit", "0.01"]] {
        let run = dooz(&["tree", "--size", "8x8", "-k", "5", "--json", flag, limit]);

        assert!(
            run.stderr.contains("--depth") && run.stderr.contains(flag),
            "{}",
            run.stderr
        );
        assert_eq!(run.expect_code(3).json()["value"], Value::Null);
    }
}

#[test]
fn the_searches_are_players() {
    let sandbox = Sandbox::new();

    for player in ["alphabeta:2", "mcts:500"] {
        let run = sandbox.run_with_input(&["bot", player], "xx./.o./... o\n");
        assert_eq!(run.expect_code(0).stdout.trim(), "3");
    }

    for player in [
        "alphabeta",
        "alphabeta:0",
        "alphabeta:65",
        "mcts:-1",
        "mcts:many",
    ] {
        sandbox.run(&["bot", player]).expect_refusal(&["from 1 to"]);
    }
}

//! `dooz analyze`, from outside.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, dooz};

fn analyze(args: &[&str]) -> Value {
    dooz(&[&["analyze", "--json"], args].concat())
        .expect_code(0)
        .json()
}

pub(crate) fn analyze_file(file: &str, args: &[&str]) -> Run {
    Sandbox::new().run_with_input(&[&["analyze", "--file", "-"], args].concat(), file)
}

#[test]
fn only_cell_2_holds_the_draw() {
    let expected = json!({
        "position": "o../xxo/.x.", "board": "3x3 k3", "k": 3, "to_move": "o", "result": "ongoing",
        "value": "draw", "optimal": [2], "sharp": [2], "move": 2,
    });
    assert_eq!(analyze(&["o../xxo/.x."]), expected);
}

#[test]
fn a_slow_win_is_optimal_but_not_sharp() {
    let answer = analyze(&["xxo/ox./o.."]);

    assert_eq!(answer["value"], "win");
    assert_eq!(answer["optimal"], json!([6, 8, 9]));
    assert_eq!(answer["sharp"], json!([8, 9]));
}

#[test]
fn a_finished_game_has_only_a_result() {
    let expected = json!({
        "position": "ooo/xx./...", "board": "3x3 k3", "k": 3, "to_move": null, "result": "o",
        "value": null, "optimal": null, "sharp": null, "move": null,
    });
    assert_eq!(analyze(&["000/xx-/---"]), expected);
}

#[test]
fn flags_set_the_mover_the_coding_and_the_player() {
    assert_eq!(
        analyze(&["xx./oo./...", "--to-move", "o"])["sharp"],
        json!([6])
    );
    assert_eq!(
        analyze(&["-1,1,0,0,0,0,0,0,0", "--marks", "-1,1,0"])["position"],
        "xo./.../..."
    );
    assert_eq!(analyze(&["---/-x-/---", "--player", "random"])["move"], 1);
}

#[test]
fn a_board_without_a_net_has_no_move_unless_a_player_is_named() {
    let position = "xx..../oo....";

    assert_eq!(analyze(&[position])["move"], Value::Null);
    assert_eq!(analyze(&[position, "--player", "rules"])["move"], 3);
    dooz(&["analyze", position, "--player", "net"]).expect_refusal(&["no model"]);
}

#[test]
fn what_is_out_of_reach_is_null() {
    let empty = ".".repeat(64);
    let args = [
        "--json",
        "-k",
        "5",
        "--time-limit",
        "0.05",
        "--player",
        "rules",
    ];

    let answer = analyze_file(&empty, &args).expect_code(3).json();
    assert_eq!(
        [&answer["value"], &answer["optimal"], &answer["sharp"]],
        [&Value::Null; 3]
    );
    assert_eq!(answer["move"], 28);

    analyze_file(&format!("{empty}\nxxx/.../..."), &args).expect_code(2);
}

#[test]
fn good_rows_come_out_beside_a_bad_one() {
    let run = analyze_file(
        "board,note\nx../.../...,a\n\nxxx/ooo/...,b\nxo./.../...,c\n",
        &["--json"],
    )
    .expect_refusal(&["line 4", "both X and O have won"]);

    let rows = run.json_lines();
    let kept: Vec<Value> = rows
        .iter()
        .map(|row| json!([row["line"], row["label"]]))
        .collect();
    assert_eq!(kept, [json!([2, "a"]), json!([5, "c"])]);
}

#[test]
fn its_own_output_is_read_back() {
    let file = "position;to move;k;note\nxo./.../...;o;3;one, two  three\nxxx/oo./...;;3;\nxxx./ooo./..../....;o;4;z\n";
    let essence = |run: Run| {
        let mut rows = run.expect_code(0).json_lines();
        for row in &mut rows {
            row["line"].take();
            row["label"].take();
        }
        rows
    };
    let expected = essence(analyze_file(file, &["--json"]));
    assert_eq!(expected[2]["sharp"], json!([8]));

    for format in ["table", "csv", "json"] {
        let output = analyze_file(file, &["--format", format]).stdout;
        assert_eq!(
            essence(analyze_file(&output, &["--json"])),
            expected,
            "{output}"
        );
    }
}

#[test]
fn its_own_drawing_is_read_back_with_or_without_colour() {
    for (position, k) in [
        ("xo./.../... o", "3"),
        ("xxx/oo./...", "3"),
        ("xxx./ooo./..../.... o", "4"),
        ("xxx.o/...o.", "3"),
    ] {
        let expected = analyze(&[position, "-k", k]);

        for colour in ["0", "1"] {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command(&["analyze", position, "-k", k]);
            command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
            command.envs((colour == "1").then_some(("CLICOLOR_FORCE", "1")));
            let drawing = String::from_utf8(command.output().unwrap().stdout).unwrap();

            assert_eq!(drawing.contains('\u{1b}'), colour == "1");
            assert_eq!(analyze(&[&drawing]), expected, "{drawing}");
        }
    }
}

#[test]
fn labels_stay_text() {
    let file = "board,note\nx........,=1+1\nx........,\"a;@b, \"\"c\"\"\"\nx........,-1\nx........,\u{1b}]0;t\u{7}\n";
    let csv = analyze_file(file, &["--format", "csv"])
        .expect_code(0)
        .stdout;

    let labels: Vec<String> = csv::Reader::from_reader(csv.as_bytes())
        .records()
        .map(|record| record.unwrap()[9].to_owned())
        .collect();
    assert_eq!(
        labels,
        ["'=1+1", "a;'@b, \"c\"", "-1", "\u{fffd}]0;t\u{fffd}"]
    );
    assert!(!analyze_file(file, &[]).stdout.contains('\u{1b}'));
}

#[test]
fn a_row_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["analyze", "--file", "-", "--json"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());

    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();

    for position in ["x../.../...", "xo./.../..."] {
        input.write_all(format!("{position}\n").as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(position));
    }

    drop(input);
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn an_outside_player_is_started_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "echo started >> starts\nwhile read line; do echo 9; done\n",
    );
    sandbox.write("boards", "x../.../...\nxo./.../...\nxx../oo../....\n");

    let run = sandbox.run(&[
        "analyze",
        "--file",
        "boards",
        "--json",
        "--player",
        "exec:sh bot.sh",
    ]);
    let moves: Vec<Value> = run
        .expect_code(0)
        .json_lines()
        .iter()
        .map(|row| row["move"].clone())
        .collect();

    assert_eq!(moves, [9, 9, 9]);
    assert_eq!(sandbox.read("starts"), b"started\n");
}

#[test]
fn unusable_input_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.csv", "position,note\n");
    sandbox.write("program", b"\x7fELF\0\0\0\0\0\0");
    sandbox.write("book.xlsx", b"PK\x03\x04...");
    sandbox.write("coded.csv", "1,0,-1,-1,1,-1,-1,-1,-1\n");

    for (file, reason) in [
        ("empty.csv", "holds no board"),
        ("book.xlsx", "save it as CSV"),
        ("program", "not a text file"),
        ("coded.csv", "--marks 1,0,-1"),
        ("missing.csv", "cannot read missing.csv"),
        (".", "folder"),
    ] {
        let run = sandbox
            .run(&["analyze", "--file", file])
            .expect_refusal(&[reason]);
        assert_eq!(run.stdout, "");
    }
    sandbox
        .run(&["analyze", "empty.csv"])
        .expect_refusal(&["--file"]);
    sandbox
        .run(&["analyze", "--file", "coded.csv", "--size", "21x21"])
        .expect_refusal(&["from 1 to 20"]);
}

//! The table that `dooz plot` makes of its logs.

use serde_json::json;

use crate::common::{Run, Sandbox};

/// Three seeds are proved after 10, 20 and 60 games, and the fourth never is. One slips back.
const PROVED: &str = "\
games,seed,counterexamples,loss
0,1,9,7
10,1,0,4
20,2,0,4
30,2,1,
60,3,0,4
100,4,2,8
";

fn plot(sandbox: &Sandbox, flags: &[&str]) -> Run {
    sandbox.write("proved.csv", PROVED);
    sandbox.write("other.csv", "games,optimal\n5000,0.75\n");
    sandbox.run(
        &[
            &["plot", "proved.csv", "other.csv", "--out", "a.svg"],
            flags,
        ]
        .concat(),
    )
}

#[test]
fn the_games_to_a_goal_count_only_the_seeds_that_reached_it() {
    let result = plot(&Sandbox::new(), &["--json"]).expect_code(0).json();
    let [proved, other] = [0, 1].map(|log| &result["summary"][log]);

    assert_eq!(
        (&proved["log"], &proved["seeds"]),
        (&json!("proved"), &json!(4))
    );
    assert_eq!(
        proved["goals"]["unbeatable"],
        json!({ "reached": 3, "at_end": 2, "games": {
            "seeds": 3, "mean": 30.0, "sd": 700_f64.sqrt(), "median": 20.0, "min": 10.0, "max": 60.0
        }})
    );
    assert_eq!(
        proved["final"]["loss"],
        json!({ "seeds": 4, "mean": 5.0, "sd": 2.0, "median": 4.0, "min": 4.0, "max": 8.0 })
    );

    assert_eq!(other["goals"], json!({ "unbeatable": null, "sharp": null }));
    assert_eq!(other["final"]["optimal"]["sd"], json!(null));
}

#[test]
fn the_text_and_the_file_have_a_row_for_each_log() {
    let sandbox = Sandbox::new();
    let flags = [
        "--summary",
        "table.csv",
        "--label",
        "=1+1",
        "--label",
        "a, b",
    ];
    plot(&sandbox, &flags).expect_code(0);
    let text = plot(&sandbox, &flags).expect_code(0).stdout;

    for cell in [
        "3 of 4, 2 at the end",
        "30 ± 26 (20)",
        "5.0000 ± 2.0000",
        "75.00%",
        "5,000",
    ] {
        assert!(text.contains(cell), "no {cell:?} in:\n{text}");
    }

    let file = sandbox.read("table.csv");
    let mut table = csv::Reader::from_reader(file.as_slice());
    let header = table.headers().unwrap().clone();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();

    for (heading, expected) in [
        ("log", ["'=1+1", "a, b"]),
        ("seeds", ["4", "1"]),
        ("games_mean", ["50", "5000"]),
        ("unbeatable_seeds", ["3", ""]),
        ("unbeatable_at_end", ["2", ""]),
        ("games_to_unbeatable_sd", ["26.457513", ""]),
        ("optimal_median", ["", "0.75"]),
    ] {
        let column = header.iter().position(|it| it == heading).unwrap();
        assert_eq!([&rows[0][column], &rows[1][column]], expected);
    }
    assert!(!header.iter().any(|heading| heading.contains("sharp")));
}

#[test]
fn a_summary_replaces_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("marks.csv", "mine");

    plot(&sandbox, &["--summary", "marks.csv"]).expect_refusal(&["--force"]);
    for taken in ["./proved.csv", "a.svg"] {
        plot(&sandbox, &["--summary", taken, "--force"]).expect_refusal(&["a name of its own"]);
    }

    assert_eq!(sandbox.read("proved.csv"), PROVED.as_bytes());
    assert!(!sandbox.path("a.svg").exists());
}

#[test]
fn unbeatable_is_read_from_the_odds_against_random_play() {
    let header = "games,random_win_x,random_loss_x,random_loss_o,minimax_loss_x,minimax_loss_o";

    for (row, reached) in [
        ("0.9,0,0,,", Some(1)),
        ("1,0,0.2,,", Some(1)),
        ("0.9,0,0.001,0,0", Some(0)),
        ("0.9,0.001,0,0,0", Some(0)),
        ("0.9,0,,0,0", None),
    ] {
        let csv = format!("{header}\n5,{row}");
        let run = Sandbox::new().run_with_input(&["plot", "-", "--out", "a.svg", "--json"], csv);
        let goal = &run.json()["summary"][0]["goals"]["unbeatable"];

        assert_eq!(goal["reached"].as_u64(), reached, "{row}");
    }
}

#[test]
fn the_summary_agrees_with_the_prover() {
    let mut verdicts = Vec::new();

    for games in ["0", "1000"] {
        let sandbox = Sandbox::new();
        let train = ["train", "--games", games, "--out", "a.dooz", "--no-plot"];
        sandbox.run(&train).expect_code(0);

        let is_proved = sandbox.run(&["verify", "a.dooz"]).code == 0;
        let result = sandbox
            .run(&["plot", "a.csv", "--out", "a.svg", "--json"])
            .json();

        assert_eq!(
            result["summary"][0]["goals"]["unbeatable"]["reached"],
            u8::from(is_proved)
        );
        verdicts.push(is_proved);
    }
    assert_eq!(verdicts, [false, true]);
}

#[test]
fn every_output_names_its_game() {
    let sandbox = Sandbox::new();
    sandbox.write("five.csv", "games,board,loss\n5,15x15 k5 standard,1\n");
    let flags = ["five.csv", "--summary", "table.csv"];

    assert!(plot(&sandbox, &flags).stdout.contains("15x15 k5 standard"));
    let result = plot(&sandbox, &[&flags[..], &["--json"]].concat()).json();
    assert_eq!(result["board"], "15x15 k5 standard, 3x3 k3");
    assert_eq!(result["summary"][0]["board"], "3x3 k3");
    assert_eq!(result["summary"][2]["board"], "15x15 k5 standard");

    let table = String::from_utf8(sandbox.read("table.csv")).unwrap();
    let last_column: Vec<_> = table
        .lines()
        .filter_map(|it| it.rsplit(',').next())
        .collect();
    assert_eq!(
        last_column,
        ["board", "3x3 k3", "3x3 k3", "15x15 k5 standard"]
    );
}

#[test]
fn a_second_plot_keeps_the_first_picture_and_summary() {
    let sandbox = Sandbox::new();
    plot(&sandbox, &["--summary", "table.csv"]).expect_code(0);
    let first = ["a.svg", "table.csv"].map(|name| sandbox.read(name));

    let second = [
        "plot",
        "other.csv",
        "--out",
        "a.svg",
        "--summary",
        "table.csv",
    ];
    sandbox.run(&second).expect_code(0);

    let kept = ["dooz-earlier/a-1.svg", "dooz-earlier/table-1.csv"];
    assert_eq!(kept.map(|name| sandbox.read(name)), first);
}

//! What a run replaces is kept.

use serde_json::{Value, json};

use super::{names_in, train};
use crate::common::Sandbox;

const FIVE: &str = "--size 9x9 --set first_nodes=5 --set nodes=5";

fn pair(sandbox: &Sandbox, stem: &str) -> [Vec<u8>; 2] {
    ["dooz", "csv"].map(|ending| sandbox.read(&format!("{stem}.{ending}")))
}

/// Trains to `m.dooz`, and gives what the report says of earlier files.
fn earlier(sandbox: &Sandbox, flags: &str) -> Value {
    let run = train(sandbox, &format!("--out m.dooz --json {flags}"));
    run.expect_code(0).json_lines()[0]["earlier"].clone()
}

#[test]
fn every_way_of_replacing_keeps_the_model_and_its_log() {
    let five = format!("{FIVE} --games 2");

    for (first, second) in [
        ("", "--games 1"),
        ("", "--compact"),
        ("", "--learner paths --games 5 --force"),
        ("", "--resume --games 3000"),
        ("--games 5", "--resume --games 9 --compact"),
        ("--games 5 --seeds 3", "--games 5"),
        ("--games 5", "--games 5 --seeds 2"),
        (&five, "--games 1"),
        (&five, &format!("{five} --seed 2")),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(earlier(&sandbox, first), Value::Null);
        let before = pair(&sandbox, "m");

        let place = |name| std::path::Path::new("dooz-earlier").join(name);
        let kept = json!({"model": place("m-1.dooz"), "log": place("m-1.csv")});
        assert_eq!(earlier(&sandbox, second), kept, "{first}, {second}");
        assert!(pair(&sandbox, "dooz-earlier/m-1") == before, "{second}");
    }
}

#[test]
fn runs_that_are_cut_short_push_nothing_out_and_the_copies_work() {
    let sandbox = Sandbox::new();
    earlier(&sandbox, "--seeds 2");
    let finished = pair(&sandbox, "m");

    for number in 1..=2 {
        let flags = format!("--out m.dooz --games 1000000000 --time-limit 0.05 --seed 1{number}");
        let run = train(&sandbox, &flags).expect_code(1);
        assert!(run.stderr.contains(&format!("m-{number}.dooz")), "{run:?}");
    }
    assert!(pair(&sandbox, "dooz-earlier/m-1") == finished);

    let kept = "dooz-earlier/m-1.dooz";
    sandbox.run(&["play", kept]).expect_code(0);
    sandbox
        .run(&["plot", "dooz-earlier/m-1.csv", "--out", "c.svg"])
        .expect_code(0);
    train(&sandbox, &format!("--resume --out {kept}")).expect_code(0);
    assert!(pair(&sandbox, "dooz-earlier/m-1") == finished);
}

#[test]
fn the_same_files_are_kept_once() {
    let sandbox = Sandbox::new();

    for flags in ["--games 5", "--games 5", "--resume --games 7"] {
        assert_eq!(earlier(&sandbox, flags), Value::Null);
    }
    assert_eq!(names_in(&sandbox, ""), ["m.csv", "m.dooz"]);

    for games in [8, 7, 8, 7, 8] {
        earlier(&sandbox, &format!("--games {games}"));
    }
    let copies = ["m-1.csv", "m-1.dooz", "m-2.csv", "m-2.dooz"];
    assert_eq!(names_in(&sandbox, "dooz-earlier"), copies);
}

#[test]
fn a_run_that_does_not_save_leaves_all_as_it_was() {
    let sandbox = Sandbox::new();
    earlier(&sandbox, "--games 5");
    let before = pair(&sandbox, "m");

    for flags in ["--hidden 9999", "--log none/m.csv", "--resume --seed 2"] {
        train(&sandbox, &format!("--out m.dooz {flags}")).expect_code(2);
        assert_eq!(names_in(&sandbox, ""), ["m.csv", "m.dooz"]);
    }

    sandbox.write("dooz-earlier", "in the way");
    train(&sandbox, "--out m.dooz --games 1000000000").expect_refusal(&["dooz-earlier"]);
    assert!(pair(&sandbox, "m") == before);
}

#[test]
fn the_log_of_another_run_is_kept() {
    for flags in ["--out new.dooz", "--out other.dooz --resume"] {
        let sandbox = Sandbox::new();
        earlier(&sandbox, "--games 5");
        train(&sandbox, "--out other.dooz --games 2 --hidden 3").expect_code(0);
        let before = sandbox.read("m.csv");

        let run = train(&sandbox, &format!("{flags} --log m.csv --games 9 --json"));
        let report = run.expect_code(0).json();
        assert!(sandbox.read(report["earlier"]["log"].as_str().unwrap()) == before);
    }
}

#[test]
fn resuming_leaves_the_other_seeds_in_the_log_and_the_curve() {
    for board in ["", "--learner paths", FIVE] {
        let sandbox = Sandbox::new();
        let rows_of = |name: &str, seeds: &[&str]| -> Vec<String> {
            let log = String::from_utf8(sandbox.read(name)).unwrap();
            let is_wanted = |row: &&str| seeds.contains(&row.split(',').nth(1).unwrap());
            log.lines().filter(is_wanted).map(String::from).collect()
        };

        earlier(&sandbox, &format!("{board} --games 2 --seeds 3"));
        let others = rows_of("m.csv", &["2", "3"]);
        assert!(others.len() >= 4);

        let resume = "train --resume --out m.dooz --games 4 --plot c.svg";
        sandbox
            .run(&resume.split(' ').collect::<Vec<_>>())
            .expect_code(0);

        assert_eq!(rows_of("m.csv", &["2", "3"]), others, "{board}");
        assert!(rows_of("m.csv", &["1"]).last().unwrap().starts_with("4,"));
        assert!(String::from_utf8_lossy(&sandbox.read("c.svg")).contains("3 seeds"));
        assert_eq!(names_in(&sandbox, ""), ["c.svg", "m.csv", "m.dooz"]);
    }
}

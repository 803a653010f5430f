//! `hint`, `why`, and the review at the end.

use serde_json::{Value, json};

use super::{assert_holds, events, play};

#[test]
fn a_hint_gives_the_value_and_the_best_moves() {
    let run = play("rules --json", "1,2,hint");
    let hint = &events(&run, "hint")[0];

    assert_eq!(
        (&hint["value"], &hint["moves"]),
        (&json!("draw"), &json!([7]))
    );
    assert_holds(&play("rules", "1,2,hint").stdout, &["play 7.", "<7>"]);
}

#[test]
fn why_splits_the_rule_players_scores_into_the_papers_weights() {
    let run = play("rules --json", "1,2,why,why now");
    let [last, now] = &events(&run, "why")[..] else {
        panic!("{}", run.stdout);
    };

    assert_eq!(last["about"], "xx./.o./...");
    assert_eq!(
        last["cells"][0],
        json!({
            "cell": 3, "score": 11.875, "win": 0.0, "block": 10.0, "position": 1.875,
            "hidden": 0.0, "value": "draw",
        })
    );
    assert_eq!(last["cells"][1]["value"], "loss");
    assert_eq!(now["about"], "xxo/.o./...");
    assert_eq!(now["played"], Value::Null);
}

#[test]
fn the_nets_parts_add_up_and_its_best_cell_is_the_one_it_played() {
    let run = play("--json", "1,why");
    let why = &events(&run, "why")[0];

    assert_eq!(why["played"], 5);
    assert_eq!(why["cells"][0]["cell"], 5);

    for cell in why["cells"].as_array().unwrap() {
        let parts = ["win", "block", "position", "hidden"].map(|part| cell[part].as_f64().unwrap());

        assert!((parts.iter().sum::<f64>() - cell["score"].as_f64().unwrap()).abs() < 1e-4);
        assert_eq!(cell["value"] == "draw", cell["cell"] == 5);
    }
    assert_holds(
        &play("", "1,why").stdout,
        &["win +", "block +", "position +", "hidden", "draw, sharp"],
    );
}

#[test]
fn advice_that_is_out_of_reach_is_undecided() {
    let args = "rules --size 8x8 -k 5 --advice-time 0.01";
    let (text, json) = (
        play(args, "a1,hint,why,quit"),
        play(&format!("{args} --json"), "a1,hint,why,quit"),
    );

    assert_holds(&text.stdout, &["54 more", "First mistake: undecided"]);
    let guess = play("rules --size 5x6 -k 4 --advice-time 0.00001", "a1,hint");
    assert_holds(&guess.stdout, &["Minimax is undecided"]);

    assert_eq!(events(&json, "hint")[0]["value"], Value::Null);
    assert_eq!(events(&json, "why")[0]["cells"][0]["value"], Value::Null);
    assert_eq!(events(&json, "end")[0]["undecided_moves"], 2);
}

#[test]
fn beyond_the_solver_a_hint_in_five_in_a_row_is_the_engines() {
    let run = play("rules --size 8x8 -k 5 --advice-time 0.01 --json", "a1,hint");
    let hint = &events(&run, "hint")[0];

    assert!(hint["value"].is_null() && hint["win_chance"].is_f64());
    assert_eq!(hint["moves"][0], hint["line"][0]);
}

#[test]
fn a_board_beyond_3x3_is_reviewed_where_it_can_be_solved() {
    // X wins 4x4 k3 by force, but not by collecting corners.
    let run = play(
        "rules --size 4x4 --advice-time 60 --json --seed 1",
        "hint,a1,d4,a4,d1,b1,c4,a2,d3",
    );
    let end = &events(&run, "end")[0];

    assert_eq!(events(&run, "hint")[0]["value"], "win");
    assert_eq!(end["result"], "o");
    assert_eq!(end["undecided_moves"], 0);
    assert_eq!(end["mistakes"][0]["side"], "x");
    assert_eq!(end["mistakes"][0]["before"], "win");
}

#[test]
fn a_review_that_stops_short_says_who_stood_to_win() {
    // The net builds five in the middle while X wanders along the edge.
    let edge = "a1,h8,a8,h1,a3,h6,c1,f8,a6,h3,f1,c8";
    let run = play("--size 8x8 -k 5 --seed 1", edge);

    assert_holds(
        &run.stdout,
        &[
            "O wins.",
            "First mistake: undecided",
            "O could force a win.",
        ],
    );
}

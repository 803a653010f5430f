//! Swap2: its steps, the engine's answers, and matches that open by it.

use std::collections::HashSet;

use dooz::game::{Cell, Mark, Rule, State, Swap2, Variant};
use dooz::gomoku::{Engine, SearchLimits};
use serde_json::json;

use super::{after, built_in, words};
use crate::common::{Sandbox, dooz};

fn cells(names: &str) -> Vec<Cell> {
    let cell = |name| Variant::GOMOKU.parse_cell(name).unwrap();
    names.split_whitespace().map(cell).collect()
}

#[test]
fn every_way_through_swap2_settles_the_sides() {
    for (answers, first_player, to_move) in [
        (&["h8 i9 j10", ""][..], Mark::O, Mark::O),
        (&["h8 i9 j10", "a1"], Mark::X, Mark::X),
        (&["h8 i9 j10", "a1 b1", ""], Mark::X, Mark::O),
        (&["h8 i9 j10", "a1 b1", "c1"], Mark::O, Mark::X),
    ] {
        let (mut state, mut step) = (after(""), Swap2::Offer);

        for (number, answer) in answers.iter().enumerate() {
            assert_eq!(step.asked(), Some(Mark::BOTH[number % 2]));
            assert_eq!(Swap2::at(&state), Ok(step));
            step = step.answer(&mut state, &cells(answer)).unwrap();
        }

        assert_eq!(state, after(&answers.join(" ")));
        assert_eq!((step.asked(), state.to_move()), (None, to_move));
        assert_eq!(step.side_of(Mark::X), first_player);
        assert_eq!(step.side_of(Mark::O), first_player.other());
    }
}

#[test]
fn a_wrong_answer_is_named_and_changes_nothing() {
    for (stones, answer, cause) in [
        ("", "", "has 3 stones, and not 0"),
        ("", "h8 i9", "has 3 stones, and not 2"),
        ("", "h8 i9 h8", "stone 3, h8: that cell is taken"),
        ("h8 i9 j10", "a1 i9", "stone 5, i9: that cell is taken"),
        ("h8 i9 j10", "a1 a2 a3", "at most 2 stones, and not 3"),
        ("h8 i9 j10 a1 a2", "b1 b2", "at most 1 more, and not 2"),
    ] {
        let mut state = after(stones);
        let refusal = Swap2::at(&state)
            .unwrap()
            .answer(&mut state, &cells(answer));

        assert!(refusal.unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(state, after(stones));
    }
}

#[test]
fn the_engine_takes_the_better_side() {
    let mut engine = Engine::new(built_in());
    let mut answer = |stones| {
        let answer = engine.swap2(&after(stones), SearchLimits::nodes(300), 0);
        answer.unwrap().len()
    };

    assert_eq!([answer("h8 a1 i8"), answer("h8 a1 i8 a15 i9")], [0, 0]);
    assert_eq!([answer("a1 h8 o15"), answer("a1 h8 o15 i8 a15")], [1, 1]);
}

#[test]
fn the_engines_offers_differ_and_are_level_to_a_deeper_search() {
    let mut engine = Engine::new(built_in());
    let mut offers = HashSet::new();
    let mut tilt = 0.0;

    for seed in 0..4 {
        let mut state = after("");
        let offer = engine
            .swap2(&state, SearchLimits::nodes(2000), seed)
            .unwrap();
        Swap2::Offer.answer(&mut state, &offer).unwrap();

        let judged = engine.think(&state, SearchLimits::nodes(1000)).unwrap();
        tilt += (judged.win_chance - 0.5).abs() / 4.0;
        offers.insert(state);
    }

    assert_eq!(offers.len(), 4);
    assert!(tilt < 0.12, "{tilt}");
}

#[test]
fn an_engine_that_is_stopped_still_makes_an_offer_on_the_smallest_board() {
    let mut engine = Engine::new(built_in());
    let mut state = State::start(Variant::gomoku(5, 5, Rule::Standard).unwrap());
    engine.stop.request();

    let offer = engine.swap2(&state, SearchLimits::nodes(u64::MAX), 0);
    assert_eq!(
        Swap2::Offer.answer(&mut state, &offer.unwrap()),
        Ok(Swap2::ChooseOrAdd)
    );
}

#[test]
fn a_match_gives_each_player_each_offer_and_counts_the_choosers_points() {
    let sandbox = Sandbox::new();
    sandbox.write("offers.txt", "h8 a1 i8\n");

    let command = "match engine:50n random --swap2 --openings offers.txt --games 1 --save g.sgf";
    sandbox.run(&words(command)).expect_code(0);
    let sgf = String::from_utf8(sandbox.read("g.sgf")).unwrap();
    assert!(
        sgf.contains(";B[hh];W[aa];B[ih];") && sgf.contains("swap2"),
        "{sgf}"
    );

    // Whoever gets this offer takes X, and wins.
    let command = "match engine:50n engine:60n --swap2 --openings offers.txt --games 2";
    let result = sandbox.run(&words(&format!("{command} --json"))).json();
    let choices = json!({ "games": 2, "chooser_points": 1.0, "took_x": 2, "added_two": 0 });

    assert_eq!(result["swap2"], choices);
    assert_eq!(
        (&result["x"]["win"], &result["o"]["loss"]),
        (&json!(1.0), &json!(1.0))
    );
    let report = sandbox.run(&words(command)).stdout;
    assert!(
        report.contains("took 100.00% of the points, and took X in 2 of 2"),
        "{report}"
    );
}

#[test]
fn every_kind_of_player_gets_through_swap2() {
    for terms in [
        "random random --size 9x9 --games 12",
        "random random --size 9x9 --rule renju --opening 3 --games 6",
        "net random --size 9x9 --games 2",
        "rules random --size 5x5 -k 5 --games 4",
    ] {
        let result = dooz(&words(&format!("match {terms} --swap2 --json"))).json();

        assert_eq!(result["forfeits"], json!({ "a": 0, "b": 0 }), "{terms}");
        assert_eq!(result["swap2"]["games"], result["games"], "{terms}");
        assert_eq!(result["distinct_games"], result["games"], "{terms}");
    }
}

#[test]
fn a_match_that_swap2_cannot_open_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("offers.txt", "h8 a1 i8\nh8 a1 i8 a2\n");

    for (terms, cause) in [
        ("", "five in a row on at least 5x5, and not for 3x3 k3"),
        (" --size 1x9", "not for 1x9"),
        (
            " --size 9x9 --opening 2",
            "0, 3 or 5 stones, and not from 2",
        ),
        (" --size 9x9 --openings offers.txt", "opening 2 of the list"),
    ] {
        let run = sandbox.run(&words(&format!("match rules random --swap2{terms}")));
        run.expect_refusal(&[cause]);
    }
}

//! Five in a row: its rules, its players, and an engine that thinks aloud.

use dooz::game::{State, Variant};
use serde_json::{Value, json};

use super::client::{Server, column};

/// X has two open twos that cross, and is to move: a win, but not by fours.
const TWO_OPEN_TWOS: &str = "h8 a1 i8 o1 j9 a15 j10 o15";

fn question(moves: &str, player: &str) -> Value {
    let position = State::from_moves(Variant::GOMOKU, moves).unwrap();
    let moves: Value = position.moves().iter().map(|cell| cell.number()).collect();

    json!({ "board": "15x15 k5", "moves": moves, "player": player })
}

#[test]
fn six_in_a_row_win_under_one_rule() {
    let server = Server::start();
    let moves = [1, 41, 2, 43, 3, 45, 5, 47, 6, 49, 4];
    let end = |board| server.ask("position", json!({ "board": board, "moves": moves }));

    assert_eq!(end("20x20 k5")["winning_line"], json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(end("20x20 k5 standard")["result"], "ongoing");
}

#[test]
fn every_skilled_player_blocks_a_four() {
    let server = Server::start();
    let levels = server.get("/api/models").json()["levels"].take();
    assert_eq!(levels, json!(["beginner", "easy", "medium", "hard"]));

    for player in [
        "net",
        "15x15-k5",
        "rules",
        "engine:beginner",
        "engine:hard",
        "engine:50ms:net",
    ] {
        let answer = server.ask("move", question("a1 h8 b1 i9 c1 k8 d1", player));
        assert_eq!(answer["move"], 5, "{player}");
    }
}

#[test]
fn the_untrained_engine_plays_on_both_sizes_of_board() {
    let server = Server::start();

    for board in ["8x8 k5", "15x15 k5"] {
        let moves = [1, 31, 2, 33, 3, 35, 4];
        let question = json!({ "board": board, "moves": moves, "player": "engine:30n:untrained" });
        let last = server.listen("think", question.clone()).pop().unwrap();

        assert_eq!(server.ask("move", question)["move"], 5);
        assert_eq!((&last["move"], &last["board"]), (&json!(5), &json!(board)));
    }
}

#[test]
fn the_net_alone_plays_its_highest_score() {
    let server = Server::start();
    let question = question("h8 i9 h10", "net");
    let answer = server.ask("scores", question.clone());

    let position = State::from_moves(Variant::GOMOKU, "h8 i9 h10").unwrap();
    let choices = dooz::formats::store::gomoku_net().choices(&position);

    assert_eq!(answer["scores"].as_array().unwrap().len(), 222);
    assert_eq!(
        answer["choices"],
        choices.iter().map(|cell| cell.number()).collect::<Value>()
    );
    assert!(
        (answer["choices"].as_array().unwrap()).contains(&server.ask("move", question)["move"])
    );
}

#[test]
fn an_engine_tells_each_round_and_then_moves() {
    let server = Server::start();
    let question = question("h8 i9 h10", "engine:hard");
    let events = server.listen("think", question.clone());

    let [first, .., last, made] = &events[..] else {
        panic!("too few events: {events:?}");
    };
    assert!(first["nodes"].as_u64() < last["nodes"].as_u64());
    assert!((0.01..0.99).contains(&last["win_chance"].as_f64().unwrap()));

    assert_eq!(made["move"], last["line"][0]);
    assert_eq!(made["move"], server.ask("move", question)["move"]);
    assert_eq!(made["value"], Value::Null);
}

#[test]
fn a_proved_win_says_so() {
    let server = Server::start();
    let value = |moves| {
        let mut events = server.listen("think", question(moves, "engine:hard"));
        events.pop().unwrap()["value"].take()
    };

    assert_eq!(value("h8 a1 i8 o1 j8 a15"), "win");
    assert_eq!(value("h8 a1 i8 o1 j8 a15 k8"), "loss");
    assert_eq!(value(TWO_OPEN_TWOS), "win");
}

#[test]
fn a_verdict_holds_only_what_the_prover_covered() {
    let server = Server::start();
    let values = |moves| {
        let verdict = server.ask("verdict", question(moves, "net"));
        column(&verdict["moves"], "value")
            .as_array()
            .unwrap()
            .clone()
    };

    let mut proved = values(TWO_OPEN_TWOS);
    proved.retain(|value| !value.is_null());

    assert_eq!(proved, ["win"]);
    assert_eq!(values("h8 a1 i8 o1 j8 a15 k8"), ["loss"; 218]);
    assert!(values("h8").iter().all(Value::is_null));
}

#[test]
fn bad_questions_are_refused() {
    let server = Server::start();

    for (route, player, words) in [
        ("move", "minimax", "as in engine:200ms"),
        ("move", "exec:touch ran", "runs no exec: player"),
        ("think", "engine:1s:mine.dooz", "opens no file"),
        ("think", "net", "only an engine"),
        ("think", "engine:soon", "beginner"),
        ("think", "engine:4x1s", "one thread"),
        ("proof", "net", "up to 8x8"),
    ] {
        server
            .post(route, question("h8", player))
            .expect_refusal(400, words);
    }

    for route in ["move", "think"] {
        let response = server.post(route, json!({ "player": "engine" }));
        response.expect_refusal(400, "3x3 k3 is not five in a row");
    }
}

#[test]
fn an_engine_gets_no_more_time_than_any_other_player() {
    let mut events = Server::start().listen("think", question("h8 i9", "engine:1000s"));
    let last = events.pop().unwrap();

    assert_eq!(last["event"], "error");
    assert!(last["error"].as_str().unwrap().contains("within 5 seconds"));
}

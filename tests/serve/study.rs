//! Positions that are set up, their best moves, puzzles and swap2.

use serde_json::json;

use super::client::{Server, column};

#[test]
fn moves_go_on_from_a_start() {
    let server = Server::start();
    let question = json!({ "start": "o../.x./...", "to_move": "o", "moves": [2] });
    assert_eq!(server.ask("position", question)["position"], "oo./.x./...");

    let response = server.post("position", json!({ "to_move": "o" }));
    response.expect_refusal(400, "needs a start");
}

#[test]
fn an_analysis_compares_the_best_moves_within_its_limits() {
    let server = Server::start();
    let events = server.listen("analyze", json!({ "moves": [1], "top": 2 }));
    let candidates = &events.last().unwrap()["candidates"];

    assert_eq!(candidates[0]["move"], 5);
    assert_eq!(column(candidates, "value"), json!(["draw", "loss"]));

    for (field, range) in [("top", "from 1 to 20"), ("seconds", "from 1 to 20")] {
        for value in [0, 21] {
            server
                .post("analyze", json!({ field: value }))
                .expect_refusal(400, range);
        }
    }
}

#[test]
fn a_lost_position_is_defended() {
    let found = Server::start().ask("assess", json!({ "moves": [5, 2, 1] }));
    assert_eq!(
        (&found["value"], &found["move"]),
        (&json!("loss"), &json!(9))
    );
}

#[test]
fn swap2_says_who_is_asked() {
    let server = Server::start();
    let question =
        |stones: usize| json!({ "board": "15x15 k5", "moves": Vec::from_iter(1..=stones) });

    for (stones, step, asked, placed) in [
        (0, "offer", "x", 0),
        (2, "offer", "x", 2),
        (3, "choose_or_add", "o", 0),
        (4, "choose_or_add", "o", 1),
        (5, "choose", "x", 0),
    ] {
        let found = server.ask("swap2", question(stones));
        assert_eq!(
            json!([found["step"], found["asked"], found["placed"]]),
            json!([step, asked, placed])
        );
    }
    server
        .post("swap2", question(6))
        .expect_refusal(400, "not from 6");

    let mut game = question(4);
    game["swap2"] = json!(5);
    server
        .post("record", game)
        .expect_refusal(400, "after 3 or 5");
}

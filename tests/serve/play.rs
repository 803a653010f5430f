//! Positions, moves, scores and verdicts.

use serde_json::{Value, json};

use super::client::{Server, column};

#[test]
fn moves_lead_to_a_position() {
    let server = Server::start();

    assert_eq!(
        server.ask("position", json!({ "moves": [1, 4, 2, 5, 3] })),
        json!({ "board": "3x3 k3", "position": "xxx/oo./...", "to_move": "o", "result": "x", "winning_line": [1, 2, 3], "forbidden": [] })
    );

    let wide = server.ask("position", json!({ "board": "2x4 k3", "moves": [5] }));
    assert_eq!(wide["position"], "..../x...");
    assert_eq!(wide["result"], "ongoing");
}

#[test]
fn every_answer_says_which_game_it_is_about() {
    let (server, game) = (Server::start(), json!({ "board": "4x4 k3" }));

    for route in ["position", "move", "scores", "verdict", "proof", "record"] {
        assert_eq!(
            server.ask(route, game.clone())["board"],
            "4x4 k3",
            "{route}"
        );
    }
}

#[test]
fn an_impossible_game_is_refused() {
    let server = Server::start();

    for (question, words) in [
        (json!({ "moves": [1, 1] }), "taken"),
        (json!({ "moves": [10] }), "1 to 9"),
        (json!({ "moves": [0] }), "1 to 9"),
        (json!({ "moves": [1, 4, 2, 5, 3] }), "over"),
        (json!({ "board": "21x21 k5" }), "1 to 20"),
        (json!({ "board": "9x9 k4" }), "five in a row"),
        (json!({ "board": "big" }), "4x5 k4"),
        (json!({ "board": "2x2 k2" }), "no net is built in"),
        (
            json!({ "board": "4x4 k4", "player": "3x3-k3" }),
            "plays 3x3 k3",
        ),
        (json!({ "player": "alphabeta:0" }), "1 to 64"),
        (json!({ "player": "mcts:1000001" }), "1 to 1,000,000"),
    ] {
        server.post("move", question).expect_refusal(400, words);
    }
}

#[test]
fn every_skilled_player_blocks() {
    let server = Server::start();

    for player in [
        "net",
        "3x3-k3",
        "rules",
        "minimax",
        "alphabeta:2",
        "mcts:2000",
    ] {
        let answer = server.ask("move", json!({ "moves": [1, 5, 2], "player": player }));
        assert_eq!(answer["move"], 3, "{player}");
    }
}

#[test]
fn the_seed_decides_a_random_move() {
    let server = Server::start();
    let moves = || -> Vec<Value> {
        let ask = |seed| server.ask("move", json!({ "player": "random", "seed": seed }));
        (0..8).map(ask).collect()
    };

    let first = moves();
    assert_eq!(first, moves());
    assert!(first.iter().any(|answer| *answer != first[0]));
}

#[test]
fn a_preference_only_breaks_a_tie() {
    let server = Server::start();
    let reply = |prefer, seed| {
        let question = json!({ "moves": [5], "player": "rules", "prefer": prefer, "seed": seed });
        server.ask("move", question)["move"].as_u64().unwrap()
    };

    for seed in 0..8 {
        assert_eq!(reply(7, seed), 7);
        assert!([1, 3, 7, 9].contains(&reply(2, seed)));
    }
}

#[test]
fn every_listed_model_plays_its_board() {
    let server = Server::start();
    let models = server.get("/api/models").json()["models"].take();
    assert_eq!(
        column(&models, "name"),
        "3x3-k3 3x3-k3-small 4x4-k3 4x4-k4 4x5-k4 5x5-k4 6x6-k4 8x8-k5"
            .split(' ')
            .collect::<Value>()
    );

    for model in models.as_array().unwrap() {
        let question = json!({ "board": model["board"], "player": model["name"] });
        let cell = server.ask("move", question.clone())["move"].take();

        let choices = server.ask("scores", question)["choices"].take();
        assert!(choices.as_array().unwrap().contains(&cell), "{model}");
    }
}

#[test]
fn a_player_is_never_a_program_or_a_file() {
    let server = Server::start();
    let model = dooz::formats::store::built_in_named("3x3-k3").unwrap();
    let path = server.folder.path("mine.dooz");
    dooz::formats::store::save(&model, &path, false).unwrap();

    for route in ["move", "scores", "proof"] {
        for player in [
            "exec:touch ran",
            "brain:touch ran",
            "py:mine.py",
            "mine.dooz",
            path.to_str().unwrap(),
        ] {
            let response = server.post(route, json!({ "player": player }));
            response.expect_refusal(400, "opens no file and runs no exec: player");
        }
    }
    assert!(!server.folder.path("ran").exists());

    // The command line would open these two for `net` and for `3x3-k3`.
    std::fs::create_dir(server.folder.path("dooz-out")).unwrap();
    server.folder.write("dooz-out/3x3-k3.dooz", "damaged");
    server.folder.write("3x3-k3", "damaged");

    for player in ["net", "3x3-k3"] {
        let question = json!({ "moves": [1, 5, 2], "player": player });
        assert_eq!(server.ask("move", question)["move"], 3);
    }
}

#[test]
fn the_parts_add_up_to_the_score() {
    let answer = Server::start().ask("scores", json!({ "moves": [1, 5, 2] }));

    assert_eq!(answer["choices"], json!([3]));
    assert_eq!(column(&answer["scores"], "cell"), json!([3, 4, 6, 7, 8, 9]));

    for score in answer["scores"].as_array().unwrap() {
        let part = |name: &str| score[name].as_f64().unwrap();
        let sum = part("win") + part("block") + part("position") + part("hidden");

        assert!((sum - part("total")).abs() < 1e-3, "{score}");
        assert_eq!(part("block") > 0.0, score["cell"] == 3);
    }
}

#[test]
fn only_the_centre_answers_a_corner() {
    let verdict = Server::start().ask("verdict", json!({ "moves": [1] }));

    assert_eq!(
        column(&verdict["moves"], "value"),
        json!([
            "loss", "loss", "loss", "draw", "loss", "loss", "loss", "loss"
        ])
    );
}

#[test]
fn the_nets_choices_are_judged_first() {
    let server = Server::start();
    let question = json!({ "board": "6x6 k4" });
    let verdict = server.ask("verdict", question.clone());

    assert_eq!(
        column(&verdict["moves"], "cell"),
        (1..=36).collect::<Value>()
    );
    assert_eq!(
        server.ask("scores", question)["choices"],
        json!([15, 16, 21, 22])
    );
    for cell in [15, 16, 21, 22] {
        assert_eq!(verdict["moves"][cell - 1]["value"], "win");
    }
}

#[test]
fn a_verdict_that_minimax_cannot_reach_is_not_guessed() {
    let server = Server::start();
    let question = json!({ "board": "8x8 k5", "player": "minimax" });

    let verdict = server.ask("verdict", question);
    assert_eq!(
        column(&verdict["moves"], "value"),
        json!(vec![Value::Null; 64])
    );
}

#[test]
fn a_move_that_minimax_cannot_reach_is_refused() {
    Server::start()
        .post("move", json!({ "board": "8x8 k5", "player": "minimax" }))
        .expect_refusal(422, "out of reach");
}

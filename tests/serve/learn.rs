//! Training runs, their stages and their downloads.

use std::time::{Duration, Instant};

use dooz::formats::store;
use dooz::train::{Model, Recipe, Trainer};
use serde_json::{Value, json};

use super::client::{PATIENCE, Response, Server};

/// A run that would take minutes.
fn start_long_run(server: &Server) -> Response {
    server.post("runs", json!({ "board": "8x8 k5" }))
}

fn model_of(server: &Server, run: u64) -> Model {
    store::from_bytes(&server.get(&format!("/api/runs/{run}/model.dooz")).bytes()).unwrap()
}

#[test]
fn a_run_makes_the_model_that_the_library_makes() {
    let server = Server::start();
    let events = server.listen("runs", json!({ "seed": 7, "hidden": 8, "init": "random" }));

    let recipe = Recipe::from_toml("seed = 7\nhidden = 8\ninit = 'random'").unwrap();
    let mut trainer = Trainer::new(recipe, Default::default()).unwrap();
    trainer.run().unwrap();

    let model = model_of(&server, 1);
    assert_eq!(model.net(), trainer.model().net());
    assert!(model != model.compact(), "it can be resumed");

    let [start, points @ .., end] = &events[..] else {
        panic!("too few events: {events:?}");
    };
    assert_eq!(start["run"], 1);
    assert_eq!(points.len(), model.log().points.len());
    assert_eq!(points.last().unwrap()["metrics"]["sharp"], 1.0);
    assert_eq!(end["status"], "goal_met");
    assert_eq!(end["games"], model.games());
}

#[test]
fn the_first_stage_is_beaten_and_the_last_is_not() {
    let server = Server::start();
    let events = server.listen("runs", json!({}));

    // Untrained, it is the paper's player, which a fork beats in seven moves.
    let first = server.ask("proof", json!({ "player": "run:1@0" }));
    assert_eq!(first["unbeatable"], false);
    assert_eq!(first["side"], "o");
    assert_eq!(first["losing_line"].as_array().unwrap().len(), 7);

    let end = server.ask("position", json!({ "moves": first["losing_line"] }));
    assert_eq!(end["result"], "x");

    let player = format!("run:1@{}", events.last().unwrap()["games"]);
    let last = server.ask("proof", json!({ "player": player }));
    assert_eq!(last["unbeatable"], true);
    assert_eq!(last["losing_line"], Value::Null);

    let scores = server.ask("scores", json!({ "player": "run:1@0", "moves": [1, 5, 2] }));
    assert_eq!(scores["scores"][0]["block"], 10.0);
}

#[test]
fn a_downloaded_model_is_opened_again() {
    let server = Server::start();
    let open = |file: &[u8]| Response::read(server.send("POST /api/model", &[], file));
    server.listen("runs", json!({}));

    let first_stage = server.get("/api/runs/1@0/model.dooz").bytes();
    let opened = open(&first_stage).json();
    assert_eq!(opened["games"], 0);

    let scores = |player: &Value| server.ask("scores", json!({ "player": player }));
    assert_eq!(scores(&opened["player"]), scores(&json!("run:1@0")));

    // It is larger than any other request may be.
    let large = include_bytes!("../fixtures/version-2-gomoku.dooz");
    assert_eq!(open(large).json()["board"], "9x9 k5 standard");

    open(&first_stage[..100]).expect_refusal(400, "truncated");
    open(b"a picture").expect_refusal(400, "not a dooz model");
    server
        .get("/api/runs/1@x/model.dooz")
        .expect_refusal(404, "RUN@GAMES");
}

#[test]
fn the_curve_and_the_log_can_be_downloaded() {
    let server = Server::start();
    let events = server.listen("runs", json!({}));
    let get = |file| server.get(&format!("/api/runs/1/{file}"));

    assert!(get("curve.png").bytes().starts_with(b"\x89PNG"));
    assert!(get("curve.svg").text().starts_with("<svg"));

    // A heading and the points, against a start, the points and an end.
    assert_eq!(get("log.csv").text().lines().count(), events.len() - 1);

    get("other.txt").expect_refusal(404, "model.dooz");
    server
        .get("/api/runs/2/log.csv")
        .expect_refusal(404, "no run 2");
    server
        .get("/api/runs/x/log.csv")
        .expect_refusal(404, "no run x");
}

#[test]
fn a_path_memory_learns_too() {
    let server = Server::start();
    let events = server.listen("runs", json!({ "learner": "paths" }));
    let player = format!("run:1@{}", events.last().unwrap()["games"]);

    assert!(!model_of(&server, 1).table().is_empty());
    assert_eq!(
        server.ask("scores", json!({ "player": player }))["learner"],
        "paths"
    );
}

#[test]
fn every_way_of_learning_makes_the_model_that_the_library_makes() {
    let server = Server::start();
    let ways = [
        json!({ "learner": "q", "teacher": "none" }),
        json!({ "learner": "classic" }),
        json!({ "teacher": "none" }),
        json!({ "teacher": "alphabeta:6" }),
        json!({ "teacher": "mcts:30", "detectors": false, "symmetry": false }),
    ];

    for (run, settings) in (1..).zip(ways) {
        let recipe = Recipe::from_toml(&toml::to_string(&settings).unwrap()).unwrap();
        let mut trainer = Trainer::new(recipe, Default::default()).unwrap();
        trainer.run().unwrap();

        let [.., last, end] = &server.listen("runs", settings.clone())[..] else {
            panic!("too few events");
        };
        assert!(model_of(&server, run) == *trainer.model(), "{settings}");
        assert_eq!(
            end["limitation"].is_string(),
            settings["learner"] == "classic"
        );

        let player = json!({ "player": format!("run:{run}@{}", last["games"]) });
        assert_eq!(server.ask("scores", player.clone())["scores"][8]["cell"], 9);
        assert_eq!(
            server.ask("proof", player)["unbeatable"],
            trainer.status() == dooz::train::Status::GoalMet
        );
    }
}

#[test]
fn bad_settings_are_refused() {
    let server = Server::start();

    for (settings, words) in [
        (json!({ "hidden": 5000 }), "1024"),
        (json!({ "board": "4x4 k4", "hidden": 5 }), "16"),
        (json!({ "learner": "oracle" }), "perceptron"),
        (json!({ "teacher": "mcts:0" }), "playouts"),
        (json!({ "learner": "classic", "board": "4x4 k4" }), "3x3"),
        (json!({ "seed": u64::MAX }), "seed"),
        (json!({ "seconds": 5 }), "leave out seconds"),
        (json!({ "board": "15x15 k5", "seconds": 0 }), "1 to 3600"),
        (json!({ "board": "15x15 k5", "seconds": 3601 }), "1 to 3600"),
        (json!({ "board": "15x15 k5", "hidden": 8 }), "hidden"),
        (json!({ "out": "model.dooz" }), "unknown field"),
    ] {
        server.post("runs", settings).expect_refusal(400, words);
    }
}

#[test]
fn a_run_keeps_128_stages() {
    let server = Server::start();

    // One hidden unit is too few for the goal, so the run is long.
    let mut run = server.post("runs", json!({ "hidden": 1, "init": "random" }));
    let (index, point) = (run.events().enumerate())
        .find(|(_, event)| event["dropped"][0].is_u64())
        .unwrap();
    assert_eq!(index, 129);

    let player = format!("run:1@{}", point["dropped"][0]);
    let response = server.post("move", json!({ "player": player }));
    response.expect_refusal(404, "pick another point");
    server.ask("move", json!({ "player": "run:1@0" }));
    drop(run);

    // The same run again, with that stage in use.
    let mut run = server.post("runs", json!({ "hidden": 1, "init": "random" }));
    server.ask("runs/2/keep", json!({ "games": point["dropped"] }));

    let later = run.events().find(|event| event["dropped"][0].is_u64());
    assert_ne!(later.unwrap()["dropped"], point["dropped"]);
    server.ask("move", json!({ "player": player.replace(":1@", ":2@") }));

    let response = server.post("runs/2/keep", json!({ "games": [1, 2, 3, 4, 5] }));
    response.expect_refusal(400, "at most 4");
}

#[test]
fn an_id_names_no_run_of_another_server() {
    let [first, second] = [Server::start(), Server::start()];
    let start = |server: &Server| server.listen("runs", json!({})).remove(0);
    let (old, new) = (start(&first), start(&second));
    let id = old["id"].as_str().unwrap();

    assert_eq!(old["run"], new["run"]);
    assert_eq!(first.get(&format!("/api/runs/{id}/log.csv")).status, 200);

    for response in [
        second.get(&format!("/api/runs/{id}/model.dooz")),
        second.post(&format!("runs/{id}/stop"), json!({})),
        second.post("move", json!({ "player": format!("run:{id}@0") })),
    ] {
        response.expect_refusal(404, "train again");
    }
}

#[test]
fn the_end_says_what_was_proved() {
    let server = Server::start();
    let claim = |settings| server.listen("runs", settings).pop().unwrap()["claim"].take();

    assert_eq!(claim(json!({})), "never_loses");
    assert_eq!(claim(json!({ "board": "3x3 k2" })), "wins_as_x");
    assert_eq!(claim(json!({ "learner": "classic" })), Value::Null);
}

#[test]
fn five_in_a_row_trains_for_its_time_and_each_stage_plays() {
    let server = Server::start();
    let events = server.listen("runs", json!({ "board": "15x15 k5", "seconds": 2 }));
    let [_, points @ .., end] = &events[..] else {
        panic!("too few events: {events:?}");
    };

    assert_eq!(end["status"], "finished");
    assert_eq!(points[0]["metrics"]["engine_vs_untrained"], 0.5);

    for point in points {
        let stage = format!("run:1@{}", point["games"]);

        for player in [format!("engine:easy:{stage}"), stage] {
            let moves = [1, 31, 2, 32, 3, 33, 4];
            let question = json!({ "board": "15x15 k5", "moves": moves, "player": player });
            assert_eq!(server.ask("move", question)["move"], 5);
        }
    }

    let bytes = server.get("/api/runs/1/model.dooz").bytes();
    assert_eq!(end["games"], store::from_bytes(&bytes).unwrap().games());

    let curve = server.get("/api/runs/1/curve.svg").text();
    assert!(curve.starts_with("<svg") && curve.contains("teacher engine"));

    let response = server.post("move", json!({ "player": "run:1@0" }));
    response.expect_refusal(400, "plays 15x15 k5, not 3x3 k3");
}

#[test]
fn a_stopped_run_keeps_its_model() {
    let server = Server::start();
    let mut long = start_long_run(&server);
    server.ask("runs/1/stop", json!({}));

    let end = long.events().last().unwrap();
    assert_eq!(end["status"], "stopped");
    assert_eq!(end["games"], model_of(&server, 1).games());
}

#[test]
fn two_runs_train_at_a_time_and_a_closed_connection_ends_one() {
    let server = Server::start();
    let (first, _second) = (start_long_run(&server), start_long_run(&server));

    start_long_run(&server).expect_refusal(429, "2 runs");
    assert_eq!(server.ask("move", json!({ "moves": [1] }))["move"], 5);
    assert_eq!(server.ask("proof", json!({}))["unbeatable"], true);

    drop(first);
    let started = Instant::now();

    while server.post("runs", json!({})).status == 429 {
        assert!(started.elapsed() < PATIENCE, "the run goes on");
        std::thread::sleep(Duration::from_millis(20));
    }

    let model = model_of(&server, 1);
    assert!(model.games() < model.recipe().max_games);
}

#[test]
fn only_the_last_eight_runs_are_kept() {
    let server = Server::start();

    for _ in 0..9 {
        server.listen("runs", json!({}));
    }

    server
        .get("/api/runs/1/log.csv")
        .expect_refusal(404, "last 8");
    assert_eq!(server.get("/api/runs/2/log.csv").status, 200);
}

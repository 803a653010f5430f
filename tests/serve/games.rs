//! Records and their reviews.

use serde_json::{Value, json};

use super::client::{JSON, Server, column};

#[test]
fn a_game_comes_back_from_its_sgf() {
    let server = Server::start();

    for board in ["3x3 k3", "4x5 k4", "15x15 k5 standard", "12x20 k5"] {
        let game = json!({ "board": board, "moves": [5, 2, 9], "players": ["Ada]", "Éva"] });
        let written = server.ask("record", game);

        assert_eq!(written["board"], board);
        assert_eq!(
            server.ask("record", json!({ "record": written["sgf"] })),
            written
        );
    }
}

#[test]
fn a_file_may_hold_several_games_in_any_encoding() {
    let file = b"(;GM[4]SZ[9];B[aa])(;GM[4]CA[GBK]SZ[15]PB[\xd5\xc5];B[hh];W[ii])";
    let game = Server::start().ask("record", json!({ "record": &file[..], "game": 2 }));

    assert_eq!(game["games"], 2);
    assert_eq!(game["players"][0], "张");
    assert_eq!(game["moves"], json!([113, 129]));
}

#[test]
fn only_a_bare_list_takes_the_usual_board() {
    let server = Server::start();
    let board = |record| {
        let source = json!({ "record": record, "usual_board": "20x20 k5" });
        server.ask("record", source)["board"].take()
    };

    assert_eq!(board("h8 i9"), "20x20 k5");
    assert_eq!(board("(;GM[4]SZ[15];B[hh])"), "15x15 k5");
}

#[test]
fn a_review_finds_the_mistake() {
    let events = Server::start().listen("review", json!({ "record": "5 2 1 9 7 4 3" }));
    let [.., progress, review] = &events[..] else {
        panic!("too few events: {events:?}");
    };

    assert_eq!(progress["done"], 7);
    assert_eq!(
        column(&review["moves"], "mistake"),
        json!([false, true, false, false, false, false, false])
    );
    assert_eq!(
        column(&review["standings"], "win_chance"),
        json!([0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0])
    );
}

#[test]
fn a_review_of_five_in_a_row_tells_estimates_from_proofs() {
    let source = json!({ "record": "h8 i9 i8 a1 j8 o1 k8 l8 g8", "board": "15x15 k5" });
    let review = Server::start().listen("review", source).pop().unwrap();

    assert_eq!(review["standings"][0]["value"], Value::Null);
    assert_eq!(review["standings"][6]["value"], "win");
    assert_eq!(
        review["summary"][0].as_str().unwrap().split('.').next(),
        Some("X won with move 9")
    );
}

#[test]
fn a_review_is_the_command_lines() {
    let server = Server::start();

    for record in [
        "(;GM[4]SZ[9]RU[standard];B[ee];W[aa];B[fe];W[ia];B[ge];W[ai];B[he];W[ie];B[de])",
        "5 2 1 9 7 4 3",
    ] {
        server.folder.write("game.txt", record);
        let printed = server
            .folder
            .run(&["review", "game.txt", "--json"])
            .json_lines();

        let mut review = server
            .listen("review", json!({ "record": record }))
            .pop()
            .unwrap();
        let moves = review["moves"].as_array_mut().unwrap();
        for made in moves.iter_mut() {
            made.as_object_mut().unwrap().shift_remove("remark");
        }

        assert_eq!(*moves, printed);
        assert_eq!(review["board"], printed[0]["board"]);
    }
}

#[test]
fn bad_records_are_refused() {
    let server = Server::start();

    for (source, words) in [
        (json!({ "record": "hello" }), "holds no game"),
        (json!({ "record": "(;GM[4];B[hh]" }), "cut short"),
        (
            json!({ "record": "(;GM[4];B[hh];W[hh])" }),
            "“Board” can say",
        ),
        (
            json!({ "record": "(;GM[4]RU[caro];B[hh])" }),
            "“Board” reads",
        ),
        (
            json!({ "record": "(;GM[4]SZ[9];B[aa])", "board": "15x15 k5" }),
            "9 rows of 9",
        ),
        (
            json!({ "record": "1 2 3\n16 1 2\n4 13 2" }),
            "under “Board”",
        ),
        (json!({ "record": "5 1", "game": 2 }), "no game 2"),
        (json!({ "record": "5 1", "moves": [5] }), "not both"),
        (json!({ "record": [256] }), "list of bytes"),
        (json!({ "moves": [5, 5] }), "taken"),
        (json!({ "path": "game.sgf" }), "unknown field"),
    ] {
        for route in ["record", "review"] {
            server
                .post(route, source.clone())
                .expect_refusal(400, words);
        }
    }

    let response = server.post("review", json!({ "record": "xo./.x./..." }));
    response.expect_refusal(400, "no move to review");
}

#[test]
fn every_route_has_the_guard_and_the_limit() {
    let server = Server::start();
    let long = format!("{{{}}}", " ".repeat(65_535));

    for route in ["think", "record", "review", "runs/1/keep"] {
        let post = |headers: &[&str], body: &str| {
            server.request(&format!("POST /api/{route}"), headers, body)
        };

        post(&[JSON, "Origin: http://school.test"], "{}").expect_refusal(403, "Origin");
        post(&[JSON, "Host: school.test"], "{}").expect_refusal(403, "Host");
        post(&["Content-Type: text/plain"], "{}").expect_refusal(415, "application/json");
        post(&[JSON], &long).expect_refusal(413, "64 KiB");
    }
}

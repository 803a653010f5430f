//! Recorded searches.

use serde_json::{Value, json};

use super::client::{Server, column};

const LESSON: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

#[test]
fn alpha_beta_gives_the_reason_for_its_cut() {
    let trace = Server::start().ask("search", json!({ "input": LESSON }));

    assert_eq!(trace["score"], 3.0);
    assert_eq!(trace["best"], 1);
    assert_eq!(trace["pruned"], json!([4, 6]));
    assert_eq!(trace["steps"][0]["window"], "α=-∞ β=+∞");

    let steps = trace["steps"].as_array().unwrap();
    let cuts: Vec<&Value> = steps.iter().filter(|step| step["event"] == "cut").collect();

    assert_eq!(cuts.len(), 1);
    assert_eq!(cuts[0]["cut"], "α=3 ≥ β=2");
    assert_eq!(cuts[0]["score"], "≤ 2");
    assert_eq!(
        trace["tree"][cuts[0]["id"].as_u64().unwrap() as usize]["name"],
        "2"
    );
}

#[test]
fn minimax_visits_every_node_for_either_root() {
    let question = json!({ "input": LESSON, "algorithm": "minimax", "min": true });
    let trace = Server::start().ask("search", question);

    assert_eq!(trace["score"], 6.0);
    assert_eq!(trace["nodes"], 13);
    assert_eq!(column(&trace["tree"], "visited"), json!(vec![true; 13]));
}

#[test]
fn a_single_row_ends_in_a_slash() {
    let server = Server::start();

    for (input, board) in [
        ("x...", "2x2 k2"),
        ("x.../", "1x4 k2"),
        ("x.../ o", "1x4 k2"),
    ] {
        let trace = server.ask("search", json!({ "input": input, "k": 2 }));
        assert_eq!(trace["board"], board);
    }
}

#[test]
fn a_large_search_is_folded() {
    let server = Server::start();

    for (algorithm, visited) in [("minimax", 549_946), ("alphabeta", 18_297)] {
        let trace = server.ask(
            "search",
            json!({ "input": ".../.../...", "algorithm": algorithm }),
        );

        assert_eq!(trace["nodes"], visited);
        assert_eq!(trace["score"], 0.0);
        assert_eq!(trace["tree"][1]["position"], "x../.../...");
        assert!(trace["tree"].as_array().unwrap().len() <= 200);
    }
}

#[test]
fn a_large_board_needs_a_depth_limit() {
    let server = Server::start();
    let mut question = json!({ "input": "..../..../..../....", "k": 4, "algorithm": "minimax" });

    let response = server.post("search", question.clone());
    response.expect_refusal(422, "depth limit");

    question["depth"] = json!(2);
    let trace = server.ask("search", question);

    assert_eq!(trace["nodes"], 1 + 16 + 16 * 15);
    assert_eq!(trace["exact"], false);
}

#[test]
fn the_deepest_tree_is_searched() {
    let input = format!("{}7{}", "[".repeat(199), "]".repeat(199));

    assert_eq!(
        Server::start().ask("search", json!({ "input": input }))["score"],
        7.0
    );
}

#[test]
fn bad_input_is_refused() {
    let server = Server::start();

    let too_large = ["........."; 9].join("/");

    for (question, words) in [
        (json!({ "input": " " }), "type a tree"),
        (json!({ "input": "[[3,6],[2" }), "column"),
        (json!({ "input": "[".repeat(60_000) }), "200"),
        (json!({ "input": "xxx/xxx/..." }), "neither a tree"),
        (json!({ "input": "xo?/.x./..." }), "not a mark"),
        (json!({ "input": "xo..x" }), "put / between the rows"),
        (json!({ "input": "xxx./ooo./xx../oo.." }), "“In a row” to 4"),
        (json!({ "input": "b2 a1 c3" }), "write the position instead"),
        (json!({ "input": too_large }), "under Play"),
        (json!({ "input": LESSON, "depth": 0 }), "1 to 64"),
        (
            json!({ "input": LESSON, "algorithm": "guess" }),
            "alphabeta",
        ),
    ] {
        server.post("search", question).expect_refusal(400, words);
    }
}

#[test]
fn a_typo_comes_with_its_place() {
    let question = json!({ "input": "[[3,6],\n [2,8x]]" });
    let refusal = Server::start().listen("search", question).remove(0);

    assert_eq!(
        (&refusal["line"], &refusal["column"]),
        (&json!(2), &json!(5))
    );
}

//! The proofs and the games that releases saved still open, whole. Models are in `store.rs`.

use crate::common::dooz;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_proof_of_version_1_holds() {
    let check = dooz(&["solve", "--check", &fixture("version-1.proof"), "--json"]).expect_code(0);

    assert_eq!(check.json()["holds"], true);
    assert_eq!(check.json()["steps"], 3);
}

#[test]
fn saved_games_have_all_their_moves() {
    let games: [(_, _, &[u64]); 3] = [
        ("released-match.csv", "2", &[5, 9, 4, 6, 1, 3]),
        ("released-play.sgf", "1", &[1, 5, 2, 3, 7, 4, 6, 9, 8]),
        (
            "released-match.sgf",
            "1",
            &[61, 50, 79, 54, 42, 41, 32, 40, 52, 51, 22, 12, 62],
        ),
    ];

    for (file, game, moves) in games {
        let flags = ["--game", game, "--move-time", "0.01", "--json"];
        let review = dooz(&[&["review", &fixture(file)], &flags[..]].concat()).expect_code(0);

        let played = review
            .json_lines()
            .into_iter()
            .map(|it| it["played"].as_u64().unwrap());
        assert_eq!(played.collect::<Vec<_>>(), moves, "{file}");
    }
}

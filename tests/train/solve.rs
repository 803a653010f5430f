use crate::common::dooz;

#[test]
fn it_gives_the_value_a_move_and_the_nodes() {
    let answer = dooz(&["solve", "o../xxo/.x.", "--json"])
        .expect_code(0)
        .json();
    assert_eq!(
        (&answer["value"], &answer["move"]),
        (&"draw".into(), &2.into())
    );
    assert!(answer["nodes"].as_u64().unwrap() > 0);

    let run = dooz(&["solve", "--size", "4x4"]).expect_code(0);
    assert!(run.stdout.contains("4x4 k3: a win for X"), "{}", run.stdout);
}

#[test]
fn a_finished_game_has_no_value_or_move() {
    let answer = dooz(&["solve", "xxx/oo./...", "--json"])
        .expect_code(0)
        .json();
    assert!(answer["value"].is_null() && answer["move"].is_null());
}

#[test]
fn past_the_time_limit_it_is_undecided() {
    let run = dooz(&[
        "solve",
        "--size",
        "8x8",
        "-k",
        "5",
        "--time-limit",
        "0.1",
        "--json",
    ]);

    assert!(run.json()["value"].is_null());
    assert!(run.expect_code(3).stderr.contains("--time-limit"));
}

#[test]
fn a_board_out_of_range_is_refused_with_the_limits() {
    dooz(&["solve", "--size", "9x9"]).expect_refusal(&["1 to 8"]);
    dooz(&["solve", "--size", "4x4", "-k", "5"]).expect_refusal(&["1 to 4"]);
    dooz(&["solve", "--size", "big"]).expect_refusal(&["ROWSxCOLS"]);
}

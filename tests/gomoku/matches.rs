use serde_json::json;

use super::words;
use crate::common::{Sandbox, dooz};

fn saved(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let text = String::from_utf8(sandbox.read(name)).unwrap();
    text.lines().map(String::from).collect()
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let play = |flags: &str| {
        let command =
            format!("match engine:easy net --size 11x9 --games 4 --opening 2 --save g.csv {flags}");
        sandbox.run(&words(&command)).expect_code(0);
        saved(&sandbox, "g.csv")
    };

    assert_eq!(play("--threads 1"), play("--threads 3"));
    assert_ne!(play("--seed 1"), play("--seed 2"));
}

#[test]
fn each_opening_is_played_from_both_sides_and_saved_as_sgf() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "openings.txt",
        "\u{feff}# level\r\na1 i10\r\n\r\n0,0, 1,0, -1,-1\r\n",
    );
    let command = "match net rules --size 10x9 --rule standard --games 5 --openings openings.txt --save g.sgf";
    sandbox.run(&words(command)).expect_code(0);

    let games = saved(&sandbox, "g.sgf");
    let starts = [";B[aa];W[ij];", ";B[ef];W[ff];B[de];"];
    assert_eq!(games.len(), 5);

    for (number, game) in games.iter().enumerate() {
        let (rules, winner) = [("PW[rules]", "RE[B+]"), ("PB[rules]", "RE[W+]")][number % 2];

        for part in [
            "(;FF[4]GM[4]",
            "SZ[9:10]RU[standard]",
            rules,
            &format!("{winner}{}", starts[number / 2 % 2]),
        ] {
            assert!(game.contains(part), "no {part} in {game}");
        }
    }
}

#[test]
fn small_boards_take_openings_and_save_sgf_too() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "b2b1\n");
    let run = sandbox.run(&words(
        "match minimax minimax --games 2 --openings openings.txt --save g.sgf --json",
    ));

    assert_eq!(run.json()["x"]["win"], 1.0);
    assert_eq!(
        (&run.json()["elo"], &run.json()["forfeits"]),
        (&json!(0.0), &json!({ "a": 0, "b": 0 }))
    );
    assert!(saved(&sandbox, "g.sgf")[1].contains("RE[B+];B[bb];W[ba];"));
}

#[test]
fn a_bad_opening_is_named_by_line_and_move() {
    let sandbox = Sandbox::new();
    let faults = [
        (
            "h8\n\nh8i9h8\n",
            "line 3: move 3, \"h8\": that cell is taken",
        ),
        ("h8t20\n", "line 1: move 2, \"t20\": it is off the board"),
        ("a1b1a2b2a3b3a4b4a5\n", "line 1: the game is over"),
        ("# none\n", "no opening"),
    ];

    for (text, cause) in faults {
        sandbox.write("o.txt", text);
        sandbox
            .run(&words("match net rules --size 15x15 --openings o.txt"))
            .expect_refusal(&["o.txt", cause]);
    }
}

#[test]
fn elo_follows_from_the_points_and_is_null_when_unbounded() {
    let close = dooz(&words(
        "match net engine:easy --size 9x9 --games 20 --opening 0 --json",
    ))
    .json();
    let points = close["win"].as_f64().unwrap() + close["draw"].as_f64().unwrap() / 2.0;
    let elo = close["elo"].as_f64().unwrap();

    assert!((1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - points).abs() < 1e-9);
    assert!(
        close["elo_interval"][0].as_f64().unwrap() < elo
            && elo < close["elo_interval"][1].as_f64().unwrap()
    );

    let sweep = dooz(&words(
        "match net random --size 15x15 --games 4 --opening 0 --json",
    ))
    .json();
    assert_eq!(
        (&sweep["win"], &sweep["elo"], &sweep["elo_interval"][1]),
        (&json!(1.0), &json!(null), &json!(null))
    );
}

#[test]
fn the_engine_meets_the_small_boards_players_on_8x8() {
    let run = dooz(&words(
        "match engine:200n rules 8x8-k5 --games 4 --opening 0 --json",
    ));
    let pairs = run.expect_code(0).json_lines();

    assert_eq!(
        (pairs.len(), &pairs[0]["board"], &pairs[0]["win"]),
        (3, &json!("8x8 k5"), &json!(1.0))
    );
}

#[test]
fn drawn_openings_reach_the_rim_on_every_board() {
    for (size, side) in [("8x8", 8), ("9x9", 9)] {
        let sandbox = Sandbox::new();
        let command = format!("match rules rules --size {size} -k 5 --games 16 --save g.csv");
        sandbox.run(&words(&command)).expect_code(0);

        let rows = saved(&sandbox, "g.csv");
        let firsts = rows[1..]
            .iter()
            .flat_map(|row| row.rsplit(',').nth(1).unwrap().split(' ').take(2));
        let mut columns = firsts.map(|cell| cell.parse::<usize>().unwrap() % side);
        assert!(columns.any(|column| column <= 1), "{size}");
    }
}

const THREE_OPENINGS: &str = "e5f6g7\nc3d5e4\ne5e6c4h8\n";

#[test]
fn a_game_that_repeats_counts_once_and_a_match_without_new_games_stops() {
    let sandbox = Sandbox::new();
    sandbox.write("three.txt", THREE_OPENINGS);
    sandbox.write("again.txt", format!("{THREE_OPENINGS}g7f6e5\nc3d5e4\n"));
    let play = |flags: &str| {
        let command = format!("match engine:30n engine:1n --size 9x9 {flags}");
        sandbox.run(&words(&command))
    };

    let once = play("--openings three.txt --games 6 --json").json();
    assert_eq!(once["exhausted"], false);

    for (file, games) in [("three.txt", 6), ("again.txt", 10)] {
        let run = play(&format!("--openings {file} --gain 20 --json"));
        let result = run.expect_code(3).json();

        assert_eq!([&result["games"], &result["distinct_games"]], [games, 6]);
        assert_eq!(result["exhausted"], true);
        for field in ["points", "interval", "elo_interval", "gain_shown"] {
            assert_eq!(result[field], once[field], "{field}");
        }
    }

    let text = play("--opening 0").expect_code(0).stdout;
    assert!(text.contains("stopped after 2 distinct games"), "{text}");
}

#[test]
fn a_few_ties_that_go_either_way_show_no_gain() {
    let sandbox = Sandbox::new();
    // Whoever has X wins, at one end of the four or at the other.
    sandbox.write("won.txt", "b5a1c5c1d5e1e5g1\n");
    let command = "match net rules --size 9x9 --openings won.txt --gain 50 --games 400 --json";
    let result = sandbox.run(&words(command)).expect_code(3).json();

    assert!(result["distinct_games"].as_u64().unwrap() <= 4);
    // Wilson's interval for 2 in 4.
    assert!(result["interval"][0].as_f64().unwrap() < 0.151, "{result}");
}

#[test]
fn the_saved_games_and_the_json_name_the_board_and_the_rule() {
    let sandbox = Sandbox::new();
    let command = "match net rules --size 9x9 --rule standard --games 1 --save g.csv --json";

    assert_eq!(
        sandbox.run(&words(command)).json()["board"],
        "9x9 k5 standard"
    );
    assert!(saved(&sandbox, "g.csv")[1].ends_with(",9x9 k5 standard"));
}

#[test]
fn an_engine_takes_no_lookahead_on_either_size_of_board() {
    for board in ["--size 8x8 -k 5", "--size 9x9"] {
        let command = format!("match engine:9n rules --lookahead 2 {board}");
        dooz(&words(&command)).expect_refusal(&["--lookahead", "`engine`"]);
    }
}

#[test]
fn under_renju_no_opening_and_no_built_in_player_makes_a_forbidden_move() {
    for players in [
        "random random",
        "engine:beginner rules",
        "net engine:beginner",
    ] {
        let terms = "--size 9x9 --rule renju --games 4 --opening 0 --json";
        let result = dooz(&words(&format!("match {players} {terms}"))).json();
        assert_eq!(result["forfeits"], json!({ "a": 0, "b": 0 }), "{players}");
    }

    let command = "match random random --size 9x9 --rule renju --games 1 --opening 16 --json";
    assert_eq!(
        dooz(&words(command)).json()["forfeits"],
        json!({ "a": 0, "b": 0 })
    );
}

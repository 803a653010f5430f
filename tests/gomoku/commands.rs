use serde_json::{Value, json};

use super::{after, words};
use crate::common::{Sandbox, dooz};

/// O must block at a5, which is cell 61.
const FOUR: &str = "a1h8a2i8a3k9a4";

fn events(command: &str, input: &str) -> Vec<Value> {
    let run = Sandbox::new().run_with_input(&words(&format!("{command} --json")), input);
    let lines = run.expect_code(0).json_lines().into_iter();
    lines.filter(|event| event["event"] != "prompt").collect()
}

#[test]
fn play_meets_the_engine_and_has_hints_reasons_and_undo() {
    let input = "h8\nH8\nz9\nwhy\nhint\nundo\nquit\n";
    let events = events(
        "play --size 15x15 --move-time 0.01 --advice-time 0.01",
        input,
    );
    let names: Vec<&str> = events
        .iter()
        .map(|event| event["event"].as_str().unwrap())
        .collect();

    assert_eq!(
        names,
        [
            "start", "move", "move", "refused", "refused", "why", "hint", "undo", "end"
        ]
    );
    assert!(
        events[0]["opponent"]
            .as_str()
            .unwrap()
            .starts_with("engine with net (built in")
    );
    assert_eq!(
        (&events[1]["move"], &events[7]["move"]),
        (&json!(113), &json!(113))
    );
    assert_eq!(events[5]["cells"].as_array().unwrap().len(), 224);
    assert_eq!(events[6]["moves"][0], events[6]["line"][0]);
}

#[test]
fn five_in_a_plain_row_beat_the_beginners_level_at_times() {
    let wins = (0..6).filter(|seed| {
        let command = format!("play engine:beginner --seed {seed}");
        let events = events(&command, "h8\ni8\nj8\nk8\nl8\ng8\nquit\n");
        events.iter().any(|event| event["result"] == "x")
    });
    assert!(wins.count() > 0);
}

#[test]
fn the_8x8_net_no_longer_loses_along_the_rim() {
    let events = events(
        "play --size 8x8 -k 5 --seed 1 --advice-time 0.001",
        "d1\ne1\nc1\nf1\nb1\nquit\n",
    );
    assert_ne!(events.last().unwrap()["result"], "x");
}

#[test]
fn analyze_reads_moves_rows_and_its_own_drawing() {
    let sandbox = Sandbox::new();
    let listed = dooz(&["analyze", FOUR, "--size", "15x15", "--json"])
        .expect_code(0)
        .json();
    let rows = after(FOUR).to_string();

    assert_eq!(
        listed,
        json!({
            "position": rows, "board": "15x15 k5", "k": 5, "to_move": "o", "result": "ongoing",
            "value": null, "optimal": null, "sharp": null, "move": 61,
        })
    );
    assert_eq!(dooz(&["analyze", &rows, "--json"]).json(), listed);

    let text = dooz(&["analyze", &rows]).stdout;
    let drawing = text.split("\n\n").nth(1).unwrap();
    assert_eq!(
        sandbox
            .run_with_input(&["analyze", "-", "--json"], drawing)
            .json(),
        listed
    );
}

#[test]
fn the_engine_adds_its_estimates_on_every_board_with_room() {
    let won = dooz(&words(
        "analyze h8a1i8a3j8a5 --size 15x15 --player engine:99n --json",
    ))
    .json();
    assert_eq!(
        (&won["value"], &won["win_chance"], &won["line"][0]),
        (&json!("win"), &json!(1.0), &won["move"])
    );

    let small = dooz(&words(
        "analyze a1c3a2d4a3e2a4 --size 5x5 --player engine:99n --json",
    ))
    .json();
    assert_eq!(
        (&small["k"], &small["move"], &small["line"][0]),
        (&json!(5), &json!(21), &json!(21))
    );
}

#[test]
fn a_file_of_large_positions_keeps_its_good_rows() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.csv",
        format!("name;moves\nblock;{FOUR}\nslip;h8h8\nover;{FOUR}b9a5\n"),
    );
    let run = sandbox.run(&words("analyze --file games.csv --size 15x15 --json"));
    let rows = run.json_lines();

    assert_eq!(
        (&rows[0]["line"], &rows[0]["move"], &rows[1]["result"]),
        (&json!(2), &json!(61), &json!("x"))
    );
    run.expect_refusal(&["games.csv, line 3: move 2, \"h8\""]);
}

#[test]
fn small_boards_take_lists_of_moves_wherever_they_take_a_position() {
    let sandbox = Sandbox::new();
    let position = |run: crate::common::Run| run.expect_code(0).json()["position"].clone();

    assert_eq!(
        position(dooz(&words("analyze b2a1c3 --size 3x3 --json"))),
        "o../.x./..x"
    );
    assert_eq!(
        position(dooz(&["solve", "b1 b2", "--size", "3x4", "--json"])),
        ".x../.o../...."
    );
    assert_eq!(
        position(sandbox.run_with_input(&words("analyze --file - --size 3x3 --json"), "a1 c3\n")),
        "x../.../..o"
    );
    assert_eq!(
        dooz(&words("tree a1a2b1b2 --size 3x3 --json")).json()["best"],
        3
    );

    dooz(&words("analyze b2a1c3")).expect_refusal(&["--size"]);
    dooz(&words("analyze b2a1b2 --size 3x3")).expect_refusal(&["move 3, \"b2\""]);
}

#[test]
fn bot_answers_large_boards_by_their_rows_or_their_moves() {
    let input = format!("{} o\n", after(FOUR));
    let sandbox = Sandbox::new();

    assert_eq!(sandbox.run_with_input(&["bot"], input).stdout, "61\n");
    assert_eq!(
        sandbox
            .run_with_input(&words("bot engine:9n --size 15x15"), FOUR)
            .stdout,
        "61\n"
    );
}

#[test]
fn inspect_shows_and_draws_what_the_patterns_are_worth() {
    let sandbox = Sandbox::new();
    let text = sandbox
        .run(&words("inspect --size 20x20 --out w.svg"))
        .expect_code(0)
        .stdout;
    assert!(text.contains("wide three   ..xx*...."), "{text}");
    assert!(
        String::from_utf8(sandbox.read("w.svg"))
            .unwrap()
            .contains("To block them")
    );

    let model = dooz(&words("inspect 15x15-k5 --json")).json();
    let rows = model["weights"]
        .as_object()
        .unwrap()
        .values()
        .flat_map(|rows| rows.as_array().unwrap());
    let weights: usize = rows.map(|row| row.as_array().unwrap().len()).sum();
    assert_eq!(
        (&model["parameters"], &model["board"]),
        (&json!(weights), &json!("15x15 k5"))
    );
}

#[test]
fn verify_refutes_with_a_real_game_or_is_undecided() {
    let refuted = dooz(&words("verify rules --size 15x15 --json"))
        .expect_code(1)
        .json();
    let mut game = after("");
    for cell in refuted["losing_line"].as_array().unwrap() {
        game.play(game.board().cell(cell.as_u64().unwrap() as usize).unwrap())
            .unwrap();
    }
    assert_eq!(
        game.outcome(),
        Some(dooz::game::Outcome::Win(dooz::game::Mark::O))
    );

    // On one row, whoever blocks cannot lose.
    let open = dooz(&words("verify rules --size 1x9 --time-limit 0.2 --json"))
        .expect_code(3)
        .json();
    assert_eq!(
        (&open["unbeatable"], &open["losing_line"]),
        (&json!(null), &json!(null))
    );
}

#[test]
fn what_makes_no_sense_says_what_to_use() {
    let refusals = [
        ("play --size 15x15 -k 6", "five in a row"),
        ("play --size 21x21", "1 to 20"),
        ("play --size 15x15 --rule caro", "freestyle"),
        ("play minimax --size 15x15", "`engine`"),
        ("play net --size 15x15 --lookahead", "`engine`"),
        ("play engine --size 4x4 -k 4", "k = 5"),
        ("play engine:200", "200ms"),
        ("play engine:mine.dooz", "engine:1s:mine.dooz"),
        ("play engine:1n:8x8-k5", "dooz train --size 15x15"),
        ("play 8x8-k5 --size 15x15", "another board"),
        ("play --size 15x15 --learn", "dooz train --size 15x15"),
        ("match net brain:./missing --size 15x15", "no such file"),
        ("verify --size 15x15 --require sharp", "dooz match"),
        ("tree h8 --size 15x15", "dooz analyze"),
        ("export --size 15x15", "dooz analyze"),
        ("analyze xo./.x./... --rule standard", "a side over 8"),
        ("brain --json", "--json"),
    ];

    for (command, advice) in refusals {
        dooz(&words(command)).expect_refusal(&[advice]);
    }
}

#[test]
fn a_file_of_rows_gives_its_own_size_and_saved_games_are_read_again() {
    let sandbox = Sandbox::new();
    let rows = sandbox.run_with_input(&words("analyze --file - --json"), after(FOUR).to_string());
    assert_eq!(rows.expect_code(0).json()["move"], 61);

    sandbox.run(&words("match net random --size 9x9 --games 2 --save g.csv"));
    let games = sandbox
        .run(&words("analyze --file g.csv --size 9x9 --json"))
        .expect_code(0)
        .json_lines();
    assert_eq!(
        (&games[0]["result"], &games[1]["result"]),
        (&json!("x"), &json!("o"))
    );
}

#[test]
fn a_player_that_slips_at_random_is_never_proved_and_a_time_limit_ends_any_search() {
    let run = dooz(&words("verify engine:easy --size 1x5 --json"));
    assert_eq!(run.expect_code(3).json()["undecided"], "sample");

    // In an open game the prover spends its few nodes before it looks at the clock.
    let run = dooz(&words(
        "analyze a1o15 --size 15x15 --player engine:999999999999n --time-limit 0.05 --json",
    ));
    assert!(run.expect_code(0).json()["move"].is_u64());
}

#[test]
fn a_title_above_the_header_is_noted_and_costs_no_row() {
    let file = format!("My games\nname,moves\nblock,{FOUR}\n");
    let run = Sandbox::new().run_with_input(&words("analyze --file - --size 15x15 --json"), file);

    assert_eq!(run.json()["move"], 61);
    assert!(
        run.expect_code(0)
            .stderr
            .contains("down to line 1 holds no board")
    );
}

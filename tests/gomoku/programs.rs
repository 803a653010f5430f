//! Outside programs as players. The mock brains are shell scripts.

use serde_json::json;

use crate::common::{Run, Sandbox};

const DOOZ: &str = env!("CARGO_BIN_EXE_dooz");

/// A brain that answers `START` with `on_start`, and does `on_move` when it should move.
fn mock(sandbox: &Sandbox, on_start: &str, on_move: &str) {
    let script = format!(
        "while read -r word rest; do echo \"$word $rest\" >> heard; case $word in\n\
         START) {on_start};;\nBEGIN|TURN|DONE) {on_move};;\nEND) exit;;\nesac; done\n"
    );
    sandbox.write("mock.sh", script);
}

fn match_mock(sandbox: &Sandbox, more: &[&str]) -> Run {
    let terms = [
        "match",
        "net",
        "brain:sh mock.sh",
        "--size",
        "15x15",
        "--opening",
        "0",
        "--json",
    ];
    sandbox.run(&[&terms, more].concat())
}

#[test]
fn our_own_brain_and_bot_play_whole_games_as_outside_programs() {
    let (brain, bot) = (
        format!("brain:'{DOOZ}' brain --messages"),
        format!("exec:'{DOOZ}' bot rules --rule standard"),
    );
    let terms = [
        "--size",
        "9x12",
        "--rule",
        "standard",
        "--games",
        "2",
        "--move-time",
        "0.02",
        "--grace",
        "30",
        "--json",
    ];
    let result = Sandbox::new()
        .run(&[&["match", &brain, &bot][..], &terms].concat())
        .expect_code(0)
        .json();

    assert_eq!(
        (&result["win"], &result["forfeits"]),
        (&json!(1.0), &json!({ "a": 0, "b": 0 }))
    );
}

#[test]
fn each_fault_forfeits_one_game_and_is_named() {
    let faults = [
        ("echo 'MESSAGE hm'; echo 0,0", "that cell is taken", "+F]"),
        ("echo 15,0", "15,0 is off the board", "+F]"),
        (
            "echo 'ERROR no idea'",
            "\"ERROR no idea\", but that is no move",
            "+F]",
        ),
        ("echo oops >&2; exit 3", "saying \"oops\"", "+F]"),
        ("head -c 99999 /dev/zero", "flooded", "+F]"),
        ("sleep 60", "no answer within", "+T]"),
        ("yes MESSAGE", "no answer within", "+T]"),
    ];

    for (on_move, cause, result) in faults {
        let sandbox = Sandbox::new();
        mock(&sandbox, "echo OK", on_move);
        let grace = if result == "+T]" { "0.2" } else { "30" };
        let run = match_mock(
            &sandbox,
            &[
                "--games",
                "3",
                "--move-time",
                "0.2",
                "--grace",
                grace,
                "--save",
                "g.sgf",
            ],
        )
        .expect_code(0);

        assert_eq!(
            (&run.json()["win"], &run.json()["forfeits"]),
            (&json!(1.0), &json!({ "a": 0, "b": 3 }))
        );
        assert!(
            run.stderr.contains(cause) && run.stderr.contains("in game 3, at move"),
            "{}",
            run.stderr
        );
        assert_eq!(
            String::from_utf8(sandbox.read("g.sgf"))
                .unwrap()
                .matches(result)
                .count(),
            3
        );
    }
}

#[test]
fn a_brain_is_told_the_terms_and_the_end_and_is_never_asked_about() {
    let sandbox = Sandbox::new();
    mock(
        &sandbox,
        "echo OK",
        "n=$((n + 1)); echo $((n * 2 % 15)),$((n / 7))",
    );
    match_mock(
        &sandbox,
        &["--games", "1", "--rule", "standard", "--move-time", "20"],
    )
    .expect_code(0);

    let heard = String::from_utf8(sandbox.read("heard")).unwrap();
    assert!(
        heard.starts_with("START 15\nINFO rule 1\nINFO timeout_turn 20000\n"),
        "{heard}"
    );
    assert!(
        heard.ends_with("END \n") && heard.contains("\nTURN ") && !heard.contains("ABOUT"),
        "{heard}"
    );
}

#[test]
fn a_brain_that_stops_starting_ends_the_match_and_the_finished_games_are_kept() {
    let sandbox = Sandbox::new();
    mock(
        &sandbox,
        "if [ -e once ]; then echo ERROR; else touch once; echo OK; fi",
        "exit",
    );

    match_mock(
        &sandbox,
        &["--games", "4", "--threads", "1", "--save", "g.csv"],
    )
    .expect_refusal(&[
        "brain:sh mock.sh cannot start a game",
        "START 15",
        "after 1 game, in which net",
        "took 100.00%",
    ]);
    assert_eq!(
        String::from_utf8(sandbox.read("g.csv"))
            .unwrap()
            .lines()
            .count(),
        2
    );
}

#[test]
fn two_games_run_at_once_each_with_its_own_brain() {
    let sandbox = Sandbox::new();
    // Neither copy answers until the other has started too.
    let meet = "touch here$$; while [ $(ls here* | wc -l) -lt 2 ]; do sleep 0.01; done; echo OK";
    mock(&sandbox, meet, "exit");

    let run = match_mock(&sandbox, &["--games", "2", "--threads", "2"]);
    assert_eq!(run.expect_code(0).json()["games"], 2);
}

#[test]
fn a_bot_that_loads_slowly_or_fails_once_loses_no_other_game_for_it() {
    let sandbox = Sandbox::new();
    let script = format!(
        "if [ ! -e once ]; then touch once; read -r _; echo 1; exit; fi\n\
         sleep 1.5; exec '{DOOZ}' bot rules -k 5\n"
    );
    sandbox.write("bot.sh", script);

    let players = ["match", "engine:9n", "exec:sh bot.sh"];
    let terms = super::words("--size 8x8 --games 3 --threads 1 --move-time 1 --json");
    let run = sandbox.run(&[&players, &terms[..]].concat()).expect_code(0);

    assert_eq!(run.json()["forfeits"], json!({ "a": 0, "b": 1 }));
}

/// A move on the top rows that `net` leaves free for as long as the game lasts.
const NEXT_MOVE: &str = "n=$((n + 1)); move=$((n * 2 % 15)),$((n / 7))";

#[test]
fn a_brain_may_suggest_its_move_and_end_its_lines_in_cr() {
    for (on_start, on_move) in [
        (r"printf 'MESSAGE hi\rOK\r'", r#"printf "$move\r""#),
        ("echo OK", "echo SUGGEST $move;; PLAY) echo $rest"),
    ] {
        let sandbox = Sandbox::new();
        mock(&sandbox, on_start, &format!("{NEXT_MOVE}; {on_move}"));
        let run = match_mock(&sandbox, &["--games", "1", "--move-time", "20"]);

        assert_eq!(run.json()["forfeits"]["b"], 0, "{}", run.stderr);
    }
}

#[test]
fn a_brain_that_knows_no_oblong_board_is_refused_and_forfeits_nothing() {
    let sandbox = Sandbox::new();
    mock(
        &sandbox,
        "echo OK;; RECTSTART|INFO) echo UNKNOWN command",
        "exit",
    );

    let run = sandbox.run(&["match", "net", "brain:sh mock.sh", "--size", "9x12"]);
    let run = run.expect_refusal(&["RECTSTART 12,9", "only square boards"]);
    assert!(!run.stderr.contains("Forfeit"));
}

#[test]
fn a_bot_that_counts_from_0_is_told_so_on_either_size_of_board() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        r#"while read line; do before=$(echo "${line%%.*}" | tr -d /); echo ${#before}; done"#,
    );

    for (size, code) in [("3x3", 2), ("9x9", 0)] {
        let players = ["match", "exec:sh bot.sh", "rules", "--size", size];
        let run = sandbox.run(&[&players[..], &["--games", "1", "--opening", "0"]].concat());

        assert!(
            run.expect_code(code).stderr.contains("counts cells from 0"),
            "{size}"
        );
    }
}

#[test]
fn a_brain_that_cannot_start_is_named_by_its_own_path() {
    for size in ["8x8", "15x15"] {
        let run = Sandbox::new().run(&["match", "brain:dir/exec:x", "rules", "--size", size]);
        run.expect_refusal(&["`dir/exec:x`", "no such file"]);
    }
}

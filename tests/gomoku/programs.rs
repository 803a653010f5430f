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

    crate::common::together(faults, |(on_move, cause, result)| {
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
    });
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
fn a_brain_that_builds_its_tables_on_info_does_so_off_the_clock() {
    let sandbox = Sandbox::new();
    let on_start = "echo OK;; INFO) case $rest in max_memory*) sleep 0.6;; esac";
    mock(&sandbox, on_start, &format!("{NEXT_MOVE}; echo $move"));

    let run = match_mock(&sandbox, &["--games", "1", "--move-time", "0.45"]);
    assert_eq!(run.json()["forfeits"], json!({ "a": 0, "b": 0 }));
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

/// One game from this opening, in which the mock goes first.
fn match_mock_from(sandbox: &Sandbox, opening: &str, terms: &str) -> Run {
    sandbox.write("openings.txt", opening);
    let common =
        "--size 15x15 --openings openings.txt --move-time 20 --games 1 --save g.sgf --json";
    let terms = format!("{common} {terms}");

    let players = ["match", "brain:sh mock.sh", "rules"];
    sandbox.run(&[&players[..], &super::words(&terms)].concat())
}

#[test]
fn a_brain_hears_of_renju_in_the_order_of_play_and_loses_by_a_forbidden_move() {
    let sandbox = Sandbox::new();
    mock(&sandbox, "echo OK", "echo 7,7");
    let run = match_mock_from(&sandbox, "h7 o1 h6 a1 g8 a15 f8 o15", "--rule renju");

    let [heard, sgf] = ["heard", "g.sgf"].map(|it| String::from_utf8(sandbox.read(it)).unwrap());
    assert!(heard.contains("INFO rule 4\n"), "{heard}");
    assert!(
        heard.contains("BOARD \n7,6,1 \n14,0,2 \n7,5,1 \n0,0,2 \n"),
        "{heard}"
    );
    assert!(
        sgf.contains("RE[W+F]") && sgf.contains(";W[oo];B[hh]"),
        "{sgf}"
    );

    assert_eq!(run.json()["forfeits"], json!({ "a": 1, "b": 0 }));
    let told = ["at move 9 (h8)", "two threes"].map(|it| run.stderr.contains(it));
    assert_eq!(told, [true; 2], "{}", run.stderr);
}

#[test]
fn a_brain_is_asked_swap2board_and_then_gets_the_whole_board() {
    let sandbox = Sandbox::new();
    let on_move = "if [ -e once ]; then echo ERROR; else touch once; echo swap; fi";
    mock(&sandbox, "echo OK", on_move);
    let run = match_mock_from(&sandbox, "h8 a1 i8 a2 c3", "--swap2");

    let heard = String::from_utf8(sandbox.read("heard")).unwrap();
    assert!(
        heard.contains("\nSWAP2BOARD \n7,7 \n0,0 \n8,7 \n0,1 \n2,2 \nDONE"),
        "{heard}"
    );
    assert!(heard.contains("\nBOARD \n7,7,1 \n0,0,2 \n"), "{heard}");
    assert_eq!(heard.matches("START").count(), 1);
    assert_eq!(run.json()["swap2"]["took_x"], 1);
}

#[test]
fn an_illegal_answer_to_swap2_forfeits_the_game_and_is_named() {
    for (answer, cause) in [
        ("SWAP", "an offer in swap2 has 3 stones, and not 0"),
        ("7,7 8,8", "and not 2"),
        ("7,7 8,8 7,7", "stone 3, h8: that cell is taken"),
        ("7,7 8,8 15,0", "15,0 is off the board"),
        ("UNKNOWN command", "SWAP2BOARD is answered with"),
    ] {
        let sandbox = Sandbox::new();
        mock(&sandbox, "echo OK", &format!("echo {answer}"));
        let terms = super::words("--size 15x15 --swap2 --games 1 --move-time 20 --json");
        let run = sandbox.run(&[&["match", "brain:sh mock.sh", "rules"], &terms[..]].concat());

        assert_eq!(run.json()["forfeits"], json!({ "a": 1, "b": 0 }));
        assert!(
            run.stderr.contains(cause) && run.stderr.contains("in game 1, at move 1"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn in_play_a_brain_loses_by_a_forbidden_move() {
    let sandbox = Sandbox::new();
    mock(&sandbox, "echo OK", "echo 7,7");
    let terms = "--rule renju --size 15x15 --move-time 20 --as o --from h7o1h6a1g8a15f8o15";
    let run = sandbox.run(&[&["play", "brain:sh mock.sh"], &super::words(terms)[..]].concat());

    let told = [
        "X plays h8, which is forbidden: it makes two threes",
        "You win.",
    ];
    assert!(told.iter().all(|it| run.stdout.contains(it)), "{run:?}");
}

#[test]
fn our_own_brain_offers_and_chooses_in_swap2() {
    let brain = format!("brain:'{DOOZ}' brain");
    let terms = super::words("--size 9x9 --swap2 --games 2 --move-time 0.02 --grace 30 --json");
    let result = Sandbox::new()
        .run(&[&["match", &brain, "random"], &terms[..]].concat())
        .json();

    assert_eq!(result["forfeits"], json!({ "a": 0, "b": 0 }));
    assert_eq!(
        (&result["swap2"]["games"], &result["win"]),
        (&json!(2), &json!(1.0))
    );
}

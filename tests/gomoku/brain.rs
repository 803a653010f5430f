use std::collections::HashSet;

use dooz::gomoku::Brain;
use proptest::prelude::*;

use super::built_in;
use crate::common::{Sandbox, seeded};

/// The answers to `script`, after an `INFO` line that makes the engine quick.
fn answers(script: impl AsRef<[u8]>) -> Vec<String> {
    static NET: std::sync::LazyLock<dooz::gomoku::Net> = std::sync::LazyLock::new(built_in);

    let input = [b"INFO max_node 100\n", script.as_ref()].concat();
    let mut output = Vec::new();

    Brain::new(|_| Ok(NET.clone()))
        .serve(&input[..], &mut output)
        .unwrap();
    String::from_utf8(output)
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

const OPPONENTS_FOUR: &str = "BOARD\n3,0,2\n0,0,2\n9,9,1\n2,0,2\n1,0,2\nDONE\n";

#[test]
fn it_plays_a_game_with_the_column_first() {
    let script =
        format!("about\r\nSTART 20\r\nBEGIN\r\nRESTART\r\n{OPPONENTS_FOUR}END\r\nABOUT\r\n");
    let answers = answers(script);

    assert!(answers[0].starts_with("name=\"dooz\", version=\""));
    assert_eq!(answers[1..], ["OK", "10,10", "OK", "4,0"]);
}

#[test]
fn oblong_boards_takebacks_and_an_empty_list_of_stones_work() {
    let script = "RECTSTART 20,6\nBOARD\nDONE\nTAKEBACK 10,3\nBEGIN\nTURN 19,6\nTAKEBACK 0,0\n";
    let answers = answers(script);

    assert_eq!(answers[..4], ["OK", "10,3", "OK", "10,3"]);
    assert_eq!(
        answers[4],
        "ERROR line 7: 19,6 is off the board, which goes from 0,0 to 19,5"
    );
    assert_eq!(answers[5], "ERROR line 8: 0,0 holds no stone");
}

#[test]
fn the_rule_may_come_before_or_after_start_and_a_strange_one_fails_at_the_move() {
    let six_or_block =
        "BOARD\n0,9,1\n1,9,1\n2,9,1\n4,9,1\n5,9,1\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE\n";

    assert_eq!(answers(format!("START 15\n{six_or_block}")), ["OK", "3,9"]);
    assert_eq!(
        answers(format!("INFO rule 1\nSTART 15\n{six_or_block}")),
        ["OK", "4,0"]
    );
    assert_eq!(
        answers(format!("START 15\nINFO rule 1\n{six_or_block}")),
        ["OK", "4,0"]
    );

    let renju = answers("INFO rule 4\nSTART 15\nBEGIN\nINFO rule 0\nBEGIN\n");
    assert!(
        renju[1].starts_with("ERROR line 4: rule \"4\" is renju"),
        "{renju:?}"
    );
    assert_eq!([&renju[0], &renju[2]], ["OK", "7,7"]);
}

#[test]
fn garbage_gets_one_answer_that_names_its_line_and_changes_nothing() {
    let long = "A".repeat(10_000);
    let faults = [
        ("HELLO", "UNKNOWN line 3: \"HELLO\" is no command"),
        (&long, "UNKNOWN line 3: it is longer than 4096 bytes"),
        ("\u{1b}[2J", "UNKNOWN line 3: \"\\u{1b}[2J\""),
        ("DONE", "UNKNOWN line 3: no BOARD"),
        ("START 21", "ERROR line 3: a 21x21 board is out of range"),
        ("START 4", "ERROR line 3: 4x4 k5 is not five in a row"),
        ("START -1", "ERROR line 3: write START size"),
        ("TURN 7", "ERROR line 3: write TURN x,y"),
        ("TURN -1,0", "ERROR line 3: -1,0 is off the board"),
        (
            "BOARD\n1,1,1\n1,1,2\n99,1,1\nDONE",
            "ERROR line 5: 1,1 is taken",
        ),
        ("BOARD\n1,1,3\nDONE", "ERROR line 4: a stone is 1"),
        (
            "BOARD\n1,1\nDONE",
            "ERROR line 4: \"1,1\" is no command; after BOARD",
        ),
        (
            "BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\nDONE",
            "ERROR line 9: the game is over",
        ),
    ];

    for (garbage, start) in faults {
        let answers = answers(format!("START 15\n{garbage}\nBEGIN\n"));

        assert!(answers[1].starts_with(start), "{answers:?}");
        assert_eq!(answers[2..], ["7,7"]);
    }
    assert!(answers("BEGIN\n")[0].contains("send START first"));
}

#[test]
fn info_is_never_answered_and_no_limit_leaves_it_without_a_move() {
    let limits = [
        "timeout_turn 0",
        "time_left -5",
        "max_memory 1",
        "max_depth 1",
        "timeout_match 99999999999999999999",
        "folder C:\\a b",
        "",
    ];

    for limit in limits {
        assert_eq!(
            answers(format!("INFO {limit}\nSTART 15\n{OPPONENTS_FOUR}")),
            ["OK", "4,0"],
            "{limit}"
        );
    }

    let complaint = "MESSAGE line 3: INFO timeout_turn needs a whole number, not \"soon\"";
    assert_eq!(
        answers("START 15\nINFO timeout_turn soon\nBEGIN\n"),
        ["OK", complaint, "7,7"]
    );
}

#[test]
fn both_programs_answer_without_a_banner() {
    let script = "START 15\nINFO max_node 500\nTURN 7,7\nEND\n";
    let run = Sandbox::new()
        .run_with_input(&["brain"], script)
        .expect_code(0);
    let mut pbrain = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pbrain-dooz"));

    assert!(
        run.stdout.starts_with("OK\n") && run.stdout.lines().count() == 2 && run.stderr.is_empty()
    );
    pbrain
        .write_stdin(script)
        .assert()
        .success()
        .stdout(run.stdout)
        .stderr("");
}

fn any_line() -> impl Strategy<Value = Vec<u8>> {
    let text = prop_oneof![
        4 => "(TURN|TAKEBACK) -?[0-9],[0-9]",
        2 => "[0-9],[0-9],[0-3]",
        2 => "(BEGIN|BOARD|DONE|RESTART|ABOUT)",
        1 => "(START [0-9]{1,2}|RECTSTART [0-9],[0-9]{1,2})",
        1 => "INFO (rule|timeout_turn|timeout_match|time_left|max_memory|max_depth) -?[0-9a]{1,22}",
    ];
    let noise = prop::collection::vec(
        any::<u8>().prop_filter("one line", |&byte| byte != b'\n'),
        0..30,
    );

    prop_oneof![9 => text.prop_map(String::into_bytes), 1 => noise]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_sent_it_answers_in_form_and_then_plays_on(lines in prop::collection::vec(any_line(), 0..40)) {
        let ending = format!("\nINFO rule 0\nSTART 15\n{OPPONENTS_FOUR}");
        let answers = answers([b"START 9\n", &lines.join(&b'\n')[..], ending.as_bytes()].concat());
        let answers: Vec<&String> = answers.iter().filter(|line| !line.starts_with("MESSAGE line ")).collect();

        prop_assert!(answers.len() <= lines.len() + 3);
        prop_assert_eq!(&answers[answers.len() - 2..], ["OK", "4,0"]);

        for answer in answers {
            let is_move = answer.split(',').all(|number| number.parse::<u8>().is_ok_and(|number| number < 20));
            let is_known = ["OK", "ERROR line ", "UNKNOWN line ", "name="].iter().any(|start| answer.starts_with(start));
            prop_assert!((is_move || is_known) && !answer.contains(char::is_control), "{}", answer);
        }
    }

    #[test]
    fn it_refuses_exactly_the_taken_cells_and_never_plays_one(turns in prop::collection::vec((0..6, 0..6), 1..30)) {
        let script: String = turns.iter().map(|(x, y)| format!("TURN {x},{y}\n")).collect();
        let answers = answers(format!("START 6\n{script}"));
        let mut taken = HashSet::new();

        prop_assert_eq!(answers.len(), turns.len() + 1);
        for ((x, y), answer) in turns.iter().zip(&answers[1..]) {
            prop_assert_eq!(answer.ends_with("is taken"), taken.contains(&format!("{x},{y}")));

            if !answer.starts_with("ERROR") {
                taken.insert(format!("{x},{y}"));
                prop_assert!(taken.insert(answer.clone()));
            }
        }
    }
}

#[test]
fn a_board_may_set_stones_up_and_ask_for_the_move_later() {
    let stones = OPPONENTS_FOUR.replace("BOARD", "yxboard").to_lowercase();
    let script =
        format!("start 15 15\n{stones}yxnbest 2\nyxboard\n99,0,1\ndone\nstart 20 6\nbegin\n");
    let answers = answers(script);

    assert_eq!(answers[..2], ["OK", "4,0"]);
    assert!(answers[2].starts_with("ERROR line 12: 99,0 is off the board"));
    assert_eq!(answers[3..], ["OK", "10,3"]);
}

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Cursor, Lines, PipeReader, PipeWriter, Write};
use std::thread;
use std::time::Duration;

use dooz::formats::store::net_for;
use dooz::gomoku::Brain;
use proptest::prelude::*;

use crate::common::{Sandbox, seeded};

/// The answers to `script`, after an `INFO` line that makes the engine quick.
fn answers(script: impl AsRef<[u8]>) -> Vec<String> {
    let input = [b"INFO max_node 100\n", script.as_ref()].concat();
    let mut output = Vec::new();

    Brain::new(|board| Ok(net_for(board)))
        .serve(Cursor::new(input), &mut output)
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

    for (rule, name) in [(2, "a continuous game"), (8, "caro")] {
        let answers = answers(format!(
            "INFO rule {rule}\nSTART 15\nBEGIN\nINFO rule 0\nBEGIN\n"
        ));
        let refusal = format!("ERROR line 4: rule \"{rule}\" is {name}");

        assert!(answers[1].starts_with(&refusal), "{answers:?}");
        assert_eq!([&answers[0], &answers[2]], ["OK", "7,7"]);
    }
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
        ("yxnbest 0", "ERROR line 3: write YXNBEST and how many"),
        (
            "SWAP2BOARD\n7,7\n7,7\n8,8\nDONE",
            "ERROR line 5: 7,7 is taken",
        ),
        (
            "SWAP2BOARD\n7,15\nDONE",
            "ERROR line 4: 7,15 is off the board",
        ),
        (
            "SWAP2BOARD\n7,7,1\nDONE",
            "ERROR line 4: \"7,7,1\" is no command; after SWAP2BOARD",
        ),
        (
            "SWAP2BOARD\n7,7\n8,8\nDONE",
            "ERROR line 6: swap2 goes on from 0, 3 or 5 stones",
        ),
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
        &format!("folder {}", "a".repeat(5000)),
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
        1 => "(yxboard|yxstop|yxhashclear|INFO rule 4)",
        1 => "(START [0-9]{1,2}|RECTSTART [0-9],[0-9]{1,2})",
        1 => "INFO (rule|timeout_turn|timeout_match|time_left|max_memory|max_depth) -?[0-9a]{1,22}",
    ];
    let noise = prop::collection::vec(
        any::<u8>().prop_filter("one line", |byte| !b"\r\n".contains(byte)),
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

    assert!(answers[1].starts_with("MESSAGE (1) depth "), "{answers:?}");
    assert!(answers[2].starts_with("MESSAGE (2) depth "));
    assert!(
        answers[2].contains(" win chance 0% ev -M2 pv "),
        "{answers:?}"
    );
    assert_eq!([&answers[0], &answers[3]], ["OK", "4,0"]);
    assert!(answers[4].starts_with("ERROR line 12: 99,0 is off the board"));
    assert_eq!(answers[5..], ["OK", "10,3"]);
}

#[test]
fn lines_may_end_in_cr_and_the_last_in_nothing() {
    let answers = answers("START 15\rBEGIN\r\n\rHELLO");
    assert_eq!(
        answers,
        ["OK", "7,7", "UNKNOWN line 5: \"HELLO\" is no command"]
    );
}

/// Black may not play 3,7, which would make six in a row. White's last stone is a four through it.
const BLACK: [&str; 6] = ["0,7", "1,7", "2,7", "4,7", "5,7", "3,2"];
const WHITE: [&str; 6] = ["14,14", "12,14", "3,3", "3,4", "3,5", "3,6"];

/// The lines of a list, for the first `count` stones of that game.
fn stones(count: usize, [black, white]: [u8; 2]) -> Vec<String> {
    let turns = BLACK.iter().zip(WHITE);
    let lines = turns.flat_map(|(x, o)| [format!("{x},{black}\n"), format!("{o},{white}\n")]);
    lines.take(count).collect()
}

#[test]
fn under_renju_the_order_or_the_counts_tell_who_is_black() {
    let reply = |stones: Vec<String>| {
        let list = stones.concat();
        answers(format!("INFO rule 4\nSTART 15\nBOARD\n{list}DONE\n")).remove(1)
    };
    let sorted = |mut stones: Vec<String>, first: &str| {
        stones.sort_by_key(|line| !line.ends_with(first));
        stones
    };
    let is_other_move = |answer: String| answer != "3,7" && !answer.contains(' ');

    assert!(is_other_move(reply(stones(12, [1, 2]))));
    assert!(is_other_move(reply(sorted(stones(12, [1, 2]), "2\n"))));

    // White may make the same six, and wins by it.
    let white_first = |count| stones(count, [1, 2]).into_iter().rev().collect::<Vec<_>>();
    let mut as_white = white_first(10);
    as_white.push("9,0,2\n".into());
    assert_eq!(reply(sorted(as_white, "1\n")), "3,7");

    // Black has passed: the counts are even, but the list takes turns.
    assert_eq!(reply(white_first(10)), "3,7");
}

#[test]
fn a_forbidden_move_of_the_opponent_is_refused_and_changes_nothing() {
    let list = stones(10, [2, 1]).concat();
    let script = format!("INFO rule 4\nSTART 15\nYXBOARD\n{list}DONE\nTURN 3,7\nTAKEBACK 3,7\n");

    assert_eq!(
        answers(script)[1..],
        [
            "ERROR line 16: 3,7 is forbidden to Black: it makes an overline",
            "ERROR line 17: 3,7 holds no stone"
        ]
    );
}

#[test]
fn renju_on_a_small_board_is_refused_whichever_comes_first() {
    let refusal = "the renju rule needs a side over 8";

    let answers = answers("START 8\nINFO rule 4\nBEGIN\nSTART 8\nSTART 9\nBEGIN\n");
    assert!(answers[1].starts_with(&format!("ERROR line 4: {refusal}")));
    assert!(answers[2].starts_with(&format!("ERROR line 5: {refusal}")));
    assert_eq!(answers[3..], ["OK", "4,4"]);
}

#[test]
fn it_asks_for_the_net_of_the_rule() {
    let mut asked = Vec::new();
    let script = "START 15\nINFO rule 4\nBEGIN\n".as_bytes();

    let nets = |board| {
        asked.push(board);
        Ok(net_for(board))
    };
    Brain::new(nets).serve(script, io::sink()).unwrap();
    assert_eq!(asked.last(), Some(&dooz::game::Variant::RENJU));
}

#[test]
fn yixins_rule_2_is_renju_and_blacks_forbidden_cells_are_shown_whoever_we_are() {
    for owners in [[1, 2], [2, 1]] {
        let list = stones(10, owners).concat();
        let script = format!(
            "start 15 15\nINFO rule 2\nyxboard\n{list}done\nyxshowforbid\nINFO rule 0\nyxshowforbid\n"
        );
        assert_eq!(answers(script), ["OK", "FORBID 0307.", "FORBID ."]);
    }
}

#[test]
fn yixin_board_gets_its_own_names_for_cells_and_no_needless_answer() {
    let script = "info show_detail 1\nyxshowinfo\nSTART 20 9\nINFO hash_size 0\nyxhashclear\nyxstop\n\
                  yxquerydatabaseall\n1,1\ndone\nboard\n0,16,1\n0,17,1\n0,18,1\n0,19,1\ndone\n";

    assert_eq!(
        answers(script),
        [
            "MESSAGE INFO MAX_THREAD_NUM 64",
            "MESSAGE INFO MAX_HASH_SIZE 18",
            "OK",
            "MESSAGE (1) depth 0: 100% p9",
            "MESSAGE REALTIME BEST 0,15",
            "0,15"
        ]
    );
}

#[test]
fn the_defences_are_listed_and_the_lost_moves_are_marked() {
    let list = "6,7,2\n0,0,1\n7,7,2\n14,0,1\n8,7,2\n";
    let script = format!(
        "info show_detail 1\nyxshowinfo\nstart 15 15\nyxboard\n{list}done\nyxsearchdefend\n"
    );
    let answers = answers(script);
    let count = |start| answers.iter().filter(|it| it.starts_with(start)).count();

    assert!(count("MESSAGE (2)") > 1, "each round is reported");
    assert_eq!(
        [count("MESSAGE (3)"), count("MESSAGE REALTIME LOSE")],
        [0, 218]
    );
    assert!(["5,7", "9,7"].contains(&answers.last().unwrap().as_str()));
}

#[test]
fn swap2_offers_three_stones_and_takes_the_side_that_has_won() {
    let offer = answers("START 15\nSWAP2BOARD\nDONE\n").remove(1);
    assert_eq!(offer.split(' ').collect::<HashSet<_>>().len(), 3, "{offer}");

    let for_black = ["7,7", "0,0", "8,7", "14,0", "8,8"];
    let for_white = ["0,0", "7,7", "14,0", "8,7", "0,14"];
    let reply = |stones: [&str; 5]| {
        let list = stones.join("\n");
        answers(format!(
            "START 15\nSWAP2BOARD\n{list}\nDONE\nTURN {}\n",
            stones[4]
        ))
    };
    assert_eq!(reply(for_black)[1], "SWAP");

    let answers = reply(for_white);
    assert!(answers[1].contains(',') && !answers[1].contains(' '));
    assert_eq!(answers[2], "ERROR line 10: 0,14 is taken");
}

#[test]
fn yixin_board_has_its_own_words_for_swap2() {
    let list = "7,7,2\n0,0,1\n8,7,2\n14,0,1\n8,8,2\n";
    let answers = answers(format!(
        "start 15 15\nyxboard\n{list}done\nyxswap2step3\nyxswap2step1\n"
    ));

    assert_eq!(answers[1], "MESSAGE SWAP2 SWAP2 YES");
    assert_eq!(answers.len(), 5);
    assert!(answers[4].starts_with("MESSAGE SWAP2 MOVE3 "));
}

/// A brain in the middle of a search that would take a day, unless it is told otherwise.
struct Thinking {
    commands: PipeWriter,
    answers: Lines<BufReader<PipeReader>>,
}

impl Thinking {
    fn start(request: &str) -> Self {
        let ((input, commands), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        thread::spawn(|| Brain::new(|board| Ok(net_for(board))).serve(input, output));

        let answers = BufReader::new(answers).lines();
        let mut brain = Self { commands, answers };
        brain.send("INFO timeout_turn 86400000\nINFO hash_size 1024\nSTART 15");
        assert_eq!(brain.hear().unwrap(), "OK");

        brain.send(request);
        brain
    }

    /// After a pause, as a manager would.
    fn send(&mut self, lines: &str) {
        thread::sleep(Duration::from_millis(200));
        self.commands
            .write_all(format!("{lines}\n").as_bytes())
            .unwrap();
    }

    fn hear(&mut self) -> Option<String> {
        self.answers
            .by_ref()
            .flatten()
            .find(|line| !line.starts_with("MESSAGE"))
    }
}

#[test]
fn a_stop_or_a_new_time_brings_the_move_and_then_the_other_answers() {
    let orders = [
        ("TURN 7,7", "yxstop\nABOUT"),
        ("TURN 7,7", "ABOUT\nSTOP"),
        ("TURN 7,7\nyxstop", "ABOUT"),
        ("TURN 7,7", "INFO timeout_turn 0\nABOUT"),
        ("TURN 7,7", "ABOUT\nINFO time_left 5000"),
        ("yxboard\n7,7,2\ndone\nyxnbest 3", "yxstop\nABOUT"),
    ];

    thread::scope(|scope| {
        for (request, order) in orders {
            scope.spawn(move || {
                let mut brain = Thinking::start(request);
                brain.send(order);

                assert!(
                    brain.hear().unwrap().starts_with(char::is_numeric),
                    "{order}"
                );
                assert!(brain.hear().unwrap().starts_with("name="), "{order}");
            });
        }
    });
}

#[test]
fn end_in_the_middle_of_a_search_gets_silence() {
    let mut brain = Thinking::start("TURN 7,7");
    brain.send("END");
    assert_eq!(brain.hear(), None);
}

#[test]
fn a_script_gets_every_answer_by_the_limits_that_came_before_its_request() {
    let game = "START 15\nINFO max_node 3000\nTURN 7,7\n";
    let sandbox = Sandbox::new();
    let run = |script: String| {
        sandbox
            .run_with_input(&["brain", "--messages"], script)
            .stdout
    };

    let alone = run(game.into());
    let padding = "INFO folder here\n".repeat(3000);
    let whole = run(format!(
        "{game}INFO timeout_turn 0\n{padding}TURN 0,0\nEND\n"
    ));

    assert!(alone.contains(" nodes 30"), "{alone}");
    assert!(
        whole.starts_with(&alone) && whole.lines().count() == 5,
        "{whole}"
    );
}

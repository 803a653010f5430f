//! `dooz match`.

use std::collections::HashSet;

use dooz::game::{Board, Outcome, Position};
use serde_json::Value;

use super::players::own_bot;
use crate::common::{Sandbox, dooz};

fn result_of(args: &[&str]) -> Value {
    dooz(&[&["match", "--json"], args].concat())
        .expect_code(0)
        .json()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn listed_players_get_exact_odds_even_with_a_number_of_games() {
    let result = result_of(&["random", "random", "--games", "10"]);

    assert_eq!(result["exact"], true);
    assert_eq!(result["fractions"]["win"], "55/126");
    assert_eq!(result["fractions"]["draw"], "8/63");
    assert_eq!(result["win"], result["loss"]);
}

#[test]
fn a_sample_from_the_empty_board_agrees_with_the_exact_odds() {
    let exact = result_of(&["rules", "random"]);
    let sample = result_of(&[
        "rules",
        "random",
        "--sample",
        "--opening",
        "0",
        "--games",
        "4000",
    ]);
    let [low, high] = [0, 1].map(|end| number(&sample["interval"][end]));

    assert_eq!(sample["exact"], false);
    assert_eq!(sample["games"], 4000);
    assert!((low..high).contains(&number(&exact["points"])), "{sample}");
    assert!(high - low < 0.02);
}

#[test]
fn openings_do_not_lose_the_game_for_a_perfect_player() {
    let result = result_of(&[
        "minimax",
        "minimax",
        "--sample",
        "--games",
        "100",
        "--opening",
        "4",
    ]);

    assert_eq!(result["draw"], 1.0);
    // Wilson's interval for 50 in 100.
    assert!((number(&result["interval"][0]) - 0.4038).abs() < 1e-4);
}

#[test]
fn openings_are_level_wherever_the_solver_can_tell() {
    let result = result_of(&[
        "minimax", "minimax", "--size", "5x5", "-k", "4", "--games", "12",
    ]);
    assert_eq!([&result["draw"], &result["level_games"]], [1.0, 12.0]);

    let args = [
        "match", "rules", "rules", "--size", "8x8", "-k", "5", "--games", "4",
    ];
    let text = dooz(&args).expect_code(0).stdout;
    assert!(
        text.contains("In 4 games the solver could not tell"),
        "{text}"
    );
}

#[test]
fn games_that_a_proof_does_not_cover_are_counted() {
    let args = ["4x4-k3", "minimax", "--sample", "--games", "20"];
    let result = result_of(&args);
    let from_the_start = result_of(&[&args[..], &["--opening", "0"]].concat());

    assert!(number(&result["outside_proof"]["a"]["games"]) > 0.0);
    assert_eq!(result["outside_proof"]["b"]["games"], 0);
    assert_eq!(from_the_start["outside_proof"]["a"]["games"], 0);
    assert_eq!(from_the_start["x"]["win"], 1.0);

    let text = dooz(&[&["match"], &args[..]].concat()).stdout;
    assert!(
        text.contains("A proof does not cover those games"),
        "{text}"
    );
}

#[test]
fn a_cross_tables_intervals_stay_between_none_and_all() {
    let args = [
        "match", "4x4-k3", "minimax", "random", "--sample", "--games", "20",
    ];
    let table = dooz(&[&args[..], &["--opening", "0"]].concat()).stdout;

    assert!(
        table.contains("100.00% (83-100)") && table.contains(" 0.00% (0-17)"),
        "{table}"
    );
}

#[test]
fn the_games_depend_on_the_seed_and_not_on_the_threads() {
    let games = |seed: &str, threads: &str| {
        let sandbox = Sandbox::new();
        let mut command =
            sandbox.command(&["match", "mcts:30", "rules", "--size", "6x6", "-k", "4"]);
        command.args(["--games", "50", "--seed", seed, "--save", "games.csv"]);

        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        (output.stdout, sandbox.read("games.csv"))
    };

    assert_eq!(games("1", "1"), games("1", "5"));
    assert_ne!(games("1", "1").1, games("2", "1").1);
}

#[test]
fn saved_games_replay_and_share_each_opening_between_the_sides() {
    let sandbox = Sandbox::new();
    let args = [
        "match", "rules", "random", "--size", "8x8", "-k", "5", "--games", "40",
    ];
    sandbox
        .run(&[&args[..], &["--save", "games.csv"]].concat())
        .expect_code(0);

    let board = Board::new(8, 8, 5).unwrap();
    let text = String::from_utf8(sandbox.read("games.csv")).unwrap();
    let mut openings = Vec::new();

    for (index, row) in text.lines().skip(1).enumerate() {
        let fields: Vec<&str> = row.split(',').collect();
        let moves: Vec<_> = fields[4]
            .split(' ')
            .map(|it| board.cell(it.parse().unwrap()).unwrap())
            .collect();
        let end = moves
            .iter()
            .fold(Position::start(board), |it, &cell| it.play(cell));

        let result = match end.outcome().unwrap() {
            Outcome::Win(side) => side.letter().to_string(),
            Outcome::Draw => "draw".into(),
        };
        assert_eq!(
            (fields[index % 2], fields[2], fields[3]),
            ("rules", &*result, "2")
        );
        openings.push(moves[..2].to_vec());
    }

    assert_eq!(openings.len(), 40);
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(openings.iter().collect::<HashSet<_>>().len() >= 18);
}

#[test]
fn an_outside_program_plays_exactly_the_games_asked_for() {
    let result = result_of(&[&own_bot("minimax"), "random", "--games", "7"]);

    assert_eq!(result["exact"], false);
    assert_eq!(result["games"], 7);
    assert_eq!(result["loss"], 0.0);
}

#[test]
fn three_players_give_a_cross_table() {
    let args = ["match", "random", "rules", "minimax"];
    let pairs = dooz(&[&args[..], &["--json"]].concat()).json_lines();
    let table = dooz(&args).expect_code(0).stdout;
    let best: Vec<&str> = table.lines().nth(3).unwrap().split_whitespace().collect();

    assert_eq!(pairs.len(), 3);
    assert_eq!([&pairs[2]["a"], &pairs[2]["b"]], ["rules", "minimax"]);
    assert_eq!(best, ["1", "minimax", "-", "54.81%", "93.63%", "74.22%"]);
}

#[test]
fn bad_terms_are_refused_and_a_foreign_file_is_kept() {
    dooz(&["match", "rules"]).expect_refusal(&["from 2 to 32 players"]);
    dooz(&["match", "rules", "rules", "--games", "0"]).expect_refusal(&["--games"]);

    let sandbox = Sandbox::new();
    sandbox.write("notes.csv", "mine");
    sandbox
        .run(&["match", "rules", "rules", "--save", "notes.csv"])
        .expect_refusal(&["--force"]);
    assert_eq!(sandbox.read("notes.csv"), b"mine");
}

#[test]
#[cfg(unix)]
fn a_broken_program_leaves_the_rest_of_a_cross_table() {
    let args = ["match", "exec:false", "rules", "random"];
    let run = dooz(&args).expect_refusal(&["exec:false"]);
    let last_row = run
        .stdout
        .lines()
        .find(|line| line.starts_with(" 3"))
        .unwrap();

    assert!(last_row.contains("exec:false") && last_row.ends_with('?'));

    let pair = dooz(&[&args[..], &["--json"]].concat())
        .expect_code(2)
        .json();
    assert_eq!([&pair["a"], &pair["b"]], ["rules", "random"]);
}

#[test]
fn a_sequential_test_stops_at_its_answer_under_both_referees() {
    for (strong, board) in [("minimax", "3x3"), ("engine:20n", "9x9")] {
        let test = |a, b| result_of(&[a, b, "--size", board, "--gain", "50"]);
        let (better, worse) = (test(strong, "random"), test("random", strong));

        assert_eq!([&better["gain_shown"], &worse["gain_shown"]], [true, false]);
        assert!(number(&better["games"]) < 100.0 && number(&worse["games"]) < 100.0);
    }

    let run = dooz(&["match", "rules", "rules", "--gain", "5", "--games", "10"]);
    assert!(run.expect_code(3).stdout.contains("undecided"));
    dooz(&["match", "rules", "rules", "rules", "--gain", "5"]).expect_refusal(&["name two"]);
}

#[test]
fn players_that_draw_lots_keep_their_odds_although_their_games_repeat() {
    let args = ["random", "random", "--sample", "--opening", "0"];
    let result = result_of(&[&args[..], &["--size", "2x3", "--games", "6000"]].concat());
    let exact = result_of(&["random", "random", "--size", "2x3"]);

    assert_eq!(result["games"], 6000);
    assert!(number(&result["distinct_games"]) <= 1440.0);
    assert!((number(&result["x"]["win"]) - number(&exact["x"]["win"])).abs() < 0.02);
    assert!(number(&result["interval"][1]) - number(&result["interval"][0]) < 0.026);
}

#[test]
#[cfg(unix)]
fn programs_that_never_vary_are_stopped_and_get_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("first.sh", FIRST_FREE);
    let bot = "exec:sh first.sh";
    let run = sandbox.run(&[
        "match",
        bot,
        bot,
        "--opening",
        "0",
        "--gain",
        "50",
        "--json",
    ]);
    let result = run.expect_code(3).json();

    assert_eq!([&result["games"], &result["distinct_games"]], [22, 2]);
    // Wilson's interval for 1 in 2.
    assert!((number(&result["interval"][0]) - 0.0945).abs() < 1e-4);
}

#[cfg(unix)]
const FIRST_FREE: &str =
    r#"while read line; do before=$(echo "${line%%.*}" | tr -d /); echo $((${#before} + 1)); done"#;

#[test]
#[cfg(unix)]
fn a_match_that_is_killed_has_saved_its_finished_games() {
    let sandbox = Sandbox::new();
    // Until a game is in the file it plays, and then it kills the match.
    let killer = FIRST_FREE.replace("do ", "do [ -s g.csv ] && kill -9 $PPID; ");
    sandbox.write("bot.sh", killer);

    let args = ["match", "exec:sh bot.sh", "rules", "--save", "g.csv"];
    let status = sandbox.command(&args).output().unwrap().status;
    let saved = String::from_utf8(sandbox.read("g.csv")).unwrap();

    assert_eq!(status.code(), None);
    assert!(
        saved.lines().count() >= 2 && saved.ends_with('\n'),
        "{saved}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_does_not_cost_the_score() {
    let run = dooz(&["match", "rules", "random", "--save", "/dev/full", "--json"]);
    let run = run.expect_refusal(&["no more games are saved", "/dev/full"]);

    assert_eq!(run.json()["games"], 200);
}

#[test]
fn a_second_match_keeps_the_first_ones_games() {
    let sandbox = Sandbox::new();
    let play = |seed| {
        let args = [
            "match", "rules", "random", "--seed", seed, "--save", "g.csv",
        ];
        sandbox.run(&args).expect_code(0);
        sandbox.read("g.csv")
    };
    let (first, second) = (play("1"), play("2"));

    assert_ne!(first, second);
    assert_eq!(sandbox.read("dooz-earlier/g-1.csv"), first);
}

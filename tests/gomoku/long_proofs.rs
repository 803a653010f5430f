//! Wins that need the engine's quiet moves, the notes of a long search, and a proof as a player.

use dooz::arena::loader::Loader;
use dooz::formats::Reader;
use dooz::game::{BoardChoice, Mark, Outcome, Rule, State, Variant};
use dooz::gomoku::{Proof, Prover};
use dooz::player::{Agent, Random};
use dooz::solve::Value;

use super::proofs::{PLAN, TWO_TWOS, claim, confirm, solve};
use super::shortcuts::by_symmetry;
use super::{after, words};
use crate::common::Sandbox;

/// X has only a two, and must build on it before it can threaten.
const QUIET: &str = "h8a1i9h9";

fn prove(sandbox: &Sandbox, flags: &str) -> serde_json::Value {
    let command = format!("solve {QUIET} --size 15x15 --json --time-limit 600 {flags}");
    sandbox.run(&words(&command)).expect_code(0).json()
}

#[test]
fn a_quiet_win_is_proved_under_every_rule_and_so_is_the_loss_before_it() {
    for (rule, moves, value) in [
        (Rule::Freestyle, QUIET, Value::Win),
        (Rule::Standard, QUIET, Value::Win),
        (Rule::Freestyle, "h8 a1 i9 o1 j8", Value::Loss),
        (Rule::Renju, "a1 h8 o1 i9 a15 j8", Value::Loss),
    ] {
        let board = Variant::gomoku(15, 15, rule).unwrap();
        let position = State::from_moves(board, moves).unwrap();
        let prover = Prover {
            nodes: 1_000_000,
            ..Prover::new(dooz::formats::store::net_for(board))
        };
        let finding = prover.solve(&position);

        assert_eq!(finding.value, Some(value), "{moves}");
        confirm(&position, &finding);
    }
}

#[test]
fn the_jobs_keep_to_a_limit_of_nodes() {
    let finding = solve(&after("h8 a1 i9"), 150_000);

    assert_eq!((finding.value, finding.nodes), (None, 150_000));
}

/// X wins by threes in the middle. O has so many threes at the edge, and each can delay that.
fn with_delays(threes: usize) -> State {
    let edges = "a1 b1 c1 a6 b6 c6 a11 b11 c11 a16 b16 c16 r3 s3 t3 r8 s8 t8 r13 s13 t13 \
                 r18 s18 t18 h1 h2 h3 h18 h19 h20 m1 m2 m3 m18 m19 m20";
    let mut reader = Reader::from(BoardChoice {
        size: Some((20, 20)),
        ..BoardChoice::default()
    });
    reader.to_move = Some(Mark::X);

    let others = words(edges)[..3 * threes].join(" ");
    (reader.state(&format!("x: j10 k10 l11 l12 o: {others}"))).unwrap()
}

#[test]
fn many_delaying_fours_are_met_in_all_their_orders() {
    let position = with_delays(8);
    let finding = solve(&position, 1_000_000);

    assert_eq!(finding.value, Some(Value::Win));
    confirm(&position, &finding);
}

#[test]
fn forced_moves_count_towards_a_limit_of_nodes() {
    let finding = solve(&with_delays(12), 300_000);
    assert_eq!((finding.nodes, finding.limit), (300_000, None));
}

#[test]
fn the_proof_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let one = prove(&sandbox, "--threads 1 --proof one.txt");
    let five = prove(&sandbox, "--threads 5 --proof five.txt");

    assert_eq!(one["nodes"], five["nodes"]);
    assert!(sandbox.read("one.txt") == sandbox.read("five.txt"));
}

#[test]
fn a_search_builds_on_its_notes_and_trusts_none_of_them() {
    let sandbox = Sandbox::new();

    // The link keeps the notes when the search removes them.
    sandbox.write("win.txt.notes", "");
    std::fs::hard_link(sandbox.path("win.txt.notes"), sandbox.path("kept")).unwrap();
    let fresh = prove(&sandbox, "--proof win.txt")["nodes"].as_u64();
    assert!(!sandbox.path("win.txt.notes").exists());

    let notes = String::from_utf8(sandbox.read("kept")).unwrap();
    let resume = |notes: &str| {
        sandbox.write("win.txt.notes", notes);
        let nodes = prove(&sandbox, "--proof win.txt")["nodes"].as_u64();

        (sandbox.run(&words("solve --check win.txt"))).expect_code(0);
        nodes
    };

    assert!(resume(&notes) < fresh);
    assert!(resume(&notes.replace('\n', "\r\n")) < fresh);
    assert_eq!(resume(&notes.replace("15x15", "16x16")), fresh);
    resume(&notes[..notes.len() / 2]);
    resume(&notes.replace(" else:", " a2:"));

    sandbox.write("win.txt.notes", "my own notes");
    let command = format!("solve {QUIET} --size 15x15 --proof win.txt");
    (sandbox.run(&words(&command))).expect_refusal(&["win.txt.notes", "something else"]);
    assert_eq!(sandbox.read("win.txt.notes"), b"my own notes");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_notes_and_says_so() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&words("solve h8a1 --size 15x15 --proof win.txt"));
    let mut child = (command.stderr(std::process::Stdio::piped()).spawn()).unwrap();

    while !sandbox.path("win.txt.notes").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ended = child.wait_with_output().unwrap();

    assert_eq!(ended.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("kept in win.txt.notes"));
    assert!(String::from_utf8_lossy(&sandbox.read("win.txt.notes")).contains("\nwon "));
}

#[test]
fn a_file_beyond_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("huge.txt")).unwrap();
    file.set_len((2 << 30) + 1).unwrap();

    for command in ["solve --check huge.txt", "play proof:huge.txt"] {
        (sandbox.run(&words(command))).expect_refusal(&["huge.txt", "limit of 2048 MB"]);
    }
}

#[test]
fn the_player_follows_a_plan_into_its_mirror_image() {
    let sandbox = Sandbox::new();
    sandbox.write("loss.txt", by_symmetry());
    let start = by_symmetry().parse::<Proof>().unwrap().position;

    let name = format!("proof:{}", sandbox.path("loss.txt").display());
    let loaded = Loader::new(Default::default()).load(&name.parse().unwrap(), start.board());
    let mut player = loaded.unwrap().player;

    for (seed, reply) in (0..).zip(start.legal_moves()) {
        let mut game = start.clone();
        game.play(reply).unwrap();

        while !game.is_over() {
            let cell = match game.to_move() {
                Mark::X => player.pick(&game, seed),
                Mark::O => Random::new().pick(&game, seed),
            };
            game.play(cell.unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Mark::X)));
        assert!(game.moves().len() <= start.moves().len() + 6);
    }
}

#[test]
fn the_player_wins_its_side_of_a_match_and_says_that_the_other_is_outside() {
    let sandbox = Sandbox::new();
    prove(&sandbox, "--proof win.txt");

    // The second opening is the first, turned upside down.
    sandbox.write("openings.txt", format!("{QUIET}\nh8a15i7h7\n"));
    let command = "match proof:win.txt engine:2000n --openings openings.txt --games 4";
    let run = sandbox.run(&words(&format!("{command} --save games.sgf")));
    let games = String::from_utf8(sandbox.read("games.sgf")).unwrap();

    assert_eq!(games.matches("RE[B+").count(), 4, "{games}");
    assert_eq!(games.matches("RE[B+F").count(), 2, "{games}");
    assert!((run.stdout + &run.stderr).contains("outside its proof"));
}

#[test]
fn a_person_plays_a_proof_from_its_position_only() {
    let sandbox = Sandbox::new();
    sandbox.write("win.txt", claim(&after(TWO_TWOS), "win", PLAN));
    let play = |from, side| {
        let command = ["play", "proof:win.txt", "--from", from, "--as", side];
        sandbox.run_with_input(&command, "g8\nj12\n")
    };

    assert!(play(TWO_TWOS, "o").expect_code(0).stdout.contains("j7"));
    play("h8 h7", "o").expect_refusal(&["outside its proof", "starts from o............."]);
    play(TWO_TWOS, "x").expect_refusal(&["outside its proof", "plays X"]);

    (sandbox.run(&words("play proof:none.txt"))).expect_refusal(&["cannot read none.txt"]);
}

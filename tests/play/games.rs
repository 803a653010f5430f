//! Moves, typos, undo and rematches. After 1, 2 and 4 the rule player's replies are forced: 5, 3, 7.

use std::collections::HashSet;

use serde_json::json;

use super::{assert_holds, events, play, play_in, with_model};
use crate::common::Sandbox;

#[test]
fn a_game_ends_with_its_line_its_moves_and_the_first_mistake() {
    let run = play("rules", "1,b1,A2");

    assert_holds(
        &run.stdout,
        &[
            "You are X",
            " 4 │(O)│ 6 ",
            " X │ X │[O]",
            "O wins.\nMoves: 1 5 2 3 4 7\n",
            "First mistake: move 5, your 4, turned a draw into a loss; better was 7.",
            "Score: you 0, opponent 1, drawn 0",
        ],
    );
    assert!(!run.stdout.contains('\u{1b}'));
    assert_eq!(run.stderr, "");
}

#[test]
fn json_has_one_object_for_each_event() {
    let run = play("rules --json --seed 3", "1,2,4,n,5");
    let all = run.json_lines();
    let names: Vec<&str> = all.iter().map(|e| e["event"].as_str().unwrap()).collect();

    assert_eq!(
        names.join(" "),
        "start prompt move move prompt move move prompt move move end prompt"
    );
    assert_eq!(all[0]["seed"], 3);
    assert_eq!(
        all[10],
        json!({
            "event": "end", "result": "o", "moves": [1, 5, 2, 3, 4, 7], "winning_line": [3, 5, 7],
            "mistakes": [
                {"number": 5, "side": "x", "move": 4, "before": "draw", "after": "loss", "better": [7]}
            ],
            "undecided_moves": 0, "score": {"you": 0, "opponent": 1, "draws": 0},
            "board": "3x3 k3", "position": "xxo/xo./o..",
        })
    );
}

#[test]
fn a_typo_asks_again_and_changes_nothing() {
    let mut input = b"0\n10\nd1\nfive\n1 2\ny\n\xff\xfe\n\n".to_vec();
    input.extend("9".repeat(100_000).bytes());
    input.extend("\n\u{feff} ۱ \r\n5\n".bytes());

    let run = Sandbox::new().run_with_input(&["play", "rules", "--json"], input);
    let refusals = events(&run, "refused");

    assert_eq!(refusals.len(), 9);
    assert_holds(&refusals[0].to_string(), &["from 1 to 9", "a1 to c3"]);
    assert_holds(&refusals[8].to_string(), &["5 is taken", "x../.o./..."]);
    run.expect_code(0);
}

#[test]
fn piped_text_cannot_drive_the_terminal() {
    let run = play("rules", "\u{1b}]0;title\u{7}\rx");

    assert_holds(&run.stdout, &["\u{fffd}]0;title\u{fffd}\u{fffd}x"]);
}

#[test]
fn a_line_without_end_is_refused() {
    let run = Sandbox::new().run_with_input(&["play"], vec![0; (16 << 20) + 1]);

    run.expect_refusal(&["longer than 16 MB"]);
}

#[test]
fn the_end_of_input_leaves_quietly_and_quit_sums_up() {
    let (ended, quit) = (play("rules", "1"), play("rules", "1,quit,2"));

    assert!(ended.stdout.ends_with("Your move, X: \n"));
    assert!(
        quit.stdout
            .ends_with("Moves: 1 5\nFirst mistake: none, by either side.\n")
    );
}

#[test]
fn undo_takes_back_a_move_with_its_reply_and_a_result_with_its_point() {
    let run = play("rules --json", "undo,1,2,undo,2,4,undo,quit");
    let undone = events(&run, "undo");
    let ends = events(&run, "end");

    assert_eq!(events(&run, "refused").len(), 1);
    assert_eq!(undone[0]["position"], "x../.o./...");
    assert_eq!(undone[1]["position"], "xxo/.o./...");
    assert_eq!(ends[0]["score"]["opponent"], 1);
    assert_eq!(ends[1]["score"]["opponent"], 0);
}

#[test]
fn as_o_the_opening_move_cannot_be_undone() {
    let run = play("rules --as o --json", "undo");

    assert_eq!(events(&run, "refused")[0]["position"], ".../.x./...");
}

#[test]
fn rematches_keep_a_running_score_and_can_swap_sides() {
    let run = play("rules --json", "1,2,4,y,1,2,7,6,8,9,swap");
    let sides: Vec<_> = (events(&run, "start").iter())
        .map(|start| start["you"].clone())
        .collect();

    assert_eq!(sides, ["x", "x", "o"]);
    assert_eq!(
        events(&run, "end")[1]["score"],
        json!({"you": 0, "opponent": 1, "draws": 1})
    );
    assert_eq!(run.json_lines().pop().unwrap()["position"], ".../.x./...");
}

#[test]
fn a_win_over_the_rules_names_their_mistake() {
    // The rules answer two opposite corners with either of the others, and lose both ways.
    let run = play("rules --seed 1", "1,9,7,3,4,8,2,6");

    assert_holds(
        &run.stdout,
        &[
            "You win.",
            "First mistake: move 4, O's",
            "better was 2, 4, 6 or 8.",
            "Score: you 1",
        ],
    );
}

#[test]
fn a_seed_repeats_a_game_and_seeds_differ() {
    let opening = |seed: u64| {
        let run = play(&format!("random --as o --json --seed {seed}"), "");
        events(&run, "move")[0]["move"].as_u64().unwrap()
    };
    let openings: HashSet<u64> = (0..8).map(opening).collect();

    assert!(openings.len() > 2);
    assert_eq!(opening(5), opening(5));
}

#[test]
fn every_kind_of_player_finishes_a_game() {
    let dooz = env!("CARGO_BIN_EXE_dooz");
    let outside = format!("exec:{} bot rules", shlex::try_quote(dooz).unwrap());

    for player in ["net", "minimax", "alphabeta:3", "mcts:200", &outside] {
        let args = ["play", player, "--json", "--seed", "1"];
        let run = Sandbox::new().run_with_input(&args, "1\nwhy\n2\n3\n4\n5\n6\n7\n8\n9\n");
        let run = run.expect_code(0);

        assert_eq!(events(&run, "why")[0]["cells"].as_array().unwrap().len(), 8);
        assert_eq!(events(&run, "end")[0]["result"], "o", "{player}");
    }
}

#[test]
fn a_large_board_has_coordinates_and_a_model_brings_its_own_board() {
    let (sandbox, _) = with_model("size = '8x8', k = 5, games = 0");
    let run = play_in(&sandbox, "model.dooz --lookahead 2", "a8").expect_code(0);

    assert_holds(
        &run.stdout,
        &["a  b  c  d  e  f  g  h", "8  X  .", "(O)", "estimates"],
    );
    play_in(&sandbox, "model.dooz --size 3x3", "").expect_refusal(&["another board, 8x8 k5"]);
}

#[test]
fn an_opponent_that_is_out_of_reach_ends_the_game_with_its_moves() {
    let args = "minimax --size 8x8 -k 5 --time-limit 0.01 --advice-time 0.01";
    let run = play_in(&Sandbox::new(), args, "d4").expect_code(3);

    assert_holds(&run.stdout, &["Moves: d4"]);
    assert_holds(&run.stderr, &["--time-limit"]);
}

//! What the library says of moves. Nothing here depends on the size of an estimate.

use std::time::Duration;

use dooz::analysis::{self, Assessor, Effort, Review, ReviewedMove, Reviewer};
use dooz::game::{Board, Cell, Foul, Mark, Outcome, Position, Record, State};
use dooz::limits::{Limits, Stop};
use dooz::solve::{Oracle, Value};
use proptest::prelude::*;

use super::renju::{TWO_THREES, renju};
use super::{IGNORED_THREE, first_game, read_game, size};
use crate::common::seeded;

fn reviewer() -> Reviewer {
    Reviewer {
        effort: Some(Effort::Nodes(2_000)),
        ..Reviewer::default()
    }
}

fn review(game: &Record) -> Review {
    reviewer().review(game, |_| {})
}

fn large(moves: &str) -> Record {
    read_game(moves, 1, size(15)).unwrap()
}

fn summary(review: &Review) -> String {
    review.summary(|cell| cell.to_string()).join(" ")
}

fn numbers(review: &Review, test: fn(&ReviewedMove) -> bool) -> Vec<usize> {
    let moves = review.moves.iter().filter(|made| test(made));
    moves.map(|made| made.number).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn on_a_solved_board_every_verdict_is_the_oracles(
        columns in 3..=4_usize,
        order in Just((1..=12).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let board = Board::new(3, columns, 3).unwrap();
        let cells = order.into_iter().filter_map(|number| board.cell(number));
        let game = Record::new(State::start(board.into()), cells.collect());

        let (review, mut oracle) = (Reviewer::default().review(&game, |_| {}), Oracle::default());
        prop_assert_eq!(review.undecided_moves(), 0);

        for (turn, (made, state)) in review.moves.iter().zip(game.positions()).enumerate() {
            let verdict = oracle.verdict(&state.small().unwrap()).unwrap();
            let for_x = if made.side == Mark::X { verdict.value } else { crate::common::opposite(verdict.value) };

            prop_assert_eq!(review.standings[turn].value, Some(for_x));
            prop_assert_eq!(made.mistake, !verdict.optimal.contains(made.played.unwrap()));
            prop_assert!(verdict.optimal.contains(made.best.unwrap()));
        }
    }
}

#[test]
fn the_decisive_move_is_the_losers_last_mistake() {
    // O's 2 loses, X's 8 gives the win away, and O's 4 loses again.
    let swings = review(&first_game("5 2 8 4 7 3 9"));

    assert_eq!(numbers(&swings, |it| it.mistake), [2, 3, 4]);
    assert_eq!(numbers(&swings, |it| it.missed_win), [3]);
    assert_eq!(numbers(&swings, |it| it.allowed_win), [2, 4]);
    assert!(summary(&swings).contains("Move 4, O's 4, decided the game"));

    let drawn = review(&first_game("5 1 9 3 2 8 4 6 7"));
    assert!(summary(&drawn).ends_with("No move decided the game."));

    let won = review(&first_game("(;SZ[3]AB[aa][ba]AW[ab][bb];B[ca])"));
    assert!(summary(&won).ends_with("X had a forced win from the start, and kept it."));
}

#[test]
fn a_forced_win_is_proved_and_the_opening_is_an_estimate() {
    let review = review(&large(IGNORED_THREE));
    let standings = &review.standings;

    assert!(standings[1].value.is_none() && standings[1].win_chance.is_some());
    assert!(standings[6..].iter().all(|it| it.value == Some(Value::Win)));
    assert_eq!(
        review.moves.iter().find(|it| it.decisive).unwrap().side,
        Mark::O
    );
}

#[test]
fn a_five_that_is_not_made_is_a_missed_win() {
    // Both sides have four, and X plays elsewhere.
    let review = review(&first_game("(;AB[aa:da]AW[ac:dc];B[oo];W[ec])"));
    let slip = &review.moves[0];

    assert!(slip.missed_win && slip.allowed_win && slip.decisive);
    assert_eq!(slip.best.map(Cell::number), Some(5));
}

#[test]
fn a_slower_win_is_no_mistake() {
    let review = review(&first_game("(;AB[bb:eb]AW[hh];B[oo];W[ab];B[fb])"));

    assert_eq!(review.moves[0].best.map(Cell::number), Some(16));
    assert!(review.moves.iter().all(|made| !made.mistake));
}

#[test]
fn beyond_the_solver_five_in_a_row_is_estimated() {
    let review = review(&first_game("(;SZ[8];B[dd];W[ee])"));

    assert_eq!(review.standings[0].value, None);
    assert_eq!(review.undecided_moves(), 0);
}

#[test]
fn a_stop_leaves_the_earlier_moves_undecided() {
    let stop = Stop::default();
    let limits = Limits::default().with_stop(stop.clone());

    let review = Reviewer {
        limits,
        ..reviewer()
    }
    .review(&large(IGNORED_THREE), |done| {
        if done == 2 {
            stop.request();
        }
    });
    assert_eq!(review.undecided_moves(), 7);
    assert!(summary(&review).contains("By then X had a forced win"));
}

#[test]
fn no_clock_changes_a_review_that_counts_nodes() {
    let limits = Limits::default().with_time(Duration::ZERO);

    for (game, patient) in [
        (large(IGNORED_THREE), reviewer()),
        (
            first_game("(;SZ[4]GC[3 in a row; opening moves: 0];B[aa])"),
            Reviewer::default(),
        ),
    ] {
        let usual = patient.review(&game, |_| {});
        let hurried = Reviewer {
            limits: limits.clone(),
            ..patient
        };

        assert_eq!(usual.undecided_moves(), 0);
        assert_eq!(hurried.review(&game, |_| {}), usual);
    }
}

#[test]
fn a_set_stone_is_nobodys_mistake() {
    let with_opening = |opening| {
        review(&Record {
            opening,
            ..first_game("5 2 8 4 7 3 9")
        })
    };

    let early = with_opening(3);
    assert_eq!(numbers(&early, |it| it.set), [1, 2, 3]);
    assert_eq!(
        numbers(&early, |it| it.mistake || it.missed_win || it.allowed_win),
        [4]
    );

    let lost = with_opening(4);
    assert!(numbers(&lost, |it| it.mistake || it.decisive).is_empty());
    assert!(summary(&lost).ends_with("nobody's mistake. By then X had a forced win, and kept it."));
}

#[test]
fn a_position_goes_to_the_solver_else_the_prover_else_the_engine() {
    let assess = |game: Record| {
        let state = game.positions().pop().unwrap();
        Assessor::new(Limits::default()).assess(&state, Effort::Nodes(3_000))
    };

    let solved = assess(first_game("5"));
    assert_eq!(
        (solved.standing.value, solved.moves.len()),
        (Some(Value::Draw), 4)
    );

    let proved = assess(large("h8 a1 i8 o1 j8 a15"));
    assert_eq!(
        (proved.standing.value, proved.line.len()),
        (Some(Value::Win), 3)
    );

    let estimated = assess(first_game("(;SZ[8];B[dd])"));
    assert!(estimated.standing.value.is_none() && estimated.standing.win_chance.is_some());

    let undecided = assess(first_game(
        "(;SZ[6:5]GC[4 in a row; opening moves: 0];B[aa])",
    ));
    assert!(undecided.standing.win_chance.is_none() && undecided.moves.is_empty());
}

#[test]
fn a_move_that_is_out_of_reach_leaves_time_for_the_next() {
    let rows = "o......o/......../......../..xxx.../......../......../......../o.......";
    let state = State::from(Position::from_notation(rows, 5, None).unwrap());
    let cells = ["h8", "f4"].map(|name| state.board().parse_cell(name).unwrap());

    let limits = Limits::default().with_time(Duration::from_millis(200));
    assert_eq!(
        analysis::move_values(&state, &cells, limits)[1],
        Some(Value::Win)
    );
}

#[test]
fn after_a_one_sided_opening_no_small_slip_is_called_decisive() {
    let game = Record {
        opening: 3,
        ..large("h8 a1 i8 c1 j8 e1 k8 g1 l8")
    };
    let review = review(&game);

    assert_eq!(numbers(&review, |it| it.decisive && !it.mistake), [0; 0]);
    assert!(summary(&review).contains("The opening of 3 stones was set"));
}

/// The position after a line, all of whose moves must be legal.
fn end_of(from: &State, line: &[Cell]) -> State {
    let game = Record::new(from.clone(), line.to_vec());
    assert_eq!(game.moves.len(), line.len());
    game.end()
}

#[test]
fn a_proved_punishment_is_played_to_the_end_on_every_board() {
    for game in [
        first_game("5 2 8 4 7 3 9"),
        first_game("(;SZ[4]GC[3 in a row; opening moves: 0];B[bb];W[aa];B[dd];W[ba];B[da])"),
        large("h8 h9 i8 i9 a15 j9 o15 k9 l9 g9"),
        renju("h8 h9 i8 i9 a15 j9 o15 k9 l9 g9"),
    ] {
        let (review, states) = (review(&game), game.positions());
        let punished = review.moves.iter().filter(|made| made.allowed_win);
        assert!(punished.clone().count() > 0);

        for made in punished {
            let end = end_of(&states[made.number], &made.line);
            assert_eq!(end.outcome(), Some(Outcome::Win(made.side.other())));
        }
        for made in review.moves.iter().filter(|made| made.missed_win) {
            let end = end_of(&states[made.number - 1], &made.best_line);
            assert_eq!(end.outcome(), Some(Outcome::Win(made.side)));
            assert_eq!(made.best_line.first(), made.best.as_ref());
        }
    }
}

#[test]
fn a_forbidden_move_is_reviewed_with_its_reason() {
    let review = review(&renju(TWO_THREES));
    let last = &review.moves[8];

    assert_eq!(last.foul, Some(Foul::DoubleThree));
    assert!(last.mistake && last.decisive && last.best != last.played);
    assert_eq!(review.standings[9].value, Some(Value::Loss));
    assert!(summary(&review).starts_with("O won: move 9 is forbidden, as it makes two threes."));
}

#[test]
fn a_pass_is_judged_like_any_move_unless_nothing_follows() {
    // X has an open three, passes, and lets O make an open four.
    let review = review(&renju("h8 h12 i8 i12 j8 j12 pass k12 pass pass"));
    let pass = &review.moves[6];

    assert_eq!(
        (review.moves.len(), pass.played, pass.side),
        (8, None, Mark::X)
    );
    assert!(pass.missed_win && pass.allowed_win && pass.decisive);
}

#[test]
fn an_annotated_game_is_read_back_as_the_game() {
    for game in [
        renju(TWO_THREES),
        renju("h8 h12 i8 i12 j8 j12 pass k12 pass pass"),
        first_game("(;SZ[3]PB[a\\]b];B[bb];W[ba])"),
    ] {
        let read = first_game(review(&game).to_sgf());
        assert_eq!(
            Record {
                notes: game.notes.clone(),
                ..read
            },
            game
        );
    }
}

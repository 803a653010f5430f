//! What the library says of moves. Nothing here depends on the size of an estimate.

use dooz::game::Cell;
use std::time::Duration;

use dooz::analysis::review::{GameReview, Reviewer, Standing};
use dooz::game::{Board, Mark, Record, State};
use dooz::limits::{Limits, Stop};
use dooz::solve::{Oracle, Value};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{IGNORED_THREE, first_game, read_game, size};

fn review(game: &Record) -> GameReview {
    let reviewer = Reviewer::new(Limits::default()).with_move_time(Duration::from_millis(20));
    reviewer.review(game, |_| {})
}

fn large(moves: &str) -> GameReview {
    review(&read_game(moves, 1, size(15)).unwrap())
}

fn summary(review: &GameReview) -> String {
    review.summary(|cell| cell.to_string()).join(" ")
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn on_3x3_every_verdict_is_the_oracles(cells in Just(Board::classic().cells().to_vec()).prop_shuffle()) {
        let game = Record::new(State::start(Board::classic().into()), cells);
        let mut oracle = Oracle::default();

        for (made, position) in review(&game).moves().iter().zip(game.positions()) {
            let verdict = oracle.verdict(&position.small().unwrap()).unwrap();
            let optimal = verdict.optimal().to_vec();

            prop_assert_eq!(made.before(), Standing::Proved(verdict.value()));
            prop_assert_eq!(made.is_mistake(), !optimal.contains(&made.played()));
            prop_assert!(optimal.contains(&made.best().unwrap()));
        }
    }
}

#[test]
fn the_decisive_move_is_the_losers_last_mistake() {
    // O's 2 loses, X's 8 gives the win away, and O's 4 loses again.
    let swings = review(&first_game("5 2 8 4 7 3 9"));
    let marks: Vec<_> = (swings.moves().iter().filter(|made| made.is_mistake()))
        .map(|made| (made.number(), made.missed_win(), made.allowed_win()))
        .collect();

    assert_eq!(
        marks,
        [(2, false, true), (3, true, false), (4, false, true)]
    );
    assert!(summary(&swings).contains("Move 4, O's 4, decided the game"));

    let drawn = review(&first_game("5 1 9 3 2 8 4 6 7"));
    assert!(summary(&drawn).ends_with("No move decided the game."));

    let won = review(&first_game("(;SZ[3]AB[aa][ba]AW[ab][bb];B[ca])"));
    assert!(summary(&won).ends_with("X had a forced win from the start, and kept it."));
}

#[test]
fn a_forced_win_is_proved_and_the_opening_is_an_estimate() {
    let review = large(IGNORED_THREE);
    let standings = review.standings(Mark::X);

    assert!(matches!(standings[1], Standing::Estimated(_)));
    assert_eq!(standings[6..], [Standing::Proved(Value::Win); 4]);
    assert_eq!(review.decisive_move().unwrap().side(), Mark::O);
}

#[test]
fn a_five_that_is_not_made_is_a_missed_win() {
    // Both sides have four, and X plays elsewhere.
    let review = review(&first_game("(;AB[aa:da]AW[ac:dc];B[oo];W[ec])"));
    let slip = &review.moves()[0];

    assert!(slip.missed_win() && slip.allowed_win());
    assert_eq!(slip.best().map(Cell::number), Some(5));
    assert_eq!(review.decisive_move(), Some(slip));
}

#[test]
fn a_slower_win_is_no_mistake() {
    let review = review(&first_game("(;AB[bb:eb]AW[hh];B[oo];W[ab];B[fb])"));

    assert_eq!(review.moves()[0].best().map(Cell::number), Some(16));
    assert!(review.moves().iter().all(|made| !made.is_mistake()));
}

#[test]
fn beyond_the_solver_five_in_a_row_is_estimated() {
    let review = review(&first_game("(;SZ[8];B[dd];W[ee])"));

    assert!(review.has_estimates());
    assert_eq!(review.undecided_moves(), 0);
}

#[test]
fn a_stop_leaves_the_earlier_moves_undecided() {
    let stop = Stop::default();
    let game = read_game(IGNORED_THREE, 1, size(15)).unwrap();

    let review = Reviewer::new(Limits::default().with_stop(stop.clone())).review(&game, |done| {
        if done == 2 {
            stop.request();
        }
    });
    assert_eq!(review.undecided_moves(), 7);
    assert!(summary(&review).contains("By then X had a forced win"));
}

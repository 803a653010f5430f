//! Judging moves, and players and boards by their names.

use std::time::Duration;

use dooz::arena::loader::{LoadError, Loader, NameError, PlayerName};
use dooz::game::{Board, BoardChoice, Cell, Position, Variant};
use dooz::limits::Limits;
use dooz::solve::{Judge, Oracle, Value};
use proptest::prelude::*;

use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_slip_is_exactly_a_move_that_is_not_optimal(lots in prop::array::uniform12(0..99_usize)) {
        let start = Position::start(Board::new(3, 4, 3).unwrap());
        let mut oracle = Oracle::default();
        let (mut position, mut moves, mut expected) = (start, Vec::new(), Vec::new());

        while !position.is_over() {
            let legal: Vec<Cell> = position.legal_moves().iter().collect();
            let cell = legal[lots[moves.len()] % legal.len()];

            moves.push(cell);
            if !oracle.optimal_moves(&position).unwrap().contains(cell) {
                expected.push((moves.len(), position, cell));
            }
            position = position.play(cell);
        }

        let review = Judge::new(Limits::default()).review(&start, &moves);
        let slips = review.slips.iter().map(|slip| (slip.number, slip.position, slip.played));

        prop_assert_eq!(slips.collect::<Vec<_>>(), expected);
        prop_assert_eq!((review.undecided_moves, review.first_value), (0, Some(Value::Win)));
    }
}

#[test]
fn a_move_that_is_out_of_reach_leaves_time_for_the_next() {
    let position = Position::from_notation(
        "o......o/......../......../..xxx.../......../......../......../o.......",
        5,
        None,
    )
    .unwrap();
    let cells = ["h8", "f4"].map(|name| position.board().parse_cell(name).unwrap());

    let mut judge = Judge::new(Limits::default().with_time(Duration::from_millis(200)));
    assert_eq!(judge.values_after(&position, &cells)[1], Some(Value::Win));
}

#[test]
fn names_print_as_they_are_read() {
    for name in [
        "net",
        "rules",
        "alphabeta:3",
        "mcts:50",
        "engine:2s",
        "exec:a b:c",
        "my.dooz",
    ] {
        assert_eq!(name.parse::<PlayerName>().unwrap().to_string(), name);
    }
    for name in ["3x3 k3", "4x8 k4", "15x15 k5", "9x20 k5 standard"] {
        assert_eq!(name.parse::<Variant>().unwrap().to_string(), name);
    }

    assert_eq!("alphabeta:65".parse::<PlayerName>(), Err(NameError::Depth));
    assert_eq!("mcts".parse::<PlayerName>(), Err(NameError::Playouts));
    for bad in [
        "3x3",
        "3x3 3",
        "x k3",
        "3x3 k4",
        "3x3 k3 standard",
        "21x21 k5",
    ] {
        assert!(bad.parse::<Variant>().is_err(), "{bad}");
    }
}

#[test]
fn a_model_decides_the_board_unless_it_is_contradicted() {
    let names = ["random", "5x5-k4"].map(|name| name.parse().unwrap());
    let board_for = |size| Loader::default().board_for(&names, BoardChoice::new(size, None, None));

    assert_eq!(board_for(None).unwrap().to_string(), "5x5 k4");
    assert!(matches!(
        board_for(Some((4, 4))),
        Err(LoadError::Contradicted(..))
    ));
}

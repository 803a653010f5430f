use std::time::Duration;

use dooz::game::{Board, Position};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::solve::{Oracle, Value};

use super::naive::{Minimax, all_positions, board, moves_where, random_game};

/// Holds all of the oracle's answers about a position to plain minimax.
fn check(oracle: &mut Oracle, minimax: &mut Minimax, position: &Position) {
    let (value, optimal) = (minimax.value(position), minimax.optimal(position));
    let verdict = oracle.verdict(position).unwrap();
    let solution = oracle.solve(position).unwrap();

    assert_eq!(
        (verdict.value, verdict.optimal),
        (value, optimal),
        "{position:?}"
    );
    assert_eq!(oracle.value(position), Ok(value), "{position:?}");
    assert_eq!(oracle.optimal_moves(position), Ok(optimal), "{position:?}");
    assert_eq!(solution.value, value, "{position:?}");

    match solution.best_move {
        Some(cell) => assert!(optimal.contains(cell), "{position:?}"),
        None => assert!(position.is_over(), "{position:?}"),
    }
    if value != Value::Draw {
        assert_eq!(
            verdict.sharp(),
            Some(minimax.best_scoring(position)),
            "{position:?}"
        );
    }
}

#[test]
fn it_agrees_with_plain_minimax_everywhere_on_3x3() {
    let (mut oracle, mut minimax) = (Oracle::default(), Minimax::default());

    for position in all_positions(Board::classic()) {
        check(&mut oracle, &mut minimax, &position);
    }
}

#[test]
fn sharp_moves_in_a_draw_set_the_best_traps() {
    let (mut oracle, mut minimax) = (Oracle::default(), Minimax::default());

    for position in all_positions(Board::classic()) {
        if minimax.value(&position) != Value::Draw {
            continue;
        }

        let optimal = minimax.optimal(&position);
        let chances = optimal
            .iter()
            .map(|cell| minimax.trap_chance(&position.play(cell)));
        let best = chances.fold(0.0, f64::max);
        let sharp = moves_where(&position, |after| {
            minimax.value(after) == Value::Draw && minimax.trap_chance(after) > best - 1e-9
        });

        assert_eq!(
            oracle.verdict(&position).unwrap().sharp(),
            Some(sharp),
            "{position:?}"
        );
    }
}

#[test]
fn it_agrees_with_plain_minimax_on_random_positions_of_many_boards() {
    let shapes = [
        (1, 8, 2),
        (2, 2, 1),
        (2, 6, 3),
        (3, 4, 3),
        (4, 3, 4),
        (3, 5, 3),
        (4, 4, 3),
        (4, 4, 4),
        (2, 8, 4),
        (3, 6, 4),
        (4, 5, 4),
        (5, 5, 4),
        (5, 5, 5),
        (6, 6, 5),
        (7, 5, 5),
        (8, 8, 6),
    ];

    // One oracle with a tiny table serves all, so its forgetting and its change of board count too.
    let mut oracle = Oracle::new(Limits::default().with_megabytes(4));

    for (rows, columns, k) in shapes {
        let games = (0..).map(|seed| random_game(board(rows, columns, k), seed));
        let is_late =
            |position: &Position| position.legal_moves().len() <= 10 && !position.is_over();

        for game in games.filter(|game| game.iter().any(is_late)).take(8) {
            let mut minimax = Minimax::default();
            for position in game.iter().filter(|position| is_late(position)) {
                check(&mut oracle, &mut minimax, position);
            }
        }
    }
}

#[test]
fn it_agrees_with_plain_minimax_early_in_a_game() {
    for board in [board(3, 4, 3), board(4, 4, 3), board(4, 4, 4)] {
        let (mut oracle, mut minimax) = (Oracle::default(), Minimax::default());

        for seed in 0..4 {
            let position = random_game(board, seed)[board.cells().len() - 12];
            check(&mut oracle, &mut minimax, &position);

            for cell in position.legal_moves() {
                check(&mut oracle, &mut minimax, &position.play(cell));
            }
        }
    }
}

#[test]
fn it_finds_the_known_results() {
    let draws = [
        (3, 3, 3),
        (4, 4, 4),
        (4, 5, 4),
        (5, 5, 4),
        (5, 5, 5),
        (6, 6, 5),
    ];
    let wins = [(3, 4, 3), (4, 4, 3), (5, 6, 4), (6, 6, 4)];

    for (shapes, value) in [(&draws[..], Value::Draw), (&wins[..], Value::Win)] {
        for &(rows, columns, k) in shapes {
            let start = Position::start(board(rows, columns, k));
            assert_eq!(
                Oracle::default().solve(&start).unwrap().value,
                value,
                "{start:?}"
            );
        }
    }
}

#[test]
fn past_a_limit_it_is_undecided() {
    let hard = Position::start(board(8, 8, 5));
    let stop = Stop::default();
    stop.request();

    let hurried = Limits::default().with_time(Duration::from_millis(20));
    assert_eq!(Oracle::new(hurried).value(&hard), Err(Undecided::Time));
    assert_eq!(
        Oracle::new(Limits::default().with_stop(stop)).value(&hard),
        Err(Undecided::Stopped)
    );
}

#[test]
fn sharp_moves_that_are_out_of_reach_are_left_open() {
    let start = Position::start(board(4, 4, 4));
    let verdict = Oracle::new(Limits::default().with_megabytes(1))
        .verdict(&start)
        .unwrap();

    assert_eq!((verdict.optimal.len(), verdict.sharp()), (16, None));
}

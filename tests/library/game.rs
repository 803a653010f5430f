use std::collections::HashSet;

use dooz::game::{Board, Mark, MoveError, Outcome, Position, PositionError, State, Variant};
use proptest::prelude::*;

use super::naive::{all_positions, board, mapped, random_game, symmetries, transformed};
use crate::common::seeded;

fn classes<'a>(positions: impl Iterator<Item = &'a Position>) -> usize {
    positions
        .map(Position::canonical)
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn the_classic_board_has_the_known_positions() {
    let positions = all_positions(Board::classic());
    let ending_in = |outcome| {
        positions
            .iter()
            .filter(|position| position.outcome() == outcome)
            .count()
    };

    assert_eq!(positions.len(), 5478);
    assert_eq!(classes(positions.iter()), 765);
    assert_eq!(ending_in(None), 4520);
    assert_eq!(
        classes(positions.iter().filter(|position| !position.is_over())),
        627
    );
    assert_eq!(ending_in(Some(Outcome::Win(Mark::X))), 626);
    assert_eq!(ending_in(Some(Outcome::Win(Mark::O))), 316);
    assert_eq!(ending_in(Some(Outcome::Draw)), 16);
}

#[test]
fn the_classic_board_has_the_known_games() {
    fn games(position: Position) -> u64 {
        let moves = position.legal_moves().iter();
        moves
            .map(|cell| games(position.play(cell)))
            .sum::<u64>()
            .max(1)
    }

    assert_eq!(games(Position::start(Board::classic())), 255_168);
}

#[test]
fn four_by_four_has_the_published_positions() {
    for (k, published) in [(3, 6_036_001), (4, 9_722_011)] {
        let board = board(4, 4, k);
        let mut level = HashSet::from([Position::start(board)]);
        let (turns, mut count) = (symmetries(board), 0);

        // Only one position of each class is kept, and counted for all its images.
        while !level.is_empty() {
            for position in &level {
                let marks = Mark::BOTH.map(|side| position.marks(side));
                let fixing =
                    (turns.iter()).filter(|turn| marks.iter().all(|&it| mapped(it, turn) == it));
                count += 8 / fixing.count();
            }

            let children = level.iter().flat_map(|position| {
                position
                    .legal_moves()
                    .iter()
                    .map(|cell| position.play(cell).canonical())
            });
            level = children.collect();
        }
        assert_eq!(count, published);
    }
}

#[test]
fn exactly_the_marks_that_play_can_reach_are_accepted() {
    let reachable: HashSet<String> = all_positions(Board::classic())
        .iter()
        .map(Position::to_string)
        .collect();

    for code in 0..3_usize.pow(9) {
        let written = |letters: [char; 3]| {
            let cells: String = (0..9)
                .map(|place| letters[code / 3_usize.pow(place) % 3])
                .collect();
            format!("{}/{}/{}", &cells[..3], &cells[3..6], &cells[6..])
        };

        // A game that O started is one that X started, with the letters swapped.
        let (text, swapped) = (written(['.', 'x', 'o']), written(['.', 'o', 'x']));
        let is_reachable = reachable.contains(&text) || reachable.contains(&swapped);
        assert_eq!(text.parse::<Position>().is_ok(), is_reachable, "{text}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    let reason = |text: &str, k, to_move| Position::from_notation(text, k, to_move).unwrap_err();

    assert!(matches!(
        reason("xx./.../...", 3, None),
        PositionError::Counts { x: 2, o: 0, .. }
    ));
    assert_eq!(reason("xxx/ooo/...", 3, None), PositionError::BothWon);
    assert_eq!(
        reason("ooo/xx./xx.", 3, None),
        PositionError::PlayAfterWin(Mark::O)
    );
    assert_eq!(
        reason("xxx./oo.o/xxx./oo..", 3, None),
        PositionError::PlayAfterWin(Mark::X)
    );
    assert_eq!(
        reason("x../.../...", 3, Some(Mark::X)),
        PositionError::WrongTurn(Mark::X)
    );
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let [mut position, mut finished] =
        ["x../.../...", "xxx/oo./..."].map(|text| State::from(text.parse::<Position>().unwrap()));
    let cell = |number| board(4, 4, 3).cell(number).unwrap();

    assert_eq!(position.play(cell(1)), Err(MoveError::Taken));
    assert_eq!(position.play(cell(10)), Err(MoveError::OffBoard));
    assert_eq!(finished.play(cell(9)), Err(MoveError::GameOver));
    assert_eq!(finished.winning_line(), [1, 2, 3].map(cell));
}

#[test]
fn a_board_out_of_range_is_refused_with_the_limits() {
    for (rows, columns, k, limit) in [
        (9, 3, 3, "1 to 8"),
        (3, 0, 3, "1 to 8"),
        (3, 4, 5, "1 to 4"),
        (3, 3, 0, "1 to 3"),
    ] {
        assert!(
            Board::new(rows, columns, k)
                .unwrap_err()
                .to_string()
                .contains(limit)
        );
    }
}

pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    (1..=8_usize, 1..=8_usize, 0..8_usize)
        .prop_map(|(rows, columns, k)| board(rows, columns, 1 + k % rows.max(columns)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_position_reads_back_as_it_prints(board in any_board(), seed: u64) {
        for position in random_game(board, seed) {
            let read = Position::from_notation(&position.to_string(), Variant::from(board).k(), None);
            prop_assert_eq!(read, Ok(position));
        }
    }

    #[test]
    fn every_cell_reads_back_by_number_and_by_place(board in any_board()) {
        let board = Variant::from(board);

        for cell in board.cells() {
            prop_assert_eq!(board.parse_cell(&cell.to_string()), Ok(cell));
            prop_assert_eq!(board.parse_cell(&board.coordinate(cell).to_uppercase()), Ok(cell));
        }
        prop_assert!(board.parse_cell("0").is_err());
        prop_assert!(board.parse_cell(&(board.cells().len() + 1).to_string()).is_err());
    }

    #[test]
    fn a_text_is_refused_or_is_the_position_it_prints(text in "[xo./é]{0,14}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string(), text);
        }
    }

    #[test]
    fn symmetries_keep_the_lines_and_the_canonical_form(board in any_board(), seed: u64) {
        let game = random_game(board, seed);
        let position = game[game.len() / 2];
        let mut images = symmetries(board).into_iter().map(|it| transformed(&position, &it));
        prop_assert!(images.any(|image| image == position.canonical()));

        for symmetry in symmetries(board) {
            prop_assert_eq!(transformed(&position, &symmetry).canonical(), position.canonical());

            for cell in board.cells() {
                let images = board.lines_through(symmetry[cell.index()]);
                for &line in board.lines_through(cell) {
                    prop_assert!(images.contains(&mapped(line, &symmetry)));
                }
            }
        }
    }
}

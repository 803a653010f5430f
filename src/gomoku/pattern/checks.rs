//! Holds the grid's threats to what trying every move under the rules gives.

use rand::RngExt;

use super::{CellSet, Grid, Threat};
use crate::game::{Cell, Mark, Rule, State, Variant, random};

/// The position with one more mark, whoever's turn it is, and that side to move again.
fn with_mark(position: &State, cell: Option<Cell>, side: Mark) -> State {
    let [x, o] = Mark::BOTH.map(|own| -> Vec<Cell> {
        let stones = position.stones().chain(cell.map(|cell| (cell, side)));
        stones.filter(|it| it.1 == own).map(|it| it.0).collect()
    });
    State::set_up(position.board(), [&x, &o], side)
}

fn fives(position: &State, side: Mark) -> CellSet {
    let wins = |&cell: &Cell| position.mark_at(cell).is_none() && position.wins(side, cell);
    position.board().cells().filter(wins).collect()
}

/// The cells after which `side` has at least so many ways to make five.
fn threatening(position: &State, side: Mark, ways: usize) -> CellSet {
    let has_ways = |&cell: &Cell| fives(&with_mark(position, Some(cell), side), side).len() >= ways;
    position.legal_moves().filter(has_ways).collect()
}

#[test]
fn fives_fours_and_defences_are_those_of_the_rules() {
    let mut rng = random::generator(4, 0);
    let (mut defended, mut with_fives) = (0, 0);

    for game in 0..24 {
        let rule = [Rule::Freestyle, Rule::Standard][game % 2];
        let mut position = State::start(Variant::gomoku(5, 8, rule).unwrap());
        let mut grid = Grid::new(position.board());

        while !position.is_over() {
            let (mover, other) = (position.to_move(), position.to_move().other());
            assert_eq!(grid.own().fives, fives(&position, mover), "{position}");
            assert_eq!(grid.other().fives, fives(&position, other), "{position}");

            if !(grid.own().fives | grid.other().fives).is_empty() {
                with_fives += 1;
            } else if rng.random_bool(0.5) {
                let (fours, double_fours) = (grid.own().fours, grid.other().double_fours);
                assert_eq!(fours, threatening(&position, mover, 1), "{position}");
                assert_eq!(double_fours, threatening(&position, other, 2), "{position}");

                if !double_fours.is_empty() {
                    let stops = |&cell: &Cell| {
                        threatening(&with_mark(&position, Some(cell), mover), other, 2).is_empty()
                    };
                    let defences = position.legal_moves().filter(stops).collect();
                    assert_eq!(grid.defences(), defences, "{position}");
                    defended += 1;
                }
            }

            let cells: Vec<Cell> = position.legal_moves().collect();
            let [tried, cell] = [(); 2].map(|()| random::one_of(&cells, &mut rng).unwrap());
            grid.play(tried);
            grid.undo();
            grid.play(cell);
            position.play(cell).unwrap();
        }
    }
    assert!(defended > 10 && with_fives > 10, "{defended} {with_fives}");
}

#[test]
fn forbidden_cells_and_fours_are_those_of_renju() {
    let mut rng = random::generator(5, 0);
    let (mut fouls, mut barred_fours) = (0, 0);

    for _ in 0..12 {
        let mut position = State::start(Variant::gomoku(7, 9, Rule::Renju).unwrap());
        let mut grid = Grid::new(position.board());

        for _ in 0..36 {
            // X moves three times as often, and nobody makes five.
            grid.to_move = Mark::BOTH[usize::from(rng.random_bool(0.25))];
            let is_quiet = |&cell: &Cell| !grid.own().fives.contains(cell);
            let cells: Vec<Cell> = grid.free().into_iter().filter(is_quiet).collect();
            let cell = random::one_of(&cells, &mut rng).unwrap();

            position = with_mark(&position, Some(cell), grid.to_move);
            position = with_mark(&position, None, Mark::X);
            grid.play(cell);
            grid.to_move = Mark::X;
            assert_eq!(
                grid.legal(grid.free()),
                position.legal_moves().collect(),
                "{position}"
            );
            fouls += position.forbidden().count();

            if grid.own().fives.is_empty() && rng.random_bool(0.5) {
                let fives_after = |cell| fives(&with_mark(&position, Some(cell), Mark::X), Mark::X);
                let threats = (grid.own().fours, grid.own().double_fours);
                let expected = [1, 2].map(|ways| threatening(&position, Mark::X, ways));
                assert_eq!(threats, expected.into(), "{position}");

                let forbidden = position.forbidden();
                barred_fours += forbidden.filter(|it| !fives_after(it.0).is_empty()).count();
            }
        }
    }
    assert!(fouls > 100 && barred_fours > 10, "{fouls} {barred_fours}");
}

#[test]
fn each_threats_example_is_that_threat() {
    let board = Variant::gomoku(1, 15, Rule::Freestyle).unwrap();

    for &threat in Threat::ALL {
        let [x, o] = ['x', 'o'].map(|letter| -> Vec<Cell> {
            let found = threat.example().match_indices(letter);
            found.map(|it| Cell::from_index(3 + it.0)).collect()
        });
        let grid = Grid::of(&State::set_up(board, [&x, &o], Mark::X));
        let across = grid.windows.patterns(board.centre())[0];

        assert_eq!(across.threats[0], threat);
    }
}

use dooz::game::{Board, Cells, Position};
use dooz::limits::Limits;
use dooz::net::{Init, Lookahead, Net};
use dooz::player::{Player, PlayerError, Rules};
use dooz::solve::Oracle;
use proptest::prelude::*;

use super::game::any_board;
use super::naive::{all_positions, board, mapped, random_game, symmetries, transformed};
use crate::common::seeded;

#[test]
fn untrained_it_makes_the_rule_players_moves_everywhere() {
    for hidden in [0, 2, 16] {
        let net = Net::new(Board::classic(), hidden, 1, Init::Rules, 7).unwrap();
        let weights: Vec<_> = net.rule_weights().take(3).collect();
        assert_eq!(weights, [("win", 20.0), ("block", 10.0), ("position", 5.0)]);

        for position in all_positions(Board::classic()) {
            assert_eq!(
                net.choices(&position).unwrap(),
                Rules::new().choices(&position).unwrap()
            );
        }
    }
}

#[test]
fn the_rules_are_optimal_in_4270_positions() {
    let mut oracle = Oracle::default();
    let is_optimal = |position: &Position| {
        let optimal = oracle.optimal_moves(position).unwrap();
        !position.is_over() && (Rules::new().choices(position).unwrap() - optimal).is_empty()
    };

    assert_eq!(
        all_positions(Board::classic())
            .into_iter()
            .filter(is_optimal)
            .count(),
        4270
    );
}

#[test]
fn a_score_is_split_into_the_papers_parts() {
    let net = Net::new(Board::classic(), 16, 1, Init::Rules, 1).unwrap();
    let scores = net.scores(&"xx./oo./...".parse().unwrap()).unwrap();
    let parts = |index: usize| {
        let score = scores[index];
        (
            score.cell.number(),
            score.win,
            score.block,
            score.position,
            score.hidden,
            score.total,
        )
    };

    assert_eq!(parts(0), (3, 20.0, 0.0, 1.875, 0.0, 21.875));
    assert_eq!(parts(1), (6, 0.0, 10.0, 1.25, 0.0, 11.25));
}

#[test]
fn a_position_on_another_board_is_refused() {
    let net = Net::new(Board::classic(), 16, 1, Init::Rules, 1).unwrap();
    let answer = net.choices(&Position::start(board(4, 4, 3)));

    assert!(matches!(answer, Err(PlayerError::WrongBoard { .. })));
}

#[test]
fn a_lookahead_over_the_whole_game_makes_any_net_optimal() {
    let net = Net::new(Board::classic(), 4, 1, Init::Random, 1).unwrap();
    let player = Lookahead::new(net, 5, Limits::default());
    let mut oracle = Oracle::default();

    for position in all_positions(Board::classic()) {
        let choices = player.choices(&position).unwrap();
        assert_eq!(choices.is_empty(), position.is_over());
        assert!(
            (choices - oracle.optimal_moves(&position).unwrap()).is_empty(),
            "{position:?}"
        );
    }
}

fn net_for(board: Board, init: Init, seed: u64) -> Net {
    let layers = if board == Board::classic() { 1 } else { 2 };
    Net::new(board, 8, layers, init, seed).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn untrained_it_plays_the_rules_on_any_board(board in any_board(), seed: u64) {
        let net = net_for(board, Init::Rules, seed);

        for position in random_game(board, seed) {
            prop_assert_eq!(net.choices(&position)?, Rules::new().choices(&position)?);
        }
    }

    #[test]
    fn its_play_is_symmetric(board in prop_oneof![Just(Board::classic()), any_board()], seed: u64) {
        let net = net_for(board, Init::Random, seed);

        for position in random_game(board, seed) {
            let choices = net.choices(&position)?;
            for symmetry in symmetries(board) {
                let mirrored = net.choices(&transformed(&position, &symmetry))?;
                prop_assert_eq!(mirrored, mapped(choices, &symmetry));
            }
        }
    }

    /// The prover relies on this when it merges positions.
    #[test]
    fn shared_weights_ignore_who_owns_a_dead_mark(seed: u64) {
        let board = board(5, 5, 4);
        let net = net_for(board, Init::Random, seed);

        for position in random_game(board, seed).into_iter().filter(|position| !position.is_over()) {
            let [x, o] = dooz::game::Mark::BOTH.map(|side| position.marks(side));
            let dead = |x: Cells, o: Cells| -> Cells {
                let is_blocked = |&line: &Cells| !(line & x).is_empty() && !(line & o).is_empty();
                (x | o).iter().filter(|&cell| board.lines_through(cell).iter().all(is_blocked)).collect()
            };

            for (first, second) in (dead(x, o) & x).iter().zip(dead(x, o) & o) {
                let (new_x, new_o) = ((x - first.into()) | second.into(), (o - second.into()) | first.into());

                if dead(new_x, new_o) == dead(x, o) {
                    let swapped = Position::from_marks(board, new_x, new_o, None)?;
                    prop_assert_eq!(net.scores(&swapped)?, net.scores(&position)?);
                }
            }
        }
    }
}

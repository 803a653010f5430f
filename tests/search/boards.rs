//! The searches and their players on tic-tac-toe.

use std::collections::HashSet;
use std::time::Duration;

use dooz::game::{Board, Position};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::player::{AlphaBeta, Mcts, Player, PlayerError};
use dooz::search::{BoardGame, Game, Rng, Search};
use dooz::solve::{Oracle, Value};

fn all_positions() -> Vec<Position> {
    let mut positions = vec![Position::start(Board::classic())];
    let mut seen = HashSet::new();

    for next in 0.. {
        let Some(&position) = positions.get(next) else {
            break;
        };
        let children = position
            .legal_moves()
            .iter()
            .map(|cell| position.play(cell));
        positions.extend(children.filter(|&child| seen.insert(child)));
    }

    assert_eq!(positions.len(), 5478);
    positions
}

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn the_empty_board_has_the_known_node_counts() {
    let game = BoardGame::new(Position::start(Board::classic()));

    assert_eq!(Search::minimax(&game).run().unwrap().nodes, 549_946);
    assert_eq!(Search::alpha_beta(&game).run().unwrap().nodes, 18_297);
}

#[test]
fn alpha_beta_minimax_and_the_oracle_agree_on_every_position() {
    let mut oracle = Oracle::default();

    for position in all_positions() {
        let game = BoardGame::new(position);
        let minimax = Search::minimax(&game).run().unwrap();
        let alpha_beta = Search::alpha_beta(&game).run().unwrap();

        let verdict = oracle.verdict(&position).unwrap();
        let value = match verdict.value {
            Value::Win => 1.0,
            Value::Draw => 0.0,
            Value::Loss => -1.0,
        };

        for decision in [minimax, alpha_beta] {
            assert_eq!(decision.value, value, "{position}");
            assert_eq!(decision.best().copied(), verdict.optimal.first());
        }
    }
}

#[test]
fn the_heuristic_counts_open_lines() {
    let estimate = |text| {
        let position = position(text);
        BoardGame::new(position).open_lines(&position)
    };

    // X has three lines with one mark, and O has two.
    assert_eq!(estimate("o../.x./..."), 0.01);
    // O is to move. It has two lines with one mark, and X has one with two marks and one with one.
    assert_eq!(estimate("xx./.o./..."), -0.02);
}

#[test]
fn at_full_depth_the_player_is_optimal_and_hurries_a_win() {
    let player = AlphaBeta::new(9, Limits::default());
    let mut oracle = Oracle::default();

    for position in all_positions() {
        let verdict = oracle.verdict(&position).unwrap();
        let expected = match verdict.value {
            Value::Draw => verdict.optimal,
            _ => verdict.sharp().unwrap(),
        };

        assert_eq!(player.choices(&position).unwrap(), expected, "{position}");
    }
}

#[test]
fn the_shallow_player_is_as_symmetric_as_it_claims() {
    let player = AlphaBeta::new(3, Limits::default());
    let outcomes = |position: Position| -> HashSet<Position> {
        let choices = player.choices(&position).unwrap().iter();
        choices
            .map(|cell| position.play(cell).canonical())
            .collect()
    };

    assert!(player.nature().is_symmetric());
    for position in all_positions() {
        assert_eq!(
            outcomes(position),
            outcomes(position.canonical()),
            "{position}"
        );
    }
}

#[test]
fn the_fast_playout_has_the_odds_of_random_play() {
    const GAMES: usize = 100_000;

    let game = BoardGame::new(Position::start(Board::classic()));
    let mut rng = Rng::new(1);
    let mut counts = [0.0; 3];

    for _ in 0..GAMES {
        counts[(game.playout(&game.initial_state(), &mut rng) + 1.0) as usize] += 1.0;
    }

    for (count, odds) in counts.into_iter().zip([0.2881, 0.1270, 0.5849]) {
        assert!((count / GAMES as f64 - odds).abs() < 0.005, "{counts:?}");
    }
}

#[test]
fn mcts_wins_blocks_and_avoids_a_fork() {
    let player = Mcts::new(2000, Limits::default());
    let cases = [
        ("xx./oo./...", vec![3]),
        ("xx./.o./...", vec![3]),
        ("x../.o./..x", vec![2, 4, 6, 8]),
    ];

    for (text, good) in cases {
        for seed in 0..10 {
            let cell = player.pick(&position(text), seed).unwrap();
            assert!(good.contains(&cell.number()), "{text}: {cell}");
        }
    }
}

#[test]
fn mcts_follows_its_seed() {
    let player = Mcts::new(30, Limits::default());
    let start = Position::start(Board::classic());
    let picks = || -> Vec<_> {
        (0..20)
            .map(|seed| player.pick(&start, seed).unwrap())
            .collect()
    };

    assert_eq!(picks(), picks());
    assert!(picks().into_iter().collect::<HashSet<_>>().len() > 2);
}

#[test]
fn the_players_keep_their_limits() {
    let start = Position::start(Board::new(8, 8, 5).unwrap());
    let reason = |player: &dyn Player| match player.choices(&start) {
        Err(PlayerError::Undecided(reason)) => reason,
        other => panic!("{other:?}"),
    };

    let stop = Stop::default();
    stop.request();
    let stopped = Limits::default().with_stop(stop);
    let hurried = Limits::default().with_time(Duration::from_millis(10));

    for (limits, expected) in [(stopped, Undecided::Stopped), (hurried, Undecided::Time)] {
        assert_eq!(reason(&AlphaBeta::new(64, limits.clone())), expected);
        assert_eq!(reason(&Mcts::new(u32::MAX, limits)), expected);
    }

    let cramped = Limits::default().with_megabytes(1);
    assert_eq!(reason(&Mcts::new(u32::MAX, cramped)), Undecided::Memory);
}

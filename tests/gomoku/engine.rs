use std::time::Duration;

use dooz::arena::{Contest, MatchSettings, loader::Loader};
use dooz::game;
use dooz::game::{Rule, State, Variant};
use dooz::gomoku::{Engine, EnginePlayer, SearchLimits, Strength};
use dooz::limits::Stop;
use dooz::player::{Agent, Random};
use dooz::solve::{Oracle, Value};

use super::{after, board, built_in};

fn engine() -> Engine {
    Engine::new(built_in())
}

fn points(player: &str, opponent: &str) -> f64 {
    let names = [player, opponent].map(|it| format!("engine:{it}").parse().unwrap());
    let openings = ["h8 i9 h10", "h8 h9 j6", "d4 e5 f3", "k12 j11 j13"];
    let settings = MatchSettings {
        games: 24,
        openings: openings.map(|it| after(it).moves().to_vec()).into(),
        ..MatchSettings::default()
    };

    let loader = Loader::new(Default::default());
    let mut contest = Contest::new(&loader, &names, Variant::GOMOKU, settings).unwrap();
    contest.play([0, 1], |_| {}).unwrap().overall.points()
}

#[test]
fn with_a_limit_of_nodes_it_is_repeatable_whatever_came_before() {
    let (position, limits) = (after("h8 i9 j8 i8 i7"), SearchLimits::nodes(3000));
    let first = engine().think(&position, limits).unwrap();

    let mut used = engine();
    used.think(&after("h8 i9 j8 i8"), limits);
    used.think(&position, SearchLimits::time(Duration::from_millis(5)));

    assert_eq!(used.think(&position, limits).unwrap(), first);
    assert!((3000..3300).contains(&first.nodes) && first.line.len() > 1);
}

#[test]
fn helpers_add_their_nodes_and_keep_a_forced_win() {
    let limits = SearchLimits {
        threads: 3,
        ..SearchLimits::nodes(20_000)
    };

    // A helper ends with the first thread, so on a busy machine it may not have begun by then.
    let nodes = || engine().think(&after("h8 i9 j8"), limits).unwrap().nodes;
    assert!((0..50).any(|_| nodes() > 21_000));

    let two_threes = after("h8 a1 i8 a3 k9 a5 k10 o1");
    let result = engine().think(&two_threes, limits).unwrap();
    assert_eq!(result.win_chance, 1.0);
}

#[test]
fn it_has_a_legal_move_on_no_budget_at_all() {
    let stop = Stop::default();
    stop.request();
    let mut stopped = engine();
    stopped.stop = stop;

    for position in [after(""), after("a1"), after("h8 a1 i8 a3 j8 a5 h9 c1 h10")] {
        let results = [
            engine().think(&position, SearchLimits::time(Duration::ZERO)),
            engine().think(
                &position,
                SearchLimits {
                    threads: 4,
                    ..SearchLimits::time(Duration::ZERO)
                },
            ),
            engine().think(&position, SearchLimits::nodes(0)),
            stopped.think(&position, SearchLimits::time(Duration::MAX)),
        ];
        for result in results {
            assert_eq!(position.clone().play(result.unwrap().best()), Ok(()));
        }
    }
    assert_eq!(
        engine().think(&after("a1b1a2b2a3b3a4b4a5"), SearchLimits::nodes(9)),
        None
    );
}

#[test]
fn it_and_the_prover_say_nothing_of_another_game() {
    let six_in_a_row = Variant::from(game::Board::new(8, 8, 6).unwrap());
    let four = State::from_moves(six_in_a_row, "b2 a8 c2 c8 d2 e8 e2 g8").unwrap();

    assert_eq!(engine().think(&four, SearchLimits::nodes(9)), None);
    assert_eq!(
        dooz::gomoku::Prover::new(built_in()).solve(&four).value,
        None
    );
}

#[test]
fn it_proves_a_win_by_fours_and_only_estimates_one_by_threes() {
    let four_three = after("h8 g8 i8 a1 j8 a3 k9 a5 k10 a7");
    let result = engine().think(&four_three, SearchLimits::nodes(1)).unwrap();
    assert_eq!(
        (result.proved_value, result.moves_to_five),
        (Some(Value::Win), Some(5))
    );

    let mut end = four_three.clone();
    result.line.iter().for_each(|&cell| end.play(cell).unwrap());
    assert!(end.is_over());

    let two_threes = after("h8 a1 i8 a3 k9 a5 k10 o1");
    let result = engine()
        .think(&two_threes, SearchLimits::nodes(20_000))
        .unwrap();
    assert_eq!((result.proved_value, result.win_chance), (None, 1.0));
}

#[test]
fn under_the_standard_rule_it_neither_makes_nor_fears_six() {
    let moves = "c8 c3 d8 d3 e8 e3 g8 g3 h8 h3";
    let standard =
        State::from_moves(Variant::gomoku(15, 15, Rule::Standard).unwrap(), moves).unwrap();
    let to_five = |position: &State| {
        engine()
            .think(position, SearchLimits::nodes(1))
            .unwrap()
            .moves_to_five
    };

    assert_eq!(to_five(&after(moves)), Some(1));
    assert_eq!(to_five(&standard), None);
}

#[test]
fn the_exact_solver_confirms_every_five_that_it_announces() {
    let (mut oracle, mut engine) = (Oracle::default(), engine());
    let (mut proved, mut estimated) = (0, 0);

    for seed in 0..40 {
        let mut position = State::start(board(6, 7));

        while let Some(result) = engine.think(&position, SearchLimits::nodes(300)) {
            if result.moves_to_five.is_some() && position.moves().len() >= 12 {
                let small = game::Position::from_notation(&position.to_string(), 5, None).unwrap();
                let expected = if result.win_chance == 1.0 {
                    Value::Win
                } else {
                    Value::Loss
                };

                assert_eq!(oracle.value(&small), Ok(expected), "{position}");
                *result.proved_value.map_or(&mut estimated, |_| &mut proved) += 1;
            }

            let lot = seed << 8 | position.moves().len() as u64;
            position
                .play(Random::new().pick(&position, lot).unwrap())
                .unwrap();
        }
    }
    assert!(proved > 50 && estimated > 5, "{proved} {estimated}");
}

#[test]
fn each_level_beats_the_one_below_and_training_beats_none() {
    for pair in ["beginner", "easy", "medium"].windows(2) {
        assert!(points(pair[1], pair[0]) > 0.7, "{pair:?}");
    }
    assert!(points("100n", "100n:untrained") > 0.9);
}

#[test]
fn a_limit_is_a_time_nodes_or_a_level() {
    let limits = |text: &str| text.parse::<Strength>().map(|strength| strength.limits);

    assert_eq!(
        limits("200ms"),
        Ok(SearchLimits::time(Duration::from_millis(200)))
    );
    assert_eq!(
        limits("2.5s"),
        Ok(SearchLimits::time(Duration::from_millis(2500)))
    );
    assert_eq!(limits("5000n"), Ok(SearchLimits::nodes(5000)));

    assert_eq!(
        limits("4x2s"),
        Ok(SearchLimits {
            threads: 4,
            ..SearchLimits::time(Duration::from_secs(2))
        })
    );

    let bad_threads = ["0x1s", "65x1s", "2x500n", "2xhard", "x1s", "2x2x1s"];
    let bad_limits = ["200", "0n", "-1s", "nans", "infs", "1e30s", "1.5n", "fast"];

    for text in bad_limits.into_iter().chain(bad_threads) {
        assert!(
            limits(text).unwrap_err().to_string().contains("beginner"),
            "{text}"
        );
    }
}

#[test]
fn thinking_aloud_changes_no_thought() {
    let position = after("h8 i9 h10");
    let player = || EnginePlayer::new(engine(), SearchLimits::nodes(5000).into());
    let heard = std::sync::Mutex::new(Vec::new());

    let cell = player().pick_aloud(&position, 0, |it| heard.lock().unwrap().push(it.clone()));
    let heard = heard.into_inner().unwrap();

    let silent = engine().think(&position, SearchLimits::nodes(5000));
    assert_eq!(heard.last(), silent.as_ref());
    assert_eq!(cell.unwrap(), player().pick(&position, 0).unwrap());
    assert_eq!(heard.len() as u32, heard.last().unwrap().depth + 1);
}

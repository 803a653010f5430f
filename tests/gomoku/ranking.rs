//! The engine's search for several moves.

use std::sync::Mutex;

use dooz::game::{Cell, Outcome, State, Variant};
use dooz::gomoku::{Engine, Ranking, SearchLimits, SearchResult, threat};
use dooz::player::{Agent, Random};
use dooz::solve::Value;

use super::{after, built_in};

fn rank(position: &State, count: usize, nodes: u64) -> Ranking {
    let limits = SearchLimits::nodes(nodes);
    let ranking = Engine::new(built_in()).rank(position, count, limits, &|_| {});
    ranking.unwrap()
}

fn names(cells: impl IntoIterator<Item = Cell>) -> String {
    let names = cells.into_iter().map(|it| Variant::GOMOKU.coordinate(it));
    names.collect::<Vec<_>>().join(" ")
}

fn sorted<'a>(moves: impl IntoIterator<Item = &'a SearchResult>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = moves.into_iter().map(SearchResult::best).collect();
    cells.sort();
    cells
}

/// The moves that are not proved to lose, in reading order.
fn defences(position: &State) -> String {
    let moves = rank(position, usize::MAX, 0).moves;
    names(sorted(
        moves
            .iter()
            .filter(|it| it.proved_value != Some(Value::Loss)),
    ))
}

/// No move comes twice, the best is first, each line is legal, and a proved one ends as it says.
fn assert_sound(position: &State, ranking: &Ranking) {
    assert!(
        sorted(&ranking.moves)
            .windows(2)
            .all(|pair| pair[0] != pair[1])
    );
    assert!(
        ranking
            .moves
            .is_sorted_by(|a, b| a.win_chance >= b.win_chance)
    );

    for result in &ranking.moves {
        let mut end = position.clone();
        result.line.iter().for_each(|&cell| end.play(cell).unwrap());

        if let Some(value) = result.proved_value {
            let mover = position.to_move();
            let winner = if value == Value::Win {
                mover
            } else {
                mover.other()
            };
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)));
            assert_eq!(result.moves_to_five, Some(result.line.len()));
        }
    }
}

#[test]
fn each_round_has_as_many_moves_as_were_asked_for() {
    let (position, rounds) = (after("h8 i9 j8"), Mutex::new(Vec::new()));
    let listener = |round: &Ranking| rounds.lock().unwrap().push(round.clone());

    let limits = SearchLimits::nodes(2000);
    let heard = Engine::new(built_in()).rank(&position, 4, limits, &listener);
    let (ranking, rounds) = (heard.unwrap(), rounds.into_inner().unwrap());

    assert_eq!(ranking, rank(&position, 4, 2000));
    assert!(rounds.len() > 1 && rounds.len() == ranking.depth as usize);
    for round in rounds.iter().chain([&ranking]) {
        assert_sound(&position, round);
        assert_eq!(round.moves.len(), 4);
        assert!(
            round
                .moves
                .iter()
                .all(|it| it.line.len() > 1 && it.proved_value.is_none())
        );
    }
}

#[test]
fn with_no_budget_every_legal_move_is_ranked() {
    for position in [after(""), after("a1"), after("h8 a1 i8 a3 j8")] {
        let ranking = rank(&position, usize::MAX, 0);

        assert_sound(&position, &ranking);
        assert_eq!(
            sorted(&ranking.moves),
            Vec::from_iter(position.legal_moves())
        );
    }
    assert_eq!(rank(&after(""), 0, 0).moves.len(), 1);
}

#[test]
fn wins_come_first_and_the_quickest_before_them() {
    let ranking = rank(&after("h8 a1 i8 a3 j8 a5"), 3, 200);
    assert_eq!(names(sorted(&ranking.moves[..2])), "g8 k8");
    assert!(
        ranking.moves[..2]
            .iter()
            .all(|it| it.proved_value == Some(Value::Win))
    );

    let five = rank(&after("h8 g8 i8 a3 j8 a5 k8 a7"), 2, 200);
    assert_eq!(names(five.moves[0].line.clone()), "l8");
}

#[test]
fn against_a_threat_all_but_the_defences_are_proved_to_lose() {
    let four = after("h8 g8 i8 a3 j8 a5 k8");
    assert_eq!(names(threat(&four).unwrap()), "l8");
    assert_eq!(defences(&four), "l8");

    let three = after("h8 a1 i8 o1 j8");
    assert_eq!(threat(&three).unwrap().len(), 3);
    assert_eq!(defences(&three), "g8 k8");

    // k8 would make a four and an open three.
    let vcf = after("h8 g8 i8 a1 j8 o1 k9 a15 k10");
    assert_eq!(names(threat(&vcf).unwrap().into_iter().take(2)), "k8 l8");
    assert_eq!(defences(&vcf), "k7 k8 l8 k11");

    assert_eq!(threat(&after("h8 i9 j8")), None);
}

#[test]
fn under_renju_a_four_that_may_not_be_blocked_wins() {
    // h8 would give X two threes, and O has four on the diagonal through it.
    let moves = "f8 d4 g8 e5 h9 f6 h10 a1 c3 g7";
    let position = State::from_moves(Variant::RENJU, moves).unwrap();
    let ranking = rank(&position, usize::MAX, 0);

    assert_eq!(names(threat(&position).unwrap()), "h8");
    assert_eq!(defences(&position), "");
    assert_sound(&position, &ranking);
    assert_eq!(
        sorted(&ranking.moves),
        Vec::from_iter(position.legal_moves())
    );
}

#[test]
fn crowded_positions_are_ranked_soundly_under_every_rule() {
    for (seed, rule) in (0..).zip(["freestyle", "standard", "renju"]) {
        let board = Variant::gomoku(9, 9, rule.parse().unwrap()).unwrap();
        let mut position = State::start(board);

        while !position.is_over() {
            let ply = position.moves().len() as u64;
            if ply % 7 == 6 {
                assert_sound(&position, &rank(&position, 5, 100));
            }
            position
                .play(Random.pick(&position, 100 * seed + ply).unwrap())
                .unwrap();
        }
    }
}

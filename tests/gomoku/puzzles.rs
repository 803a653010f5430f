//! Proofs under renju, and wins by fours.

use std::collections::HashSet;

use dooz::formats::{Reader, store};
use dooz::game::{BoardChoice, Cell, Mark, Outcome, Rule, State, Variant};
use dooz::gomoku::{ProofResult, Prover};
use dooz::limits::{Limits, Undecided};
use dooz::solve::Value;
use proptest::prelude::*;

use super::proofs::{PLAN, TWO_TWOS, claim, confirm, flaw};
use crate::common::seeded;

/// X may not play j8, which makes two threes. O's m11 makes a four that only j8 would block.
const TRAP: &str = "x: h8 i8 j9 j10 o13 o: k9 l10 n12";

/// Added to that, the three in row 8 needs k8, which one more X in column k would make two fours.
const NARROW: &str = "x: k4 k5 o: f8 k3";

fn puzzle(rule: Rule, text: &str, mover: Mark) -> State {
    let mut reader = Reader::from(BoardChoice {
        rule: Some(rule),
        ..BoardChoice::default()
    });
    reader.to_move = Some(mover);
    reader.state(text).unwrap()
}

fn renju(text: &str, mover: Mark) -> State {
    puzzle(Rule::Renju, text, mover)
}

fn prover(position: &State, nodes: u64) -> Prover {
    Prover {
        nodes,
        ..Prover::new(store::net_for(position.board()))
    }
}

fn by_fours(position: &State) -> ProofResult {
    prover(position, u64::MAX).find_win_by_fours(position)
}

fn names(position: &State, line: &[Cell]) -> String {
    let names = line.iter().map(|&cell| position.board().coordinate(cell));
    names.collect::<Vec<_>>().join(" ")
}

/// Proves that the side to move loses, and that the proof cannot do without this defence's branch.
fn assert_loss_needs(position: &State, defence: &str) {
    let result = prover(position, 5_000).find_win(position, position.to_move().other());
    assert_eq!(result.value, Some(Value::Loss));
    confirm(position, &result);

    let text = result.proof.unwrap().to_string();
    let first = text.lines().find(|line| line.starts_with("1 - ")).unwrap();
    let mut words: Vec<_> = first.split(' ').collect();
    words.retain(|word| !word.starts_with(&format!("{defence}:")));

    let flaw = flaw(&text.replace(first, &words.join(" "))).unwrap();
    assert!(flaw.contains(&format!("after {defence}")), "{flaw}");
}

#[test]
fn the_checker_rejects_a_win_that_needs_a_forbidden_move() {
    let two_twos = State::from_moves(Variant::RENJU, TWO_TWOS).unwrap();
    assert_eq!(
        flaw(&claim(&two_twos, "win", PLAN)).unwrap(),
        "at step 1, j8 is forbidden: it makes two threes"
    );

    for (stones, plan, expected) in [
        (
            "x: a4 b4 c4 d1 d2 d3",
            "1 d4",
            "at step 1, d4 is forbidden: it makes two fours",
        ),
        (
            "x: b8 d8 f8 h8",
            "1 e8",
            "at step 1, e8 is forbidden: it makes two fours",
        ),
        (
            "x: a8 b8 c8 e8 f8",
            "1 d8",
            "at step 1, d8 is forbidden: it makes an overline",
        ),
        (
            "x: a4 b4 d1 d2 d3 c1 c2 c3",
            "1 c4 c5:2\n2 d4",
            "at step 2, after c4 c5, d4 is forbidden: it makes two fours",
        ),
    ] {
        let verdict = |rule| flaw(&claim(&puzzle(rule, stones, Mark::X), "win", plan));
        assert_eq!(verdict(Rule::Freestyle), None);
        assert_eq!(verdict(Rule::Renju).as_deref(), Some(expected));
    }
}

#[test]
fn a_five_is_never_forbidden_and_nothing_is_to_o() {
    for (stones, mover, plan) in [
        ("x: a8 b8 c8 e8 f8 d4 d5 d6 d7", Mark::X, "1 d8"),
        ("o: a8 b8 c8 e8 f8", Mark::O, "1 d8"),
        ("o: a4 b4 c4 d1 d2 d3", Mark::O, "1 d4"),
        ("o: h8 i8 j9 j10", Mark::O, PLAN),
    ] {
        assert_eq!(flaw(&claim(&renju(stones, mover), "win", plan)), None);
    }

    // X's second four would be an overline, so it is no four, and O blocks the first.
    let one_four = renju("x: c8 e8 f8 g8", Mark::X);
    let flaw = flaw(&claim(&one_four, "win", "1 h8")).unwrap();
    assert_eq!(flaw, "at step 1, after h8 i8, the plan has no answer");
}

#[test]
fn o_wins_with_a_four_that_x_may_not_block() {
    let trap = renju(TRAP, Mark::O);
    let result = by_fours(&trap);

    assert!(
        result
            .proof
            .as_ref()
            .unwrap()
            .to_string()
            .ends_with("\n1 m11\n")
    );
    assert!(names(&trap, &result.line).ends_with(" j8"));
    confirm(&trap, &result);
    confirm(&trap, &prover(&trap, 100).solve(&trap));
}

#[test]
fn a_block_that_is_allowed_is_a_defence() {
    let blocked = Some("at step 1, after m11 j8, the plan has no answer");
    let five = Some("at step 1, after m11, the defender makes five at j8");

    for (rule, more, expected) in [
        (Rule::Renju, NARROW, None),
        (Rule::Standard, "", blocked),
        (Rule::Renju, "o: g8", blocked),
        (Rule::Renju, "x: j11", blocked),
        (Rule::Renju, &format!("{NARROW} x: k6"), blocked),
        (Rule::Renju, "x: f12 g11 h10 i9", five),
    ] {
        let position = puzzle(rule, &format!("{TRAP} {more}"), Mark::O);
        let flaw = flaw(&claim(&position, "win", "1 m11"));

        assert_eq!(flaw.as_deref(), expected, "{more}");
        assert_eq!(
            by_fours(&position).value.is_some(),
            flaw.is_none(),
            "{more}"
        );
    }
}

#[test]
fn a_four_that_x_may_not_block_comes_before_xs_own() {
    let position = renju(&format!("{TRAP} m11 x: c2 d2 e2"), Mark::X);

    assert_eq!(flaw(&claim(&position, "loss", "1 -")), None);
    assert_eq!(
        flaw(&claim(&position, "win", "1 f2")).unwrap(),
        "at step 1, after f2, the defender makes five at j8"
    );
    assert_eq!(
        prover(&position, 100).solve(&position).value,
        Some(Value::Loss)
    );
    assert!(by_fours(&position).is_exhausted);
}

#[test]
fn x_defends_from_afar_by_making_its_own_three_false() {
    // O has a second win by fours, so X loses all the same.
    let stones = format!("{TRAP} {NARROW} o: a14 b14 c14 d12 d13");
    assert_loss_needs(&renju(&stones, Mark::X), "k6");
}

#[test]
fn o_defends_from_afar_by_making_a_three_of_xs_true() {
    // X's j8 is a four and two threes. It is allowed while k8 would be two threes too.
    // n11 is on none of the lines through j8, and makes one of those a closed three.
    let first = "x: h8 i8 j9 j10 g5 h6 i7 k6 k7 l9 m10 o: f8 f4";
    let second = "x: a14 b14 c14 d12 d13";
    let position = renju(&format!("{first} {second}"), Mark::O);

    let [j8, n11] = ["j8", "n11"].map(|name| position.board().parse_cell(name).unwrap());
    let (mut passed, mut defended) = (position.clone(), position.clone());
    passed.pass();
    defended.play(n11).unwrap();
    assert!(passed.foul(j8).is_none() && defended.foul(j8).is_some());

    assert_loss_needs(&position, "n11");
}

#[test]
fn a_pass_is_a_defence() {
    // O has two pairs of open twos and no threat, so each of X's moves has a branch.
    let position = renju("o: c4 d4 e5 e6 j10 k10 l11 l12 x: a1", Mark::X);
    let result = prover(&position, 200_000).find_win(&position, Mark::O);
    confirm(&position, &result);

    let text = result.proof.unwrap().to_string();
    let first = text.lines().find(|line| line.starts_with("1 - ")).unwrap();
    let forged = text.replace(first, first.split_once(" else:").unwrap().0);

    let flaw = flaw(&forged).unwrap();
    assert_eq!(flaw, "at step 1, after pass, the plan has no answer");
}

#[test]
fn x_is_not_beaten_for_having_no_move() {
    let position = renju("xxx.xxo.o/ooxooxxox", Mark::O);

    for (plan, expected) in [
        ("1 h1", "at step 1, after h1 pass, the plan has no answer"),
        (
            "1 h1 else:2\n2 d1",
            "at step 2, after h1 pass d1, the board is full, which is a draw",
        ),
    ] {
        assert_eq!(flaw(&claim(&position, "win", plan)).unwrap(), expected);
    }
    assert_eq!(prover(&position, 100).solve(&position).value, None);
}

#[test]
fn a_main_line_goes_on_where_x_has_to_pass() {
    let rows = "xoxxooxox/oxoxooxox/ooo..xoxo/xooxxoxxo/oxxxooxoo/xooxoxoxx";
    let position = renju(rows, Mark::O);
    let result = by_fours(&position);

    assert_eq!(names(&position, &result.line), "e3 d3");
    confirm(&position, &result);
}

#[test]
fn a_win_by_fours_has_no_threes_and_no_needless_fours() {
    let by_threes = by_fours(&State::from_moves(Variant::GOMOKU, TWO_TWOS).unwrap());
    assert_eq!((by_threes.value, by_threes.is_exhausted), (None, true));

    // The fours on the top edge come first, and lead nowhere.
    let stones = "x: a1 b1 c1 d2 d3 a12 b12 c12 d10 d11 o: d6";
    let position = puzzle(Rule::Freestyle, stones, Mark::X);
    let result = by_fours(&position);

    assert!(names(&position, &result.line).starts_with("d12 e12 "));
    confirm(&position, &result);
}

#[test]
fn a_search_by_fours_that_is_cut_short_says_nothing() {
    let position = renju("x: a1 b1 c1 a5 b5 c5 m9 n9 o9 m15 n15 o15", Mark::X);
    assert!(by_fours(&position).is_exhausted);

    let few_nodes = prover(&position, 20).find_win_by_fours(&position);
    assert_eq!((few_nodes.value, few_nodes.is_exhausted), (None, false));

    let position = renju(
        "x: a1 b1 c1 a7 b7 c7 a13 b13 c13 m3 n3 o3 m9 n9 o9 m15 n15 o15",
        Mark::X,
    );
    let limits = Limits::default().with_time(std::time::Duration::ZERO);
    let no_time = dooz::analysis::solve_by_fours(&position, limits.clone()).unwrap();
    assert_eq!(no_time.wins_by_fours, None);

    let no_time = Prover {
        limits,
        ..prover(&position, u64::MAX)
    };
    assert_eq!(
        no_time.find_win_by_fours(&position).limit,
        Some(Undecided::Time)
    );
}

const ROWS: usize = 7;
const COLUMNS: usize = 9;

/// A board full of threes, and so of fouls: these marks, but for each that would make a four.
fn crowded(rule: Rule, mover: Mark) -> impl Strategy<Value = State> {
    let has_four = |cells: &[u8], mark| {
        let at = |row: usize, column: usize| cells[..ROWS * COLUMNS].get(row * COLUMNS + column);
        let five = |start: usize, (down, right): (usize, isize)| -> Option<Vec<u8>> {
            let cell = |step: usize| {
                let column = (start % COLUMNS).checked_add_signed(right * step as isize);
                at(
                    start / COLUMNS + down * step,
                    column.filter(|&it| it < COLUMNS)?,
                )
                .copied()
            };
            (0..5).map(cell).collect()
        };
        let ways = [(0, 1), (1, 0), (1, 1), (1, -1)];

        (0..cells.len())
            .flat_map(|start| ways.map(|way| five(start, way)))
            .flatten()
            .any(|five| five.contains(&b'.') && five.iter().filter(|&&it| it == mark).count() == 4)
    };

    prop::collection::vec(
        (0..ROWS * COLUMNS, prop::sample::select(&b"xo"[..])),
        40..80,
    )
    .prop_map(move |marks| {
        let mut cells = vec![b'.'; ROWS * COLUMNS];

        for (index, mark) in marks {
            if cells[index] == b'.' {
                cells[index] = mark;
                if has_four(&cells, mark) {
                    cells[index] = b'.';
                }
            }
        }
        let rows: Vec<_> = cells.chunks(COLUMNS).map(String::from_utf8_lossy).collect();
        puzzle(rule, &rows.join("/"), mover)
    })
}

fn any_crowded(rules: &'static [Rule]) -> impl Strategy<Value = State> {
    let choices = (
        prop::sample::select(rules),
        prop::sample::select(&Mark::BOTH[..]),
    );
    choices.prop_flat_map(|(rule, mover)| crowded(rule, mover))
}

/// The states after each legal move.
fn successors(state: &State) -> impl Iterator<Item = (Cell, State)> {
    state.legal_moves().map(|cell| {
        let mut after = state.clone();
        after.play(cell).unwrap();
        (cell, after)
    })
}

/// The cells on which `side` would make five, if it were to move.
fn fives(state: &State, side: Mark) -> Vec<Cell> {
    let mut state = state.clone();
    if state.to_move() != side {
        state.pass();
    }
    let wins = |after: &State| after.outcome() == Some(Outcome::Win(side));
    successors(&state)
        .filter(|(_, after)| wins(after))
        .map(|(cell, _)| cell)
        .collect()
}

/// Tries every move, with nothing but the rules.
fn has_vcf(state: &State, seen: &mut HashSet<State>) -> bool {
    let attacker = state.to_move();

    seen.insert(state.clone())
        && successors(state).any(|(_, mut after)| match fives(&after, attacker)[..] {
            [] => false,
            _ if !fives(&after, attacker.other()).is_empty() => false,
            [block] => {
                after.to_move() == attacker || after.play(block).is_err() || has_vcf(&after, seen)
            }
            _ => true,
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_search_by_fours_agrees_with_a_naive_one(
        position in any_crowded(&[Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Renju]),
    ) {
        let result = by_fours(&position);
        let expected = has_vcf(&position, &mut HashSet::new());

        prop_assert_eq!((result.value.is_some(), result.is_exhausted), (expected, !expected));
        if expected {
            confirm(&position, &result);
        }
    }

    #[test]
    fn among_fouls_the_checker_accepts_whatever_the_search_proves(
        mut position in any_crowded(&[Rule::Renju]),
    ) {
        // The main line leads through positions that are lost to a threat.
        for cell in prover(&position, 300).solve(&position).line {
            let result = prover(&position, 300).solve(&position);
            if result.value.is_some() {
                confirm(&position, &result);
            }
            position.play(cell).unwrap();
        }
    }
}

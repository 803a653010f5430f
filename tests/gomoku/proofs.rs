use std::time::Duration;

use dooz::game;
use dooz::game::{Cell, Rule, State, Variant};
use dooz::gomoku::{CheckError, Net, Proof, ProofResult, Prover};
use dooz::limits::{Limits, Stop, Undecided};
use dooz::player::{Agent, Random};
use dooz::solve::{Oracle, Value};
use proptest::prelude::*;

use super::{after, board, built_in};
use crate::common::seeded;

/// X makes two open threes at j8. O has no four to answer with.
pub(super) const TWO_TWOS: &str = "h8 a1 i8 o1 j9 a15 j10 o15";

/// The same, but O has three along the top edge, far from the rest.
const WITH_COUNTER_FOURS: &str = "h8 a1 i8 b1 j9 c1 j10 o15";

/// A plan for [`TWO_TWOS`]: whichever three O stops, the other becomes an open four.
pub(super) const PLAN: &str = "1 j8 g8:2 k8:2 f8:2 else:3\n2 j11\n3 g8\n";

pub(super) fn solve(position: &State, nodes: u64) -> ProofResult {
    let net = built_in();
    Prover {
        nodes,
        ..Prover::new(net)
    }
    .solve(position)
}

pub(super) fn claim(position: &State, value: &str, steps: &str) -> String {
    format!(
        "dooz proof 1\nboard {}\nposition {position}\nto-move {}\nvalue {value}\n{steps}",
        position.board(),
        position.to_move().letter()
    )
}

/// What the checker has against the text, if anything.
pub(super) fn flaw(text: &str) -> Option<String> {
    match text.parse::<Proof>().unwrap().check(&Limits::default()) {
        Ok(()) => None,
        Err(CheckError::Fails(flaw)) => Some(flaw),
        Err(other) => panic!("{other}"),
    }
}

/// Checks the proof by way of its text, and plays the main line to its five.
pub(super) fn confirm(position: &State, finding: &ProofResult) {
    let proof = finding.proof.as_ref().unwrap();
    assert_eq!(proof.to_string().parse().as_ref(), Ok(proof));
    assert_eq!(flaw(&proof.to_string()), None, "{position}");

    let mut end = position.clone();
    for &cell in &finding.line {
        end.play(cell).unwrap();
    }
    let winner = match finding.value {
        Some(Value::Win) => position.to_move(),
        _ => position.to_move().other(),
    };
    assert_eq!(end.outcome(), Some(game::Outcome::Win(winner)));
}

fn rows(rule: Rule, text: &str, mover: game::Mark) -> State {
    let rows: Vec<_> = text.split('/').collect();
    let board = Variant::gomoku(rows.len(), rows[0].len(), rule).unwrap();
    let mark = |letter| {
        game::Mark::BOTH
            .into_iter()
            .find(|it| it.letter() == letter)
    };
    let marks: Vec<_> = rows.concat().chars().map(mark).collect();

    State::from_marks(board, &marks, Some(mover)).unwrap()
}

/// The positions of a random game, from the last that goes on back to the first.
pub(super) fn random_game(board: Variant, seed: u64) -> impl Iterator<Item = State> {
    let mut position = State::start(board);

    while !position.is_over() {
        let lot = seed << 9 | position.moves().len() as u64;
        let cell = Random::new().pick(&position, lot).unwrap();
        position.play(cell).unwrap();
    }
    std::iter::from_fn(move || position.undo().map(|_| position.clone()))
}

#[test]
fn it_proves_wins_and_losses_under_both_rules_and_up_to_the_largest_board() {
    let cases = [
        ("h8 a1 i8 o1 j8 a15 k8 g8", Value::Win),
        ("h8 a1 i8 o1 j8 a15 k8", Value::Loss),
        (TWO_TWOS, Value::Win),
        (WITH_COUNTER_FOURS, Value::Win),
        (&format!("{WITH_COUNTER_FOURS} j8"), Value::Loss),
    ];

    for (side, rule) in [(15, Rule::Standard), (20, Rule::Freestyle)] {
        for (moves, value) in cases {
            let board = Variant::gomoku(side, side, rule).unwrap();
            let position = State::from_moves(board, moves).unwrap();
            let finding = solve(&position, 50_000);

            assert_eq!(finding.value, Some(value), "{moves}");
            confirm(&position, &finding);
        }
    }
}

#[test]
fn a_loss_with_no_threat_on_the_board_has_a_branch_for_every_move() {
    // X has two pairs of open twos, and O can spoil only one.
    let position = after("c4 a1 d4 o1 e5 a15 e6 o15 j10 h1 k10 a9 l11 o7 l12");
    let finding = solve(&position, 200_000);
    confirm(&position, &finding);

    let text = finding.proof.as_ref().unwrap().to_string();
    let first = text.lines().find(|line| line.starts_with("1 - ")).unwrap();
    assert_eq!(first.matches(':').count(), position.legal_moves().count());
}

#[test]
fn a_question_about_one_side_does_not_answer_for_the_other() {
    let prover = Prover {
        nodes: 5_000,
        ..Prover::new(built_in())
    };
    let (won, lost) = (after(TWO_TWOS), after(&format!("{TWO_TWOS} j8")));

    let values = |position: &State| {
        let sides = [position.to_move(), position.to_move().other()];
        sides.map(|side| prover.find_win(position, side).value)
    };
    assert_eq!(values(&won), [Some(Value::Win), None]);
    assert_eq!(values(&lost), [None, Some(Value::Loss)]);
}

#[test]
fn a_far_away_four_is_a_defence_that_needs_its_own_branch() {
    let text = claim(&after(WITH_COUNTER_FOURS), "win", PLAN);

    assert_eq!(
        flaw(&text).unwrap(),
        "at step 3, after j8 d1 g8, the defender makes five at e1"
    );
}

#[test]
fn an_overline_wins_only_in_freestyle() {
    let six = |rule| rows(rule, "xxx.xx.../........./o.o.o.o.o", game::Mark::X);

    assert_eq!(solve(&six(Rule::Freestyle), 1).value, Some(Value::Win));
    assert_eq!(solve(&six(Rule::Standard), 5_000).value, None);
    assert_eq!(flaw(&claim(&six(Rule::Freestyle), "win", "1 d1")), None);
    assert!(flaw(&claim(&six(Rule::Standard), "win", "1 d1")).is_some());
}

#[test]
fn a_full_board_is_no_win() {
    let last_cell = rows(Rule::Freestyle, "xoxoxoxo.", game::Mark::X);
    let finding = solve(&last_cell, u64::MAX);
    assert_eq!((finding.value, finding.limit), (None, None));

    let flaw = flaw(&claim(&last_cell, "win", "1 i1 else:1")).unwrap();
    assert!(flaw.ends_with("which is a draw"), "{flaw}");
}

#[test]
fn the_checker_says_where_a_plan_fails() {
    let position = after(TWO_TWOS);
    assert_eq!(flaw(&claim(&position, "win", PLAN)), None);

    let changes = [
        (
            " k8:2",
            "",
            "at step 3, after j8 k8 g8 f8, the plan has no answer",
        ),
        (
            " else:3",
            "",
            "at step 1, after j8 b1, the plan has no answer",
        ),
        ("2 j11\n", "", "at step 2, after j8 f8, the step is missing"),
        (
            "2 j11",
            "2 j12",
            "at step 2, after j8 f8 j12 j11, the plan has no answer",
        ),
        (
            "3 g8",
            "3 h8",
            "at step 3, after j8 pass, the attacker's move h8 is taken",
        ),
        (
            "3 g8",
            "3 -",
            "at step 3, after j8 pass, the attacker has no move",
        ),
        (
            "value win",
            "value loss",
            "at step 1, the attacker moves out of turn",
        ),
    ];
    for (old, new, expected) in changes {
        let text = claim(&position, "win", PLAN).replace(old, new);
        assert_eq!(flaw(&text).as_deref(), Some(expected));
    }

    let over = after("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert!(flaw(&claim(&over, "win", "1 a5")).unwrap().contains("over"));
}

#[test]
fn no_branch_can_be_cut_from_a_proof_and_no_move_moved_to_a_corner() {
    let finding = solve(&after(&format!("{WITH_COUNTER_FOURS} j8")), 50_000);
    let text = finding.proof.as_ref().unwrap().to_string();
    let steps = text.lines().skip(5);
    assert!(steps.clone().count() > 3);

    for step in steps {
        let changed = |new: String| text.replace(&format!("\n{step}\n"), &format!("\n{new}\n"));
        let words: Vec<_> = step.split(' ').collect();

        for cut in 2..words.len() {
            let rest = [&words[..cut], &words[cut + 1..]].concat();
            assert!(flaw(&changed(rest.join(" "))).is_some(), "{step}, {cut}");
        }
        let moved = [&[words[0], "a15"], &words[2..]].concat();
        assert!(flaw(&changed(moved.join(" "))).is_some(), "{step}");
    }
}

#[test]
fn the_exact_solver_agrees_on_small_boards() {
    let mut oracle = Oracle::default();
    let prover = Prover {
        nodes: 300,
        ..Prover::new(built_in())
    };
    let (mut decided, mut proved) = (0, 0);

    for seed in 0..40 {
        let board = [board(6, 6), board(6, 7), board(5, 8)][seed as usize % 3];

        for position in random_game(board, seed).take_while(|it| it.moves().len() >= 18) {
            let small = game::Position::from_notation(&position.to_string(), 5, None).unwrap();
            let (exact, finding) = (oracle.value(&small).unwrap(), prover.solve(&position));
            decided += usize::from(exact != Value::Draw);

            if let Some(&best) = finding.line.first() {
                assert_eq!(finding.value, Some(exact), "{position}");

                let next = small.play(small.board().cell(best.number()).unwrap());
                assert_eq!(oracle.value(&next), Ok(crate::common::opposite(exact)));
                confirm(&position, &finding);
                proved += 1;
            }
        }
    }
    assert!(
        decided > 100 && proved * 100 >= decided * 95,
        "{proved} of {decided}"
    );
}

#[test]
fn a_search_is_repeatable_and_keeps_its_limits() {
    let (quiet, won) = (after("h8 i9"), after(WITH_COUNTER_FOURS));
    assert_eq!(solve(&won, 50_000), solve(&won, 50_000));
    assert_eq!(solve(&quiet, 777).nodes, 777);

    let stop = Stop::default();
    stop.request();

    for (limits, reason) in [
        (Limits::default().with_time(Duration::ZERO), Undecided::Time),
        (Limits::default().with_megabytes(1), Undecided::Memory),
        (Limits::default().with_stop(stop), Undecided::Stopped),
    ] {
        let finding = Prover {
            limits,
            ..Prover::new(Net::untrained(1))
        }
        .solve(&quiet);
        assert_eq!((finding.value, finding.limit), (None, Some(reason)));
    }

    let proof: Proof = claim(&after(TWO_TWOS), "win", PLAN).parse().unwrap();
    let no_time = Limits::default().with_time(Duration::ZERO);
    assert_eq!(proof.check(&no_time), Err(Undecided::Time.into()));
}

#[test]
fn a_plan_that_fills_the_largest_board_does_not_overflow_the_stack() {
    // The checker tries the defences in reading order, so O takes the first free cell each time.
    // Marks that take turns, shifted by one in every second row, never make three in a line.
    let board = board(20, 20);
    let is_x = |cell: &Cell| {
        let (row, column) = (cell.index() / 20, cell.index() % 20);
        (column + row / 2) % 2 == 0
    };
    let steps: String = (1..)
        .zip(board.cells().filter(is_x))
        .map(|(number, cell)| format!("{number} {cell} else:{}\n", number + 1))
        .collect();

    let proof: Proof = claim(&State::start(board), "win", &steps).parse().unwrap();
    match proof.check(&Limits::default()) {
        Err(CheckError::Fails(flaw)) => assert!(flaw.split(' ').count() > 402, "{flaw}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_text_that_is_no_proof_is_refused_with_its_line() {
    let good = claim(&after(TWO_TWOS), "win", PLAN);
    let edited = format!("\u{feff}{}\n# A note.\n", good.replace('\n', " \r\n\r\n"));
    assert_eq!(edited.parse::<Proof>(), good.parse());

    for (old, new, expected) in [
        ("dooz proof 1", "hello", "it is no proof"),
        (
            "proof 1",
            "proof 3",
            "line 1: this dooz reads proofs up to version 2",
        ),
        ("15x15 k5", "3x3 k3", "line 2: 3x3 k3 is not five in a row"),
        ("15x15", "15x14", "line 3: write 15 rows of 14 cells"),
        ("to-move x", "to-move y", "line 4: write x or o"),
        ("value win", "value draw", "line 5: write win or loss"),
        ("g8:2", "z8:2", "line 6: \"z8\": that is not a cell"),
        (
            "k8:2",
            "g8:3",
            "line 6: \"g8:3\": that defence has a step already",
        ),
        ("3 g8", "2 g8", "line 8: there is a step 2 already"),
    ] {
        let refusal = good.replace(old, new).parse::<Proof>().unwrap_err();
        assert!(refusal.to_string().starts_with(expected), "{refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Crowded boards are full of counter-fours and overlines.
    #[test]
    fn whatever_the_search_proves_the_checker_accepts(
        seed in 0..1_u64 << 32,
        (rows, columns) in (5..12_usize, 9..12_usize),
        rule in prop::sample::select(vec![Rule::Freestyle, Rule::Standard, Rule::Renju]),
    ) {
        let prover = Prover { nodes: 200, ..Prover::new(built_in()) };

        for position in random_game(Variant::gomoku(rows, columns, rule).unwrap(), seed).take(24) {
            let finding = prover.solve(&position);
            if finding.value.is_some() {
                confirm(&position, &finding);
            }
        }
    }

    /// A changed proof may still hold, but only if its claim is true.
    #[test]
    fn whatever_the_checker_accepts_is_true(
        seed in 0..1_u64 << 32,
        changes in prop::collection::vec((any::<prop::sample::Index>(), "[a-g1-6xo.: \n-]?"), 60),
    ) {
        let prover = Prover { nodes: 200, ..Prover::new(built_in()) };
        let proofs = random_game(board(6, 7), seed)
            .take_while(|position| position.moves().len() >= 18)
            .filter_map(|position| prover.solve(&position).proof);
        let text = proofs.map(|proof| proof.to_string()).max_by_key(|text| text.lines().count());
        prop_assume!(text.is_some());
        let mut oracle = Oracle::default();

        for (place, new) in changes {
            let mut text = text.clone().unwrap();
            let place = place.index(text.len());
            text.replace_range(place..=place, &new);

            let proof = text.parse::<Proof>().ok();
            if let Some(proof) = proof.filter(|it| it.check(&Limits::default()).is_ok()) {
                let small = proof.position.small().unwrap();
                let claim = format!("\nvalue {}\n", oracle.value(&small).unwrap());
                prop_assert!(proof.to_string().contains(&claim));
            }
        }
    }
}

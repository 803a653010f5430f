//! Proofs, grades, kinds of mistake and asking again, through the library.

use std::sync::atomic::{AtomicUsize, Ordering};

use dooz::game::{Board, Cells, Mark, Outcome, Position};
use dooz::limits::{Limits, Undecided};
use dooz::player::{Coverage, Minimax, Nature, Player, PlayerError, Rules};
use dooz::verify::{Check, Finding, MistakeKind, Report, Requirement};

use super::players::{Scripted, cell, sharp_moves};

fn check(player: &dyn Player, board: Board, requirement: Requirement, limits: Limits) -> Report {
    let check = Check {
        requirement,
        limits,
        ..Check::new(Position::start(board))
    };
    check.run(player, |_| {})
}

fn check_on(board: Board, player: &dyn Player, requirement: Requirement) -> Report {
    let report = check(player, board, requirement, Limits::default());
    assert!(report.failure.is_none(), "{:?}", report.failure);
    report
}

fn report_on(player: &dyn Player) -> Report {
    check_on(Board::classic(), player, Requirement::Unbeatable)
}

fn findings(report: &Report) -> [Finding; 3] {
    [
        Requirement::Unbeatable,
        Requirement::Optimal,
        Requirement::Sharp,
    ]
    .map(|it| report.finding(it))
}

/// Replays the refuting game, checking that each of the player's moves is one of its choices.
fn end_of_refutation(report: &Report, board: Board, player: &dyn Player) -> Option<Outcome> {
    let game = report.refutation().unwrap();
    let mut position = Position::start(board);

    for &cell in game.moves() {
        if position.to_move() == game.side() {
            assert!(player.choices(&position).unwrap().contains(cell));
        }
        position = position.play(cell);
    }
    position.outcome()
}

/// Sharp everywhere, but in one position it might also play one more cell.
fn sharp_but_for(flawed: &str, number: usize) -> impl Player {
    let (flawed, sharp): (Position, _) = (flawed.parse().unwrap(), sharp_moves());

    Scripted(Coverage::Listed, move |position: &Position| {
        let slip = (*position == flawed).then(|| cell(number));
        sharp(position) | slip.into_iter().collect()
    })
}

#[test]
fn the_rules_are_optimal_in_4270_positions_and_lose_in_seven_moves() {
    let report = report_on(&Rules::new());
    let grades = report.grades.as_ref().unwrap();
    let game = report.refutation().unwrap();

    assert_eq!((grades.positions, grades.optimal), (4520, 4270));
    assert_eq!((game.side(), game.moves().len()), (Mark::O, 7));
    assert_eq!(
        end_of_refutation(&report, Board::classic(), &Rules::new()),
        Some(Outcome::Win(Mark::X))
    );
    assert_eq!(report.vs_perfect[0].unwrap().loss().value(), 0.0);
}

#[test]
fn opposite_corners_beat_the_rules() {
    let mut position = Position::start(Board::classic());

    for number in [1, 5, 9, 3, 7, 4, 8] {
        if position.to_move() == Mark::O {
            assert!(
                Rules::new()
                    .choices(&position)
                    .unwrap()
                    .contains(cell(number))
            );
        }
        position = position.play(cell(number));
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)));
}

#[test]
fn one_bad_choice_is_found_and_named_as_the_blunder() {
    let report = report_on(&sharp_but_for("x../.o./..x", 3));
    let blunder = report.blunder.unwrap();

    assert_eq!(findings(&report), [Finding::Refuted; 3]);
    assert_eq!((blunder.move_number, blunder.played), (4, cell(3)));
    assert_eq!(blunder.right.to_string(), "2 4 6 8");
}

#[test]
fn each_kind_of_mistake_is_told_apart() {
    for (position, played, kind) in [
        ("xx./oo./...", 9, MistakeKind::MissedWin),
        ("xx./.o./...", 9, MistakeKind::MissedBlock),
        ("o../xxo/.x.", 3, MistakeKind::MissedBlock),
        ("x../.o./..x", 3, MistakeKind::ForkAllowed),
        ("x.o/.../...", 5, MistakeKind::ForkMissed),
        ("xxo/ox./o..", 6, MistakeKind::SlowWin),
        ("xo./x../...", 3, MistakeKind::QuickLoss),
        (".../.../...", 5, MistakeKind::WeakTrap),
    ] {
        let report = report_on(&sharp_but_for(position, played));
        let grades = report.grades.as_ref().unwrap();
        let example = &grades.mistakes[0];

        assert_eq!((example.kind, example.count), (kind, 1), "{position}");
        assert_eq!(example.position.to_string(), position);
        assert_eq!(example.played, cell(played));
        assert_eq!(grades.sharp, 4519);
        assert_eq!(grades.optimal, 4520 - u64::from(kind.loses_value()));

        // The empty board has no image but itself.
        let mirrored = grades.mistakes.get(1).map(|it| (it.kind, it.count));
        let expected = (kind != MistakeKind::WeakTrap).then_some((MistakeKind::Mirrored, 1));
        assert_eq!(mirrored, expected, "{position}");
    }
}

#[test]
fn a_steady_player_is_proved_after_being_asked_twice() {
    let sharp = sharp_moves();
    let first = |position: &Position| sharp(position).first().unwrap().into();
    let report = report_on(&Scripted(Coverage::Observed, first));
    let repeats = report.repeats.unwrap();

    assert_eq!(findings(&report), [Finding::Proved; 3]);
    assert_eq!((repeats.positions, repeats.varied), (4520, 0));
    assert!(repeats.answers >= 2 * 4520);
}

/// Stands in for a slow program: the time is up after so many answers.
struct Rationed<P>(P, AtomicUsize);

impl<P: Player> Player for Rationed<P> {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let one_less = |left: usize| left.checked_sub(1);

        match self
            .1
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_less)
        {
            Ok(_) => self.0.choices(position),
            Err(_) => Err(Undecided::Time.into()),
        }
    }
}

#[test]
fn a_slow_player_is_proved_even_if_its_grades_run_out_of_time() {
    let sharp = sharp_moves();
    let first = |position: &Position| sharp(position).first().unwrap().into();
    let slow = Rationed(Scripted(Coverage::Observed, first), AtomicUsize::new(3000));
    let out_of_time = Finding::Undecided(Undecided::Time);

    assert_eq!(
        findings(&report_on(&slow)),
        [Finding::Proved, out_of_time, out_of_time]
    );
}

/// Plays the first sharp move, but in one position it plays `late` from the tenth time on.
fn changing_its_mind(flawed: &str, late: usize) -> impl Player {
    let (flawed, sharp): (Position, _) = (flawed.parse().unwrap(), sharp_moves());
    let times = AtomicUsize::new(0);

    Scripted(Coverage::Observed, move |position: &Position| -> Cells {
        if *position == flawed && times.fetch_add(1, Ordering::Relaxed) >= 9 {
            return cell(late).into();
        }
        sharp(position).first().unwrap().into()
    })
}

#[test]
fn a_player_that_varies_is_only_sampled_but_a_loss_seen_refutes() {
    let harmless = report_on(&changing_its_mind(".../.../...", 9));
    let fatal = report_on(&changing_its_mind("x../.../...", 2));

    assert_eq!(findings(&harmless), [Finding::Sampled; 3]);
    assert_eq!(
        harmless.repeats.unwrap().example.unwrap().1.to_string(),
        "1 9"
    );
    assert_eq!(findings(&fatal), [Finding::Refuted; 3]);
    assert_eq!(fatal.blunder.unwrap().played, cell(2));
}

#[test]
fn a_player_that_draws_lots_is_never_proved() {
    let sharp = sharp_moves();
    let first = |position: &Position| sharp(position).first().unwrap().into();

    assert_eq!(
        findings(&report_on(&Scripted(Coverage::Sampled, first))),
        [Finding::Sampled; 3]
    );
}

#[test]
fn a_draw_refutes_on_a_board_that_the_first_player_wins() {
    // On one row of three, only the middle cell wins two in a row. Nothing loses.
    let board = Board::new(1, 3, 2).unwrap();
    let leftmost = |position: &Position| position.legal_moves().first().unwrap().into();
    let player = Scripted(Coverage::Listed, leftmost);
    let report = check_on(board, &player, Requirement::Unbeatable);

    assert_eq!(report.finding(Requirement::Unbeatable), Finding::Refuted);
    assert_eq!(
        end_of_refutation(&report, board, &player),
        Some(Outcome::Draw)
    );
    assert_eq!(report.blunder.unwrap().right.to_string(), "2");
}

#[test]
fn a_larger_board_is_graded_only_on_demand_and_within_the_limits() {
    let (board, player) = (Board::new(2, 7, 2).unwrap(), Minimax::default());
    let tight = Limits::default().with_megabytes(1);

    let plain = check_on(board, &player, Requirement::Unbeatable);
    assert_eq!(
        findings(&plain),
        [Finding::Proved, Finding::Unknown, Finding::Unknown]
    );

    // X wins this board, so careless play as O refutes only "optimal".
    let careless_as_o = Scripted(Coverage::Listed, |it: &Position| match it.to_move() {
        Mark::X => player.choices(it).unwrap(),
        Mark::O => it.legal_moves(),
    });
    let flawed = check_on(board, &careless_as_o, Requirement::Optimal);
    assert_eq!(
        findings(&flawed),
        [Finding::Proved, Finding::Refuted, Finding::Refuted]
    );
    assert!(!flawed.grades.as_ref().unwrap().is_complete);

    let optimal = check_on(board, &player, Requirement::Optimal);
    assert_eq!(optimal.finding(Requirement::Optimal), Finding::Proved);

    let larger = Board::new(4, 4, 3).unwrap();
    let cut_short = check(&player, larger, Requirement::Optimal, tight);
    assert_eq!(
        cut_short.finding(Requirement::Optimal),
        Finding::Undecided(Undecided::Memory)
    );
}

#[test]
fn an_illegal_choice_is_an_error() {
    for coverage in [Coverage::Listed, Coverage::Observed] {
        let player = Scripted(coverage, |_: &Position| cell(5).into());
        let report = check(
            &player,
            Board::classic(),
            Requirement::Sharp,
            Limits::default(),
        );

        assert!(matches!(report.failure, Some(PlayerError::NoMove)));
    }
}

/// A net that plays the last free cell where `slips` says so, and claims the net's nature.
struct Wrapper(dooz::train::Model, fn(&Position) -> bool);

impl Player for Wrapper {
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        match position.legal_moves().iter().last() {
            Some(last) if self.1(position) => Ok(last.into()),
            _ => self.0.choices(position),
        }
    }

    fn nature(&self) -> Nature {
        self.0.nature()
    }
}

#[test]
fn a_wrapper_inherits_no_promise_from_its_net() {
    let can_win: fn(&Position) -> bool = |it| !it.winning_cells(it.to_move()).is_empty();
    let after_one_corner: fn(&Position) -> bool = |it| it.to_string() == ".../.../x..";

    for (name, slips, is_refuted) in [
        ("4x4-k3", can_win, true),
        ("3x3-k3", after_one_corner, true),
        ("4x4-k3", |_| false, false),
    ] {
        let wrapper = Wrapper(dooz::formats::store::built_in_named(name).unwrap(), slips);
        let proof = dooz::proof::prove(&wrapper, wrapper.0.board(), &Limits::default(), |_| {});

        assert_eq!(proof.unwrap().refutation().is_some(), is_refuted, "{name}");
    }
}

//! After each round on a board of up to 8×8: how good is the learner, and has it met its goal?

use std::sync::Mutex;

use super::census::Census;
use super::context::{Evaluator, HeldOut, only_a_limit};
use super::replay::key;
use super::round::Round;
use super::scorer::{CLOSE, SAFE_MARGIN, Scorer, batch_choices};
use super::teacher::Teacher;
use super::{Fault, Goal, LearnerKind, Metric, Point, Recipe, TeacherKind};
use crate::game::{Cell, Cells, Mark, Position};
use crate::limits::{Undecided, locked};
use crate::net::{Example, TIE, near_best};
use crate::proof::{Claim, Sweep};

/// A hunt that finds fewer errors than this is followed by a wider one.
const PLENTY_OF_ERRORS: usize = 200;

/// The positions that are scored between two looks for a stop.
const BATCH: usize = 1024;

pub(super) fn evaluate(
    learner: &dyn Scorer,
    round: &mut Round,
) -> Result<(Point, Option<Fault>), Undecided> {
    let (teacher, held_out) = match &round.context()?.evaluator {
        Evaluator::Census(census) => return grade_everywhere(learner, census, round),
        Evaluator::HeldOut(teacher, held_out) => (teacher, held_out),
    };

    let (recipe, mut point) = (round.recipe, grade_held_out(learner, held_out, round));
    let fault = match teacher.claim {
        Some(claim) if recipe.goal == Goal::Unbeatable && *round.played >= recipe.min_games => {
            try_to_prove(learner, teacher, claim, round, &mut point)?
        }
        _ => None,
    };
    Ok((point, fault))
}

/// A position that a proof needed, and that was taught after all, no longer counts.
fn grade_held_out(learner: &dyn Scorer, held_out: &HeldOut, round: &Round) -> Point {
    let mut examples = held_out.examples.clone();
    examples.retain(|example| !round.progress.replay.contains(key(&example.position)));
    let positions: Vec<Position> = examples.iter().map(|example| example.position).collect();

    let scores = learner.batch_scores(&positions);
    let choices = batch_choices(&positions, &scores, TIE);
    let share = |right: fn(&Example) -> _| {
        let pairs = examples.iter().zip(&choices);
        let agreed = pairs.filter(|(example, choices)| choices.is_subset(right(example)));
        agreed.count() as f64 / examples.len() as f64
    };

    let (recipe, mut point) = (round.recipe, Point::new(*round.played));
    let (sound, best) = if recipe.has_horizon() {
        (Metric::EstimatedSound, Metric::EstimatedBest)
    } else {
        (Metric::HeldOutSound, Metric::HeldOutBest)
    };
    point.set(sound, share(|example| example.sound));
    point.set(best, share(|example| example.best));
    measure_loss(recipe, &examples, &scores, &mut point);
    point
}

fn grade_everywhere(
    learner: &dyn Scorer,
    census: &Census,
    round: &mut Round,
) -> Result<(Point, Option<Fault>), Undecided> {
    // On 3×3 the first batch is all of them, and is not worth copying.
    let mut batches = census.positions.chunks(BATCH);
    let mut scores = learner.batch_scores(batches.next().unwrap_or_default());

    for positions in batches {
        round.deadline.check()?;
        scores.extend(learner.batch_scores(positions));
    }

    let (recipe, progress) = (round.recipe, &mut *round.progress);
    let choices = |margin| batch_choices(&census.positions, &scores, margin);
    let mut point = census.measure(&choices(TIE), *round.played);
    measure_loss(recipe, &census.examples, &scores, &mut point);

    let fault = match recipe.goal {
        Goal::Sharp => census.first_blunt_move(&choices(SAFE_MARGIN)),
        _ => census.first_reachable_blunder(&choices(SAFE_MARGIN)),
    };
    progress.is_goal_met = fault.is_none() && recipe.goal != Goal::Practice;

    // The census teaches nothing new: only what the games have reached is marked as hard.
    if recipe.heeds_evaluations() {
        for (&example, close) in census.examples.iter().zip(choices(CLOSE)) {
            if !close.is_subset(example.best) && progress.replay.contains(key(&example.position)) {
                progress.replay.add_hard(example);
            }
        }
    }
    Ok((point, fault))
}

/// Only a perceptron with a teacher learns by lowering the loss, so only its log shows that.
fn measure_loss(recipe: &Recipe, examples: &[Example], scores: &[f32], point: &mut Point) {
    if recipe.learner == LearnerKind::Perceptron && recipe.teacher != TeacherKind::None {
        let (polish, mut unused_slopes) = (recipe.polish as f32, [0.0; 64]);
        let scores = scores.chunks(recipe.board.cells().len());

        let losses = (examples.iter().zip(scores))
            .map(|(it, scores)| f64::from(it.loss(scores, polish, &mut unused_slopes)));
        point.set(Metric::Loss, losses.sum::<f64>() / examples.len() as f64);
    }
}

/// Sets the prover on the learner, until the claim is proved or an error is found.
fn try_to_prove(
    learner: &dyn Scorer,
    teacher: &Teacher,
    claim: Claim,
    round: &mut Round,
    point: &mut Point,
) -> Result<Option<Fault>, Undecided> {
    let mut width = round.progress.hunt_width;

    // While errors are common a narrow hunt finds plenty. It widens as they get rare.
    let found = loop {
        let found = hunt(learner, teacher, claim, width, round)?;

        if found.is_partial && found.errors.len() < PLENTY_OF_ERRORS {
            width = width.saturating_add(width / 2);
        }
        if !found.is_partial || !found.errors.is_empty() {
            break found;
        }
    };
    point.set(Metric::Checked, found.positions as f64);
    point.set(Metric::Counterexamples, found.errors.len() as f64);

    // The errors come last, since the newest examples are drawn most.
    let positions = found.near_misses.iter().chain(&found.errors);
    let hard = teacher.label_all(&Vec::from_iter(positions.map(|it| it.canonical())))?;

    let fault = hard.get(found.near_misses.len()).and_then(|first_error| {
        let chosen = learner.favourites(&first_error.position, SAFE_MARGIN);
        Fault::find(first_error.position, chosen, first_error.sound)
    });

    if round.recipe.heeds_evaluations() {
        for example in hard {
            round.progress.replay.add_hard(example);
        }
    }
    round.progress.hunt_width = width;
    round.progress.is_goal_met = found.errors.is_empty();
    Ok(fault)
}

#[derive(Default)]
struct Hunt {
    positions: u64,
    /// Whether some reply was not followed. If all were, and without errors, the claim is proved.
    is_partial: bool,
    /// Where the learner might make an unsound move, the earliest in the game first.
    errors: Vec<Position>,
    /// Where an unsound move came a close second. The next change of weights could make it an error.
    near_misses: Vec<Position>,
}

/// Follows about `width` of the learner's games at a time on each side, and collects its errors.
fn hunt(
    learner: &dyn Scorer,
    teacher: &Teacher,
    claim: Claim,
    width: usize,
    round: &Round,
) -> Result<Hunt, Undecided> {
    let found = Mutex::new(Hunt::default());
    let findings = || locked(&found);

    // Only sound moves are followed: what comes after an error is of no interest.
    let sound_choices = |position: &Position| {
        let (legal, totals) = (position.legal_moves(), learner.totals(position));
        let chosen = near_best(legal, &totals, SAFE_MARGIN);
        let runners_up = near_best(legal, &totals, CLOSE) - chosen;
        let second = runners_up.best_by_key(|cell| totals[cell.index()]).first();

        let contenders = chosen | second.map_or(Cells::NONE, Cells::from);
        let sound = teacher.sound_among(position, contenders)?;

        if !chosen.is_subset(sound) {
            findings().errors.push(*position);
        } else if sound != contenders {
            findings().near_misses.push(*position);
        }
        Ok(chosen & sound)
    };

    let start = Position::start(round.recipe.small_board());

    for &side in claim.sides() {
        let mut sweep = Sweep::new(start, side, claim, learner.nature());

        while !sweep.is_finished() {
            sweep.thin(width, *round.played);
            let spare_bytes = round.limits.bytes().saturating_sub(sweep.bytes());
            let lost = sweep.advance(&sound_choices, &round.deadline, spare_bytes, &mut |_| {});

            // Only estimated labels can pass every move of a game that breaks the claim.
            if let Some(game) = lost.map_err(only_a_limit)? {
                findings().errors.extend(last_turn(start, side, &game));
                findings().is_partial = true;
                break;
            }
        }

        let mut hunt = findings();
        hunt.positions += sweep.positions;
        hunt.is_partial |= !sweep.is_complete;
    }

    // The threads found them in no fixed order.
    let mut hunt = std::mem::take(&mut *findings());
    for positions in [&mut hunt.errors, &mut hunt.near_misses] {
        positions.sort_by_key(Position::fewest_marks_first);
    }
    Ok(hunt)
}

fn last_turn(start: Position, side: Mark, game: &[Cell]) -> Option<Position> {
    let positions = game.iter().scan(start, |position, &cell| {
        Some(std::mem::replace(position, position.play(cell)))
    });
    positions.filter(|it| it.to_move() == side).last()
}

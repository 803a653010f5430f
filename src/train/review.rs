//! After each round: how good is the learner, and has it met its goal?

use rayon::prelude::*;

use super::census::Census;
use super::held_out::HeldOut;
use super::hunt::hunt;
use super::learner::batch_choices;
use super::lessons::key;
use super::teacher::Teacher;
use super::{Goal, Learner, Lessons, Metric, Point, Recipe};
use crate::game::{Cells, Position};
use crate::limits::{Limits, Undecided};
use crate::net::{Example, TIE, near_best};

/// A goal counts as met only if every wrong move scores at least this far below the best move.
/// Another processor's rounding is thousands of times smaller.
pub(super) const SAFE_MARGIN: f32 = 0.01;

/// A wrong move that scores this near to the best is worth more study.
pub(super) const CLOSE: f32 = 1.0;

/// A hunt that finds fewer errors than this is followed by a wider one.
const PLENTY_OF_ERRORS: usize = 200;

/// The games that the first hunt follows at a time.
pub(super) const FIRST_WIDTH: usize = 16;

/// A position that the learner still gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The position.
    pub position: Position,
    /// The wrong moves that it might make.
    pub wrong: Cells,
    /// The moves that the goal asks for.
    pub right: Cells,
}

impl Fault {
    pub(super) fn find(position: Position, choices: Cells, right: Cells) -> Option<Self> {
        let wrong = choices - right;
        (!wrong.is_empty()).then_some(Self {
            position,
            wrong,
            right,
        })
    }
}

pub(super) struct Review {
    pub(super) point: Point,
    pub(super) is_goal_met: bool,
    pub(super) fault: Option<Fault>,
    /// The prover's counterexamples, labelled.
    pub(super) hard_examples: Vec<Example>,
    /// How wide the next hunt should be.
    pub(super) width: usize,
}

/// Grades the learner in every position.
pub(super) fn by_census(
    census: &Census,
    recipe: &Recipe,
    (learner, lessons): (&Learner, &Lessons),
    games: u64,
) -> Review {
    let scores = learner.batch_scores(&census.positions);
    let mut point = census.measure(&batch_choices(&census.positions, &scores, TIE), games);

    if let Learner::Net(_) = learner {
        point.set(
            Metric::Loss,
            mean_loss(&census.examples, &scores, recipe.polish),
        );
    }

    let might_choose = batch_choices(&census.positions, &scores, SAFE_MARGIN);
    let fault = match recipe.goal {
        Goal::Sharp => census.first_blunt_move(&might_choose),
        _ => census.first_reachable_blunder(&might_choose),
    };

    // The exam teaches nothing new: only what the games have reached comes up for revision.
    let close = batch_choices(&census.positions, &scores, CLOSE);
    let hard_examples = (census.examples.iter().zip(close))
        .filter(|(example, close)| !close.is_subset(example.best))
        .map(|(&example, _)| example)
        .filter(|example| lessons.contains(key(&example.position)))
        .collect();

    let is_goal_met = fault.is_none() && recipe.goal != Goal::Practice;
    Review {
        point,
        is_goal_met,
        fault,
        hard_examples,
        width: FIRST_WIDTH,
    }
}

/// Measures the learner on held-out positions and, if the goal is a proof, sets the prover on it.
pub(super) fn by_proof(
    (teacher, held_out): (&Teacher, &HeldOut),
    recipe: &Recipe,
    (learner, lessons): (&Learner, &Lessons),
    (games, mut width): (u64, usize),
    limits: &Limits,
) -> Result<Review, Undecided> {
    let mut point = Point::new(games);
    held_out.measure(recipe, learner, lessons, &mut point);

    let Some(claim) = teacher
        .claim()
        .filter(|_| recipe.goal == Goal::Unbeatable && games >= recipe.min_games)
    else {
        return Ok(Review {
            point,
            is_goal_met: false,
            fault: None,
            hard_examples: Vec::new(),
            width,
        });
    };

    // While errors are common a narrow hunt finds plenty. It widens as they get rare.
    let found = loop {
        let found = hunt(
            learner,
            teacher,
            (recipe.board(), claim),
            (width, games),
            limits,
        )?;

        if !found.is_complete && found.errors.len() < PLENTY_OF_ERRORS {
            width = width.saturating_add(width / 2);
        }
        if found.is_complete || !found.errors.is_empty() {
            break found;
        }
    };
    point.set(Metric::Checked, found.positions as f64);
    point.set(Metric::Counterexamples, found.errors.len() as f64);

    // The errors come last, since the newest lessons are studied most.
    let hard_examples: Vec<Example> = (found.near_misses.par_iter().chain(&found.errors))
        .map(|position| teacher.label(&position.canonical()))
        .collect::<Result<_, _>>()?;

    let fault = hard_examples
        .get(found.near_misses.len())
        .and_then(|example| {
            let totals = learner.totals(&example.position);
            let chosen = near_best(example.position.legal_moves(), &totals, SAFE_MARGIN);
            Fault::find(example.position, chosen, example.sound)
        });

    Ok(Review {
        point,
        is_goal_met: found.errors.is_empty(),
        fault,
        hard_examples,
        width,
    })
}

/// The mean loss of examples, given their batch of scores.
pub(super) fn mean_loss(examples: &[Example], scores: &[f32], polish: f64) -> f64 {
    let cells = (scores.len() / examples.len().max(1)).max(1);
    let mut unused_slopes = [0.0; 64];

    let losses = examples
        .iter()
        .zip(scores.chunks(cells))
        .map(|(example, scores)| {
            f64::from(example.loss(scores, polish as f32, &mut unused_slopes))
        });
    losses.sum::<f64>() / examples.len() as f64
}

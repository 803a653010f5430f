//! After each round: how good is the learner, and has it met its goal?

use rayon::prelude::*;

use super::census::Census;
use super::held_out::HeldOut;
use super::hunt::hunt;
use super::lessons::key;
use super::scorer::{CLOSE, SAFE_MARGIN, Scorer, batch_choices, mean_loss};
use super::teacher::Teacher;
use super::{Fault, Goal, Metric, Point, Progress, Recipe};
use crate::limits::{Deadline, Limits, Undecided};
use crate::net::{Example, TIE};

/// A hunt that finds fewer errors than this is followed by a wider one.
const PLENTY_OF_ERRORS: usize = 200;

/// The positions that are scored between two looks for a stop.
const BATCH: usize = 1024;

/// The learner under review, and how far its run has come.
pub(super) struct Pupil<'a> {
    pub(super) learner: &'a dyn Scorer,
    pub(super) recipe: &'a Recipe,
    pub(super) progress: &'a Progress,
    pub(super) games: u64,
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

impl Pupil<'_> {
    /// Grades the learner in every position.
    pub(super) fn review_by_census(
        &self,
        census: &Census,
        deadline: &Deadline,
    ) -> Result<Review, Undecided> {
        let (learner, recipe, games) = (self.learner, self.recipe, self.games);

        // On 3×3 the first batch is all of them, and is not worth copying.
        let mut batches = census.positions.chunks(BATCH);
        let mut scores = learner.batch_scores(batches.next().unwrap_or_default());

        for positions in batches {
            deadline.check()?;
            scores.extend(learner.batch_scores(positions));
        }

        let mut point = census.measure(&batch_choices(&census.positions, &scores, TIE), games);

        if recipe.has_loss() {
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
            .filter(|example| self.progress.lessons.contains(key(&example.position)))
            .collect();

        Ok(Review {
            point,
            is_goal_met: fault.is_none() && recipe.goal != Goal::Practice,
            fault,
            hard_examples,
            width: self.progress.hunt_width,
        })
    }

    /// Measures the learner on held-out positions and, if the goal is a proof, sets the prover on it.
    pub(super) fn review_by_proof(
        &self,
        teacher: &Teacher,
        held_out: &HeldOut,
        limits: &Limits,
    ) -> Result<Review, Undecided> {
        let (learner, recipe, games) = (self.learner, self.recipe, self.games);
        let (board, mut width) = (recipe.board(), self.progress.hunt_width);

        let mut point = Point::new(games);
        held_out.measure(recipe, learner, &self.progress.lessons, &mut point);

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
            let found = hunt(learner, teacher, (board, claim), (width, games), limits)?;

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

        let first_error = hard_examples.get(found.near_misses.len());
        let fault = first_error.and_then(|example| {
            let chosen = learner.favourites(&example.position, SAFE_MARGIN);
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
}

//! Positions that are kept from the learner, to see whether it generalises.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::replay::{Key, key};
use super::scorer::{Scorer, batch_choices, mean_loss};
use super::teacher::Teacher;
use super::{Metric, Point, Recipe, ReplayBuffer, TeacherKind, self_play};
use crate::game::{Mark, Position};
use crate::limits::Undecided;
use crate::net::{Example, TIE};
use crate::player::Rules;

const SIZE: usize = 400;

/// Earlier positions are too few to spare, and every proof needs them.
const FEWEST_MARKS: usize = 4;

pub(super) struct HeldOut {
    examples: Vec<Example>,
    keys: FxHashSet<Key>,
}

impl HeldOut {
    /// Takes one quiet position from each of some games of the paper's rules, with random moves.
    pub(super) fn new(recipe: &Recipe, teacher: &Teacher) -> Result<Self, Undecided> {
        let recipe = Recipe {
            seed: u64::MAX,
            exploration: 0.5,
            teacher: TeacherKind::Minimax,
            ..recipe.clone()
        };
        let games = self_play::play(&recipe, 0..SIZE as u64, &Rules, |position| {
            Ok(Rules.favourites(position, TIE))
        })?;

        let mut keys = FxHashSet::default();
        let mut positions = Vec::new();

        for (number, game) in games.iter().enumerate() {
            let quiet: Vec<&Position> = game
                .path
                .iter()
                .skip(FEWEST_MARKS)
                .filter(|position| is_quiet(position))
                .collect();

            if let Some(&&position) = quiet.get(number % quiet.len().max(1))
                && keys.insert(key(&position))
            {
                positions.push(position);
            }
        }

        let mut examples: Vec<Example> = positions
            .par_iter()
            .map(|position| teacher.label(position))
            .collect::<Result<_, _>>()?;

        // Where every move is right there is nothing to agree on.
        examples.retain(|example| example.best != example.position.legal_moves());
        Ok(Self { examples, keys })
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// Measures the learner. A position that a proof needed, and that was taught after all,
    /// no longer counts.
    pub(super) fn measure(
        &self,
        recipe: &Recipe,
        learner: &dyn Scorer,
        replay: &ReplayBuffer,
        point: &mut Point,
    ) {
        let is_unseen = |example: &&Example| !replay.contains(key(&example.position));
        let examples: Vec<Example> = self.examples.iter().filter(is_unseen).copied().collect();
        let positions: Vec<Position> = examples.iter().map(|example| example.position).collect();

        let scores = learner.batch_scores(&positions);
        let choices = batch_choices(&positions, &scores, TIE);
        let share = |right: fn(&Example) -> _| {
            let agreed = examples
                .iter()
                .zip(&choices)
                .filter(|(example, choices)| choices.is_subset(right(example)));
            agreed.count() as f64 / examples.len() as f64
        };

        let (sound, best) = if recipe.has_horizon() {
            (Metric::EstimatedSound, Metric::EstimatedBest)
        } else {
            (Metric::HeldOutSound, Metric::HeldOutBest)
        };
        point.set(sound, share(|example| example.sound));
        point.set(best, share(|example| example.best));

        if recipe.has_loss() {
            point.set(Metric::Loss, mean_loss(&examples, &scores, recipe.polish));
        }
    }
}

fn is_quiet(position: &Position) -> bool {
    !position.is_over()
        && Mark::BOTH
            .iter()
            .all(|&side| position.winning_cells(side).is_empty())
}

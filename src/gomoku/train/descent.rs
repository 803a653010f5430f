//! Gradient descent on the remembered games.

use rand::RngExt;
use rayon::prelude::*;

use super::Recipe;
use super::self_play::Game;
use crate::game::random;
use crate::gomoku::net::{Example, FloatNet, Net, PARAMETERS};
use crate::limits::{Deadline, Undecided};
use crate::net::{Adam, mean_gradient};
use crate::train::TrainError;

/// A batch is shared out in pieces of this size, so its sum is the same on any number of threads.
const PIECE: usize = 128;

/// The weights as the latest step left them, and the optimiser's memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Descent {
    pub(crate) weights: Vec<f32>,
    pub(crate) adam: Adam,
}

impl Descent {
    pub(super) fn new(net: &Net) -> Self {
        Self {
            weights: net.weights().to_vec(),
            adam: Adam::new(PARAMETERS),
        }
    }

    /// Takes as many steps as the `fresh` games at the end of `games` have paid for.
    ///
    /// Each step jitters the weights, so `net` follows their running mean. That plays better.
    pub(super) fn study(
        mut self,
        net: &Net,
        (recipe, played): (&Recipe, u64),
        (games, fresh): (&[Game], usize),
        deadline: &Deadline,
    ) -> Result<(Self, Net), TrainError> {
        let pile = Pile::new(games);
        let fresh = games.iter().rev().take(fresh).map(|game| game.labels.len());
        let steps = (fresh.sum::<usize>() as f64 * recipe.reuse / recipe.batch_size as f64).ceil();

        let mut generator = random::generator(!recipe.seed, played);
        let mut mean = net.weights().to_vec();

        for _ in 0..steps as u64 {
            let draw = |_| pile.example(generator.random_range(0..pile.len()));
            let batch: Vec<Example> = (0..recipe.batch_size).map(draw).collect();
            let gradient = self.gradient(recipe, &batch, deadline)?;
            self.adam.step(
                &mut self.weights,
                &gradient,
                recipe.learning_rate_at(played),
            );

            let pull = 1.0 / (1.0 + recipe.averaging as f32 * self.adam.steps as f32);
            for (mean, weight) in mean.iter_mut().zip(&self.weights) {
                *mean += pull * (weight - *mean);
            }
        }

        TrainError::check_bounds(&self.weights, &self.adam)?;
        Ok((self, Net::from_weights(mean)))
    }

    fn gradient(
        &self,
        recipe: &Recipe,
        batch: &[Example],
        deadline: &Deadline,
    ) -> Result<Vec<f32>, Undecided> {
        let net = FloatNet::new(&self.weights, recipe.board());

        let of_piece = |piece| {
            deadline.check()?;
            Ok(net.gradient(piece, recipe.value_weight as f32))
        };
        let pieces: Result<Vec<_>, _> = batch.par_chunks(PIECE).map(of_piece).collect();

        Ok(mean_gradient(pieces?, batch.len()))
    }
}

/// The labelled positions of some games, numbered through.
struct Pile<'a> {
    games: &'a [Game],
    /// How many there are before each game, and after the last.
    starts: Vec<u32>,
}

impl<'a> Pile<'a> {
    fn new(games: &'a [Game]) -> Self {
        let mut starts = vec![0];

        for game in games {
            starts.push(starts[starts.len() - 1] + game.labels.len() as u32);
        }
        Self { games, starts }
    }

    fn len(&self) -> u32 {
        self.starts[self.games.len()]
    }

    fn example(&self, number: u32) -> Example<'a> {
        let place = self.starts.partition_point(|&start| start <= number) - 1;
        let game = &self.games[place];

        game.example(&game.labels[(number - self.starts[place]) as usize])
    }
}

//! Batches from the replay buffer, and their gradient.

use rand::RngExt;
use rayon::prelude::*;

use super::self_play::Game;
use crate::game::random::Generator;
use crate::gomoku::net::{Example, FloatNet};
use crate::limits::{Deadline, Undecided};
use crate::net::mean_gradient;

/// A batch is shared out in pieces of this size, so its sum is the same on any number of threads.
const PIECE: usize = 128;

pub(crate) fn gradient(
    net: &FloatNet,
    batch: &[Example],
    value_weight: f32,
    deadline: &Deadline,
) -> Result<Vec<f32>, Undecided> {
    let pieces: Vec<Vec<f32>> = (batch.par_chunks(PIECE))
        .map(|piece| deadline.check().map(|()| net.gradient(piece, value_weight)))
        .collect::<Result<_, _>>()?;

    Ok(mean_gradient(pieces, batch.len()))
}

/// The labelled positions of some games, numbered through.
pub(crate) struct Positions<'a> {
    games: &'a [Game],
    /// How many there are before each game, and after the last.
    starts: Vec<u32>,
}

impl<'a> Positions<'a> {
    pub(crate) fn of(games: &'a [Game]) -> Self {
        let mut starts = vec![0];

        for game in games {
            starts.push(starts[starts.len() - 1] + game.labels.len() as u32);
        }
        Self { games, starts }
    }

    /// Each is as likely as any other, however long its game was.
    pub(crate) fn sample(&self, rng: &mut Generator) -> Example<'a> {
        let number = rng.random_range(0..self.starts[self.games.len()]);
        let place = self.starts.partition_point(|&start| start <= number) - 1;
        let game = &self.games[place];

        game.example(&game.labels[(number - self.starts[place]) as usize])
    }
}

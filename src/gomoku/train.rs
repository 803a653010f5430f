//! The hot parts of learning five in a row: the engine's games against itself, in which its search
//! labels every position, and the gradient of a batch. `train/learners/five.rs` puts them together.

use rand::RngExt;
use rayon::prelude::*;

use crate::game::random::{self, Generator};
use crate::game::{Cell, Outcome, State, Variant};
use crate::gomoku::engine::{Engine, SearchLimits};
use crate::gomoku::net::{Example, FloatNet, Net};
use crate::gomoku::opening;
use crate::gomoku::pattern::Grid;
use crate::limits::{Deadline, Stop, Undecided};
use crate::net::mean_gradient;

const OPENING_MARKS: std::ops::RangeInclusive<u32> = 1..=8;
const OPENING_TRIES: usize = 6;
const GAMES_PER_DRILL: u64 = 10;

/// Above 1, an exploring move is less predictable than the net's scores would have it.
const EXPLORING_TEMPERATURE: f32 = 1.5;

/// A batch is shared out in pieces of this size, so its sum is the same on any number of threads.
const PIECE: usize = 128;

/// A finished game, with what there is to learn from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub(crate) moves: Vec<Cell>,
    pub(crate) labels: Vec<Label>,
}

/// What the teacher says of the position after so many of a game's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) marks: u16,
    pub(crate) best: Cell,
    pub(crate) win_chance: f32,
}

impl Game {
    fn example(&self, label: &Label) -> Example<'_> {
        Example {
            moves: &self.moves[..label.marks.into()],
            best: label.best,
            win_chance: label.win_chance,
        }
    }

    pub(crate) fn examples(&self) -> impl Iterator<Item = Example<'_>> {
        self.labels.iter().map(|label| self.example(label))
    }
}

/// What the games of a round have in common. The recipe's keys of the same names say more.
pub(crate) struct SelfPlay<'a> {
    pub(crate) board: Variant,
    pub(crate) seed: u64,
    pub(crate) exploration: f64,
    pub(crate) lambda: f32,
    pub(crate) net: &'a Net,
    pub(crate) stop: &'a Stop,
}

impl SelfPlay<'_> {
    /// Plays the run's game with this number, searching so many nodes for a move.
    pub(crate) fn play(&self, number: u64, nodes: u64) -> Result<Game, Undecided> {
        let mut generator = random::generator(self.seed, number);
        let mut position = opening(self.board, number, self.net, &mut generator);

        let mut teacher = Engine::new(self.net.clone());
        teacher.stop = self.stop.clone();
        let budget = SearchLimits::nodes(nodes);
        let mut grid = Grid::of(&position);
        let mut labels = Vec::new();

        while !position.is_over() {
            if self.stop.is_requested() {
                return Err(Undecided::Stopped);
            }

            // A five to make or to block is the rules' business, and leaves nothing to learn.
            let mut cell = grid.own().fives.first().or(grid.other().fives.first());

            if cell.is_none()
                && let Some(thought) = teacher.search(&position, budget, true)
            {
                labels.push(Label {
                    marks: grid.marks as u16,
                    best: thought.best(),
                    win_chance: thought.win_chance(),
                });

                let explores =
                    thought.moves_to_five().is_none() && generator.random_bool(self.exploration);
                cell = if explores {
                    self.net
                        .sample(&position, EXPLORING_TEMPERATURE, &mut generator)
                } else {
                    Some(thought.best())
                };
            }

            let cell = cell.expect("an unfinished game has a move");
            position.play(cell).expect("the move is legal");
            grid.play(cell);
        }

        blend_in_hindsight(&mut labels, &position, self.lambda);
        Ok(Game {
            moves: position.moves().to_vec(),
            labels,
        })
    }
}

fn opening(board: Variant, number: u64, net: &Net, generator: &mut Generator) -> State {
    if number % GAMES_PER_DRILL == GAMES_PER_DRILL - 1 {
        return opening::drill(board, net, generator);
    }

    let marks = generator.random_range(OPENING_MARKS) as usize;
    opening::level(board, marks, OPENING_TRIES, generator, |it| {
        net.win_chance(it)
    })
}

/// TD(λ): from the result backwards, each search's win chance is mixed with what came after it.
/// What came after an exploring move says nothing about the position before it.
fn blend_in_hindsight(labels: &mut [Label], end: &State, lambda: f32) {
    let mut later_for_x = match end.outcome() {
        Some(Outcome::Win(winner)) => 1.0 - winner as usize as f32,
        _ => 0.5,
    };

    for label in labels.iter_mut().rev() {
        let marks = usize::from(label.marks);
        let seen_by_mover = |chance: f32| if marks % 2 == 0 { chance } else { 1.0 - chance };

        if end.moves()[marks] == label.best {
            label.win_chance += lambda * (seen_by_mover(later_for_x) - label.win_chance);
        }
        later_for_x = seen_by_mover(label.win_chance);
    }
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

//! The whole learner in one sitting: from the paper's weights, by self-play, to a proof.
//!
//! Only the rules, minimax and the prover come from the library.
//! Run it with `cargo run --release --example learner`. It first prints one update in full.

pub(crate) mod one_update;

use std::{array::from_fn, error::Error};

use dooz::game::{Board, Cell, Cells, Position};
use dooz::player::{Coverage, Minimax, Nature, Player, PlayerError, Random};
use dooz::proof::prove;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

const HIDDEN: usize = 48;
const STEP_SIZE: f32 = 0.05;

pub(crate) struct Perceptron {
    /// What a cell gets for a win, for a block, and for its share of the lines.
    rules: [f32; 3],
    /// Each hidden unit's weights: from the inputs, and to the nine scores.
    units: [([f32; 10], [f32; 9]); HIDDEN],
}

/// The inputs: +1 for the mover's mark, −1 for the other's, 0 if empty, and a last 1 for the bias.
/// Then, for each cell, what the three rules detect.
fn read(position: &Position) -> ([f32; 10], [[f32; 3]; 9]) {
    let (own, other) = (position.to_move(), position.to_move().other());
    let (wins, blocks) = (position.winning_cells(own), position.winning_cells(other));
    let (mut inputs, mut detectors) = ([1.0; 10], [[0.0; 3]; 9]);

    for cell in position.board().cells() {
        let has = |cells: Cells| f32::from(cells.contains(cell));
        let share = position.board().lines_through(cell).len() as f32 / 8.0;

        inputs[cell.index()] = has(position.marks(own)) - has(position.marks(other));
        detectors[cell.index()] = [has(wins), has(blocks), share];
    }
    (inputs, detectors)
}

impl Perceptron {
    /// The hidden units start with no say in the scores, so this is the paper's player.
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let rules = [20.0, 10.0, 5.0];
        let units = from_fn(|_| (from_fn(|_| dice.random_range(-0.5..0.5)), [0.0; 9]));
        Self { rules, units }
    }

    /// The forward pass: each hidden unit's activity, and each cell's score.
    fn forward(&self, position: &Position) -> ([f32; HIDDEN], [f32; 9]) {
        let (inputs, detectors) = read(position);
        let hidden = self.units.map(|(input, _)| dot(&input, &inputs).max(0.0));

        let scores = from_fn(|cell| {
            let output = self.units.map(|(_, output)| output[cell]);
            dot(&self.rules, &detectors[cell]) + dot(&output, &hidden)
        });
        (hidden, scores)
    }

    /// One step of gradient descent, towards the teacher's moves. Returns each cell's error.
    fn learn(&mut self, position: &Position, right: Cells) -> [f32; 9] {
        let (inputs, detectors) = read(position);
        let (hidden, scores) = self.forward(position);

        // The target is what the chances would be if only the teacher's moves were legal.
        let chances = softmax(&scores, position.legal_moves());
        let target = softmax(&scores, right);
        let errors = from_fn(|cell| chances[cell] - target[cell]);

        for (readings, error) in detectors.iter().zip(errors) {
            descend(&mut self.rules, readings, error);
        }
        for ((input, output), activity) in self.units.iter_mut().zip(hidden) {
            // Backpropagation: a unit that fired answers for each error by its say in that score.
            let blame = f32::from(activity > 0.0) * dot(output, &errors);
            descend(output, &errors, activity);
            descend(input, &inputs, blame);
        }
        errors
    }
}

/// A weight's slope is a product: what it reads, times the error of what it feeds.
fn descend(weights: &mut [f32], factors: &[f32], common_factor: f32) {
    for (weight, factor) in weights.iter_mut().zip(factors) {
        *weight -= STEP_SIZE * factor * common_factor;
    }
}

fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// Turns the scores of `cells` into chances that add up to 1.
fn softmax(scores: &[f32; 9], cells: Cells) -> [f32; 9] {
    let mut powers = [0.0; 9];
    for cell in cells {
        powers[cell.index()] = f64::from(scores[cell.index()]).exp();
    }
    powers.map(|power| (power / powers.iter().sum::<f64>()) as f32)
}

impl Player for Perceptron {
    /// The free cells that no other outscores.
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let ((_, scores), free) = (self.forward(position), position.legal_moves().iter());
        let score = |cell: Cell| scores[cell.index()];
        let top = free.clone().map(score).reduce(f32::max);

        Ok(free.filter(|&cell| Some(score(cell)) == top).collect())
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Listed)
    }
}

/// Plays against itself, and learns from each position, until no game can beat it.
pub(crate) fn train(net: &mut Perceptron, dice: &mut Dice) -> Result<(), Box<dyn Error>> {
    let (board, teacher, random) = (Board::classic(), Minimax::default(), Random::new());
    let mut games = 0;

    while let Some(loss) = prove(net, board, &Default::default(), |_| {})?.refutation() {
        println!("after {games:>5} games it loses {:?}", loss.numbers());

        for _ in 0..1000 {
            let mut position = Position::start(board);
            while !position.is_over() {
                net.learn(&position, teacher.choices(&position)?);

                // Random moves lead it to positions that its own play would never reach.
                let is_random = dice.random_bool(0.6);
                let mover: &dyn Player = if is_random { &random } else { net };
                position = position.play(mover.pick(&position, dice.random())?);
            }
            games += 1;
        }
    }
    println!("after {games:>5} games it is proved unbeatable");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut dice = Dice::seed_from_u64(1);
    let mut net = Perceptron::new(&mut dice);

    println!("{}", one_update::work_through(&mut net)?);
    train(&mut net, &mut dice)
}

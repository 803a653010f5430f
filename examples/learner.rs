//! The whole learner in one sitting: from the paper's weights, by self-play, to a proof.
//!
//! Only the rules, minimax and the prover come from the library.
//! Run it with `cargo run --release --example learner`. It first shows one update in full.

use std::array::from_fn;
use std::error::Error;

use dooz::game::{Board, Cells, Position};
use dooz::player::{Coverage, Minimax, Nature, Player, PlayerError};
use dooz::proof::prove;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

const HIDDEN: usize = 48;
const STEP_SIZE: f32 = 0.05;
const EXPLORATION: f64 = 0.6;
const MAX_GAMES: usize = 100_000;

pub(crate) struct Perceptron {
    /// What a cell gets for a win, for a block, and for its share of the lines.
    rules: [f32; 3],
    /// Each hidden unit's weights: from the inputs, and to the nine scores.
    units: [([f32; 10], [f32; 9]); HIDDEN],
}

/// What the forward pass works out, kept for the update.
struct Pass {
    inputs: [f32; 10],
    detectors: [[f32; 3]; 9],
    hidden: [f32; HIDDEN],
    scores: [f32; 9],
}

impl Perceptron {
    /// The hidden units start with no say in the scores, so this is the paper's player.
    pub(crate) fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        Self {
            rules: [20.0, 10.0, 5.0],
            units: from_fn(|_| (from_fn(|_| random.random_range(-0.5..0.5)), [0.0; 9])),
        }
    }

    fn forward(&self, position: &Position) -> Pass {
        let (board, mover) = (position.board(), position.to_move());

        // +1 for the mover's mark, −1 for the other's, 0 if empty. The tenth input is the bias.
        let mut inputs = [1.0; 10];
        let mut detectors = [[0.0; 3]; 9];

        for cell in board.cells() {
            let has = |cells: Cells| f32::from(cells.contains(cell));
            inputs[cell.index()] = has(position.marks(mover)) - has(position.marks(mover.other()));
            detectors[cell.index()] = [
                has(position.winning_cells(mover)),
                has(position.winning_cells(mover.other())),
                board.lines_through(cell).len() as f32 / 8.0,
            ];
        }

        let hidden = self.units.map(|(input, _)| dot(&input, &inputs).max(0.0));
        let scores = from_fn(|cell| {
            let output = self.units.map(|(_, output)| output[cell]);
            dot(&self.rules, &detectors[cell]) + dot(&output, &hidden)
        });
        Pass {
            inputs,
            detectors,
            hidden,
            scores,
        }
    }

    /// One step of gradient descent: weight −= step size × what it reads × the error that it feeds.
    /// Returns the chances, the target and the errors.
    fn learn(&mut self, position: &Position, right: Cells) -> [[f32; 9]; 3] {
        let pass = self.forward(position);

        // The target is the chances as they would be if only the teacher's moves were legal.
        let chances = softmax(&pass.scores, position.legal_moves());
        let target = softmax(&pass.scores, right);
        let errors: [f32; 9] = from_fn(|cell| chances[cell] - target[cell]);

        for (readings, error) in pass.detectors.iter().zip(errors) {
            descend(&mut self.rules, readings, error);
        }
        for ((input, output), activity) in self.units.iter_mut().zip(pass.hidden) {
            // Backpropagation: a unit that fired answers for the errors, by its say in each.
            let blame = if activity > 0.0 {
                dot(output, &errors)
            } else {
                0.0
            };

            descend(output, &errors, activity);
            descend(input, &pass.inputs, blame);
        }
        [chances, target, errors]
    }
}

impl Player for Perceptron {
    /// The free cells with the highest score.
    fn choices(&self, position: &Position) -> Result<Cells, PlayerError> {
        let (scores, free) = (self.forward(position).scores, position.legal_moves().iter());
        let top = highest(&scores, position.legal_moves());

        Ok(free.filter(|cell| scores[cell.index()] == top).collect())
    }

    fn nature(&self) -> Nature {
        Nature::new(Coverage::Listed)
    }
}

fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn descend(weights: &mut [f32], factors: &[f32], common_factor: f32) {
    for (weight, factor) in weights.iter_mut().zip(factors) {
        *weight -= STEP_SIZE * factor * common_factor;
    }
}

fn highest(scores: &[f32; 9], cells: Cells) -> f32 {
    let scores = cells.iter().map(|cell| scores[cell.index()]);
    scores.fold(f32::MIN, f32::max)
}

/// Turns the scores of `cells` into chances that add up to 1.
fn softmax(scores: &[f32; 9], cells: Cells) -> [f32; 9] {
    let mut powers = [0.0; 9];
    for cell in cells {
        powers[cell.index()] = (scores[cell.index()] - highest(scores, cells)).exp();
    }
    powers.map(|power| power / powers.iter().sum::<f32>())
}

/// Learns from games against itself until it is proved unbeatable. Returns how many that took.
pub(crate) fn train(
    net: &mut Perceptron,
    random: &mut Xoshiro256PlusPlus,
) -> Result<usize, Box<dyn Error>> {
    let (board, teacher) = (Board::classic(), Minimax::default());

    for games in 0..MAX_GAMES {
        if games % 1000 == 0 {
            match prove(net, board, &Default::default(), |_| {})?.refutation() {
                Some(game) => println!("after {games:>5} games it loses {:?}", game.numbers()),
                None => return Ok(games),
            }
        }

        let mut position = Position::start(board);
        while !position.is_over() {
            net.learn(&position, teacher.choices(&position)?);

            // Random moves lead it to positions that its own play would never reach.
            let moves = match random.random_bool(EXPLORATION) {
                true => position.legal_moves(),
                false => net.choices(&position)?,
            };
            let moves: Vec<_> = moves.iter().collect();
            position = position.play(*moves.choose(random).ok_or("no move")?);
        }
    }
    Err("it is still beaten".into())
}

/// One update in real numbers, in the position where the paper's rules take a corner and lose.
pub(crate) fn show_update(net: &mut Perceptron) -> Result<String, Box<dyn Error>> {
    let trap: Position = "x../.o./..x".parse()?;
    let (pass, before) = (net.forward(&trap), net.rules[2]);
    let [chances, target, errors] = net.learn(&trap, Minimax::default().choices(&trap)?);
    let shares = pass.detectors.map(|[_, _, share]| share);

    let mut text =
        format!("{trap}, O to move\ncell   input   share   score  chance  target   error\n");
    for cell in 0..9 {
        let columns = [
            &pass.inputs[..],
            &shares,
            &pass.scores,
            &chances,
            &target,
            &errors,
        ];
        let numbers = columns.map(|column| format!("{:8.3}", column[cell]));
        text += &format!("{:>4}{}\n", cell + 1, numbers.concat());
    }

    let (slope, after) = (dot(&shares, &errors), net.rules[2]);
    Ok(text
        + &format!(
            "slope of the position weight = sum of share × error = {slope:.4}\n\
         new weight = {before:.4} − {STEP_SIZE} × {slope:.4} = {after:.4}\n"
        ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut net = Perceptron::new(&mut random);

    println!("{}", show_update(&mut net)?);
    println!(
        "after {:>5} games it is proved unbeatable",
        train(&mut net, &mut random)?
    );
    Ok(())
}

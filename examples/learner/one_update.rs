//! One update in real numbers, in a position where the paper's rules take a corner and lose.

use std::error::Error;

use dooz::game::Position;
use dooz::player::{Minimax, Player};

use super::{Perceptron, STEP_SIZE, dot, read, softmax};

/// Makes the update, and gives its arithmetic for one weight: the paper's 5.
pub(crate) fn work_through(net: &mut Perceptron) -> Result<String, Box<dyn Error>> {
    let trap: Position = "x../.o./..x".parse()?;
    let right = Minimax::default().choices(&trap)?;

    let (inputs, detectors) = read(&trap);
    let shares = detectors.map(|[_, _, share]| share);
    let (_, scores) = net.forward(&trap);
    let chances = softmax(&scores, trap.legal_moves());
    let target = softmax(&scores, right);

    let before = net.rules[2];
    let errors = net.learn(&trap, right);
    let (slope, after) = (dot(&shares, &errors), net.rules[2]);

    let mut text = format!("In {trap}, O is to move. The teacher's moves are {right}.\n\n");
    text += "cell   input   share   score  chance  target   error\n";

    for cell in 0..9 {
        let columns = [&inputs[..], &shares, &scores, &chances, &target, &errors];
        let numbers = columns.map(|column| format!("{:8.3}", column[cell]));
        text += &format!("{:>4}{}\n", cell + 1, numbers.concat());
    }

    text += &format!("\nThe position weight's slope is the sum of share × error: {slope:.4}\n");
    text += &format!("Its new value is {before:.4} − {STEP_SIZE} × {slope:.4} = {after:.4}\n");
    Ok(text)
}

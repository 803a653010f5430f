//! The network for boards other than 3×3. All cells share one set of weights.
//!
//! A free cell starts with a row of numbers that sums up the open lines through it. Then, layer
//! by layer, cells tell their lines what they know and the lines tell their cells, so a cell
//! learns of threats further and further away.
//!
//! These layers speak only in quiet positions. When a line can be completed or must be blocked,
//! the rule weights decide alone.

use super::layout::{MAX_LAYERS, NetError, Slot, WIDTHS};
use super::{Example, by_cell, layers, vector};
use crate::game::{Board, Cells, Position};
use crate::player::Detectors;

/// The only detectors are the paper's rules: win, block and position.
const RULES: usize = 3;

/// Calls the version of a function in `layers` that is compiled for this width.
macro_rules! for_width {
    ($width:expr, $function:ident $arguments:tt) => {
        match $width {
            8 => layers::$function::<8> $arguments,
            16 => layers::$function::<16> $arguments,
            32 => layers::$function::<32> $arguments,
            48 => layers::$function::<48> $arguments,
            64 => layers::$function::<64> $arguments,
            other => unreachable!("the width {other} was refused when the network was made"),
        }
    };
}

pub(super) fn layout(board: Board, hidden: usize, layers: usize) -> Result<Vec<Slot>, NetError> {
    if !(1..=MAX_LAYERS).contains(&layers) {
        return Err(NetError::Layers);
    } else if !WIDTHS.contains(&hidden) {
        return Err(NetError::Width);
    }

    let states = layers::line_states(board);
    let fan_in = 1.0 / (hidden.max(1) as f32).sqrt();
    let lines_per_cell = (board.lines().len() * board.k()) as f32 / board.cells().len() as f32;
    let per_line = 1.0 / lines_per_cell.max(1.0);
    let receiving = fan_in * 2.0 * per_line;

    let mut slots = vec![
        Slot::output("rules", 1, RULES),
        Slot::inner("start", states, hidden, 2.0 * per_line.sqrt()),
        Slot::inner("start_bias", 1, hidden, 0.5),
    ];
    for layer in 1..=layers {
        slots.extend([
            Slot::inner(format!("send_{layer}"), hidden, hidden, fan_in * 0.7),
            Slot::inner(format!("line_{layer}"), states, hidden, 0.5),
            Slot::inner(format!("receive_{layer}"), hidden, hidden, receiving),
            Slot::inner(format!("board_{layer}"), hidden, hidden, fan_in * 0.2),
            Slot::inner(format!("bias_{layer}"), 1, hidden, 0.1),
        ]);
    }
    slots.push(Slot::output("output", 1, hidden));
    Ok(slots)
}

pub(super) fn forward(hidden: usize, weights: &[f32], positions: &[Position]) -> Vec<f32> {
    let (rules, weights) = weights.split_at(RULES);
    let cells = positions.first().map_or(0, |it| it.board().cells().len());
    let mut batch = Vec::with_capacity(positions.len() * cells);

    for position in positions {
        let detectors = Detectors::read(position);
        let mut scores = rule_scores(&detectors, position.legal_moves(), rules);

        if hidden > 0 && detectors.is_quiet() {
            for_width!(hidden, add_scores(weights, position, &mut scores));
        }
        batch.extend(&scores[..cells]);
    }
    batch
}

pub(super) fn backward(
    hidden: usize,
    weights: &[f32],
    examples: &[Example],
    polish: f32,
) -> (f32, Vec<f32>) {
    let (mut loss, mut whole_gradient) = (0.0, vec![0.0; weights.len()]);
    let (rules, weights) = weights.split_at(RULES);
    let (rule_gradient, gradient) = whole_gradient.split_at_mut(RULES);

    // Given the hidden part of the scores, this finishes them and returns their slopes.
    let mut slopes_of = |example: &Example, hidden_scores: &[f32; 64]| {
        let cells = example.position.legal_moves();
        let detectors = Detectors::read(&example.position);
        let mut scores = rule_scores(&detectors, cells, rules);
        vector::add(&mut scores, hidden_scores);

        let mut slopes = [0.0; 64];
        loss += example.loss(&scores, polish, &mut slopes);

        for cell in cells {
            for (sum, reading) in rule_gradient.iter_mut().zip(detectors.at(cell)) {
                *sum += reading * slopes[cell.index()];
            }
        }
        slopes
    };

    let (quiet, forced): (Vec<Example>, Vec<Example>) = examples
        .iter()
        .partition(|example| hidden > 0 && Detectors::read(&example.position).is_quiet());

    for example in &forced {
        slopes_of(example, &[0.0; 64]);
    }
    if !quiet.is_empty() {
        for_width!(
            hidden,
            add_gradient(weights, &quiet, &mut slopes_of, gradient)
        );
    }
    (loss, whole_gradient)
}

/// Whether the rule weights alone guarantee that a win outbids a block, and a block all else.
pub(super) fn always_wins_or_blocks(board: Board, weights: &[f32]) -> bool {
    let [win, block, position] = [0, 1, 2].map(|index| weights[index]);
    let lines = (board.cells().iter()).map(|cell| board.lines_through(cell).len());
    let largest_share = lines.max().unwrap_or(0) as f32 / board.lines().len() as f32;

    // The share is never negative, so this bounds what two cells' third rule can differ by.
    let sway = position.abs() * largest_share + 0.01;
    block > sway && win > block + sway && win < 1000.0
}

fn rule_scores(detectors: &Detectors, cells: Cells, rules: &[f32]) -> [f32; 64] {
    by_cell(cells, |cell| {
        let parts = detectors.at(cell).into_iter().zip(rules);
        parts.map(|(reading, rule)| reading * rule).sum()
    })
}

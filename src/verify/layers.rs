//! Every position with a move to make, in layers by the number of marks.

use rustc_hash::FxHashSet;

use crate::game::{Position, Symmetry};
use crate::limits::{Deadline, Undecided};

/// A position in a list, and its key in a hash set that may be growing.
const BYTES_PER_POSITION: usize = 128;

/// The unfinished positions one move after `layer`, with one standing for all its images.
pub(super) fn next_layer(
    layer: &[Position],
    bytes: usize,
    deadline: &Deadline,
) -> Result<Vec<Position>, Undecided> {
    let mut seen = FxHashSet::default();
    let mut next = Vec::new();

    for position in layer {
        for cell in position.legal_moves() {
            let after = position.play(cell);
            if !after.is_over() && seen.insert(after.class_key()) {
                next.push(after);
            }
        }

        deadline.check()?;
        if (layer.len() + next.len()) * BYTES_PER_POSITION > bytes {
            return Err(Undecided::Memory);
        }
    }
    Ok(next)
}

/// The different positions that turning and mirroring make of `position`, itself first.
pub(super) fn images(position: &Position) -> Vec<(Position, Symmetry)> {
    let mut images: Vec<(Position, Symmetry)> = Vec::with_capacity(8);

    for symmetry in position.board().symmetries() {
        let image = position.transformed(symmetry);
        if images.iter().all(|&(earlier, _)| earlier != image) {
            images.push((image, symmetry));
        }
    }
    images
}

//! Every position of a board, in layers by the number of marks.

use rustc_hash::FxHashSet;

use super::{Board, Mark, Position, Variant, VariantError};

/// 4×4 has nearly ten million positions. The next size up has a hundred times as many.
const MAX_CELLS: usize = 16;

/// The board, if it is small enough for [`all_positions`].
pub fn listable(board: Variant) -> Result<Board, VariantError> {
    let small = board.small().filter(|it| it.cells().len() <= MAX_CELLS);
    small.ok_or(VariantError::TooManyPositions(board, MAX_CELLS))
}

/// Which positions count as different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distinct {
    /// All that have different marks.
    Marks,
    /// Only those that are not turned or mirrored images of each other.
    Classes,
}

/// The positions one move after those of `layer`. Of any that are alike, the first stands for all.
pub(crate) fn next_layer(
    layer: &[Position],
    distinct: Distinct,
) -> impl Iterator<Item = Position> + '_ {
    let mut seen = FxHashSet::default();

    layer
        .iter()
        .flat_map(|position| position.legal_moves().iter().map(|it| position.play(it)))
        .filter(move |after| {
            let (own, other) = after.sides();
            seen.insert(match distinct {
                Distinct::Marks => (own.bits(), other.bits()),
                Distinct::Classes => after.class_key(),
            })
        })
}

/// Every position of the games that X starts: the emptiest first, then by the cells of X and then
/// by those of O. A class is given by its [canonical](Position::canonical) position.
///
/// It holds a layer at a time. That is millions of positions on 4×4, and too many beyond.
///
/// ```
/// use dooz::game::{self, Board, Distinct};
///
/// assert_eq!(game::all_positions(Board::classic(), Distinct::Marks).count(), 5478);
/// assert_eq!(game::all_positions(Board::classic(), Distinct::Classes).count(), 765);
/// ```
pub fn all_positions(board: Board, distinct: Distinct) -> impl Iterator<Item = Position> {
    let layers = std::iter::successors(Some(vec![Position::start(board)]), move |layer| {
        let mut next: Vec<Position> = next_layer(layer, distinct).collect();

        if distinct == Distinct::Classes {
            next.iter_mut().for_each(|it| *it = it.canonical());
        }
        next.sort_unstable_by_key(|position| Mark::BOTH.map(|side| position.marks(side).bits()));
        (!next.is_empty()).then_some(next)
    });
    layers.flatten()
}

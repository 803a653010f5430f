//! Where each card goes from left to right, in points or in characters.

use crate::search::Node;

/// The cards' centres, with the leftmost edge at 0, and the width of the whole.
pub(super) struct Layout {
    pub(super) centres: Vec<i32>,
    pub(super) width: i32,
}

/// A subtree's left and right edge at each of its levels, measured from its root's centre.
type Outline = Vec<(i32, i32)>;

impl Layout {
    /// Pushes subtrees as close together as `gap` allows, with each parent above the middle of
    /// its children. Cousins keep twice the gap, so that families stand apart.
    pub(super) fn new(cards: &[Node], widths: &[i32], gap: i32) -> Self {
        let mut offsets = vec![0; cards.len()];
        let mut outlines = vec![Outline::new(); cards.len()];

        for (number, card) in cards.iter().enumerate().rev() {
            let mut below = Outline::new();

            for &child in &card.children {
                let outline = std::mem::take(&mut outlines[child]);
                offsets[child] = join(&mut below, &outline, gap);
            }

            let middle = parent_offset(&card.children, &offsets, gap);
            for &child in &card.children {
                offsets[child] -= middle;
            }

            let left = -widths[number] / 2;
            let shifted = below.iter().map(|edge| (edge.0 - middle, edge.1 - middle));
            outlines[number] = std::iter::once((left, left + widths[number]))
                .chain(shifted)
                .collect();
        }

        let left = outlines[0].iter().map(|edge| edge.0).min().unwrap_or(0);
        let right = outlines[0].iter().map(|edge| edge.1).max().unwrap_or(0);
        let mut centres = vec![-left; cards.len()];

        for (number, card) in cards.iter().enumerate() {
            for &child in &card.children {
                centres[child] = centres[number] + offsets[child];
            }
        }

        Self {
            centres,
            width: right - left,
        }
    }
}

/// The middle of the children, or an inner child so near to it that the line would have a kink.
fn parent_offset(children: &[usize], offsets: &[i32], gap: i32) -> i32 {
    let [_, inner @ .., last] = children else {
        return 0;
    };
    let middle = offsets[*last] / 2;

    let is_near = |offset: &i32| (offset - middle).abs() <= gap;
    let mut inner = inner.iter().map(|&child| offsets[child]);
    inner.find(is_near).unwrap_or(middle)
}

/// Adds `next` on the right of `row`, and gives the place of its root.
fn join(row: &mut Outline, next: &Outline, gap: i32) -> i32 {
    let needed = row.iter().zip(next).enumerate();
    let offset = needed
        .map(|(level, (row, next))| row.1 - next.0 + if level == 0 { gap } else { 2 * gap })
        .max()
        .unwrap_or(0);

    for (level, &(left, right)) in next.iter().enumerate() {
        match row.get_mut(level) {
            Some(edges) => edges.1 = right + offset,
            None => row.push((left + offset, right + offset)),
        }
    }
    offset
}

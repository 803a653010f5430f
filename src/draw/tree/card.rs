//! What is said about each node and level, and where it goes, in the text and the picture alike.
//!
//! A card is a node of the trace. A stub stands for several children that are not drawn: it has no
//! move, and its name counts them.

use crate::draw::drawing::printable;
use crate::game::text::{counted, with_commas};
use crate::search::{Node, Score, Side, in_figures};

/// The role of a piece of text. Signs carry the same meaning, so colour is optional.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// A value.
    Strong,
    /// Lines, notes and pruned nodes.
    Faint,
    Chosen,
    Cut,
}

pub(super) type Piece = (Tone, String);

impl Node {
    fn is_stub(&self) -> bool {
        self.depth > 0 && self.action.is_none()
    }

    /// The side that moves here, unless the drawing ends here for good.
    pub(super) fn turn(&self) -> Option<Side> {
        let is_end = self.utility.is_some() || self.is_estimated || self.is_stub();
        (!is_end).then_some(self.side)
    }

    /// Whether it leaves room for a value that a student is to find.
    pub(super) fn is_blank(&self) -> bool {
        self.turn().is_some() && self.score.is_none() && !self.is_pruned
    }

    /// The tone of its name and its board.
    pub(super) fn tone(&self) -> Tone {
        if self.is_pruned || self.is_stub() {
            Tone::Faint
        } else {
            Tone::Plain
        }
    }

    /// The tone of the line that leads to it.
    pub(super) fn edge(&self) -> Tone {
        match (self.is_chosen, self.is_pruned) {
            (true, _) => Tone::Chosen,
            (_, true) => Tone::Cut,
            _ => Tone::Faint,
        }
    }

    pub(super) fn title(&self) -> Option<Piece> {
        Some((self.tone(), printable(self.name.as_ref()?)))
    }

    /// The value, and the notes under it. Unless there is width to spare, α and β are stacked.
    pub(super) fn figures(&self, is_wide: bool) -> Vec<Piece> {
        let about = if self.is_estimated { "≈" } else { "" };

        let mut pieces = Vec::from_iter(match (self.score, self.utility, self.position) {
            (Some(score), ..) if self.is_chosen => Some((Tone::Chosen, format!("{about}{score}"))),
            (Some(score), ..) => Some((Tone::Strong, format!("{about}{score}"))),
            _ if self.is_stub() => None,
            _ if self.is_blank() => Some((Tone::Plain, "___".into())),
            (None, Some(unseen), None) => Some((Tone::Faint, format!("({})", in_figures(unseen)))),
            _ => Some((Tone::Faint, "pruned".into())),
        });

        match (self.window, self.cut) {
            (_, Some(cut)) if is_wide => pieces.push((Tone::Cut, format!("cut: {}", cut.as_cut()))),
            (Some(window), _) if is_wide => pieces.push((Tone::Plain, window.to_string())),
            (Some(window), cut) => {
                pieces.push((Tone::Plain, format!("α={}", in_figures(window.alpha))));
                pieces.push((Tone::Plain, format!("β={}", in_figures(window.beta))));
                pieces.extend(cut.map(|_| (Tone::Cut, "cut α≥β".into())));
            }
            (None, _) => {}
        }

        if let Some(visits) = self.visits {
            pieces.push((Tone::Plain, counted(visits.into(), "visit")));
        }
        if self.hides_nodes() {
            pieces.push((Tone::Faint, format!("+{}", with_commas(self.folded))));
        }
        pieces
    }

    fn hides_nodes(&self) -> bool {
        self.children.is_empty() && self.folded > 0
    }
}

/// The card that stands for these siblings, which are all pruned or all visited.
pub(super) fn stub(hidden: &[&Node]) -> Option<Node> {
    let is_pruned = hidden.first()?.is_pruned;
    let kind = if is_pruned { "pruned" } else { "more" };

    Some(Node {
        name: Some(format!("{} {kind}", with_commas(hidden.len() as u64))),
        is_pruned,
        visits: hidden.iter().map(|node| node.visits).sum(),
        folded: hidden.iter().map(|node| node.folded).sum(),
        ..Node::default()
    })
}

pub(super) fn key(cards: &[Node]) -> impl Iterator<Item = (Tone, &'static str)> {
    let has = |sign: fn(&Node) -> bool| cards.iter().any(sign);
    let has_path = has(|card| card.is_chosen && card.depth > 0);
    let has_bounds =
        has(|it| matches!(it.score, Some(Score::UpperBound(_) | Score::LowerBound(_))));
    let has_windows = has(|card| card.window.is_some());
    let has_means = has(|card| card.visits.is_some());

    let entries = [
        (has_path, Tone::Chosen, "━ chosen path"),
        (has(|card| card.is_pruned), Tone::Cut, "× pruned"),
        (has_bounds, Tone::Faint, "≤ ≥ only a bound"),
        (has_windows, Tone::Faint, "α β on leaving the node"),
        (has(|card| card.is_estimated), Tone::Faint, "≈ heuristic"),
        (has_means, Tone::Faint, "values are means for MAX"),
        (has(Node::hides_nodes), Tone::Faint, "+N folded nodes"),
    ];
    (entries.into_iter()).filter_map(|(is_used, tone, text)| is_used.then_some((tone, text)))
}

/// For each depth: its cards, and the side that moves at them all, if there is such a side.
pub(super) fn levels(cards: &[Node]) -> Vec<(Vec<usize>, Option<Side>)> {
    let level = |depth| {
        let numbers = Vec::from_iter((0..cards.len()).filter(|&it| cards[it].depth == depth));

        let mut sides = numbers.iter().filter_map(|&it| cards[it].turn());
        let side = sides.next().filter(|&first| sides.all(|it| it == first));
        (!numbers.is_empty()).then_some((numbers, side))
    };
    (0..).map_while(level).collect()
}

/// The cards' centres, from the leftmost edge, and the width of the whole: in points or characters.
pub(super) struct Layout {
    pub(super) centres: Vec<i32>,
    pub(super) width: i32,
}

/// A subtree's left and right edge at each of its levels, measured from its root's centre.
type Outline = Vec<(i32, i32)>;

impl Layout {
    /// Pushes subtrees as close together as `gap` allows, with each parent above the middle of
    /// its children. Cousins keep twice the gap, so that families stand apart.
    pub(super) fn new(cards: &[Node], width_of: impl Fn(usize) -> i32, gap: i32) -> Self {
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

            let width = width_of(number);
            let shifted = below.iter().map(|edge| (edge.0 - middle, edge.1 - middle));
            outlines[number] = std::iter::once((-width / 2, width - width / 2))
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

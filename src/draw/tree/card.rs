//! What is shown for each node, whichever way it is drawn, and which nodes are shown.

use crate::draw::font::printable;
use crate::game::text::{counted, with_commas};
use crate::game::{Cell, Position};
use crate::search::{Cut, Node, Score, Side, Trace, Window};

/// A position, and the move that led to it.
pub(super) type LittleBoard = (Position, Option<Cell>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A node where this side moves.
    Turn(Side),
    Leaf,
    /// A node at the depth limit, with the heuristic's value.
    Estimate,
    /// Stands for several children that are not drawn.
    Stub,
}

/// One box of a drawing. In a list of cards, a parent precedes its children.
#[derive(Clone, Debug)]
pub(super) struct Card {
    pub(super) shape: Shape,
    pub(super) depth: usize,
    pub(super) children: Vec<usize>,
    /// The move that leads here.
    pub(super) action: String,
    pub(super) name: Option<String>,
    pub(super) board: Option<LittleBoard>,
    /// Empty for a pruned node, except for the number written on a leaf.
    pub(super) value: String,
    pub(super) is_bound: bool,
    pub(super) window: Option<Window>,
    pub(super) cut: Option<Cut>,
    pub(super) visits: Option<u32>,
    pub(super) is_pruned: bool,
    pub(super) is_chosen: bool,
    /// Whether it leaves room for a value that a student is to find.
    pub(super) is_blank: bool,
    /// The nodes below that the search visited; for a pruned node, all those listed below it.
    below: u64,
}

impl Card {
    /// How many nodes are folded into this card, if any: `2,337`.
    pub(super) fn folded(&self) -> Option<String> {
        (self.children.is_empty() && self.below > 0).then(|| with_commas(self.below))
    }

    /// `412 visits`, in a Monte Carlo search.
    pub(super) fn visits_in_words(&self) -> Option<String> {
        self.visits.map(|visits| counted(visits.into(), "visit"))
    }

    /// Takes away all that the search found. A leaf keeps its number.
    pub(super) fn erase(&mut self) {
        self.is_blank = matches!(self.shape, Shape::Turn(_));
        if self.is_blank {
            self.value.clear();
        }

        (self.window, self.cut, self.visits) = (None, None, None);
        (self.is_bound, self.is_pruned, self.is_chosen) = (false, false, false);
    }

    fn new<S, A>(node: &Node<S, A>, board: Option<LittleBoard>) -> Self {
        let shape = if node.is_terminal() {
            Shape::Leaf
        } else if node.is_estimated() {
            Shape::Estimate
        } else {
            Shape::Turn(node.side())
        };
        let score = node.score().or(node.unseen_utility().map(Score::Exactly));

        Self {
            shape,
            depth: node.depth(),
            children: node.children().to_vec(),
            action: printable(node.action_name().unwrap_or_default()),
            name: node.name().map(printable),
            board,
            value: score.map(|score| score.to_string()).unwrap_or_default(),
            is_bound: matches!(score, Some(Score::AtMost(_) | Score::AtLeast(_))),
            window: node.window(),
            cut: node.cut(),
            visits: node.visits(),
            is_pruned: node.is_pruned(),
            is_chosen: node.is_chosen(),
            is_blank: false,
            below: node.folded(),
        }
    }

    /// The card that stands for these siblings, which are all pruned or all visited.
    fn stub(hidden: &[&Self]) -> Option<Self> {
        let first = hidden.first()?;
        let count = with_commas(hidden.len() as u64);
        let visits = hidden.iter().map(|card| card.visits).sum();

        Some(Self {
            shape: Shape::Stub,
            children: Vec::new(),
            action: String::new(),
            name: None,
            board: None,
            value: format!(
                "{count} {}",
                if first.is_pruned { "pruned" } else { "more" }
            ),
            is_bound: false,
            window: None,
            cut: None,
            visits,
            is_blank: false,
            below: hidden.iter().map(|card| card.below).sum(),
            ..**first
        })
    }
}

pub(super) fn cards_of<S, A>(
    trace: &Trace<S, A>,
    board_of: impl Fn(&Node<S, A>) -> Option<LittleBoard>,
) -> Vec<Card> {
    let nodes = trace.nodes();
    let mut cards: Vec<Card> = nodes
        .iter()
        .map(|node| Card::new(node, board_of(node)))
        .collect();

    for (number, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent()
            && nodes[parent].is_pruned() == node.is_pruned()
        {
            cards[parent].below += 1 + cards[number].below;
        }
    }
    cards
}

/// Which cards to show.
pub(super) struct Selection {
    pub(super) depth: usize,
    /// The most children of one node.
    pub(super) top: usize,
    /// Whether pruned nodes get a card each, or one stub for them all.
    pub(super) lists_pruned: bool,
}

impl Selection {
    pub(super) fn apply(&self, all: &[Card]) -> Vec<Card> {
        let mut shown = Vec::new();
        self.copy(&all[0], all, &mut shown);
        shown
    }

    fn copy(&self, card: &Card, all: &[Card], shown: &mut Vec<Card>) -> usize {
        let number = shown.len();
        shown.push(card.clone());
        shown[number].children.clear();

        if card.depth >= self.depth {
            return number;
        }

        let children = card.children.iter().map(|&child| &all[child]);
        let has_chosen = children.clone().any(|child| child.is_chosen);
        let mut room = self.top - usize::from(has_chosen);
        let mut hidden = Vec::new();

        for child in children {
            let is_listed = room > 0 && (self.lists_pruned || !child.is_pruned);

            if child.is_chosen || is_listed {
                room -= usize::from(!child.is_chosen);
                let copy = self.copy(child, all, shown);
                shown[number].children.push(copy);
            } else {
                hidden.push(child);
            }
        }

        let (pruned, visited): (Vec<&Card>, _) = hidden.iter().partition(|child| child.is_pruned);

        for stub in [visited, pruned]
            .iter()
            .filter_map(|cards| Card::stub(cards))
        {
            let place = shown.len();
            shown.push(stub);
            shown[number].children.push(place);
        }
        number
    }
}

/// For each depth, the side that moves at all its nodes, if there is such a side.
pub(super) fn sides_of_levels(cards: &[Card]) -> Vec<Option<Side>> {
    let levels = cards.iter().map(|card| card.depth + 1).max().unwrap_or(0);
    let mut moves = vec![(false, false); levels];

    for card in cards {
        let (max, min) = &mut moves[card.depth];
        *max |= card.shape == Shape::Turn(Side::Max);
        *min |= card.shape == Shape::Turn(Side::Min);
    }

    let side = |moves| match moves {
        (true, false) => Some(Side::Max),
        (false, true) => Some(Side::Min),
        _ => None,
    };
    moves.into_iter().map(side).collect()
}

//! Search trees, as a picture or as text.

mod card;
mod picture;
mod text;

pub(crate) use card::Tone;

use super::render::{DrawError, Format, render};
use crate::search::{Node, Trace};

/// With no depth given, a picture grows no wider than this many points, so that it suits a slide.
const SLIDE_WIDTH: i32 = 1700;

/// With no depth given, text lists no more nodes of a large written tree than this.
const PAGE_CARDS: usize = 48;

/// A written tree of up to this many nodes is the size of an exercise, and is drawn whole.
const EXERCISE_CARDS: usize = 128;

/// With no depth given, a drawing has no more levels below its root than this.
const USUAL_MAX_DEPTH: usize = 12;

const MAX_PICTURE_CARDS: usize = 10_000;

/// A recorded search, ready to draw. It shows as many levels as stay readable, and counts the rest.
pub(crate) struct Diagram {
    /// Each counts all the nodes below it as folded, in case the drawing ends there.
    nodes: Vec<Node>,
    /// Draws this many levels below the root, however large that gets.
    pub(crate) depth: Option<usize>,
    /// Draws at most this many children of a node: the chosen one, and the first of the others.
    pub(crate) top: Option<usize>,
    /// Folds nothing for want of room, if there are up to 10,000 nodes, or 128 little boards.
    pub(crate) is_whole: bool,
}

impl Diagram {
    pub(crate) fn new(trace: &Trace) -> Self {
        let mut nodes = trace.nodes.clone();

        for (number, node) in trace.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                let count = 1 + nodes[number].folded;
                nodes[parent].absorb(node.is_pruned, count);
            }
        }
        Self {
            nodes,
            depth: None,
            top: None,
            is_whole: false,
        }
    }

    /// The question to which a search by minimax is the answer: only the leaves keep their numbers.
    pub(crate) fn question(minimax: &Trace) -> Self {
        let mut diagram = Self::new(minimax);

        for node in &mut diagram.nodes {
            node.score = node.score.filter(|_| node.turn().is_none());
            node.is_chosen = false;
        }
        diagram
    }

    /// The bytes of the picture's file. The first line of `heading` is its title.
    pub(crate) fn picture(&self, heading: &[String], format: Format) -> Result<Vec<u8>, DrawError> {
        let cards = self.select(&|cards| picture::lay_out(cards).1.width <= SLIDE_WIDTH);
        if cards.len() > MAX_PICTURE_CARDS {
            let limit = format!("a picture holds at most {MAX_PICTURE_CARDS} nodes");
            return Err(DrawError::Data(limit));
        }
        render(&picture::draw(&cards, heading), format)
    }

    /// The drawing in characters, with a key to its signs. It runs from the top down if that fits
    /// in `width` columns, and is an indented list otherwise.
    ///
    /// `paint` gets each piece of the text with its tone, and may wrap it in colour codes.
    pub(crate) fn text(&self, width: usize, paint: &dyn Fn(Tone, &str) -> String) -> String {
        let cards = self.select(&|cards| match cards[0].position {
            Some(_) => text::width_of(cards) <= width,
            None => cards.len() <= PAGE_CARDS,
        });
        text::draw(&cards, width, paint)
    }

    /// The cards to show: down to the depth that was asked for, or else as deep as `fits` allows.
    fn select(&self, fits: &dyn Fn(&[Node]) -> bool) -> Vec<Node> {
        let (root, size) = (&self.nodes[0], self.nodes.len());
        let (has_boards, is_sampled) = (root.position.is_some(), root.visits.is_some());

        let is_exercise = !has_boards && !is_sampled && size <= EXERCISE_CARDS;
        let most = root.position.map_or(MAX_PICTURE_CARDS, |_| EXERCISE_CARDS);
        let is_whole = self.is_whole && size <= most;

        let top = self.top.unwrap_or(match root.position {
            _ if is_exercise || is_whole => usize::MAX,
            _ if is_sampled => 5,
            Some(position) if position.board().cells().len() > 9 => 5,
            _ => 16,
        });

        // Pruned boards are the first thing to give up for room.
        let at_depth = |depth| match self.cards(depth, top, true) {
            cards if !has_boards || fits(&cards) => cards,
            _ => self.cards(depth, top, false),
        };

        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        match self.depth.or(is_whole.then_some(deepest)) {
            Some(depth) => at_depth(depth),
            None => (2..=deepest.min(USUAL_MAX_DEPTH))
                .map(at_depth)
                .take_while(|cards| is_exercise || fits(cards))
                .last()
                .unwrap_or_else(|| at_depth(1)),
        }
    }

    /// The nodes down to `depth`, each with at most `top` children, and stubs for the others.
    /// Unless it `lists_pruned`, all of a node's pruned children share a stub.
    fn cards(&self, depth: usize, top: usize, lists_pruned: bool) -> Vec<Node> {
        let mut shown = Trace::default();
        let mut waiting = vec![(self.nodes[0].clone(), None)];

        while let Some((node, parent)) = waiting.pop() {
            let children = node.children.iter().map(|&child| &self.nodes[child]);
            let children = children.filter(|_| node.depth < depth);

            let mut room = top - children.clone().filter(|child| child.is_chosen).count();
            let (mut listed, mut visited, mut pruned) = (Vec::new(), Vec::new(), Vec::new());

            for child in children {
                if child.is_chosen || room > 0 && (lists_pruned || !child.is_pruned) {
                    room -= usize::from(!child.is_chosen);
                    listed.push(child.clone());
                } else if child.is_pruned {
                    pruned.push(child);
                } else {
                    visited.push(child);
                }
            }
            listed.extend([visited, pruned].iter().filter_map(|it| card::stub(it)));

            let number = shown.push(node, parent);
            waiting.extend(listed.into_iter().rev().map(|child| (child, Some(number))));
        }
        shown.nodes
    }
}

//! Search trees, as a picture or as text.
//!
//! ```
//! use dooz::draw::{Format, tree::Diagram};
//! use dooz::search::{Search, WrittenTree};
//!
//! let tree: WrittenTree = "[[3,6],[2,8]]".parse()?;
//! let diagram = Diagram::of_tree(&Search::alpha_beta(&tree).record(1000)?);
//!
//! assert!(diagram.text(80, |_, text| text.into()).contains("≤ 2"));
//! assert!(diagram.picture(Format::Svg)?.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod face;
mod layout;
mod picture;
mod text;

use card::{Card, Selection};
pub use text::Tone;

use super::font::printable;
use super::render::{DrawError, Format, render};
use crate::game::{Cell, Position};
use crate::search::Trace;

/// With no depth given, a picture grows no wider than this many points, so that it suits a slide.
const SLIDE_WIDTH: i32 = 1700;

/// With no depth given, text lists no more nodes of a large written tree than this.
const PAGE_CARDS: usize = 48;

/// A written tree of up to this many nodes is the size of an exercise, and is drawn whole.
const EXERCISE_CARDS: usize = 128;

/// With no depth given, a drawing has no more levels below its root than this.
const USUAL_MAX_DEPTH: usize = 12;

const MAX_PICTURE_CARDS: usize = 10_000;

/// A recorded search, ready to draw.
///
/// It shows as many levels as stay readable. The rest is folded, and counted.
#[derive(Clone, Debug)]
pub struct Diagram {
    cards: Vec<Card>,
    depth: Option<usize>,
    top: Option<usize>,
    title: String,
    subtitle: Vec<String>,
}

impl Diagram {
    /// The search of a written tree, or of any other game.
    pub fn of_tree<S, A>(trace: &Trace<S, A>) -> Self {
        Self::new(card::cards_of(trace, |_| None))
    }

    /// The search of a position, with a little board at each node.
    pub fn of_positions(trace: &Trace<Position, Cell>) -> Self {
        Self::new(card::cards_of(trace, |node| {
            Some((*node.state(), node.action().copied()))
        }))
    }

    /// The question to which the search is the answer: only the tree and its leaves' numbers, with
    /// room for the values. Give it a search by minimax, since others leave nodes out.
    ///
    /// A question needs all its leaves, so it is drawn [`whole`](Self::whole).
    #[must_use]
    pub fn blank(mut self) -> Self {
        self.cards.iter_mut().for_each(Card::erase);
        self.whole()
    }

    /// Folds nothing for want of room, if there are up to 10,000 nodes, or 128 little boards.
    #[must_use]
    pub fn whole(mut self) -> Self {
        let most = match self.cards[0].board {
            Some(_) => EXERCISE_CARDS,
            None => MAX_PICTURE_CARDS,
        };

        if self.cards.len() <= most {
            self.depth.get_or_insert(usize::MAX);
            self.top.get_or_insert(usize::MAX);
        }
        self
    }

    /// Draws this many levels below the root, however large that gets.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self {
            depth: Some(depth),
            ..self
        }
    }

    /// Draws at most this many children of a node: the chosen one, and the first of the others.
    #[must_use]
    pub fn with_top(self, top: usize) -> Self {
        Self {
            top: Some(top.max(1)),
            ..self
        }
    }

    /// Puts a title at the top of the picture, and the lines of a subtitle under it.
    #[must_use]
    pub fn with_heading(self, title: &str, subtitle: &str) -> Self {
        Self {
            title: printable(title),
            subtitle: subtitle.lines().map(printable).collect(),
            ..self
        }
    }

    /// The bytes of the picture's file.
    ///
    /// # Errors
    /// If the depth that was asked for makes the picture too large.
    pub fn picture(&self, format: Format) -> Result<Vec<u8>, DrawError> {
        let cards = self.select(|cards| picture::width_of(cards) <= SLIDE_WIDTH);
        if cards.len() > MAX_PICTURE_CARDS {
            let limit = format!("a picture holds at most {MAX_PICTURE_CARDS} nodes");
            return Err(DrawError::Data(limit));
        }

        render(&picture::draw(&cards, &self.title, &self.subtitle), format)
    }

    /// The drawing in characters, with a key to its signs. It runs from the top down if that fits
    /// in `width` columns, and is an indented list otherwise.
    ///
    /// `paint` gets each piece of the text with its tone, and may wrap it in colour codes.
    pub fn text(&self, width: usize, paint: impl Fn(Tone, &str) -> String) -> String {
        let cards = self.select(|cards| match cards[0].board {
            Some(_) => text::width_of(cards) <= width,
            None => cards.len() <= PAGE_CARDS,
        });

        text::draw(&cards, width, &paint)
    }

    fn new(cards: Vec<Card>) -> Self {
        Self {
            cards,
            depth: None,
            top: None,
            title: String::new(),
            subtitle: Vec::new(),
        }
    }

    /// The cards to show: down to the depth that was asked for, or else as deep as `fits` allows.
    fn select(&self, fits: impl Fn(&[Card]) -> bool) -> Vec<Card> {
        let root = &self.cards[0];
        let deepest = self.cards.iter().map(|card| card.depth).max().unwrap_or(0);

        let is_exercise =
            root.board.is_none() && root.visits.is_none() && self.cards.len() <= EXERCISE_CARDS;

        let top = self.top.unwrap_or(match root.board {
            _ if is_exercise => usize::MAX,
            _ if root.visits.is_some() => 5,
            Some((position, _)) if position.board().cells().len() > 9 => 5,
            _ => 16,
        });

        // Pruned boards are the first thing to give up for room.
        let at_depth = |depth| {
            let select = |lists_pruned| {
                let selection = Selection {
                    depth,
                    top,
                    lists_pruned,
                };
                selection.apply(&self.cards)
            };

            let whole = select(true);
            if root.board.is_none() || fits(&whole) {
                whole
            } else {
                select(false)
            }
        };

        match self.depth {
            Some(depth) => at_depth(depth),
            None => (2..=deepest.min(USUAL_MAX_DEPTH))
                .map(at_depth)
                .take_while(|cards| is_exercise || fits(cards))
                .last()
                .unwrap_or_else(|| at_depth(1)),
        }
    }
}

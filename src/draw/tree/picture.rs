//! A search tree as a picture: a heading, a band for each level, and a key.

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingBackend, RGBColor};

use super::card::{Card, Shape, sides_of_levels};
use super::face::{CHOSEN, CUT, Face, INK, PRUNED, SOFT_INK, looks_of, stroke_of};
use super::layout::Layout;
use super::pen::{Label, Pen, Point, Stroke};
use crate::draw::canvas::{Drawn, Scene};
use crate::search::Side;

const BORDER: i32 = 24;
/// The room on the left for `▲ MAX`.
const GUTTER: i32 = 84;
const CARD_GAP: i32 = 8;
const LEVEL_GAP: i32 = 54;
/// How far above its children a parent's line forks.
const FORK: i32 = 34;
const LEADING: i32 = 3;
const KEY_LINE: i32 = 24;
const KEY_SAMPLE: i32 = 36;
const BAND: RGBColor = RGBColor(245, 246, 248);

/// The width of the tree itself, in points.
pub(super) fn width_of(cards: &[Card]) -> u32 {
    layout_of(cards, &Face::all_of(cards)).width as u32
}

fn layout_of(cards: &[Card], faces: &[Face<'_>]) -> Layout {
    let widths: Vec<i32> = faces.iter().map(|face| face.width).collect();
    Layout::new(cards, &widths, CARD_GAP)
}

struct Level {
    side: Option<Side>,
    top: i32,
    height: i32,
}

/// An entry of the key, and where it starts.
struct KeyEntry {
    sample: Option<Stroke>,
    label: Label,
    at: Point,
}

pub(super) struct Picture<'a> {
    cards: &'a [Card],
    faces: Vec<Face<'a>>,
    /// The middle of each card's top edge.
    anchors: Vec<Point>,
    levels: Vec<Level>,
    heading: Vec<Label>,
    key: Vec<KeyEntry>,
    width: i32,
    height: i32,
}

impl<'a> Picture<'a> {
    pub(super) fn new(cards: &'a [Card], title: &str, subtitle: &[String]) -> Self {
        let faces = Face::all_of(cards);
        let layout = layout_of(cards, &faces);

        let title = (!title.is_empty()).then(|| Label::new(title, 26, INK).bold());
        let subtitle = subtitle.iter().map(|line| Label::new(line, 17, SOFT_INK));
        let heading: Vec<Label> = title.into_iter().chain(subtitle).collect();

        let least = (GUTTER + layout.width).max(360);
        let inner_width = heading.iter().map(Label::width).fold(least, i32::max);
        let left = BORDER + GUTTER + (inner_width - GUTTER - layout.width) / 2;

        let heading_height: i32 = heading.iter().map(|line| line.height() + LEADING).sum();
        let mut y = BORDER + heading_height + if heading.is_empty() { 0 } else { BORDER };
        let mut levels = Vec::new();

        for (depth, side) in sides_of_levels(cards).into_iter().enumerate() {
            let level = cards
                .iter()
                .zip(&faces)
                .filter(|(card, _)| card.depth == depth);
            let height = level.map(|(_, face)| face.height).max().unwrap_or(0);

            levels.push(Level {
                side,
                top: y,
                height,
            });
            y += height + LEVEL_GAP;
        }

        let anchors = cards.iter().zip(&layout.centres);
        let key = key_of(cards, y - LEVEL_GAP + 36, inner_width);

        Self {
            cards,
            anchors: anchors
                .map(|(card, x)| (left + x, levels[card.depth].top))
                .collect(),
            faces,
            levels,
            heading,
            width: inner_width + 2 * BORDER,
            height: key.last().map_or(y - LEVEL_GAP, |entry| entry.at.1) + BORDER,
            key,
        }
    }

    fn draw_level<B: DrawingBackend>(&self, pen: &Pen<'_, B>, level: &Level) -> Drawn {
        let Some(side) = level.side else {
            return Ok(());
        };
        let (sign, colour, _) = looks_of(side);

        let corner = (self.width - BORDER / 2, level.top + level.height + 6);
        pen.fill((BORDER / 2, level.top - 6), corner, BAND)?;

        let label = Label::new(&format!("{sign} {side}"), 19, colour).bold();
        pen.start(&label, (BORDER, level.top + level.height / 2))
    }

    /// Draws the lines from a card to its children, with their moves.
    fn draw_fork<B: DrawingBackend>(&self, pen: &Pen<'_, B>, parent: usize) -> Drawn {
        let (x, top) = self.anchors[parent];
        let bottom = top + self.faces[parent].height;

        // The lines share their first stretch, so the stronger ones are drawn later.
        let mut children = self.cards[parent].children.clone();
        children.sort_by_key(|&child| (!self.cards[child].is_pruned, self.cards[child].is_chosen));

        for &child in &children {
            let (card, (child_x, child_top)) = (&self.cards[child], self.anchors[child]);
            let (stroke, fork) = (stroke_of(card), child_top - FORK);

            // Dashes that overlap would close up, so each stretch starts at the nearer sibling.
            let between = |other: &i32| {
                (x.min(child_x)..=x.max(child_x)).contains(other) && *other != child_x
            };
            let siblings = children.iter().map(|&sibling| self.anchors[sibling].0);
            let nearer = siblings
                .filter(between)
                .min_by_key(|other| (other - child_x).abs());
            let start = nearer.filter(|_| card.is_pruned).unwrap_or(x);

            pen.line((x, bottom), (x, fork), stroke)?;
            pen.line((start, fork), (child_x, fork), stroke)?;
            pen.line((child_x, fork), (child_x, child_top), stroke)?;

            let action = Label::new(&card.action, 14, SOFT_INK);
            pen.start(&action, (child_x + 6, child_top - 12))?;

            if card.is_pruned && !self.cards[parent].is_pruned {
                pen.centre(&Label::new("✕", 20, CUT).bold(), (child_x, fork + 10))?;
            }
        }
        Ok(())
    }
}

impl Scene for Picture<'_> {
    fn size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, scale: u32) -> Drawn {
        let scale = scale as i32;
        let pen = Pen { area, scale };

        let mut top = BORDER;
        for line in &self.heading {
            pen.start(line, (BORDER, top + line.height() / 2))?;
            top += line.height() + LEADING;
        }

        for level in &self.levels {
            self.draw_level(&pen, level)?;
        }
        for card in 0..self.cards.len() {
            self.draw_fork(&pen, card)?;
        }
        for (face, &anchor) in self.faces.iter().zip(&self.anchors) {
            face.draw(&pen, anchor)?;
        }

        for entry in &self.key {
            let (mut x, y) = entry.at;

            if let Some(stroke) = entry.sample {
                pen.line((x, y), (x + KEY_SAMPLE - 9, y), stroke)?;
                x += KEY_SAMPLE;
            }
            pen.start(&entry.label, (x, y))?;
        }
        Ok(())
    }
}

/// Explains the signs that this picture uses, in lines of this width from `top` down.
fn key_of(cards: &[Card], top: i32, width: i32) -> Vec<KeyEntry> {
    type Use = fn(&Card) -> bool;

    let entries: [(Use, Option<Stroke>, &str); 7] = [
        (
            |card| card.is_chosen && card.depth > 0,
            Some(CHOSEN),
            "chosen path",
        ),
        (|card| card.is_pruned, Some(PRUNED), "pruned"),
        (|card| card.is_bound, None, "≤, ≥: only a bound"),
        (
            |card| card.window.is_some(),
            None,
            "α, β: on leaving the node",
        ),
        (|card| card.shape == Shape::Estimate, None, "≈: heuristic"),
        (
            |card| card.visits.is_some(),
            None,
            "values are means for MAX",
        ),
        (
            |card| card.folded().is_some(),
            None,
            "N below: folded nodes",
        ),
    ];

    let (mut x, mut y) = (0, top);
    let mut key = Vec::new();

    for (_, sample, text) in entries
        .into_iter()
        .filter(|entry| cards.iter().any(entry.0))
    {
        let label = Label::new(text, 15, SOFT_INK);
        let length = label.width() + sample.map_or(0, |_| KEY_SAMPLE);

        if x + length > width {
            (x, y) = (0, y + KEY_LINE);
        }

        let at = (BORDER + x, y);
        key.push(KeyEntry { sample, label, at });
        x += length + 26;
    }
    key
}

//! A search tree as a picture: a heading, a band for each level, and a key.

use super::card::{Card, Shape, sides_of_levels};
use super::face::{CHOSEN, CUT, PRUNED, faces_of, looks_of, stroke_of, with_minus_signs};
use super::layout::Layout;
use crate::draw::drawing::{Colour, Drawing};
use crate::draw::font::Type;

const BORDER: i32 = 24;
/// The room on the left for `▲ MAX`.
const GUTTER: i32 = 84;
const CARD_GAP: i32 = 8;
const LEVEL_GAP: i32 = 54;
/// How far above its children a parent's line forks.
const FORK: i32 = 34;
const BAND: Colour = Colour(245, 246, 248);

/// The width of the tree itself, in points.
pub(super) fn width_of(cards: &[Card]) -> i32 {
    layout_of(cards, &faces_of(cards)).width
}

fn layout_of(cards: &[Card], faces: &[Drawing]) -> Layout {
    let widths: Vec<i32> = faces.iter().map(|face| face.width).collect();
    Layout::new(cards, &widths, CARD_GAP)
}

pub(super) fn draw(cards: &[Card], title: &str, subtitle: &[String]) -> Drawing {
    let faces = faces_of(cards);
    let layout = layout_of(cards, &faces);

    let mut page = Drawing::default();
    page.write(
        (BORDER, BORDER + 14),
        &with_minus_signs(title),
        Type::plain(26).bold(),
    );
    for line in subtitle {
        page.write(
            (BORDER, page.height.max(BORDER) + 14),
            &with_minus_signs(line),
            Type::plain(17).soft(),
        );
    }

    let width = (page.width - BORDER).max(GUTTER + layout.width).max(360);
    let left = BORDER + GUTTER + (width - GUTTER - layout.width) / 2;
    let mut tops = vec![page.height + BORDER + 4];

    for (depth, side) in sides_of_levels(cards).into_iter().enumerate() {
        let level = cards
            .iter()
            .zip(&faces)
            .filter(|(card, _)| card.depth == depth);
        let height = level.map(|(_, face)| face.height).max().unwrap_or(0);
        let top = tops[depth];

        if let Some(side) = side {
            let (sign, colour, _) = looks_of(side);
            let look = Type::plain(19).bold().coloured(colour);

            page.fill((BORDER / 2, top - 6), (width + BORDER, height + 12), BAND);
            page.write((BORDER, top + height / 2), &format!("{sign} {side}"), look);
        }
        tops.push(top + height + LEVEL_GAP);
    }

    // The middle of each card's top edge.
    let anchors: Vec<(i32, i32)> = (cards.iter().zip(&layout.centres))
        .map(|(card, x)| (left + x, tops[card.depth]))
        .collect();

    for (parent, face) in faces.iter().enumerate() {
        draw_fork(&mut page, cards, &anchors, parent, face.height);
    }
    for (face, (x, top)) in faces.into_iter().zip(anchors) {
        page.place((x - face.width / 2, top), face);
    }

    page.place(
        (BORDER, page.height + BORDER),
        Drawing::rows(key_of(cards), width, (26, 9)),
    );
    page.reach((width + 2 * BORDER, page.height + BORDER));
    page
}

/// Draws the lines from a card of this height to its children, with their moves.
fn draw_fork(
    page: &mut Drawing,
    cards: &[Card],
    anchors: &[(i32, i32)],
    parent: usize,
    height: i32,
) {
    let (x, top) = anchors[parent];

    // The lines share their first stretch, so the stronger ones are drawn later.
    let mut children = cards[parent].children.clone();
    children.sort_by_key(|&child| (!cards[child].is_pruned, cards[child].is_chosen));

    for &child in &children {
        let (card, (child_x, child_top)) = (&cards[child], anchors[child]);
        let (stroke, fork) = (stroke_of(card), child_top - FORK);

        // Dashes that overlap would close up, so each stretch starts at the nearer sibling.
        let between =
            |other: &i32| (x.min(child_x)..=x.max(child_x)).contains(other) && *other != child_x;
        let siblings = children.iter().map(|&sibling| anchors[sibling].0);
        let nearer = siblings
            .filter(between)
            .min_by_key(|other| (other - child_x).abs());
        let start = nearer.filter(|_| card.is_pruned).unwrap_or(x);

        page.line(&[(x, top + height), (x, fork)], stroke);
        page.line(
            &[(start, fork), (child_x, fork), (child_x, child_top)],
            stroke,
        );
        page.write(
            (child_x + 6, child_top - 12),
            &card.action,
            Type::plain(14).soft(),
        );

        if card.is_pruned && !cards[parent].is_pruned {
            page.write(
                (child_x, fork + 10),
                "✕",
                Type::plain(20).bold().centred().coloured(CUT),
            );
        }
    }
}

/// Explains the signs that this picture uses.
fn key_of(cards: &[Card]) -> impl Iterator<Item = Drawing> {
    let has = |sign: fn(&Card) -> bool| cards.iter().any(sign);
    let has_path = has(|card| card.is_chosen && card.depth > 0);
    let has_windows = has(|card| card.window.is_some());
    let has_estimates = has(|card| card.shape == Shape::Estimate);
    let has_means = has(|card| card.visits.is_some());
    let has_folds = has(|card| card.folded().is_some());

    let entries = [
        (has_path, Some(CHOSEN), "chosen path"),
        (has(|card| card.is_pruned), Some(PRUNED), "pruned"),
        (has(|card| card.is_bound), None, "≤, ≥: only a bound"),
        (has_windows, None, "α, β: on leaving the node"),
        (has_estimates, None, "≈: heuristic"),
        (has_means, None, "values are means for MAX"),
        (has_folds, None, "N below: folded nodes"),
    ];
    let used = entries.into_iter().filter(|&(is_used, ..)| is_used);

    used.map(|(_, sample, text)| {
        let mut entry = Drawing::default();

        if let Some(stroke) = sample {
            entry.line(&[(0, 8), (27, 8)], stroke);
        }
        entry.write((sample.map_or(0, |_| 36), 8), text, Type::plain(15).soft());
        entry
    })
}

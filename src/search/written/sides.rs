//! Who moves at a node: MAX, MIN, or chance, which these searches cannot take.

use super::entry::Entry;
use super::error::{Problem, title};
use crate::search::Side;

#[derive(Clone, Copy)]
pub(super) enum Mover {
    Player(Side),
    Chance,
}

impl Mover {
    /// The mover that a word such as `MIN`, `max2` or `chance_node` stands for.
    pub(super) fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        let word = word.trim_end_matches(|end: char| !end.is_alphabetic());
        let word = word.strip_suffix("node").unwrap_or(word);

        match word.trim_end_matches([' ', '_', '-']) {
            "max" | "maximizer" | "maximiser" => Some(Self::Player(Side::Max)),
            "min" | "minimizer" | "minimiser" => Some(Self::Player(Side::Min)),
            "chance" | "random" | "rand" | "nature" | "dice" | "prob" | "avg" | "average"
            | "mean" | "exp" | "expect" | "expected" | "expectation" | "expecti" | "expectimax" => {
                Some(Self::Chance)
            }
            _ => None,
        }
    }
}

/// The side at the root that puts each node which is called MAX or MIN on such a level.
pub(super) fn root_side(entries: &[Entry]) -> Result<Side, Problem> {
    let mut is_roots_level = vec![true; entries.len()];
    let mut root_side = None;

    for (index, entry) in entries.iter().enumerate().rev() {
        if entry.children.is_empty() {
            continue;
        }
        for &child in &entry.children {
            is_roots_level[child] = !is_roots_level[index];
        }

        let name = entry.name.as_deref();
        if has_odds(entry, entries) {
            return Err(Problem::Chance(title(name)));
        }

        let side = match (entry.side.map(Mover::Player)).or_else(|| Mover::named(name?)) {
            Some(Mover::Player(side)) if is_roots_level[index] => side,
            Some(Mover::Player(side)) => side.other(),
            Some(Mover::Chance) => return Err(Problem::Chance(title(name))),
            None => continue,
        };

        if *root_side.get_or_insert(side) != side {
            return Err(Problem::SidesDoNotAlternate);
        }
    }
    Ok(root_side.unwrap_or(Side::Max))
}

/// Whether the children are named by chances that add up to 1, as in `[0.5: 3, 1/2: 9]`.
fn has_odds(entry: &Entry, entries: &[Entry]) -> bool {
    let chance = |&child: &usize| {
        let name = entries[child].name.as_deref()?.replace('%', "/100");
        let (part, whole) = name.split_once('/').unwrap_or((&name, "1"));
        let chance = part.parse::<f64>().ok()? / whole.parse::<f64>().ok()?;

        (chance > 0.0 && chance < 1.0).then_some(chance)
    };

    let sum: Option<f64> = entry.children.iter().map(chance).sum();
    sum.is_some_and(|sum| (sum - 1.0).abs() < 0.02)
}

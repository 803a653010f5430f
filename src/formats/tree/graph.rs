//! Nodes and links in any order, and the checks that make them a tree. Every form ends here.

use rustc_hash::FxHashMap;

use super::syntax::{Read, Spot};
use crate::formats::sheet::plain;
use crate::game::text::shortened;
use crate::search::written::{MAX_LEVELS, MAX_NODES};
use crate::search::{ShapeError, Side, WrittenTree};

const MAX_NAME_LENGTH: usize = 60;

/// Whole numbers up to here are exact.
const MAX_LEAF: f64 = 1e15;

pub(super) const NO_VALUE: &str =
    "has neither children nor a value: give each leaf a number, as in d = 3";
const TWICE: &str = "is given twice: give each node a name of its own, and describe it once";
const CYCLE: &str =
    "is its own ancestor: a tree has no cycle, so remove an edge that leads back up";
const BOTH: &str = "has both children and a value: only a leaf takes one";
const OUT_OF_TURN: &str =
    "is out of turn: min and max must take turns, level by level, so merge or rename them";
const CHANCE: &str = "is left to chance, but these searches know only MAX and MIN: \
    put its expected value in its place, or rename it if a player moves there";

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

#[derive(Default)]
pub(super) struct Node<'a> {
    pub(super) name: Option<&'a str>,
    spot: Spot,
    /// Who moves here, if the text says so apart from the name.
    pub(super) mover: Option<Mover>,
    pub(super) value: Option<f64>,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    /// Whether edges gave it piece by piece, and no statement gave all of it.
    pub(super) has_edges: bool,
    is_defined: bool,
}

#[derive(Default)]
pub(super) struct Graph<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    /// The node that the text calls its root, if it says so.
    pub(super) root: Option<usize>,
}

impl<'a> Graph<'a> {
    /// The one node with this name. Its first mention makes it.
    pub(super) fn named(&mut self, name: &'a str, spot: Spot) -> Read<usize> {
        if let Some(&node) = self.by_name.get(name) {
            return Ok(node);
        }

        self.by_name.insert(name, self.nodes.len());
        self.add(Some(name), spot)
    }

    /// A new node to which nothing can refer, so that its name need not be unique.
    pub(super) fn add(&mut self, name: Option<&'a str>, spot: Spot) -> Read<usize> {
        if self.nodes.len() == MAX_NODES {
            return Err(ShapeError::TooManyNodes.into());
        }

        self.nodes.push(Node {
            name,
            spot,
            ..Node::default()
        });
        Ok(self.nodes.len() - 1)
    }

    /// Notes that the statement at `spot` gives all of this node.
    pub(super) fn define(&mut self, node: usize, spot: Spot) -> Read {
        if std::mem::replace(&mut self.nodes[node].is_defined, true) {
            return spot.refuse(format!("{} {TWICE}", self.title(node)));
        }
        Ok(())
    }

    pub(super) fn link(&mut self, parent: usize, child: usize, spot: Spot) -> Read {
        let ancestry = std::iter::successors(Some(parent), |&node| self.nodes[node].parent);

        for (above, depth) in ancestry.zip(0..) {
            if above == child {
                return spot.refuse(format!("{} {CYCLE}", self.title(child)));
            }
            if depth > MAX_LEVELS {
                return spot.refuse(ShapeError::TooDeep);
            }
        }

        let Some(first) = self.nodes[child].parent.replace(parent) else {
            self.nodes[parent].children.push(child);
            return Ok(());
        };
        let [name, one, other] = [child, first, parent].map(|node| self.title(node));

        if first == parent {
            return spot.refuse(format!("{name} {TWICE}"));
        }
        spot.refuse(format!(
            "{name} has two parents, {one} and {other}: give each a child of its own"
        ))
    }

    pub(super) fn into_tree(self) -> Read<WrittenTree> {
        let mut roots = (0..self.nodes.len()).filter(|&node| self.nodes[node].parent.is_none());

        let Some(root) = self.root.or(roots.clone().next()) else {
            return Spot::START.refuse("there is no tree: write one like [[3,6],[2,8]]");
        };
        if let Some(other) = roots.find(|&other| other != root) {
            let both = format!("{} and {}", self.title(root), self.title(other));
            return self.nodes[other].spot.refuse(format!(
                "there are two roots, {both}: make one a child, or check how it is spelled"
            ));
        }

        let (mut tree, mut root_side) = (WrittenTree::EMPTY, None);
        self.copy(root, 0, &mut tree, &mut root_side)?;
        tree.root_side = root_side.unwrap_or(Side::Max);
        Ok(tree)
    }

    /// Adds a subtree to `tree`. The first node that says who moves settles `root_side`.
    fn copy(
        &self,
        number: usize,
        depth: usize,
        tree: &mut WrittenTree,
        root_side: &mut Option<Side>,
    ) -> Read<usize> {
        let node = &self.nodes[number];
        if depth > MAX_LEVELS {
            return node.spot.refuse(ShapeError::TooDeep);
        }
        check_name(node.name, node.spot)?;

        match (&node.children[..], node.value) {
            ([], Some(value)) => return Ok(tree.add_leaf(node.name, value)),
            ([], None) => return self.refuse(number, NO_VALUE),
            (_, Some(_)) => return self.refuse(number, BOTH),
            // A lone edge to a number, such as `(d, 3)`, gives a leaf its value.
            (&[only], None) if node.has_edges && self.nodes[only].name.is_none() => {
                if let Some(value) = self.nodes[only].value {
                    return Ok(tree.add_leaf(node.name, value));
                }
            }
            _ => {}
        }

        match node.mover.or_else(|| Mover::named(node.name?)) {
            Some(Mover::Chance) => return self.refuse(number, CHANCE),
            _ if self.has_odds(node) => return self.refuse(number, CHANCE),
            Some(Mover::Player(side)) => {
                let at_root = [side, side.other()][depth % 2];

                if *root_side.get_or_insert(at_root) != at_root {
                    return self.refuse(number, OUT_OF_TURN);
                }
            }
            None => {}
        }

        let copy = |&child: &usize| self.copy(child, depth + 1, tree, root_side);
        let children: Vec<usize> = node.children.iter().map(copy).collect::<Read<_>>()?;
        Ok(tree.add_node(node.name, &children))
    }

    /// Whether the children are named by chances that add up to 1, as in `[0.5: 3, 1/2: 9]`.
    fn has_odds(&self, node: &Node) -> bool {
        let chance = |&child: &usize| {
            let name = self.nodes[child].name?.replace('%', "/100");
            let (part, whole) = name.split_once('/').unwrap_or((&name, "1"));
            let chance = part.parse::<f64>().ok()? / whole.parse::<f64>().ok()?;

            (chance > 0.0 && chance < 1.0).then_some(chance)
        };

        let sum: Option<f64> = node.children.iter().map(chance).sum();
        sum.is_some_and(|sum| (sum - 1.0).abs() < 0.02)
    }

    fn title(&self, node: usize) -> String {
        self.nodes[node]
            .name
            .map_or("a node without a name".into(), quoted)
    }

    fn refuse<T>(&self, node: usize, fault: &str) -> Read<T> {
        let title = self.title(node);
        self.nodes[node].spot.refuse(format!("{title} {fault}"))
    }
}

pub(super) fn quoted(word: &str) -> String {
    format!("\"{}\"", shortened(word, MAX_NAME_LENGTH))
}

pub(super) fn check_name(name: Option<&str>, spot: Spot) -> Read {
    if name.is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
        return spot.refuse(format!(
            "a name may have up to {MAX_NAME_LENGTH} characters"
        ));
    }
    Ok(())
}

pub(super) fn number(word: &str, spot: Spot) -> Read<f64> {
    match plain(word).replace('∞', "inf").parse::<f64>() {
        // Adding zero turns −0 into 0.
        Ok(number) if number.abs() <= MAX_LEAF => Ok(number + 0.0),
        Ok(number) if !number.is_nan() => {
            spot.refuse("a leaf must lie from -1e15 to 1e15: for infinity, write a large number")
        }
        _ => spot.refuse(quoted(word) + " is not a number: write one like 3, -2 or 0.5"),
    }
}

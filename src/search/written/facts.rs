//! From facts about single nodes, in any order, to a tree. Every form of listing ends here.

use rustc_hash::FxHashMap;

use super::entry::{Entry, MAX_NAME_LENGTH, MAX_NESTING, MAX_NODES};
use super::error::{Problem, Spot, Title, TreeError, title};
use super::number::number;
use super::sides::Mover;

#[derive(Default)]
pub(super) struct Facts<'a> {
    nodes: Vec<Node<'a>>,
    by_name: FxHashMap<&'a str, usize>,
}

struct Node<'a> {
    name: Option<&'a str>,
    /// Where the text first mentions it.
    spot: Spot,
    mover: Option<Mover>,
    value: Option<f64>,
    parent: Option<usize>,
    children: Vec<usize>,
    /// Whether one statement has given all of it. Edges give a node piece by piece.
    is_defined: bool,
}

impl<'a> Facts<'a> {
    /// The node with this name. Its first mention makes it.
    pub(super) fn named(&mut self, name: &'a str, spot: Spot) -> Result<usize, TreeError> {
        if let Some(&node) = self.by_name.get(name) {
            return Ok(node);
        }

        let node = self.nameless(spot)?;
        self.by_name.insert(name, node);
        self.label(node, name)?;
        Ok(node)
    }

    /// A new node, to which nothing else can refer.
    pub(super) fn nameless(&mut self, spot: Spot) -> Result<usize, TreeError> {
        if self.nodes.len() == MAX_NODES {
            return Err(Problem::TooManyNodes.into());
        }

        self.nodes.push(Node {
            name: None,
            spot,
            mover: None,
            value: None,
            parent: None,
            children: Vec::new(),
            is_defined: false,
        });
        Ok(self.nodes.len() - 1)
    }

    /// Sets the name that is shown.
    pub(super) fn label(&mut self, node: usize, name: &'a str) -> Result<(), TreeError> {
        if name.chars().count() > MAX_NAME_LENGTH {
            return Err(Problem::LongName.at(self.nodes[node].spot));
        }
        self.nodes[node].name = Some(name);
        Ok(())
    }

    /// Notes that the statement at `spot` gives all of this node.
    pub(super) fn define(&mut self, node: usize, spot: Spot) -> Result<(), TreeError> {
        if std::mem::replace(&mut self.nodes[node].is_defined, true) {
            return Err(Problem::Twice(self.title(node)).at(spot));
        }
        Ok(())
    }

    pub(super) fn set_value(
        &mut self,
        node: usize,
        word: &str,
        spot: Spot,
    ) -> Result<(), TreeError> {
        self.nodes[node].value = Some(number(word, spot)?);
        Ok(())
    }

    pub(super) fn set_mover(&mut self, node: usize, mover: Mover) {
        self.nodes[node].mover = Some(mover);
    }

    pub(super) fn parent_of(&self, node: usize) -> Option<usize> {
        self.nodes[node].parent
    }

    pub(super) fn link(
        &mut self,
        parent: usize,
        child: usize,
        spot: Spot,
    ) -> Result<(), TreeError> {
        let problem = match self.nodes[child].parent {
            None => {
                self.nodes[child].parent = Some(parent);
                self.nodes[parent].children.push(child);
                return Ok(());
            }
            Some(first) if first == parent => Problem::Twice(self.title(child)),
            _ if self.ancestry(parent).any(|node| node == child) => {
                Problem::Cycle(self.title(child))
            }
            Some(first) => {
                Problem::TwoParents(self.title(child), self.title(first), self.title(parent))
            }
        };
        Err(problem.at(spot))
    }

    /// The tree, children first. `stated_root` is the node that the text calls its root, if any.
    pub(super) fn into_entries(self, stated_root: Option<usize>) -> Result<Vec<Entry>, TreeError> {
        let roots = (0..self.nodes.len()).filter(|&node| self.nodes[node].parent.is_none());
        let root = stated_root.or(roots.clone().next());

        // All that a root does not reach hangs from a cycle.
        let mut is_reached = vec![false; self.nodes.len()];
        let mut waiting: Vec<usize> = roots.clone().collect();
        while let Some(node) = waiting.pop() {
            is_reached[node] = true;
            waiting.extend(&self.nodes[node].children);
        }

        if let Some(stray) = is_reached.iter().position(|&is_reached| !is_reached) {
            let in_cycle = self.ancestry(stray).last().unwrap_or(stray);
            return Err(self.fault(in_cycle, Problem::Cycle));
        }

        let root = root.ok_or(Problem::Nothing)?;
        if let Some(other) = roots.into_iter().find(|&other| other != root) {
            return Err(self.fault(other, |other| Problem::TwoRoots(self.title(root), other)));
        }

        let mut entries = Vec::with_capacity(self.nodes.len());
        self.add_subtree(root, 0, &mut entries)?;
        Ok(entries)
    }

    fn add_subtree(
        &self,
        index: usize,
        depth: usize,
        entries: &mut Vec<Entry>,
    ) -> Result<usize, TreeError> {
        let node = &self.nodes[index];
        if depth > MAX_NESTING {
            return Err(Problem::TooDeep.at(node.spot));
        }

        let mut entry = match (&node.children[..], node.value) {
            ([], Some(value)) => Entry::leaf(value),
            ([], None) => return Err(self.fault(index, Problem::NoValue)),
            (_, Some(_)) => return Err(self.fault(index, Problem::ValueAndChildren)),

            // A lone edge to a number, such as `D 3`, gives a leaf its value.
            (&[only], None) if !node.is_defined && self.nodes[only].name.is_none() => {
                return self.add_subtree(only, depth, entries).inspect(|&leaf| {
                    entries[leaf].name = node.name.map(Into::into);
                });
            }
            (children, None) => {
                let add = |&child: &usize| self.add_subtree(child, depth + 1, entries);
                let children: Vec<usize> = children.iter().map(add).collect::<Result<_, _>>()?;
                Entry::above(&children, entries)
            }
        };

        entry.name = node.name.map(Into::into);
        entry.side = match node.mover {
            Some(Mover::Chance) => return Err(self.fault(index, Problem::Chance)),
            Some(Mover::Player(side)) => Some(side),
            None => None,
        };

        entries.push(entry);
        Ok(entries.len() - 1)
    }

    /// The node, its parent, and so on. In a cycle, it ends somewhere on the cycle.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
            .take(self.nodes.len() + 1)
    }

    fn title(&self, node: usize) -> Title {
        title(self.nodes[node].name)
    }

    fn fault(&self, node: usize, problem: impl FnOnce(Title) -> Problem) -> TreeError {
        problem(self.title(node)).at(self.nodes[node].spot)
    }
}

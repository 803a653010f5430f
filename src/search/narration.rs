//! The steps of a recorded search, in words. They may hold the names that a user gave.

use super::{Event, Score, Side, Step, Trace, Window, in_figures};
use crate::game::text::counted;

/// A cut that skips more nodes than this gives their count in place of their names.
const MAX_NAMED: usize = 6;

/// A node without a name is called by no more than this many of its last moves.
const MAX_MOVES: usize = 12;

impl Trace {
    pub(crate) fn narrate(&self, step: &Step) -> String {
        let node = &self.nodes[step.node];
        let (name, side) = (self.title(step.node), node.side);
        let window = |before| (step.window).map_or(String::new(), |it| format!("{before} {it}"));

        let score = match step.score {
            Some(Score::UpperBound(bound)) => format!("at most {}", in_figures(bound)),
            Some(Score::LowerBound(bound)) => format!("at least {}", in_figures(bound)),
            Some(other) => other.to_string(),
            None => "unknown".into(),
        };

        match step.event {
            Event::Enter => format!("Enter {name}, where {side} moves{}.", window(", with")),
            Event::Leaf => format!("Reach {name}, which is worth {score}."),
            Event::Estimate => {
                format!("Stop at {name}, the depth limit: the heuristic gives {score}.")
            }
            Event::BackUp(child, is_best, value) => {
                let offer = self.nodes[child].score.map_or(value, Score::number);
                let (offer, value, window) = (in_figures(offer), in_figures(value), window(":"));
                let good = if side == Side::Max { "high" } else { "low" };

                if is_best {
                    format!("{side} at {name} takes {value}, the {good}est so far{window}.")
                } else {
                    format!("{side} at {name} keeps {value}, since {offer} is no {good}er.")
                }
            }
            Event::Cut(window, skipped) => self.narrate_cut(step.node, window, skipped),
            Event::Leave if node.folded == 0 => format!("Leave {name}, which is worth {score}."),
            Event::Leave => {
                let folded = counted(node.folded, "folded node");
                format!("Leave {name}, which is worth {score} after {folded}.")
            }
        }
    }

    fn narrate_cut(&self, node: usize, window: Window, skipped: usize) -> String {
        let (alpha, beta) = (in_figures(window.alpha), in_figures(window.beta));
        let gain = match self.nodes[node].side {
            Side::Min => format!("at most {beta} here and already has {alpha} elsewhere"),
            Side::Max => format!("at least {alpha} here and MIN can hold it to {beta} elsewhere"),
        };

        let children = &self.nodes[node].children;
        let skipped = if skipped <= children.len().min(MAX_NAMED) {
            let skipped = &children[children.len() - skipped..];
            let names: Vec<String> = skipped.iter().map(|&child| self.name(child)).collect();
            names.join(", ")
        } else if skipped == 1 {
            "the last move".into()
        } else {
            format!("the last {skipped} moves")
        };

        let (name, reason) = (self.title(node), window.as_cut());
        format!("Cut at {name}, as {reason}: MAX gets {gain}. Skip {skipped}.")
    }

    /// What to call a node: its own name, `root`, or the moves that lead to it, such as `2→1`.
    pub(crate) fn name(&self, number: usize) -> String {
        let node = &self.nodes[number];
        if node.name.is_some() || node.parent.is_none() {
            return node.name.clone().unwrap_or("root".into());
        }

        let ancestry = std::iter::successors(Some(node), |it| Some(&self.nodes[it.parent?]));
        let mut moves: Vec<&str> = (ancestry.take(node.depth.min(MAX_MOVES)))
            .map(|it| it.action_name.as_str())
            .collect();

        if node.depth > MAX_MOVES {
            moves.push("…");
        }
        moves.reverse();
        moves.join("→")
    }

    fn title(&self, number: usize) -> String {
        let node = &self.nodes[number];

        match (&node.name, node.parent) {
            (None, None) => "the root".into(),
            _ if node.utility.is_some() => format!("leaf {}", self.name(number)),
            (Some(name), _) => name.clone(),
            (None, _) => format!("node {}", self.name(number)),
        }
    }
}

//! The steps of a recorded search, in words.

use super::{Cut, Event, Step, Trace};
use crate::game::text::counted;
use crate::search::score::written;
use crate::search::{Score, Side};

/// A cut that skips more nodes than this gives their count in place of their names.
const MAX_NAMED: usize = 6;

impl<S, A> Trace<S, A> {
    /// One of this trace's steps in words, on one line. It may hold the names that a user gave.
    ///
    /// # Panics
    /// It may, if the step belongs to another trace.
    pub fn narrate(&self, step: &Step) -> String {
        let node = &self.nodes[step.node];
        let (name, side) = (self.title(step.node), node.side());
        let score = step.score.map_or("unknown".into(), in_words);

        let sentence = match step.event {
            Event::Enter => match step.window {
                Some(window) => format!("enter {name}, where {side} moves, with {window}"),
                None => format!("enter {name}, where {side} moves"),
            },
            Event::Leaf => format!("reach {name}, which is worth {score}"),
            Event::Estimate => {
                format!("stop at {name}, the depth limit: the heuristic gives {score}")
            }
            Event::BackUp {
                child,
                is_best,
                value,
            } => self.narrate_back_up(step, child, is_best, value),
            Event::Cut(cut) => self.narrate_cut(step.node, cut),
            Event::Leave => match node.folded {
                0 => format!("leave {name}, which is worth {score}"),
                count => {
                    let folded = counted(count, "folded node");
                    format!("leave {name}, which is worth {score} after {folded}")
                }
            },
        };

        // Every sentence starts with a word of our own, in ASCII.
        format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])
    }

    fn narrate_back_up(&self, step: &Step, child: usize, is_best: bool, value: f64) -> String {
        let (name, side) = (self.title(step.node), self.nodes[step.node].side());
        let offer = self.nodes[child].score.map_or(value, Score::number);
        let (offer, value) = (written(offer), written(value));
        let (best, better) = match side {
            Side::Max => ("highest", "higher"),
            Side::Min => ("lowest", "lower"),
        };

        if !is_best {
            return format!("{side} at {name} keeps {value}, since {offer} is no {better}");
        }

        let taken = format!("{side} at {name} takes {value}, the {best} so far");
        match step.window {
            Some(window) => format!("{taken}: {window}"),
            None => taken,
        }
    }

    fn narrate_cut(&self, node: usize, cut: Cut) -> String {
        let (alpha, beta) = (written(cut.window.alpha), written(cut.window.beta));
        let reason = match self.nodes[node].side() {
            Side::Min => format!("MAX gets at most {beta} here and already has {alpha} elsewhere"),
            Side::Max => {
                format!("MAX gets at least {alpha} here and MIN can hold it to {beta} elsewhere")
            }
        };

        let children = &self.nodes[node].children;
        let skipped = if cut.skipped <= children.len().min(MAX_NAMED) {
            let skipped = &children[children.len() - cut.skipped..];
            let names: Vec<String> = skipped.iter().map(|&child| self.name(child)).collect();
            names.join(", ")
        } else if cut.skipped == 1 {
            "the last move".into()
        } else {
            format!("the last {} moves", cut.skipped)
        };

        format!(
            "cut at {}, as {cut}: {reason}. Skip {skipped}",
            self.title(node)
        )
    }

    /// A node's name, as it stands in a sentence.
    fn title(&self, number: usize) -> String {
        let node = &self.nodes[number];

        match (node.name(), node.parent) {
            (None, None) => "the root".into(),
            _ if node.is_terminal() => format!("leaf {}", self.name(number)),
            (Some(name), _) => name.into(),
            (None, _) => format!("node {}", self.name(number)),
        }
    }
}

fn in_words(score: Score) -> String {
    match score {
        Score::AtMost(bound) => format!("at most {}", written(bound)),
        Score::AtLeast(bound) => format!("at least {}", written(bound)),
        other => other.to_string(),
    }
}

//! What both solvers say.

use crate::game::Cell;
use std::io;
use std::time::Duration;

use crate::game::{Outcome, State};
use crate::solve::Value;
use serde_json::json;

use crate::cli::board_view::label;
use crate::cli::output::{self, STRONG};

pub(super) struct Report<'a> {
    pub(super) position: &'a State,
    /// The value and the move, unless the game is over or undecided.
    pub(super) answer: Option<(Value, Cell)>,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl Report<'_> {
    pub(super) fn json(&self) -> serde_json::Value {
        json!({
            "position": self.position.to_string(),
            "value": self.answer.map(|(value, _)| value.to_string()),
            "move": self.answer.map(|(_, cell)| cell),
            "nodes": self.nodes,
            "seconds": self.time.as_secs_f64(),
        })
    }

    /// What goes before the reason why there is no answer.
    pub(super) fn effort(&self) -> String {
        let nodes = output::counted(self.nodes, "node");
        format!("{}, after {nodes}", self.position.board())
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let nodes = output::counted(self.nodes, "node");

        output::say!("{}: {}", self.position.board(), self.describe())?;
        output::say!("Searched {nodes} in {}.", output::duration(self.time))
    }

    fn describe(&self) -> String {
        let mover = self.position.to_move();
        let Some((value, cell)) = self.answer else {
            return match self.position.outcome() {
                Some(Outcome::Win(winner)) => format!("the game is over, and {winner} has won."),
                _ => "the game is over, and drawn.".into(),
            };
        };

        let name = label(self.position.board(), cell);
        let advice = match value {
            Value::Win => format!("{name} wins"),
            Value::Draw => format!("{name} holds it"),
            Value::Loss => format!("{name} is no worse than any other move"),
        };
        format!("a {STRONG}{value}{STRONG:#} for {mover}, who is to move; {advice}.")
    }
}

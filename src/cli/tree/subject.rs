//! Where `dooz tree` treats a written tree and a position differently.

use crate::draw::tree::Diagram;
use crate::game::{Cell, Position};
use crate::search::{BoardGame, Decision, Game, Place, Trace, WrittenTree};
use crate::solve::Value;

pub(super) type TraceOf<G> = Trace<<G as Game>::State, <G as Game>::Action>;

/// A game that the command can search.
pub(super) trait Subject: Game + Sized {
    /// The heuristic in a few words.
    const HEURISTIC: &str;

    /// What a move is called.
    const MOVE: &str;

    fn estimate(&self, state: &Self::State) -> f64;

    fn diagram(trace: &TraceOf<Self>) -> Diagram;

    /// The child's number or the cell's.
    fn number(action: &Self::Action) -> usize;

    fn position(state: &Self::State) -> Option<Position>;

    /// For a written tree: its brackets.
    fn brackets(&self) -> Option<String> {
        None
    }

    /// For a position: win, draw or loss for the side to move, if the search has proved it.
    fn verdict(&self, _decision: &Decision<Self::Action>, _is_sampled: bool) -> Option<Value> {
        None
    }
}

impl Subject for WrittenTree {
    const HEURISTIC: &str = "the mean of the leaves below";
    const MOVE: &str = "child";

    fn estimate(&self, place: &Place) -> f64 {
        self.mean_of_leaves(place)
    }

    fn diagram(trace: &TraceOf<Self>) -> Diagram {
        Diagram::of_tree(trace)
    }

    fn number(child: &usize) -> usize {
        *child
    }

    fn position(_place: &Place) -> Option<Position> {
        None
    }

    fn brackets(&self) -> Option<String> {
        Some(self.to_brackets())
    }
}

impl Subject for BoardGame {
    const HEURISTIC: &str = "MAX's open lines minus MIN's";
    const MOVE: &str = "cell";

    fn estimate(&self, position: &Position) -> f64 {
        self.open_lines(position)
    }

    fn diagram(trace: &TraceOf<Self>) -> Diagram {
        Diagram::of_positions(trace)
    }

    fn number(cell: &Cell) -> usize {
        cell.number()
    }

    fn position(position: &Position) -> Option<Position> {
        Some(*position)
    }

    fn verdict(&self, decision: &Decision<Cell>, is_sampled: bool) -> Option<Value> {
        // The heuristic never reaches ±1, so a search that backs one up has seen a forced end.
        let gain = decision.value() * self.to_move(&self.initial_state()).sign();

        match gain {
            _ if is_sampled && !decision.is_exact() => None,
            1.0 => Some(Value::Win),
            -1.0 => Some(Value::Loss),
            _ => decision.is_exact().then_some(Value::Draw),
        }
    }
}

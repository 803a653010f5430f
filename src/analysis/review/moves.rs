//! What is said of one move.

use super::Standing;
use crate::game::{Cell, Mark};
use crate::solve::Value;

/// A move that costs this much of an estimated win chance is a mistake. Less is often noise.
const MISTAKE: f32 = 0.2;

/// With a smaller chance, the engine already expected the loss that is proved one move later.
const HOPELESS: f32 = 0.02;

/// One move. Its standings are those of the side that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    pub(super) number: usize,
    pub(super) side: Mark,
    pub(super) played: Cell,
    pub(super) best: Vec<Cell>,
    pub(super) before: Standing,
    pub(super) after: Standing,
}

impl ReviewedMove {
    /// Its place in the game, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The side that made it.
    pub fn side(&self) -> Mark {
        self.side
    }

    /// The number of its cell.
    pub fn played(&self) -> Cell {
        self.played
    }

    /// The best move that was found. Among equals it is the one that was played.
    pub fn best(&self) -> Option<Cell> {
        let played = self.best.contains(&self.played).then_some(self.played);
        played.or(self.best.first().copied())
    }

    /// How its side stood before it.
    pub fn before(&self) -> Standing {
        self.before
    }

    /// How its side stood after it.
    pub fn after(&self) -> Standing {
        self.after
    }

    /// Whether it lowered the proved value or cost much of the win chance, and a better one is known.
    pub fn is_mistake(&self) -> bool {
        let had_hope = self.before.win_chance() > Some(HOPELESS);
        let is_costly = self.cost() >= MISTAKE || self.allowed_win() && had_hope;

        is_costly && self.has_better()
    }

    /// Whether its side had a proved win by another move, and has none after this one.
    pub fn missed_win(&self) -> bool {
        let is_won = |standing: Standing| standing.value() == Some(Value::Win);
        is_won(self.before) && !is_won(self.after) && self.has_better()
    }

    /// Whether the opponent has a proved win after it, and none was proved before it.
    pub fn allowed_win(&self) -> bool {
        let was_open = ![Standing::Proved(Value::Loss), Standing::Undecided].contains(&self.before);
        was_open && self.after.value() == Some(Value::Loss)
    }

    /// What stands out, in words. `name` writes a cell.
    pub fn remark(&self, name: impl Fn(Cell) -> String) -> Option<String> {
        let what = match (self.is_mistake(), self.missed_win(), self.allowed_win()) {
            (false, false, false) => return None,
            (false, _, true) => {
                return Some(format!(
                    "{} now has a forced win (proved)",
                    self.side.other()
                ));
            }
            (true, true, true) => "missed a forced win and allowed one (proved)".into(),
            (_, true, false) => "missed a forced win (proved)".into(),
            (true, false, true) => "allowed a forced win (proved)".into(),
            (true, false, false) => format!(
                "cost {:.0} points of win chance (estimate)",
                100.0 * self.cost()
            ),
        };
        Some(format!("{what}; better was {}", name(self.best()?)))
    }

    fn has_better(&self) -> bool {
        self.best().is_some_and(|best| best != self.played)
    }

    /// How much of its side's win chance it gave away.
    pub(super) fn cost(&self) -> f32 {
        let chances = self.before.win_chance().zip(self.after.win_chance());
        chances.map_or(0.0, |(before, after)| before - after)
    }
}

//! What is said of a whole game.

use super::{ReviewedMove, Standing};
use crate::game::text::{harmless, shortened};
use crate::game::{Cell, Mark, Outcome, Record};
use crate::solve::Value;

/// In a game without a result, a side with this win chance counts as having decided it.
const CLEAR_LEAD: f32 = 0.9;

const MAX_NAME_CHARACTERS: usize = 48;

/// A game, with what was found for each of its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct GameReview {
    pub(super) record: Record,
    pub(super) moves: Vec<ReviewedMove>,
}

impl GameReview {
    /// The game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The moves, in the order of play.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// How `side` stood at the start, and after each move.
    pub fn standings(&self, side: Mark) -> Vec<Standing> {
        let start = self.moves.first().map(|first| (first.side, first.before));
        let later = self.moves.iter().map(|made| (made.side, made.after));

        let for_side =
            |(mover, it): (Mark, Standing)| if mover == side { it } else { it.opposite() };
        start.into_iter().chain(later).map(for_side).collect()
    }

    /// How many moves were out of reach. They are the first ones.
    pub fn undecided_moves(&self) -> usize {
        let is_undecided = |made: &&ReviewedMove| made.before == Standing::Undecided;
        self.moves.iter().filter(is_undecided).count()
    }

    /// Whether any standing is the engine's guess.
    pub fn has_estimates(&self) -> bool {
        let standings = self.standings(Mark::X);
        (standings.iter()).any(|it| matches!(it, Standing::Estimated(_)))
    }

    /// The loser's costliest move since the winner was last not ahead. Mistakes come first.
    pub fn decisive_move(&self) -> Option<&ReviewedMove> {
        let winner = self.leader()?;
        let standings = self.standings(winner);
        let last_level = standings
            .iter()
            .rposition(|it| it.win_chance() <= Some(0.5));

        let rank = |made: &ReviewedMove| (made.is_mistake(), made.cost().to_bits());
        (self.moves.iter().skip(last_level.unwrap_or(0)))
            .filter(|made| made.side != winner && made.cost() > 0.0)
            .max_by_key(|made| rank(made))
    }

    /// The board and the players, as one line that is safe to print.
    pub fn title(&self) -> String {
        let [x, o] = Mark::BOTH.map(|side| match self.record.players[side as usize].as_str() {
            "" => side.to_string(),
            name => format!(
                "{side}: {}",
                harmless(&shortened(name, MAX_NAME_CHARACTERS))
            ),
        });
        format!("{x} against {o}, on {}", self.record.board())
    }

    /// The result, the mistakes and the decisive move, a sentence each. `name` writes a cell.
    pub fn summary(&self, name: impl Fn(Cell) -> String) -> Vec<String> {
        let [x, o] = Mark::BOTH.map(|side| {
            let own = self.moves.iter().filter(|made| made.side == side);
            own.filter(|made| made.is_mistake()).count()
        });

        let mut lines = vec![format!("{} Mistakes: {x} by X, {o} by O.", self.result())];
        if let undecided @ 1.. = self.undecided_moves() {
            lines.push(format!("The moves up to number {undecided} are undecided."));
        }
        lines.push(self.turning_point(name));
        lines
    }

    fn result(&self) -> String {
        let moves = self.moves.len();
        let is_played_out = self.record.positions()[moves].is_over();

        match self.record.outcome {
            Some(Outcome::Win(side)) if is_played_out => format!("{side} won with move {moves}."),
            Some(Outcome::Win(side)) => format!("{side} won after move {moves}, says the record."),
            Some(Outcome::Draw) => format!("The game was drawn after move {moves}."),
            None => format!("The game is unfinished after move {moves}."),
        }
    }

    fn turning_point(&self, name: impl Fn(Cell) -> String) -> String {
        if let Some(made) = self.decisive_move() {
            let remark = made.remark(&name).unwrap_or_else(|| {
                format!("the largest slip, from {} to {}", made.before, made.after)
            });
            let (number, side, cell) = (made.number, made.side, name(made.played));
            return format!("Move {number}, {side}'s {cell}, decided the game: {remark}.");
        }

        let undecided = self.undecided_moves();
        let was_won = |&side: &Mark| {
            (self.standings(side)[undecided..].iter()).all(|it| it.value() == Some(Value::Win))
        };
        match (self.leader().filter(was_won), undecided) {
            (Some(side), 0) => format!("{side} had a forced win from the start, and kept it."),
            (Some(side), _) => format!("By then {side} had a forced win, and kept it."),
            (None, 0) => "No move decided the game.".into(),
            (None, _) => "No later move decided the game.".into(),
        }
    }

    /// The side that has won, or is about to.
    fn leader(&self) -> Option<Mark> {
        let leads = |&side: &Mark| {
            let chance = self.standings(side).pop().and_then(Standing::win_chance);

            match self.record.outcome {
                Some(outcome) => outcome == Outcome::Win(side) && chance > Some(0.5),
                None => chance >= Some(CLEAR_LEAD),
            }
        };
        Mark::BOTH.into_iter().find(leads)
    }
}

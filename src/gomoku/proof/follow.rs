//! A proof as a player: it finds where a game stands in the plan, and makes the plan's move.

use std::sync::Arc;

use super::check::CheckError;
use super::steps::{FIRST, Number, Proof};
use crate::game::{Cell, State};
use crate::limits::Limits;
use crate::player::{Agent, PlayerError};

/// Where a game stands in a plan, which may see it in a mirror.
struct Place {
    /// The game as the plan sees it.
    position: State,
    /// For each of the game's cells, the plan's.
    images: Vec<Cell>,
    step: Number,
}

impl Proof {
    /// Checks the part of the plan that follows `game`, in which the winner is to move, with every
    /// shortcut off. Each quiet move in that part makes this some 200 times slower.
    pub fn check_without_shortcuts(&self, game: &State, limits: &Limits) -> Result<(), CheckError> {
        let place = self.place_of(game).map_err(CheckError::Fails)?;
        self.check_from(&place.position, place.step, false, limits)
    }

    fn place_of(&self, game: &State) -> Result<Place, String> {
        let (board, winner) = (self.position.board(), self.attacker);
        if game.board() != board || game.to_move() != winner {
            return Err(format!(
                "the game is outside its proof, which plays {winner} on {board}"
            ));
        }

        let followed = board.symmetries().find_map(|it| self.follow(game, it));
        followed.ok_or_else(|| {
            let start = &self.position;
            match start.moves() {
                [] => "the game is outside its proof, whose plan starts on the empty board".into(),
                _ => format!("the game is outside its proof, whose plan starts from {start}"),
            }
        })
    }

    /// Goes through the game's moves, as they look by this symmetry.
    fn follow(&self, game: &State, symmetry: usize) -> Option<Place> {
        let (board, mut position, mut step) = (game.board(), self.position.clone(), FIRST);
        let mut images = Vec::from_iter(board.cells().map(|it| board.image(it, symmetry)));

        let is_given =
            |&(cell, side): &(Cell, _)| position.mark_at(images[cell.index()]) == Some(side);
        let (given, played): (Vec<_>, Vec<_>) = game.stones().partition(is_given);
        (given.len() == position.moves().len()).then_some(())?;

        // The last turn is the one that is asked for.
        let turns = played.into_iter().map(|(cell, side)| (Some(cell), side));
        for (cell, side) in turns.chain([(None, self.attacker)]) {
            if side != position.to_move() {
                (side == self.attacker).then_some(())?;
                step = self.steps.get(&step)?.after(None)?;
                position.pass();
            }
            let Some(cell) = cell else { break };
            let present = self.steps.get(&step)?;

            if side == self.attacker {
                (present.attack == Some(images[cell.index()])).then_some(())?;
            } else {
                let symmetries = board.symmetries_of(|it| position.mark_at(it));
                let mirror = present.mirror_for(images[cell.index()], board, &symmetries)?;

                images
                    .iter_mut()
                    .for_each(|it| *it = board.image(*it, mirror));
                step = present.after(Some(images[cell.index()]))?;
            }
            position.play(images[cell.index()]).ok()?;

            // An X that has no legal move passes.
            if side == self.attacker && position.to_move() == side {
                step = present.after(None)?;
            }
        }

        Some(Place {
            position,
            images,
            step,
        })
    }
}

impl Agent for Arc<Proof> {
    fn pick(&mut self, game: &State, _seed: u64) -> Result<Cell, PlayerError> {
        // A plan does not spell out the five that follows a four which was not blocked.
        let five = game.legal_moves().find(|&it| game.wins(self.attacker, it));
        if let Some(five) = five.filter(|_| game.to_move() == self.attacker) {
            return Ok(five);
        }

        let place = (self.place_of(game)).map_err(|why| PlayerError::Failed(why.into()))?;
        let attack = self.steps.get(&place.step).and_then(|step| step.attack);
        let is_attack = |cell: &Cell| Some(place.images[cell.index()]) == attack;
        game.legal_moves()
            .find(is_attack)
            .ok_or(PlayerError::NoMove)
    }

    fn is_repeatable(&self) -> bool {
        true
    }
}

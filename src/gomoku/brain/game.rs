//! A game as the protocol has it: our stones and the opponent's, in any numbers and any order.

use crate::game::{Cell, Foul, Mark, Rule, State, Variant, renju};
use crate::player::exec::gomocup::cell_at;

/// How the protocol says whose a stone is.
pub(super) const OWN: i64 = 1;
pub(super) const OTHER: i64 = 2;

#[derive(Clone)]
pub(super) struct Game {
    /// Its rule may be out of date, since `INFO` can name another at any time.
    pub(super) board: Variant,
    /// With their owners, in the order that they came in.
    pub(super) stones: Vec<(Cell, i64)>,
}

impl Game {
    pub(super) fn new(board: Variant) -> Self {
        let stones = Vec::new();
        Self { board, stones }
    }

    pub(super) fn with(mut self, place @ [x, y]: [i64; 2], who: i64) -> Result<Self, String> {
        let cell = cell_at(self.board, place)?;

        if self.mark_at(cell).is_some() {
            return Err(format!("{x},{y} is taken"));
        } else if who != OWN && who != OTHER {
            let rule = "a stone is 1 (own) or 2 (the opponent's)";
            return Err(format!("{rule}, not {who}"));
        }
        self.stones.push((cell, who));
        Ok(self)
    }

    /// The same stones and `more`, as moves that take turns from the first of `owners`.
    pub(super) fn dealt(self, more: &[Cell], owners: [i64; 2]) -> Self {
        let cells = self.stones.iter().map(|(cell, _)| cell).chain(more);
        let stones = cells.copied().zip(owners.into_iter().cycle()).collect();
        Self { stones, ..self }
    }

    /// After a move of the opponent's, which the rule must allow.
    pub(super) fn after_turn(self, place @ [x, y]: [i64; 2]) -> Result<Self, String> {
        match self.foul(cell_at(self.board, place)?) {
            Some(foul) if self.black() == OTHER => {
                Err(format!("{x},{y} is forbidden to Black: it makes {foul}"))
            }
            _ => self.with(place, OTHER),
        }
    }

    pub(super) fn without(mut self, place @ [x, y]: [i64; 2]) -> Result<Self, String> {
        let cell = cell_at(self.board, place)?;
        let index = self.stones.iter().position(|&(stone, _)| stone == cell);

        (self.stones).remove(index.ok_or(format!("{x},{y} holds no stone"))?);
        Ok(self)
    }

    /// The first stone is Black's. If a list does not take turns, it may be in any order, so one of
    /// Black's is put first wherever the counts tell who that is.
    pub(super) fn ordered(mut self) -> Self {
        let own = self.cells_of(OWN).len();
        let black = match self.stones.len().checked_sub(2 * own) {
            _ if self.stones.windows(2).all(|pair| pair[0].1 != pair[1].1) => return self,
            Some(0) => OWN,
            Some(1) => OTHER,
            _ => return self,
        };
        self.stones.sort_by_key(|&(_, who)| who != black);
        self
    }

    /// The position, with our side to move.
    pub(super) fn state(&self) -> Result<State, String> {
        let [own, other] = [OWN, OTHER].map(|who| self.cells_of(who));
        let (sides, side) = match self.black() {
            OWN => ([&own[..], &other], Mark::X),
            _ => ([&other[..], &own], Mark::O),
        };

        let state = State::set_up(self.board, sides, side);
        match state.to_move() == side {
            true => Ok(state),
            false => Err("every free cell is forbidden, and the protocol has no pass".into()),
        }
    }

    /// The position after the stones as moves, whoever owns them.
    pub(super) fn opening(&self) -> Result<State, String> {
        let mut state = State::start(self.board);
        let played = self.stones.iter().try_for_each(|&(it, _)| state.play(it));
        played.map(|()| state).map_err(|why| why.to_string())
    }

    /// Why Black could not play on this cell, although it is free.
    pub(super) fn foul(&self, cell: Cell) -> Option<Foul> {
        let applies = self.board.rule() == Rule::Renju && self.mark_at(cell).is_none();
        applies.then(|| renju::foul(self.board, &|it| self.mark_at(it), cell))?
    }

    fn black(&self) -> i64 {
        self.stones.first().map_or(OWN, |&(_, who)| who)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let &(_, who) = self.stones.iter().find(|&&(stone, _)| stone == cell)?;
        let is_black = who == self.black();
        Some(if is_black { Mark::X } else { Mark::O })
    }

    fn cells_of(&self, owner: i64) -> Vec<Cell> {
        let stones = self.stones.iter().filter(|&&(_, who)| who == owner);
        stones.map(|&(cell, _)| cell).collect()
    }
}

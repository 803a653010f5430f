//! A game as a file states it, and the checks that make a record of it.

use super::error::Fault;
use crate::formats::error::excerpt;
use crate::game::move_list::{self, Place};
use crate::game::{self, BoardChoice, Cell, MAX_SIDE, Mark, Outcome, Record, Rule, State, Variant};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) size: Option<(usize, usize)>,
    pub(super) k: Option<usize>,
    pub(super) rule: String,
    pub(super) players: [String; 2],
    pub(super) outcome: Option<Outcome>,
    /// The marks that stand before the first move, by row and column.
    pub(super) set_up: [[Option<Mark>; MAX_SIDE]; MAX_SIDE],
    pub(super) to_move: Option<Mark>,
    pub(super) moves: Vec<Move>,
}

pub(super) struct Move {
    pub(super) side: Mark,
    pub(super) place: Option<Place>,
    /// As the file has it.
    pub(super) text: String,
}

impl Draft {
    pub(super) fn finish(self, choice: BoardChoice) -> Result<Record, Fault> {
        let board = self.board(choice)?;
        let (rows, columns) = board.size();
        let mut game = Replay::new(self.start(board)?);

        for (number, made) in (1..).zip(&self.moves) {
            if made.side != game.position.to_move() {
                return Err(Fault::OutOfTurn(number, made.side.other()));
            }

            let played = match made.place {
                Some((row, column)) if row < rows && column < columns => {
                    game.play(row * columns + column)
                }
                Some(_) => Err("it is off the board"),
                None => Err("it names no cell"),
            };
            played.map_err(|reason| {
                let text = excerpt(&made.text);
                Fault::Illegal(format!("move {number}, {text:?}: {reason}"), board)
            })?;
        }
        Ok(game.into_record(self.players, self.outcome))
    }

    fn board(&self, choice: BoardChoice) -> Result<Variant, Fault> {
        let size = self.size.or(choice.size).unwrap_or((15, 15));
        if choice.size.is_some_and(|chosen| chosen != size) {
            return Err(Fault::OtherSize(size));
        }

        // The numbers are Gomocup's.
        let rule = match (choice.rule, self.rule.trim().to_lowercase().as_str()) {
            (Some(rule), _) => rule,
            (_, "" | "0" | "gomoku" | "free" | "free-style") => Rule::Freestyle,
            (_, "1") => Rule::Standard,
            (_, "4") => "renju".parse().map_err(Fault::OtherRule)?,
            (_, name) => name.parse().map_err(Fault::OtherRule)?,
        };

        let usual_k = if size.0.max(size.1) >= 5 { 5 } else { 3 };
        let k = choice.k.or(self.k).unwrap_or(usual_k);
        Ok(Variant::new(size, Some(k), rule)?)
    }

    fn start(&self, board: Variant) -> Result<State, Fault> {
        let (rows, columns) = board.size();
        let mut sides = [Vec::new(), Vec::new()];

        for (index, mark) in self.set_up.as_flattened().iter().enumerate() {
            let (row, column) = (index / MAX_SIDE, index % MAX_SIDE);
            let Some(side) = *mark else { continue };

            if row >= rows || column >= columns {
                return Err(Fault::StrayMark(move_list::name((row, column))));
            }
            sides[side as usize].push(row * columns + column);
        }

        let to_move = self.moves.first().map(|made| made.side).or(self.to_move);
        if let Some(small) = board.small() {
            let [x, o] = sides.map(|it| it.into_iter().map(game::Cell::from_index).collect());
            return Ok(game::Position::from_marks(small, x, o, to_move)?.into());
        }

        // A puzzle's sides need not have taken turns.
        let [x, o]: [Vec<_>; 2] = sides.map(|it| it.into_iter().map(Cell::from_index).collect());
        let to_move = to_move.unwrap_or(Mark::BOTH[usize::from(x.len() > o.len())]);
        let start = State::set_up(board.five()?, [&x, &o], to_move);
        Ok(start)
    }
}

/// A game whose moves are checked as they come.
pub(super) struct Replay {
    record: Record,
    position: State,
}

impl Replay {
    pub(super) fn new(start: State) -> Self {
        Self {
            record: Record::new(start.clone(), Vec::new()),
            position: start,
        }
    }

    /// Plays the cell with this index, or says why not.
    pub(super) fn play(&mut self, index: usize) -> Result<(), &'static str> {
        if self.position.is_over() {
            return Err("the game is over by then");
        }

        self.position =
            (self.position.after(Cell::from_index(index))).ok_or("that cell is taken")?;
        self.record.moves.push(Cell::from_index(index));
        Ok(())
    }

    /// The result on the board comes before the one that the file states.
    pub(super) fn into_record(self, players: [String; 2], stated: Option<Outcome>) -> Record {
        Record {
            players: players.map(|name| name.split_whitespace().collect::<Vec<_>>().join(" ")),
            outcome: self.position.outcome().or(stated),
            ..self.record
        }
    }
}

//! The loop: the opponent moves or the person is asked, game after game.

use crate::game::Cell;
use std::io::{self, IsTerminal};

use crate::game::{Mark, State};
use crate::gomoku::{Engine, Prover, SearchLimits};
use crate::limits::Limits;
use crate::solve::{Judge, Review};
use anyhow::{Context, Result};

use super::event::Event;
use super::game::{Game, Move, Score};
use super::input::{self, Request};
use super::opponent::Opponent;
use super::saved::SavedGames;
use super::why::Explanation;
use super::{json, text};
use crate::cli::board_view::label;
use crate::cli::output;

const AFTER_THE_GAME: &str = "the game is over: type y for a rematch, swap to change sides, or n";

pub(super) struct Session {
    opponent: Opponent,
    /// For each hint, explanation and review.
    advice_limits: Limits,
    game: Game,
    saved: Option<SavedGames>,
    games_started: u64,
    score: Score,
    json: bool,
}

impl Session {
    pub(super) fn new(
        opponent: Opponent,
        advice_limits: Limits,
        game: Game,
        saved: Option<SavedGames>,
        json: bool,
    ) -> Self {
        Self {
            opponent,
            advice_limits,
            game,
            saved,
            games_started: 0,
            score: Score::default(),
            json,
        }
    }

    /// Plays until the person leaves or the input ends.
    pub(super) fn run(mut self) -> Result<()> {
        self.start(self.game.person)?;

        while let Some(line) = self.ask()? {
            let position = self.game.position();

            match (Request::parse(&line, &position), position.is_over()) {
                (Ok(Request::Nothing), _) => {}
                (Ok(Request::Help), _) => self.show(Event::Help)?,
                (Ok(Request::Undo), _) => self.undo()?,
                (Ok(Request::Why), _) | (Ok(Request::WhyNow), true) => self.why(true)?,

                (Ok(Request::Move(cell)), false) => self.take_turn(cell)?,
                (Ok(Request::Hint), false) => self.hint()?,
                (Ok(Request::WhyNow), false) => self.why(false)?,
                (Ok(Request::Quit), false) => return self.show_end(),
                (Ok(_), false) => self.refuse("the game is still on: type a cell, or help")?,
                (Err(typo), false) => self.refuse(&format!("{typo}, or type help"))?,

                (Ok(Request::Rematch), true) => self.start(self.game.person)?,
                (Ok(Request::SwapSides), true) => self.start(self.game.person.other())?,
                (Ok(Request::NoRematch | Request::Quit), true) => break,
                (_, true) => self.refuse(AFTER_THE_GAME)?,
            }
        }
        Ok(())
    }

    fn start(&mut self, person: Mark) -> Result<()> {
        if let Some(saved) = &mut self.saved {
            saved.keep();
        }
        self.game = self.game.rematch(person);
        self.games_started += 1;

        self.show(Event::Start {
            number: self.games_started,
            opponent: &self.opponent,
        })?;
        self.let_opponent_move()
    }

    fn ask(&self) -> Result<Option<String>> {
        self.show(Event::Prompt)?;
        if output::is_closed() {
            return Ok(None);
        }
        let line = input::read_line()?;

        // A terminal shows what is typed, but neither the end of input nor what a pipe sends.
        let is_shown = line.is_some() && io::stdin().is_terminal();
        if !self.json && !is_shown {
            text::echo(line.as_deref().unwrap_or_default())?;
        }
        Ok(line)
    }

    fn take_turn(&mut self, cell: Cell) -> Result<()> {
        let Some(made) = self.game.play(cell) else {
            let name = label(self.game.board, cell);
            return self.refuse(&format!("cell {name} is taken: choose a free one"));
        };

        self.announce(made)?;
        self.let_opponent_move()
    }

    fn let_opponent_move(&mut self) -> Result<()> {
        let position = self.game.position();
        if position.is_over() || position.to_move() == self.game.person {
            return Ok(());
        }

        let reply = self.opponent.reply(&position);
        let made = reply.map(|cell| self.game.play(cell));

        match made.and_then(|made| made.context("your opponent's move is not legal")) {
            Ok(made) => self.announce(made),
            Err(failure) => self.show_end().and(Err(failure)),
        }
    }

    fn announce(&mut self, made: Move) -> Result<()> {
        // Saving comes first, so that neither a closed pipe nor Ctrl-C in the review loses the game.
        self.save()?;
        let Some(outcome) = made.after.outcome() else {
            return self.show(Event::Moved(made));
        };

        let learned = self.opponent.learn(&self.game);
        *self.score.count_of(outcome, self.game.person) += 1;

        self.show(Event::Moved(made))?;
        self.show_end()?;
        learned?.map_or(Ok(()), |steps| self.show(Event::Learned { steps }))
    }

    /// If that fails, the moves are at least shown.
    fn save(&mut self) -> Result<()> {
        let Some(saved) = &mut self.saved else {
            return Ok(());
        };

        let written = saved.update(self.game.record(self.opponent.name()));
        written.or_else(|failure| self.show_end().and(Err(failure)))
    }

    fn show_end(&self) -> Result<()> {
        let review = match self.game.small_moves() {
            Some((start, moves)) => self.judge().review(&start, &moves),
            None => Review::undecided(self.game.moves().len()),
        };

        self.show(Event::End {
            outcome: self.game.position().outcome(),
            review,
            score: self.score,
        })
    }

    fn hint(&self) -> Result<()> {
        let (position, scorer) = (self.game.position(), &self.opponent.scorer);

        let advice = match position.small() {
            Some(small) => self.judge().hint(&small).ok().map(Event::Hint),
            None => self.large_hint(&position),
        };

        self.show(match advice {
            Some(advice) => advice,
            None => Event::Guess {
                scorer: scorer.name(),
                cell: scorer.ranking(&position)?[0].cell,
            },
        })
    }

    /// The prover has the first half of the time, and the engine the second.
    fn large_hint(&self, position: &State) -> Option<Event<'static>> {
        let model = crate::formats::store::gomoku::built_in();
        let time = self.advice_limits.time() / 2;

        let limits = self.advice_limits.clone().with_time(time);
        let finding = Prover {
            limits,
            ..Prover::new(model.net().clone())
        }
        .solve(position);

        if let Some(value) = finding.value() {
            let line = finding.line.to_vec();
            return Some(Event::Proved { value, line });
        }
        let thought = Engine::new(model.net().clone()).think(position, SearchLimits::time(time));
        thought.map(Event::Estimate)
    }

    fn judge(&self) -> Judge {
        Judge::new(self.advice_limits.clone())
    }

    fn why(&self, is_about_last_move: bool) -> Result<()> {
        let last_move = self.game.opponents_last_move();
        let (position, played) = match last_move.filter(|_| is_about_last_move) {
            Some(made) => (made.before.clone(), Some(made.cell)),
            None => (self.game.position(), None),
        };
        if position.is_over() {
            return self.refuse("your opponent made no move to explain");
        }

        let explanation = Explanation::new(position, played, &self.opponent.scorer, self.judge())?;
        self.show(Event::Why(explanation))
    }

    fn undo(&mut self) -> Result<()> {
        let outcome = self.game.position().outcome();
        if outcome.is_some() && self.opponent.learns() {
            return self.refuse("this game is saved in the path memory, so it cannot be undone");
        }

        let Some(taken_back) = self.game.undo() else {
            return self.refuse("you have no move to take back");
        };
        if let Some(outcome) = outcome {
            *self.score.count_of(outcome, self.game.person) -= 1;
        }
        self.save()?;
        self.show(Event::Undone(taken_back))
    }

    fn refuse(&self, reason: &str) -> Result<()> {
        self.show(Event::Refused(reason))
    }

    fn show(&self, event: Event) -> Result<()> {
        if self.json {
            output::json(&json::describe(&event, &self.game))?;
        } else {
            text::print(&event, &self.game)?;
        }
        Ok(())
    }
}

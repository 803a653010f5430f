//! The loop: the opponent moves or the person is asked, game after game.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, ensure};

use super::event::{Event, HELP};
use super::game::{Game, SavedGames};
use super::opponent::Opponent;
use crate::analysis::{Assessor, Effort, Explanation, Review};
use crate::cli::output::{self, say};
use crate::game::{Cell, Mark};
use crate::limits::Limits;

/// Only a stream that is not text has a longer line, and that may never end.
const MAX_LINE_MEGABYTES: usize = 16;

/// No request is nearly this long, so the rest of a line is not worth repeating.
const MAX_ECHO_CHARACTERS: usize = 60;

pub(super) struct Session {
    pub(super) opponent: Opponent,
    /// For each hint, explanation and review.
    pub(super) advice_limits: Limits,
    pub(super) game: Game,
    pub(super) saved: Option<SavedGames>,
    pub(super) json: bool,
}

impl Session {
    /// Plays until the person leaves or the input ends.
    pub(super) fn run(mut self) -> Result<()> {
        self.start()?;

        while let Some(line) = self.ask()? {
            let words: Vec<&str> = line.split_whitespace().collect();

            match (&words[..], self.game.state.is_over()) {
                ([], _) => {}
                (["help" | "?"], _) => self.show(Event::Help { message: HELP })?,
                (["undo" | "u"], _) => self.undo()?,
                (["why" | "why?" | "w"], _) | (["why" | "w", "now"], true) => self.why(true)?,

                (["why" | "w", "now"], false) => self.why(false)?,
                (["hint" | "h"], false) => self.hint()?,
                (["quit" | "q" | "exit"], false) => return self.show_end(),
                (_, false) => self.take_turn(&line)?,

                (["yes" | "y" | "rematch" | "again"], true) => self.rematch(self.game.person)?,
                (["swap" | "s"], true) => self.rematch(self.game.person.other())?,
                (["no" | "n" | "quit" | "q" | "exit"], true) => break,
                (_, true) => self
                    .refuse("the game is over: type y for a rematch, swap to change sides, or n")?,
            }
        }
        Ok(())
    }

    fn start(&mut self) -> Result<()> {
        self.show(Event::start(&self.game, &self.opponent))?;
        self.let_opponent_move()
    }

    fn rematch(&mut self, person: Mark) -> Result<()> {
        if let Some(saved) = &mut self.saved {
            saved.keep();
        }
        self.game = self.game.rematch(person);
        self.start()
    }

    /// The next request, in lower case.
    fn ask(&self) -> Result<Option<String>> {
        let r#for = if self.game.state.is_over() {
            "rematch"
        } else {
            "move"
        };
        self.show(Event::Prompt { r#for })?;
        if output::is_closed() {
            return Ok(None);
        }
        let line = read_line()?;

        // A terminal shows what is typed, but neither the end of input nor what a pipe sends.
        let is_shown = line.is_some() && io::stdin().is_terminal();
        if !self.json && !is_shown {
            let start = line
                .iter()
                .flat_map(|line| line.chars())
                .take(MAX_ECHO_CHARACTERS);
            say!("{}", output::harmless(&String::from_iter(start)))?;
        }
        Ok(line.map(|line| line.to_lowercase()))
    }

    fn take_turn(&mut self, line: &str) -> Result<()> {
        let board = self.game.state.board();

        match board.parse_cell(line) {
            Err(typo) => self.refuse(&format!("{typo}, or type help")),
            Ok(cell) if self.game.state.mark_at(cell).is_some() => {
                let name = board.cell_name(cell);
                self.refuse(&format!("cell {name} is taken: choose a free one"))
            }
            Ok(cell) => self
                .play(cell, "you")
                .and_then(|()| self.let_opponent_move()),
        }
    }

    fn let_opponent_move(&mut self) -> Result<()> {
        let state = &self.game.state;
        if state.is_over() || state.to_move() == self.game.person {
            return Ok(());
        }

        match self.opponent.reply(state) {
            Ok(cell) => self.play(cell, "opponent"),
            Err(failure) => self.show_end().and(Err(failure)),
        }
    }

    fn play(&mut self, cell: Cell, by: &'static str) -> Result<()> {
        let side = self.game.state.to_move();
        let moved = Event::Move {
            by,
            side,
            r#move: cell,
        };
        self.game.state.play(cell)?;

        // Saving comes first, so that neither a closed pipe nor Ctrl-C in the review loses the game.
        self.save()?;
        if !self.game.state.is_over() {
            return self.show(moved);
        }
        let learned = self.opponent.learn(&self.game.record(""));

        self.show(moved)?;
        self.show_end()?;
        learned?.map_or(Ok(()), |steps| self.show(Event::Learned { steps }))
    }

    /// If that fails, the moves are at least shown.
    fn save(&mut self) -> Result<()> {
        let Some(saved) = &mut self.saved else {
            return Ok(());
        };

        let written = saved.update(&self.game, &self.opponent.agent.name);
        written.or_else(|failure| self.show_end().and(Err(failure)))
    }

    fn show_end(&self) -> Result<()> {
        let review = Review::by_solver(&self.game.record(""), &self.advice_limits);
        self.show(Event::end(&self.game, review))
    }

    fn hint(&self) -> Result<()> {
        let (state, limits) = (&self.game.state, &self.advice_limits);
        let mut found = Assessor::new(limits.clone()).assess(state, Effort::Time(limits.time()));
        let mut guesser = None;

        if found.moves.is_empty() {
            let scores = self.opponent.scores(state)?;
            (found.moves, guesser) = (vec![scores.cells[0].cell], Some(scores.scorer));
        }
        self.show(Event::Hint { found, guesser })
    }

    fn why(&self, is_about_last_move: bool) -> Result<()> {
        let last_move = self.game.last_move_of(self.game.person.other());
        let (state, played) = match last_move.filter(|_| is_about_last_move) {
            Some((before, cell)) => (before, Some(cell)),
            None => (self.game.state.clone(), None),
        };
        if state.is_over() {
            return self.refuse("your opponent made no move to explain");
        }

        let (scores, limits) = (self.opponent.scores(&state)?, self.advice_limits.clone());
        self.show(Event::Why(Explanation::new(scores, state, played, limits)))
    }

    /// Takes back the person's last move, and any reply.
    fn undo(&mut self) -> Result<()> {
        if self.game.state.is_over() && self.opponent.memory_file.is_some() {
            return self.refuse("this game is saved in the path memory, so it cannot be undone");
        }
        let Some((before, cell)) = self.game.last_move_of(self.game.person) else {
            return self.refuse("you have no move to take back");
        };

        self.game.state = before;
        self.save()?;
        self.show(Event::Undo { r#move: cell })
    }

    fn refuse(&self, message: &str) -> Result<()> {
        self.show(Event::Refused { message })
    }

    fn show(&self, event: Event) -> Result<()> {
        if !self.json {
            return Ok(event.print(&self.game, &self.opponent)?);
        }

        let mut object = serde_json::to_value(event)?;
        object["board"] = self.game.state.board().to_string().into();
        object["position"] = self.game.state.to_string().into();
        Ok(output::json(&object)?)
    }
}

/// The next line of standard input, or `None` at its end.
fn read_line() -> Result<Option<String>> {
    let most = MAX_LINE_MEGABYTES << 20;
    let mut bytes = Vec::new();

    let length = (io::stdin().lock().take(most as u64 + 1))
        .read_until(b'\n', &mut bytes)
        .context("cannot read standard input")?;
    ensure!(
        length <= most,
        "a line of the input is longer than {MAX_LINE_MEGABYTES} MB; send one move a line"
    );

    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{feff}').trim();
    Ok((length > 0).then(|| line.chars().map(western_digit).collect()))
}

/// Persian and Arabic keyboards type digits of their own.
fn western_digit(character: char) -> char {
    let zero = match character {
        '۰'..='۹' => '۰',
        '٠'..='٩' => '٠',
        _ => return character,
    };
    char::from_digit(u32::from(character) - u32::from(zero), 10).unwrap_or(character)
}

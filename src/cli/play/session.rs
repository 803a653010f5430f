//! The loop: the opponent moves or the person is asked, game after game.
//!
//! All that happens is an event, which is shown as text or as JSON.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::game::{Game, SavedGames};
use super::opponent::Opponent;
use super::text::{self, HELP};
use crate::analysis::{Assessor, Effort, Review};
use crate::cli::output::{self, UNSURE, say};
use crate::game::text::{counted, harmless, shortened};
use crate::game::{Cell, Mark, Outcome};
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
    pub(super) fn run(mut self) -> Result<()> {
        self.start()?;

        while let Some(line) = self.ask()? {
            let words: Vec<&str> = line.split_whitespace().collect();

            match (&words[..], self.game.state.is_over()) {
                ([], _) => {}
                (["help" | "?"], _) => self.help()?,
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
        let Self { game, opponent, .. } = &*self;
        let fields = json!({
            "game": game.number,
            "you": game.person,
            "opponent": opponent.agent.name,
            "seed": opponent.seed,
            "estimated_labels": opponent.source_of_estimates.is_some(),
        });

        self.show("start", fields, text::welcome(game, opponent))?;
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
        let (awaited, prompt) = text::prompt(&self.game);
        self.show("prompt", json!({ "for": awaited }), prompt)?;
        if output::is_closed() {
            return Ok(None);
        }
        let line = read_line()?;

        // A terminal shows what is typed, but neither the end of input nor what a pipe sends.
        let is_shown = line.is_some() && io::stdin().is_terminal();
        if !self.json && !is_shown {
            let typed = line.as_deref().unwrap_or_default();
            say!("{}", harmless(&shortened(typed, MAX_ECHO_CHARACTERS)))?;
        }
        Ok(line.map(|line| line.to_lowercase()))
    }

    fn take_turn(&mut self, line: &str) -> Result<()> {
        let board = self.game.state.board();
        let cell = match board.parse_cell(line) {
            Ok(cell) => cell,
            Err(typo) => return self.refuse(&format!("{typo}, or type help")),
        };
        if self.game.state.mark_at(cell).is_some() {
            let name = board.cell_name(cell);
            return self.refuse(&format!("cell {name} is taken: choose a free one"));
        }

        self.play(cell, "you")?;
        self.let_opponent_move()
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

    fn play(&mut self, cell: Cell, by: &str) -> Result<()> {
        let fields = json!({ "by": by, "side": self.game.state.to_move(), "move": cell });
        (self.game.state.play(cell)).context("that move is not legal")?;

        // Saving comes first, so that neither a closed pipe nor Ctrl-C in the review loses the game.
        self.save()?;
        let learned = self.opponent.learn(&self.game);

        self.show("move", fields, text::last_move(&self.game, cell))?;
        if self.game.state.is_over() {
            self.show_end()?;
        }

        let Some(steps) = learned? else { return Ok(()) };
        let size = counted(steps as u64, "step");
        let words = format!("The path memory has learned this game, and is saved with {size}.\n");
        self.show("learned", json!({ "steps": steps }), words)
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
        let game = &self.game;
        let review = Review::by_solver(&game.record(""), &self.advice_limits);

        let mistakes = review.iter().flat_map(Review::mistakes).map(|made| {
            json!({
                "number": made.number,
                "side": made.side,
                "move": made.played,
                "before": made.before.value,
                "after": made.after.value,
                "better": made.optimal,
            })
        });
        let fields = json!({
            "result": Outcome::word(game.state.outcome()),
            "moves": game.moves(),
            "winning_line": game.state.winning_line(),
            "mistakes": Value::from_iter(mistakes),
            "undecided_moves": review.as_ref().map_or(game.moves().len(), Review::undecided_moves),
            "score": game.score(),
        });
        self.show("end", fields, text::end(game, review))
    }

    fn hint(&self) -> Result<()> {
        let (state, limits) = (&self.game.state, &self.advice_limits);
        let mut found = Assessor::new(limits.clone()).assess(state, Effort::Time(limits.time()));
        let mut guesser = None;

        if found.moves.is_empty() {
            let scores = self.opponent.scores(state)?;
            (found.moves, guesser) = (vec![scores.cells[0].cell], Some(scores.scorer));
        }
        let words = text::hint(&self.game, &found, guesser);
        self.show("hint", json!(found), words)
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

        let scores = self.opponent.scores(&state)?;
        let judged = scores.judge(&state, played, self.advice_limits.clone());

        let cells = scores.cells.iter().map(|it| {
            json!({
                "cell": it.cell,
                "score": it.total,
                "win": it.win,
                "block": it.block,
                "position": it.position,
                "hidden": it.hidden,
                "value": judged.values.get(&it.cell),
            })
        });
        let fields = json!({
            "scorer": scores.scorer,
            "about": state,
            "played": played,
            "cells": Value::from_iter(cells),
            "sharp": judged.sharp,
        });
        self.show("why", fields, text::why(&state, &scores, &judged))
    }

    /// Takes back the person's last move, and any reply.
    fn undo(&mut self) -> Result<()> {
        if self.game.state.is_over() && self.opponent.memory_file.is_some() {
            return self.refuse("this game is saved in the path memory, so it cannot be undone");
        }
        let Some((before, cell)) = self.game.last_move_of(self.game.person) else {
            return self.refuse("you have no move to take back");
        };
        let name = before.board().cell_name(cell);

        self.game.state = before;
        self.save()?;
        let words = format!("You take back {name}.\n{}", text::board(&self.game, &[]));
        self.show("undo", json!({ "move": cell }), words)
    }

    fn help(&self) -> Result<()> {
        let words = format!("{HELP}\n{}", text::board(&self.game, &[]));
        self.show("help", json!({ "message": HELP }), words)
    }

    fn refuse(&self, reason: &str) -> Result<()> {
        let words = format!("{UNSURE}Sorry,{UNSURE:#} {reason}.\n");
        self.show("refused", json!({ "message": reason }), words)
    }

    fn show(&self, event: &str, mut fields: Value, words: String) -> Result<()> {
        if self.json {
            let state = &self.game.state;
            let fields = fields.as_object_mut().expect("an event is an object");

            fields.shift_insert(0, "event".into(), event.into());
            fields.insert("board".into(), json!(state.board()));
            fields.insert("position".into(), json!(state));
            return Ok(output::json(fields)?);
        }

        let mut screen = anstream::stdout();
        let written = write!(screen, "{words}").and_then(|()| screen.flush());
        Ok(output::unless_closed(written)?)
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

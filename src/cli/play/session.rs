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
use crate::formats::{ascii_twin, store};
use crate::game::text::{counted, harmless, shortened};
use crate::game::{Cell, Forfeit, Mark, Outcome, Rule, State, Swap2};
use crate::gomoku::{Engine, SearchLimits};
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

        loop {
            self.let_opponent_move()?;
            let Some(line) = self.ask()? else { break };
            let words: Vec<&str> = line.split_whitespace().collect();
            let side = self.game.first_side;

            match (&words[..], self.game.is_over()) {
                ([], _) => {}
                (["help" | "?"], _) => self.help()?,
                (["undo" | "u"], _) => self.undo()?,
                (["why" | "why?" | "w"], _) | (["why" | "w", "now"], true) => self.why(true)?,

                (["why" | "w", "now"], false) => self.why(false)?,
                (["hint" | "h"], false) => self.hint()?,
                (["quit" | "q" | "exit"], false) => return self.show_end(),
                (["resign"], false) => self.forfeit(self.game.person(), Forfeit::Resignation)?,
                (_, false) if let Some(step) = self.game.question() => {
                    self.answer_swap2(step, &line)?
                }
                (["pass"], false) => match self.game.state.board().rule() {
                    Rule::Renju => self.play(None, "you")?,
                    _ => self.refuse("only renju lets you pass")?,
                },
                (_, false) => self.take_turn(&line)?,

                (["yes" | "y" | "rematch" | "again"], true) => self.rematch(side)?,
                (["swap" | "s"], true) => self.rematch(side.other())?,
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
            "you": game.person(),
            "opponent": opponent.agent.name,
            "seed": opponent.seed,
            "estimated_labels": opponent.source_of_estimates.is_some(),
        });

        self.show("start", fields, text::welcome(game, opponent))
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
        let forbidden = self.game.state.forbidden().map(|(cell, _)| cell);
        let fields = json!({ "for": awaited, "forbidden": Vec::from_iter(forbidden) });
        self.show("prompt", fields, prompt)?;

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
        let state = &self.game.state;
        let cell = match state.board().parse_cell(line) {
            Ok(cell) => cell,
            Err(typo) => return self.refuse(&format!("{typo}, or type help")),
        };
        let name = state.board().cell_name(cell);

        if state.mark_at(cell).is_some() {
            return self.refuse(&format!("cell {name} is taken: choose a free one"));
        } else if let Some(foul) = state.foul(cell) {
            return self.refuse(&format!("cell {name} is forbidden: it makes {foul}"));
        }

        self.play(Some(cell), "you")
    }

    fn answer_swap2(&mut self, step: Swap2, line: &str) -> Result<()> {
        let before = self.game.state.clone();
        let (mut typed, known) = (before.clone(), self.game.moves().len());

        let next = match line {
            "x" | "black" => step.take(Mark::X),
            "o" | "white" => step.take(Mark::O),
            "swap" => step.take(self.game.person().other()),
            _ => match typed.replay(line).map(|_| &typed.moves()[known..]) {
                Ok([]) => return self.refuse("that is no answer to swap2"),
                Ok(stones) => step.answer(&mut self.game.state, stones),
                Err(typo) => return self.refuse(&typo.to_string()),
            },
        };

        match next {
            Ok(next) => {
                self.game.answered.push((before, step));
                self.go_on_to(next, "you")
            }
            Err(refusal) => self.refuse(&refusal.to_string()),
        }
    }

    /// It may have several turns in a row: in swap2, and where every free cell is forbidden.
    fn let_opponent_move(&mut self) -> Result<()> {
        while !self.game.is_over() && !self.game.is_persons_turn() {
            let state = &self.game.state;

            if let Some(step) = self.game.question() {
                let stones = self.opponent.answer_swap2(state);
                let stones = stones.or_else(|failure| self.show_end().and(Err(failure)))?;
                let next = step.answer(&mut self.game.state, &stones)?;
                self.go_on_to(next, "opponent")?;
                continue;
            }

            let cell = self.opponent.reply(state);
            let cell = cell.or_else(|failure| self.show_end().and(Err(failure)))?;
            match state.foul(cell) {
                Some(foul) => self.forfeit(state.to_move(), Forfeit::Forbidden(cell, foul))?,
                None => self.play(Some(cell), "opponent")?,
            }
        }
        Ok(())
    }

    /// Takes note of an answer to swap2, whose stones are on the board.
    fn go_on_to(&mut self, next: Swap2, by: &str) -> Result<()> {
        let before = self.game.swap2.replace(next).map_or(0, Swap2::stones);
        self.save()?;

        let (game, stones) = (&self.game, &self.game.moves()[before..]);
        let side = game.question().is_none().then(|| game.person());
        let fields = json!({ "by": by, "stones": stones, "you": side });
        self.show("swap2", fields, text::swap2(game, stones))
    }

    fn forfeit(&mut self, loser: Mark, why: Forfeit) -> Result<()> {
        self.game.forfeit = Some((loser, why));
        self.save()?;
        self.show_end()
    }

    /// Plays on a cell, or passes.
    fn play(&mut self, cell: Option<Cell>, by: &str) -> Result<()> {
        let side = self.game.state.to_move();
        let fields = json!({ "by": by, "side": side, "move": cell });
        (self.game.state.take_turn(cell)).context("that move is not legal")?;

        // Saving comes first, so that neither a closed pipe nor Ctrl-C in the review loses the game.
        self.save()?;
        let learned = self.opponent.learn(&self.game);

        self.show("move", fields, text::last_move(&self.game, side, cell))?;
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
        let (game, record) = (&self.game, self.game.record(""));
        let review = Review::by_solver(&record, &self.advice_limits);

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
        let mut fields = json!({
            "result": Outcome::word(game.outcome()),
            "moves": record.played(),
            "winning_line": game.state.winning_line(),
            "mistakes": Value::from_iter(mistakes),
            "undecided_moves": review.as_ref().map_or(record.moves.len(), Review::undecided_moves),
            "score": game.score(),
        });
        if let Some(forfeit) = record.forfeit {
            fields["forfeit"] = forfeit.to_string().into();
        }
        self.show("end", fields, text::end(game, review))
    }

    fn hint(&self) -> Result<()> {
        let (state, limits) = (&self.game.state, &self.advice_limits);
        if self.game.question().is_some() {
            let mut engine = Engine::new(store::net_for(state.board())).with_limits(limits);
            let seed = self.opponent.seed ^ self.game.number;
            let stones = engine.swap2(state, SearchLimits::time(limits.time()), seed)?;

            let words = text::swap2_hint(&self.game, &stones);
            return self.show("hint", json!({ "moves": stones }), words);
        }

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
        let last_move = self.game.last_move_of(self.game.person().other());
        let (state, played) = match last_move.filter(|_| is_about_last_move) {
            Some((before, Some(cell))) => (before, Some(cell)),
            _ => (self.game.state.clone(), None),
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

    /// Takes back a resignation, or else the person's last move or answer to swap2, and any reply.
    fn undo(&mut self) -> Result<()> {
        if let Some((_, Forfeit::Resignation)) = self.game.forfeit {
            return self.take_back(self.game.state.clone(), None, "your resignation");
        }
        if self.game.state.is_over() && self.opponent.memory_file.is_some() {
            return self.refuse("this game is saved in the path memory, so it cannot be undone");
        }

        if let Some((before, cell)) = self.game.last_move_of(self.game.person()) {
            let name = cell.map_or("your pass".into(), |it| before.board().cell_name(it));
            self.take_back(before, cell, &name)
        } else if let Some((before, step)) = self.game.answered.pop() {
            self.game.swap2 = Some(step);
            self.take_back(before, None, "your answer")
        } else {
            self.refuse("you have no move to take back")
        }
    }

    fn take_back(&mut self, before: State, cell: Option<Cell>, name: &str) -> Result<()> {
        (self.game.state, self.game.forfeit) = (before, None);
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
    let twin = |it: char| it.is_ascii().then_some(it).or_else(|| ascii_twin(it));
    let line: String = text.chars().filter_map(twin).collect();
    Ok((length > 0).then(|| line.trim().to_owned()))
}

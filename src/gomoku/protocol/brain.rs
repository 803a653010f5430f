//! Our engine, answering a manager.

use std::io::{self, BufRead, Read, Write};
use std::time::Instant;

use super::command::{Command, Garbage, written};
use super::game::Game;
use super::terms::Terms;
use crate::game::{Rule, Variant};
use crate::gomoku::engine::{Engine, SearchResult};
use crate::gomoku::net::Net;

const MAX_LINE_BYTES: usize = 4096;

const ABOUT: &str = concat!("name=\"dooz\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Gives the net for a board, or says why there is none.
type Nets<'a> = dyn FnMut(Variant) -> Result<Net, String> + 'a;

/// The engine's end of the Gomocup protocol. A command that it refuses changes nothing.
///
/// ```
/// use dooz::gomoku::{Brain, Net};
///
/// let mut answers = Vec::new();
/// Brain::new(|_board| Ok(Net::untrained(1))).serve("START 15\nBEGIN\nEND\n".as_bytes(), &mut answers)?;
///
/// assert_eq!(answers, b"OK\n7,7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Brain<'a> {
    nets: Box<Nets<'a>>,
    terms: Terms,
    game: Option<Game>,
    /// From `BOARD` to `DONE`: the stones so far, or the first fault among them.
    incoming: Option<Result<Game, String>>,
    /// With the board and the table's size that it was made for.
    engine: Option<((Variant, usize), Engine)>,
    /// What was wrong with an `INFO` line. That gets no answer, so it is said before the next move.
    complaint: Option<String>,
    is_talkative: bool,
    lines: u64,
}

impl<'a> Brain<'a> {
    /// A brain that asks `nets` for the net to play a board with.
    pub fn new(nets: impl FnMut(Variant) -> Result<Net, String> + 'a) -> Self {
        Self {
            nets: Box::new(nets),
            terms: Terms::default(),
            game: None,
            incoming: None,
            engine: None,
            complaint: None,
            is_talkative: false,
            lines: 0,
        }
    }

    /// Whether a `MESSAGE` line before each move tells what the search found.
    #[must_use]
    pub fn with_messages(self, is_talkative: bool) -> Self {
        Self {
            is_talkative,
            ..self
        }
    }

    /// Answers the commands of `input` until `END`, or until it ends.
    ///
    /// # Errors
    /// If reading or writing fails.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        loop {
            let mut bytes = Vec::new();
            let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            if limited.read_until(b'\n', &mut bytes)? == 0 {
                return Ok(());
            }
            self.lines += 1;

            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            let mut command = Command::parse(line);

            if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;

                if !matches!(command, Ok(Command::Info { .. })) {
                    command = Err(Garbage::Unknown(format!(
                        "it is longer than {MAX_LINE_BYTES} bytes"
                    )));
                }
            } else if line.is_empty() {
                continue;
            }

            if command == Ok(Command::End) {
                return Ok(());
            }
            if let Some(answer) = self.answer(command) {
                output.write_all(format!("{answer}\n").as_bytes())?;
                output.flush()?;
            }
        }
    }

    fn answer(&mut self, command: Result<Command, Garbage>) -> Option<String> {
        let line = self.lines;
        let placed = move |fault: String| format!("line {line}: {fault}");

        let result = match (command, self.incoming.take()) {
            (Ok(Command::Info { key, value }), incoming) => {
                self.incoming = incoming;
                let fault = self.terms.set(key, value).err();
                self.complaint = self.complaint.take().or(fault.map(placed));
                return None;
            }

            // A list of stones gets one answer, at its end.
            (Ok(Command::Variant), _) => {
                self.incoming = Some(
                    self.game()
                        .map(|game| Game::new(game.board))
                        .map_err(placed),
                );
                return None;
            }
            (Ok(Command::Stone(place, who)), Some(game)) => {
                let add = |mut game: Game| game.add(place, who).map(|()| game).map_err(placed);
                self.incoming = Some(game.and_then(add));
                return None;
            }
            (Err(Garbage::Unknown(fault) | Garbage::Malformed(fault)), Some(game)) => {
                let fault = format!("{fault}; after BOARD come lines of x,y,who, and then DONE");
                self.incoming = Some(game.and(Err(placed(fault))));
                return None;
            }
            (Ok(Command::Done), Some(game)) => {
                game.and_then(|game| self.think(game).map_err(placed))
            }

            (Err(Garbage::Unknown(fault)), None) => {
                return Some(format!("UNKNOWN {}", placed(fault)));
            }
            (Ok(Command::Stone(..) | Command::Done), None) => {
                return Some(format!("UNKNOWN line {line}: no BOARD came before it"));
            }
            (Err(Garbage::Malformed(fault)), None) => Err(placed(fault)),
            (Ok(command), _) => self.obey(&command).map_err(placed),
        };
        Some(result.unwrap_or_else(|fault| format!("ERROR {fault}")))
    }

    fn obey(&mut self, command: &Command) -> Result<String, String> {
        match *command {
            Command::Start { columns, rows } => {
                let board = Variant::gomoku(rows, columns, Rule::Freestyle);
                self.start(board.map_err(|fault| fault.to_string())?)
            }
            Command::Restart => self.start(self.game()?.board),
            Command::Begin if self.game()?.is_empty() => self.think(self.game()?),
            Command::Begin => Err("BEGIN needs an empty board; send RESTART first".into()),
            Command::Turn(place) => {
                let mut game = self.game()?;
                game.add(place, 2)?;
                self.think(game)
            }
            Command::Takeback(place) => {
                let mut game = self.game()?;
                game.remove(place)?;
                self.game = Some(game);
                Ok("OK".into())
            }
            _ => Ok(ABOUT.into()),
        }
    }

    fn game(&self) -> Result<Game, String> {
        self.game
            .clone()
            .ok_or_else(|| "there is no board yet; send START first".into())
    }

    fn start(&mut self, board: Variant) -> Result<String, String> {
        let ruled = board.with_rule(self.terms.rule().unwrap_or_default());
        self.engine(ruled)?.prepare(ruled);

        self.game = Some(Game::new(board));
        self.terms.restart();
        Ok("OK".into())
    }

    fn engine(&mut self, board: Variant) -> Result<&mut Engine, String> {
        let wanted = (board, self.terms.table_bytes());

        let engine = match self.engine.take() {
            Some((made_for, engine)) if made_for == wanted => engine,
            earlier => {
                let net = match earlier {
                    Some(((own, _), engine)) if own == board => engine.net.clone(),
                    _ => (self.nets)(board)?,
                };
                let mut engine = Engine::new(net);
                engine.table_bytes = wanted.1;
                engine.prepare(board);
                engine
            }
        };
        Ok(&mut self.engine.insert((wanted, engine)).1)
    }

    /// Moves in `game`, which then is the game.
    fn think(&mut self, mut game: Game) -> Result<String, String> {
        let started = Instant::now();
        let position = game.position(self.terms.rule()?);

        // Making an engine is on the clock too, so it comes before the budget.
        self.engine(position.board())?;
        let budget = self.terms.budget(started.elapsed());
        let thought = self.engine(position.board())?.choose(&position, budget);
        let thought = thought.ok_or("the game is over, so there is no move")?;
        self.terms.spend(started.elapsed());

        let report = self.is_talkative.then(|| describe(&thought, game.board));
        let messages = self.complaint.take().into_iter().chain(report);
        let mut answer: String = messages
            .map(|message| format!("MESSAGE {message}\n"))
            .collect();
        answer += &written(game.board, thought.best());

        game.own.push(thought.best());
        self.game = Some(game);
        Ok(answer)
    }
}

fn describe(thought: &SearchResult, board: Variant) -> String {
    let line: Vec<String> = thought
        .line
        .iter()
        .map(|&cell| board.coordinate(cell))
        .collect();

    format!(
        "depth {} nodes {} win chance {:.0}% line {}",
        thought.depth,
        thought.nodes,
        100.0 * thought.win_chance(),
        line.join(" ")
    )
}

impl std::fmt::Debug for Brain<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut brain = formatter.debug_struct("Brain");
        brain.field("game", &self.game).finish_non_exhaustive()
    }
}

//! The engine's end of the Gomocup protocol, by which gomoku managers and boards talk to engines.

mod info;

use std::io::{self, BufRead, Read, Write};
use std::time::Instant;

use super::engine::{Engine, SearchResult};
use super::net::Net;
use crate::game::{Cell, Mark, Rule, State, Variant};
use crate::player::exec::gomocup::{cell_at, first_word, numbers, written};
use crate::player::exec::quoted;
use info::Info;

const MAX_LINE_BYTES: usize = 4096;

const ABOUT: &str = concat!("name=\"dooz\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Gives the net for a board, or says why there is none.
type Nets<'a> = dyn FnMut(Variant) -> Result<Net, String> + 'a;

/// Answers a manager with our engine. A command that it refuses changes nothing.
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
    /// Whether a `MESSAGE` line before each move tells what the search found.
    pub(crate) is_talkative: bool,
    nets: Box<Nets<'a>>,
    info: Info,
    game: Option<Game>,
    /// From `BOARD` to `DONE`: the stones so far or the first fault among them, and whether a move is wanted.
    incoming: Option<(Result<Game, String>, bool)>,
    /// With the board that it was made for.
    engine: Option<(Variant, Engine)>,
    /// What was wrong with an `INFO` line. That gets no answer, so it is said before the next move.
    complaint: Option<String>,
}

impl<'a> Brain<'a> {
    /// A brain that asks `nets` for the net to play a board with.
    pub fn new(nets: impl FnMut(Variant) -> Result<Net, String> + 'a) -> Self {
        Self {
            is_talkative: false,
            nets: Box::new(nets),
            info: Info::default(),
            game: None,
            incoming: None,
            engine: None,
            complaint: None,
        }
    }

    /// Answers the commands of `input` until `END`, or until it ends.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        for number in 1.. {
            let mut bytes = Vec::new();
            let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            limited.read_until(b'\n', &mut bytes)?;

            let is_too_long = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
            if is_too_long {
                input.skip_until(b'\n')?;
            }

            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            if bytes.is_empty() || first_word(line).0.eq_ignore_ascii_case("END") {
                break;
            }

            if let Some(answer) = self.answer(line, number, is_too_long) {
                output.write_all(format!("{answer}\n").as_bytes())?;
                output.flush()?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, line: &str, number: u64, is_too_long: bool) -> Option<String> {
        let placed = |fault: String| format!("line {number}: {fault}");
        let (word, rest) = first_word(line);
        let word = word.to_ascii_uppercase();

        if word == "INFO" || line.is_empty() {
            let fault = self.info.set(first_word(rest)).err();
            self.complaint = self.complaint.take().or(fault.map(placed));
            return None;
        }
        let unknown = match is_too_long {
            true => format!("it is longer than {MAX_LINE_BYTES} bytes"),
            false => format!("{} is no command", quoted(line)),
        };

        // A list of stones gets one answer, at its end. Yixin's board sends one that wants no move.
        let result = match (if is_too_long { "" } else { &word }, self.incoming.take()) {
            (word @ ("BOARD" | "YXBOARD"), _) => {
                let game = self.game().map(|game| Game::new(game.board));
                self.incoming = Some((game.map_err(placed), word == "BOARD"));
                return None;
            }
            ("DONE", Some((Ok(game), false))) => {
                self.game = Some(game);
                return None;
            }
            ("DONE", Some((game, _))) => game.and_then(|game| self.think(game).map_err(placed)),
            (word, _) if let Some(result) = self.obey(word, rest, line) => result.map_err(placed),

            (_, Some((game, wants_move))) => {
                let add = |game: Game| match numbers(line) {
                    Some([x, y, who]) if !is_too_long => game.with([x, y], who),
                    _ => Err(unknown + "; after BOARD come lines of x,y,who, and then DONE"),
                };
                self.incoming = Some((game.and_then(|it| add(it).map_err(placed)), wants_move));
                return None;
            }
            (word, None) if word == "DONE" || numbers::<3>(line).is_some() => {
                return Some(format!("UNKNOWN line {number}: no BOARD came before it"));
            }
            (_, None) => return Some(format!("UNKNOWN {}", placed(unknown))),
        };
        Some(result.unwrap_or_else(|fault| format!("ERROR {fault}")))
    }

    /// The answer to a command that takes one line, if `word` is one.
    fn obey(&mut self, word: &str, rest: &str, line: &str) -> Option<Result<String, String>> {
        let malformed = |form: &str| format!("write {word} {form}, not {}", quoted(line));
        let place = numbers(rest).ok_or_else(|| malformed("x,y"));

        Some(match word {
            "START" => board_of(rest, malformed("size")).and_then(|it| self.start(it)),
            "RECTSTART" => board_of(rest, malformed("width,height")).and_then(|it| self.start(it)),
            "RESTART" => self.game().and_then(|game| self.start(game.board)),
            "BEGIN" => match self.game() {
                Ok(game) if game.stones.iter().any(|it| !it.is_empty()) => {
                    Err("BEGIN needs an empty board; send RESTART first".into())
                }
                game => game.and_then(|game| self.think(game)),
            },
            "TURN" => place.and_then(|place| self.think(self.game()?.with(place, 2)?)),
            "YXNBEST" => self.game().and_then(|game| self.think(game)),
            "TAKEBACK" => place.and_then(|place| {
                self.game = Some(self.game()?.without(place)?);
                Ok("OK".into())
            }),
            "ABOUT" => Ok(ABOUT.into()),
            _ => return None,
        })
    }

    fn game(&self) -> Result<Game, String> {
        (self.game.clone()).ok_or_else(|| "there is no board yet; send START first".into())
    }

    fn start(&mut self, board: Variant) -> Result<String, String> {
        let ruled = board.with_rule(self.info.rule().unwrap_or_default());
        self.engine(ruled)?.prepare(ruled);

        self.game = Some(Game::new(board));
        self.info.restart();
        Ok("OK".into())
    }

    fn engine(&mut self, board: Variant) -> Result<&mut Engine, String> {
        let (_, engine) = match self.engine.take() {
            Some(kept) if kept.0 == board => self.engine.insert(kept),
            _ => (self.engine).insert((board, Engine::new((self.nets)(board)?))),
        };

        // A table that was made before the limit came may be too large.
        if engine.table_bytes != self.info.table_bytes() {
            engine.table_bytes = self.info.table_bytes();
            engine.prepare(board);
        }
        Ok(engine)
    }

    /// Moves in `game`, which then is the game.
    fn think(&mut self, mut game: Game) -> Result<String, String> {
        let started = Instant::now();
        let board = game.board.with_rule(self.info.rule()?);

        // Both sides have the same rules, so we may as well be X.
        let state = State::set_up(board, game.stones.each_ref().map(Vec::as_slice), Mark::X);

        // Making an engine is on the clock too, so it comes before the limits.
        self.engine(board)?;
        let limits = self.info.limits(started.elapsed());
        let result = self.engine(board)?.choose(&state, limits, None);
        let result = result.ok_or("the game is over, so there is no move")?;
        self.info.spend(started.elapsed());

        let report = self.is_talkative.then(|| describe(&result, board));
        let messages = self.complaint.take().into_iter().chain(report);
        let messages: String = messages.map(|it| format!("MESSAGE {it}\n")).collect();

        game.stones[0].push(result.best());
        self.game = Some(game);
        Ok(messages + &written(board, result.best()))
    }
}

/// Reads a side, or a width and a height. Yixin's board puts a space between the two.
fn board_of(size: &str, malformed: String) -> Result<Variant, String> {
    let sides = size.split([',', ' ']).filter(|side| !side.is_empty());

    let (columns, rows) = match sides.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(side)] => (side, side),
        [Ok(width), Ok(height)] => (width, height),
        _ => return Err(malformed),
    };
    Variant::gomoku(rows, columns, Rule::Freestyle).map_err(|fault| fault.to_string())
}

fn describe(result: &SearchResult, board: Variant) -> String {
    let line = result.line.iter().map(|&cell| board.coordinate(cell));

    format!(
        "depth {} nodes {} win chance {:.0}% line {}",
        result.depth,
        result.nodes,
        100.0 * result.win_chance,
        line.collect::<Vec<_>>().join(" ")
    )
}

/// A game as the protocol has it: our stones and the opponent's, in any numbers and any order.
#[derive(Clone)]
struct Game {
    /// Its rule means nothing, since that may be sent later.
    board: Variant,
    stones: [Vec<Cell>; 2],
}

impl Game {
    fn new(board: Variant) -> Self {
        let stones = Default::default();
        Self { board, stones }
    }

    fn with(mut self, place @ [x, y]: [i64; 2], who: i64) -> Result<Self, String> {
        let cell = cell_at(self.board, place)?;

        if self.stones.iter().any(|stones| stones.contains(&cell)) {
            return Err(format!("{x},{y} is taken"));
        } else if !(1..=2).contains(&who) {
            let rule = "a stone is 1 (own) or 2 (the opponent's)";
            return Err(format!("{rule}, not {who}"));
        }
        self.stones[who as usize - 1].push(cell);
        Ok(self)
    }

    fn without(mut self, place @ [x, y]: [i64; 2]) -> Result<Self, String> {
        let cell = cell_at(self.board, place)?;
        let owner = self.stones.iter_mut().find(|stones| stones.contains(&cell));

        (owner.ok_or(format!("{x},{y} holds no stone"))?).retain(|&stone| stone != cell);
        Ok(self)
    }
}

//! The engine's end of the Gomocup protocol, by which gomoku managers and boards talk to engines,
//! with Yixin's additions for analysis.

mod game;
mod info;
mod manager;
mod pace;
mod report;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::slice;
use std::time::Instant;

use super::engine::{Engine, Ranking, SearchLimits, SearchResult};
use super::net::Net;
use crate::game::{Cell, Rule, Variant};
use crate::player::exec::gomocup::{numbers, written};
use crate::player::exec::quoted;
use game::{Game, OTHER, OWN};
use info::{Dialect, Info};
use manager::{Line, MAX_LINE_BYTES, Manager, Say};
use report::Reporter;

/// Lines for the manager, or none. A fault becomes an `ERROR`.
type Answer = Result<String, String>;

const SILENCE: Answer = Ok(String::new());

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
    /// Until `DONE`: what the list is for, and its stones so far or the first fault among them.
    incoming: Option<(List, Result<Game, String>)>,
    /// With the board that it was made for.
    engine: Option<(Variant, Engine)>,
    /// What was wrong with an `INFO` line. That gets no answer, so it is said before the next move.
    complaint: Option<String>,
}

/// What a list of stones is for.
#[derive(Clone, Copy)]
enum List {
    Move,
    SetUp,
    Swap2,
    /// Yixin-Board asks an engine's book after every move, and we have none.
    Book,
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

    /// Answers the commands of `input` until `END`, or until it ends. A thread of its own reads them.
    pub fn serve(
        &mut self,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        let mut manager = Manager::new(input, &mut output);

        while let Some(line) = manager.hear() {
            let answer = self.answer(&line, &mut manager);
            manager.say(&answer.unwrap_or_else(|fault| format!("ERROR {fault}")));
        }
        manager.ending.unwrap_or(Ok(()))
    }

    fn answer(&mut self, line: &Line, manager: &mut Manager) -> Answer {
        let placed = |fault: String| format!("line {}: {fault}", line.number);
        self.info.dialect = self.info.dialect.max(dialect_of(line));

        if line.word == "INFO" || line.text.is_empty() {
            let fault = self.info.set(line.rest()).err();
            self.complaint = self.complaint.take().or(fault.map(placed));
            return SILENCE;
        }
        let is_of_a_list = line.word == "DONE" || numbers::<3>(&line.text).is_some();
        let unknown = match line.is_too_long {
            true => format!("it is longer than {MAX_LINE_BYTES} bytes"),
            false if is_of_a_list && self.incoming.is_none() => "no BOARD came before it".into(),
            false => format!("{} is no command", quoted(&line.text)),
        };

        // A list of stones gets one answer, at its end.
        self.incoming = match (line.word.as_str(), self.incoming.take()) {
            (word, _) if let Some(list) = List::begun_by(word) => {
                let game = self.game().map(|game| Game::new(game.board));
                Some((list, game.map_err(placed)))
            }
            ("DONE", Some((List::Book, _))) => None,
            ("DONE", Some((List::SetUp, game))) => {
                self.game = Some(game?.ordered());
                None
            }
            ("DONE", Some((List::Move, game))) => {
                return self.think(game?.ordered(), None, manager).map_err(placed);
            }
            ("DONE", Some((List::Swap2, game))) => {
                let game = game?;
                let (board, stones) = (game.board, self.swap2(game, manager).map_err(placed)?);
                return Ok(report::swap2(board, &stones));
            }
            _ if let Some(answer) = self.obey(line, manager) => return answer.map_err(placed),

            (_, Some((list, game))) => {
                let add = |game| list.add(game, line, &unknown).map_err(placed);
                Some((list, game.and_then(add)))
            }
            (_, None) => return Ok(format!("UNKNOWN {}", placed(unknown))),
        };
        SILENCE
    }

    /// The answer to a command that takes one line, if this is one.
    fn obey(&mut self, line: &Line, manager: &mut Manager) -> Option<Answer> {
        let (word, rest) = (line.word.as_str(), line.rest());
        let malformed = |form: &str| format!("write {word} {form}, not {}", quoted(&line.text));
        let place = numbers(rest).ok_or_else(|| malformed("x,y"));
        let game = self.game();

        Some(match word {
            "START" => self.start(sides(rest).ok_or_else(|| malformed("size"))),
            "RECTSTART" => self.start(sides(rest).ok_or_else(|| malformed("width,height"))),
            "RESTART" => game.and_then(|game| self.restart(game.board)),
            "BEGIN" => game.and_then(|game| match game.stones.is_empty() {
                true => self.think(game, None, manager),
                false => Err("BEGIN needs an empty board; send RESTART first".into()),
            }),
            "TURN" => place.and_then(|place| {
                let game = self.ruled(game?)?.after_turn(place)?;
                self.think(game, None, manager)
            }),
            "TAKEBACK" => place.and_then(|place| {
                self.game = Some(game?.without(place)?);
                Ok("OK".into())
            }),
            "ABOUT" => Ok(ABOUT.into()),

            "YXNBEST" => match rest.parse() {
                Ok(count @ 1..) => game.and_then(|game| self.think(game, Some(count), manager)),
                _ => Err(malformed("and how many moves")),
            },
            "YXSEARCHDEFEND" => game.and_then(|game| self.think(game, Some(usize::MAX), manager)),
            "YXSHOWFORBID" => game.and_then(|game| Ok(report::forbidden(&self.ruled(game)?))),
            "YXSHOWINFO" => Ok(report::capacity()),
            "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3" => game.and_then(|mut game| {
                if word == "YXSWAP2STEP1" {
                    game.stones.clear();
                }
                let (board, before) = (game.board, game.stones.len());
                let stones = self.swap2(game, manager)?;
                Ok(report::yixin_swap2(board, before, &stones))
            }),
            "YXHASHCLEAR" => {
                (self.engine.iter_mut()).for_each(|(board, engine)| engine.prepare(*board));
                SILENCE
            }
            // The search that it was meant for is over.
            "YXSTOP" | "STOP" => SILENCE,
            _ => return None,
        })
    }

    fn game(&self) -> Result<Game, String> {
        (self.game.clone()).ok_or_else(|| "there is no board yet; send START first".into())
    }

    /// The game, under the rule that was last named.
    fn ruled(&self, game: Game) -> Result<Game, String> {
        let board = board_of(game.board.size(), self.info.rule()?)?;
        Ok(Game { board, ..game })
    }

    fn start(&mut self, sides: Result<(usize, usize), String>) -> Answer {
        let size = match (sides?, self.info.dialect) {
            (turned, Dialect::YixinBoard) => turned,
            ((width, height), _) => (height, width),
        };
        self.restart(board_of(size, Rule::Freestyle)?)
    }

    fn restart(&mut self, board: Variant) -> Answer {
        // A rule that dooz does not play is refused when a move is asked for.
        let board = board_of(board.size(), self.info.rule().unwrap_or_default())?;
        self.engine(board)?.prepare(board);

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

    /// Runs a search on the game's clock. Making an engine is on it too.
    fn search<T: Send>(
        &mut self,
        board: Variant,
        manager: &mut Manager,
        search: impl Fn(&mut Engine, SearchLimits, Say) -> Result<T, String> + Sync,
    ) -> Result<T, String> {
        let (info, started) = (self.info.clone(), Instant::now());
        let found = manager.attend(self.engine(board)?, &info, started, search)?;
        self.info.spend(started.elapsed());

        if let Some(complaint) = self.complaint.take() {
            manager.say(&format!("MESSAGE {complaint}"));
        }
        Ok(found)
    }

    /// Moves in `game`, which then is the game. With a `count`, it first lists so many best moves.
    fn think(&mut self, game: Game, count: Option<usize>, manager: &mut Manager) -> Answer {
        let mut game = self.ruled(game)?;
        let (board, state) = (game.board, game.state()?);
        let wants_detail = self.info.wants_detail;
        let (usual, started) = (self.info.usual_time(), Instant::now());
        let reporter = Reporter {
            board,
            dialect: self.info.dialect,
            wants_defences: count == Some(usize::MAX),
            marked_lost: Default::default(),
        };

        let moves = self.search(board, manager, |engine, limits, say| {
            let keep_pace = pace::keeper(usual, started, engine.stop.clone());
            let report = |moves: &[SearchResult]| {
                if wants_detail {
                    say(reporter.describe(moves));
                }
            };
            let hear_best = |best: &SearchResult| {
                keep_pace(best);
                report(slice::from_ref(best));
            };
            let hear_all = |ranking: &Ranking| {
                keep_pace(&ranking.moves[0]);
                report(&ranking.moves);
            };

            let moves = match count {
                Some(count) => (engine.rank(&state, count, limits, &hear_all)).map(|it| it.moves),
                None => (engine.choose(&state, limits, Some(&hear_best))).map(|best| vec![best]),
            };
            moves.ok_or_else(|| "the game is over, so there is no move".into())
        })?;

        if self.is_talkative || wants_detail || count.is_some() {
            manager.say(&reporter.describe(&moves));
        }
        game.stones.push((moves[0].best(), OWN));
        self.game = Some(game);
        Ok(written(board, moves[0].best()))
    }

    /// The stones that answer those of `game`. With a single stone we take White.
    fn swap2(&mut self, game: Game, manager: &mut Manager) -> Result<Vec<Cell>, String> {
        let game = self.ruled(game)?;
        let (state, seed) = (game.opening()?, RandomState::new().hash_one(()));

        let stones = self.search(game.board, manager, |engine, limits, _| {
            (engine.swap2(&state, limits, seed)).map_err(|why| why.to_string())
        })?;
        let owners = match stones.len() {
            1 => [OTHER, OWN],
            _ => [OWN, OTHER],
        };
        self.game = Some(game.dealt(&stones, owners));
        Ok(stones)
    }
}

impl List {
    fn begun_by(word: &str) -> Option<Self> {
        match word {
            "BOARD" => Some(Self::Move),
            "YXBOARD" => Some(Self::SetUp),
            "SWAP2BOARD" => Some(Self::Swap2),
            "YXQUERYDATABASEALL" => Some(Self::Book),
            _ => None,
        }
    }

    /// The game with the stone of `line`, which is `unknown` as a command.
    fn add(self, game: Game, line: &Line, unknown: &str) -> Result<Game, String> {
        let (stone, form) = match self {
            Self::Move | Self::SetUp => (numbers(&line.text), "BOARD come lines of x,y,who"),
            Self::Swap2 | Self::Book => {
                let stone = numbers(&line.text).map(|[x, y]| [x, y, OWN]);
                (stone, "SWAP2BOARD come lines of x,y")
            }
        };
        match stone {
            Some([x, y, who]) if !line.is_too_long => game.with([x, y], who),
            _ => Err(format!("{unknown}; after {form}, and then DONE")),
        }
    }
}

fn dialect_of(line: &Line) -> Dialect {
    match line.word.as_str() {
        // This is that GUI's greeting.
        "YXSHOWINFO" => Dialect::YixinBoard,
        "START" if line.rest().contains(' ') => Dialect::Yixin,
        word if word.starts_with("YX") => Dialect::Yixin,
        _ => Dialect::Gomocup,
    }
}

/// Reads a side, or a width and a height. Yixin's protocol puts a space between the two.
fn sides(size: &str) -> Option<(usize, usize)> {
    let sides = size.split([',', ' ']).filter(|side| !side.is_empty());

    match sides.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(side)] => Some((side, side)),
        [Ok(width), Ok(height)] => Some((width, height)),
        _ => None,
    }
}

fn board_of((rows, columns): (usize, usize), rule: Rule) -> Result<Variant, String> {
    Variant::gomoku(rows, columns, rule).map_err(|fault| fault.to_string())
}

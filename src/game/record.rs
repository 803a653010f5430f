//! A game on any board, and its forms as SGF and as CSV.

use std::fmt::Write;

use crate::game::text::csv_field;
use crate::game::variant::Variant;
use crate::game::{Board, Mark, Outcome};
use crate::gomoku::any::AnyPosition;
use crate::{gomoku, verify};

/// How a match's file of SGF starts. The next match may replace it.
const MATCH_START: &str = "(;FF[4]GM[4]CA[UTF-8]AP[dooz:";

/// How a file of a person's games starts. It is only ever added to.
const PLAY_START: &str = "(;FF[4]GM[4]CA[UTF-8]AP[dooz play:";

/// A game, whatever its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The position before the first move: the empty board, unless marks were set up.
    pub start: AnyPosition,
    /// The names of X and of O. One that is not known is empty.
    pub players: [String; 2],
    /// The cells' numbers.
    pub moves: Vec<usize>,
    /// How many of the first moves were the opening's.
    pub opening: usize,
    /// How it ended, if it did. A player may have resigned or forfeited.
    pub outcome: Option<Outcome>,
    /// Why the loser forfeited it, if it did.
    pub forfeit: Option<gomoku::Forfeit>,
}

impl Record {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub const CSV_HEADER: &str = "x,o,result,opening,moves\n";

    /// A game between unknown players. The moves are followed for as long as they are legal.
    pub fn new(start: AnyPosition, moves: Vec<usize>) -> Self {
        let mut record = Self {
            start,
            players: Default::default(),
            moves,
            opening: 0,
            outcome: None,
            forfeit: None,
        };

        let positions = record.positions();
        record.moves.truncate(positions.len() - 1);
        record.outcome = positions.last().and_then(AnyPosition::outcome);
        record
    }

    /// A game on a small board, between a match's first player and its second.
    pub fn of_small(board: Board, names: [&str; 2], game: &verify::PlayedGame) -> Self {
        Self {
            start: AnyPosition::start(board.into()),
            players: by_side(names, game.side()),
            moves: game.moves().iter().map(|cell| cell.number()).collect(),
            opening: game.opening(),
            outcome: Some(game.outcome()),
            forfeit: None,
        }
    }

    /// A game of five in a row, between a match's first player and its second.
    pub fn of_gomoku(names: [&str; 2], game: &gomoku::PlayedGame) -> Self {
        let end = game.end();

        Self {
            start: AnyPosition::start(end.board().into()),
            players: by_side(names, game.side()),
            moves: end.moves().iter().map(|cell| cell.number()).collect(),
            opening: game.opening(),
            outcome: Some(game.outcome()),
            forfeit: game.forfeit().cloned(),
        }
    }

    /// The game that was played.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<AnyPosition> {
        let mut moves = self.moves.iter();
        let next = |position: &AnyPosition| position.after(*moves.next()?);

        std::iter::successors(Some(self.start.clone()), next).collect()
    }

    /// The game as one row of CSV, with its moves as cell numbers.
    pub fn to_csv(&self) -> String {
        let [x, o] = self.players.each_ref().map(|name| csv_field(name));
        let result = Outcome::word(self.outcome);
        let moves: Vec<String> = self.moves.iter().map(ToString::to_string).collect();

        format!("{x},{o},{result},{},{}\n", self.opening, moves.join(" "))
    }

    /// A match's game as one line of SGF, with X as Black. A file may hold many such lines.
    pub fn to_sgf(&self) -> String {
        self.sgf(MATCH_START)
    }

    /// The same for a person's game.
    pub fn to_played_sgf(&self) -> String {
        self.sgf(PLAY_START)
    }

    /// Whether a file that starts with these bytes comes from [`to_sgf`](Self::to_sgf).
    pub fn is_own_sgf(start: &[u8]) -> bool {
        start.starts_with(MATCH_START.as_bytes())
    }

    /// Whether it comes from [`to_played_sgf`](Self::to_played_sgf).
    pub fn is_played_sgf(start: &[u8]) -> bool {
        start.starts_with(PLAY_START.as_bytes())
    }

    fn sgf(&self, start: &str) -> String {
        let (rows, columns) = self.variant().size();
        let size = if rows == columns {
            rows.to_string()
        } else {
            format!("{columns}:{rows}")
        };

        let mut sgf = format!(
            "{start}{}]SZ[{size}]RU[{}]GC[{}]PB[{}]PW[{}]RE[{}]",
            env!("CARGO_PKG_VERSION"),
            self.variant().rule(),
            escaped(&self.comment()),
            escaped(&self.players[0]),
            escaped(&self.players[1]),
            self.result(),
        );

        for side in Mark::BOTH {
            let stones: String = (1..=rows * columns)
                .filter(|&cell| self.start.mark_at(cell) == Some(side))
                .map(|cell| point(cell, columns))
                .collect();

            if !stones.is_empty() {
                let _ = write!(sgf, "A{}{stones}", colour(side));
            }
        }

        let mut side = self.start.to_move();
        for &cell in &self.moves {
            let _ = write!(sgf, ";{}{}", colour(side), point(cell, columns));
            side = side.other();
        }
        sgf + ")\n"
    }

    /// SGF has no property for k, so the reader takes it from here.
    fn comment(&self) -> String {
        let terms = format!(
            "{} in a row; opening moves: {}",
            self.variant().k(),
            self.opening
        );

        match &self.forfeit {
            Some(forfeit) => format!("{terms}; the loser forfeited: {forfeit}"),
            None => terms,
        }
    }

    fn result(&self) -> String {
        let winner = match self.outcome {
            Some(Outcome::Win(winner)) => winner,
            Some(Outcome::Draw) => return "0".into(),
            None => return "Void".into(),
        };

        let way = match &self.forfeit {
            Some(forfeit) if forfeit.is_on_time() => "T",
            Some(_) => "F",
            None => "",
        };
        format!("{}+{way}", colour(winner))
    }
}

fn by_side([first, second]: [&str; 2], firsts_side: Mark) -> [String; 2] {
    match firsts_side {
        Mark::X => [first, second].map(String::from),
        Mark::O => [second, first].map(String::from),
    }
}

fn colour(side: Mark) -> char {
    match side {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

fn point(cell: usize, columns: usize) -> String {
    let index = cell.saturating_sub(1);
    let letter = |place: usize| char::from(b'a' + (place % 26) as u8);

    format!("[{}{}]", letter(index % columns), letter(index / columns))
}

/// A text that stays within its property, and on its line.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(']', "\\]")
        .replace(char::is_control, " ")
}

//! A game on any board, and its forms as SGF and as CSV.

use std::fmt::Write;

use super::text::csv_field;
use super::{Cell, Mark, Note, Outcome, State, Variant};

/// How a match's file of SGF starts. The next match may replace it.
const MATCH_START: &str = "(;FF[4]GM[4]CA[UTF-8]AP[dooz:";

/// How a file of a person's games starts. It is only ever added to.
const PLAY_START: &str = "(;FF[4]GM[4]CA[UTF-8]AP[dooz play:";

/// A game, whatever its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The position before the first move: the empty board, unless marks were set up.
    pub start: State,
    /// The names of X and of O. One that is not known is empty.
    pub players: [String; 2],
    /// The cells that were played, in order.
    pub moves: Vec<Cell>,
    /// How many of the first moves were the opening's.
    pub opening: usize,
    /// How it ended, if it did. A player may have resigned or forfeited.
    pub outcome: Option<Outcome>,
    /// Why the loser forfeited it, if it did.
    pub forfeit: Option<Forfeit>,
    /// What had to be assumed in reading it.
    pub notes: Vec<Note>,
}

/// Why a player gave no legal move in time. In a match, that loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub enum Forfeit {
    /// It was too slow.
    OnTime(String),
    /// It crashed, or gave no legal move.
    ByFault(String),
}

impl Forfeit {
    pub(crate) fn unexplained() -> Self {
        Self::ByFault("the record does not say why".into())
    }
}

impl Record {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub(crate) const CSV_HEADER: &str = "x,o,result,opening,moves,board\n";

    /// A game between unknown players. The moves are followed for as long as they are legal.
    pub fn new(start: State, moves: Vec<Cell>) -> Self {
        let mut record = Self {
            start,
            players: Default::default(),
            moves,
            opening: 0,
            outcome: None,
            forfeit: None,
            notes: Vec::new(),
        };

        let positions = record.positions();
        record.moves.truncate(positions.len() - 1);
        record.outcome = positions.last().and_then(State::outcome);
        record
    }

    pub(crate) fn board(&self) -> Variant {
        self.start.board()
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<State> {
        let mut moves = self.moves.iter();
        let next = |position: &State| position.after(*moves.next()?);

        std::iter::successors(Some(self.start.clone()), next).collect()
    }

    /// The game as one row of CSV, with its moves as cell numbers.
    pub fn to_csv(&self) -> String {
        let [x, o] = self.players.each_ref().map(|name| csv_field(name));
        let result = Outcome::word(self.outcome);
        let moves: Vec<String> = self.moves.iter().map(ToString::to_string).collect();

        let (opening, moves, board) = (self.opening, moves.join(" "), self.board());
        format!("{x},{o},{result},{opening},{moves},{board}\n")
    }

    /// A match's game as one line of SGF, with X as Black. A file may hold many such lines.
    pub fn to_sgf(&self) -> String {
        self.sgf(MATCH_START)
    }

    /// The same for a person's game.
    pub(crate) fn to_played_sgf(&self) -> String {
        self.sgf(PLAY_START)
    }

    pub(crate) fn is_own_sgf(start: &[u8]) -> bool {
        start.starts_with(MATCH_START.as_bytes())
    }

    pub(crate) fn is_played_sgf(start: &[u8]) -> bool {
        start.starts_with(PLAY_START.as_bytes())
    }

    fn sgf(&self, start: &str) -> String {
        let (rows, columns) = self.board().size();
        let size = if rows == columns {
            rows.to_string()
        } else {
            format!("{columns}:{rows}")
        };

        let mut sgf = format!(
            "{start}{}]SZ[{size}]RU[{}]GC[{}]PB[{}]PW[{}]RE[{}]",
            env!("CARGO_PKG_VERSION"),
            self.board().rule(),
            escaped(&self.comment()),
            escaped(&self.players[0]),
            escaped(&self.players[1]),
            self.result(),
        );

        for side in Mark::BOTH {
            let stones: String = self
                .board()
                .cells()
                .filter(|&cell| self.start.mark_at(cell) == Some(side))
                .map(|cell| point(cell, columns))
                .collect();

            if !stones.is_empty() {
                let _ = write!(sgf, "A{}{stones}", colour(side));
            }
        }

        let mut side = self.start.to_move();
        if self.moves.is_empty() && self.start != State::start(self.board()) {
            let _ = write!(sgf, "PL[{}]", colour(side));
        }
        for &cell in &self.moves {
            let _ = write!(sgf, ";{}{}", colour(side), point(cell, columns));
            side = side.other();
        }
        sgf + ")\n"
    }

    /// SGF has no property for k, so the reader takes it from here.
    fn comment(&self) -> String {
        let (k, opening) = (self.board().k(), self.opening);
        let terms = format!("{k} in a row; opening moves: {opening}");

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
            Some(Forfeit::OnTime(_)) => "T",
            Some(Forfeit::ByFault(_)) => "F",
            None => "",
        };
        format!("{}+{way}", colour(winner))
    }
}

fn colour(side: Mark) -> char {
    match side {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

fn point(cell: Cell, columns: usize) -> String {
    let index = cell.index();
    let letter = |place: usize| char::from(b'a' + (place % 26) as u8);

    format!("[{}{}]", letter(index % columns), letter(index / columns))
}

/// A text that stays within its property, and on its line.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(']', "\\]")
        .replace(char::is_control, " ")
}

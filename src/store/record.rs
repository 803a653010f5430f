//! A finished game on any board, and its form as SGF.

use std::fmt::Write;

use crate::game::{Board, Mark, Outcome};
use crate::text::csv_field;
use crate::variant::Variant;
use crate::{gomoku, verify};

/// How a file of our games in SGF starts.
const SGF_START: &str = "(;FF[4]GM[4]CA[UTF-8]AP[dooz:";

/// A finished game of a match, whatever its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game that was played.
    pub variant: Variant,
    /// The names of X and of O.
    pub players: [String; 2],
    /// The cells' numbers, X first.
    pub moves: Vec<usize>,
    /// How many of the first moves were the opening's.
    pub opening: usize,
    /// How it ended.
    pub outcome: Outcome,
    /// Why the loser forfeited it, if it did.
    pub forfeit: Option<gomoku::Forfeit>,
}

impl Record {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub const CSV_HEADER: &str = "x,o,result,opening,moves\n";

    /// The game as one row of CSV, with its moves as cell numbers.
    pub fn to_csv(&self) -> String {
        let [x, o] = self.players.each_ref().map(|name| csv_field(name));
        let result = Outcome::word(Some(self.outcome));
        let moves: Vec<String> = self.moves.iter().map(ToString::to_string).collect();

        format!("{x},{o},{result},{},{}\n", self.opening, moves.join(" "))
    }

    /// A game on a small board, between a match's first player and its second.
    pub fn of_small(board: Board, names: [&str; 2], game: &verify::PlayedGame) -> Self {
        Self {
            variant: board.into(),
            players: by_side(names, game.side()),
            moves: game.moves().iter().map(|cell| cell.number()).collect(),
            opening: game.opening(),
            outcome: game.outcome(),
            forfeit: None,
        }
    }

    /// A game of five in a row, between a match's first player and its second.
    pub fn of_gomoku(names: [&str; 2], game: &gomoku::PlayedGame) -> Self {
        Self {
            variant: game.end().board().into(),
            players: by_side(names, game.side()),
            moves: game
                .end()
                .moves()
                .iter()
                .map(|cell| cell.number())
                .collect(),
            opening: game.opening(),
            outcome: game.outcome(),
            forfeit: game.forfeit().cloned(),
        }
    }

    /// The game as one line of SGF, with X as Black. A file may hold many such lines.
    pub fn to_sgf(&self) -> String {
        let (rows, columns) = self.variant.size();
        let size = if rows == columns {
            rows.to_string()
        } else {
            format!("{columns}:{rows}")
        };

        let mut sgf = format!(
            "{SGF_START}{}]SZ[{size}]RU[{}]GC[{}]PB[{}]PW[{}]RE[{}]",
            env!("CARGO_PKG_VERSION"),
            self.variant.rule(),
            escaped(&self.comment()),
            escaped(&self.players[0]),
            escaped(&self.players[1]),
            self.result(),
        );

        for (turn, number) in self.moves.iter().enumerate() {
            let index = number.saturating_sub(1);
            let [column, row] = [index % columns, index / columns]
                .map(|place| char::from(b'a' + (place % 26) as u8));
            let _ = write!(sgf, ";{}[{column}{row}]", colour(Mark::BOTH[turn % 2]));
        }
        sgf + ")\n"
    }

    /// Whether a file that starts with these bytes is SGF that dooz wrote.
    pub fn is_own_sgf(start: &[u8]) -> bool {
        start.starts_with(SGF_START.as_bytes())
    }

    fn comment(&self) -> String {
        let terms = format!(
            "{} in a row; opening moves: {}",
            self.variant.k(),
            self.opening
        );

        match &self.forfeit {
            Some(forfeit) => format!("{terms}; the loser forfeited: {forfeit}"),
            None => terms,
        }
    }

    fn result(&self) -> String {
        let Outcome::Win(winner) = self.outcome else {
            return "0".into();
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

/// A text that stays within its property, and on its line.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(']', "\\]")
        .replace(char::is_control, " ")
}

//! Saved games as CSV, in the form that [`Reader::rows`](super::Reader::rows) reads back.

use super::csv_field;
use crate::game::Outcome;
use crate::store::Record;

impl Record {
    /// The line above the rows that [`to_csv`](Self::to_csv) writes.
    pub const CSV_HEADER: &str = "x,o,result,opening,moves\n";

    /// The game as one row of CSV, with its moves as cell numbers.
    pub fn to_csv(&self) -> String {
        let [x, o] = self.players.each_ref().map(|name| csv_field(name));
        let result = match self.outcome {
            Outcome::Win(side) => side.letter().to_string(),
            Outcome::Draw => "draw".into(),
        };
        let moves: Vec<String> = self.moves.iter().map(ToString::to_string).collect();

        format!("{x},{o},{result},{},{}\n", self.opening, moves.join(" "))
    }
}

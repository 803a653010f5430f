//! A match's games as CSV: a game a row, with its moves as cell numbers.

use std::path::Path;

use anyhow::Result;
use dooz::game::{Mark, Outcome};
use dooz::verify::PlayedGame;

use crate::cli::files::OutputFile;
use crate::cli::output::{count, harmless, note};

const HEADER: &str = "x,o,result,opening,moves\n";

pub(super) struct SavedGames {
    file: OutputFile,
    text: String,
    games: u64,
}

impl SavedGames {
    pub(super) fn new(path: &Path, force: bool) -> Result<Self> {
        Ok(Self {
            file: OutputFile::check(path, force, |start| start.starts_with(HEADER.as_bytes()))?,
            text: HEADER.to_owned(),
            games: 0,
        })
    }

    pub(super) fn add(&mut self, first: &str, second: &str, game: &PlayedGame) {
        let [x, o] = match game.side() {
            Mark::X => [first, second].map(field),
            Mark::O => [second, first].map(field),
        };
        let result = match game.outcome() {
            Outcome::Win(side) => side.letter().to_string(),
            Outcome::Draw => "draw".into(),
        };
        let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();

        self.text += &format!("{x},{o},{result},{},{}\n", game.opening(), moves.join(" "));
        self.games += 1;
    }

    /// Without a game, an earlier file is left as it is.
    pub(super) fn write(self) -> Result<()> {
        if self.games > 0 {
            self.file.write(self.text.as_bytes())?;

            let path = harmless(&self.file.path().to_string_lossy());
            note!("Games saved to {path}: {}", count(self.games));
        }
        Ok(())
    }
}

/// A name that stays one field of text, and never a formula, in a spreadsheet.
fn field(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula {
        format!("'{name}")
    } else {
        name.to_owned()
    };

    if text.contains([',', ';', '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

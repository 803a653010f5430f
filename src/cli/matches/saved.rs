//! A match's games as SGF, or as CSV: a game a row, with its moves as cell numbers.

use std::path::Path;

use crate::game::Record;
use anyhow::Result;

use crate::cli::files::OutputFile;
use crate::cli::output::{count, note, shown};

pub(super) struct SavedGames {
    file: OutputFile,
    is_sgf: bool,
    text: String,
    games: u64,
}

impl SavedGames {
    pub(super) fn new(path: &Path, force: bool) -> Result<Self> {
        let is_sgf = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        let is_ours = |start: &[u8]| {
            start.starts_with(b"x,o,result,opening,moves") || Record::is_own_sgf(start)
        };

        Ok(Self {
            file: OutputFile::check(path, force, is_ours)?,
            is_sgf,
            text: if is_sgf { "" } else { Record::CSV_HEADER }.to_owned(),
            games: 0,
        })
    }

    pub(super) fn add(&mut self, game: &Record) {
        self.text += &if self.is_sgf {
            game.to_sgf()
        } else {
            game.to_csv()
        };
        self.games += 1;
    }

    /// Without a game, an earlier file is left as it is.
    pub(super) fn write(self) -> Result<()> {
        if self.games > 0 {
            self.file.write(self.text.as_bytes())?;

            let path = shown(self.file.path());
            note!("Games saved to {path}: {}", count(self.games));
        }
        Ok(())
    }
}

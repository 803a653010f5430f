//! A match's games as SGF, or as CSV, written as they come.

use std::path::Path;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::cli::exit;
use crate::cli::files::OutputFile;
use crate::cli::output::{count, note, shown};
use crate::game::sgf::SgfKind;
use crate::game::{Record, State, Swap2, Variant};
use crate::player::PlayedGame;

/// What the header of every release's CSV starts with.
const CSV_START: &[u8] = b"x,o,result,opening,moves";

pub(super) struct SavedGames {
    file: OutputFile,
    board: Variant,
    is_sgf: bool,
    /// The games that are not in the file yet.
    waiting: Vec<String>,
    written: usize,
    has_failed: bool,
}

impl SavedGames {
    pub(super) fn new(path: &Path, force: bool, board: Variant) -> Result<Self> {
        let is_ours = |start: &[u8]| start.starts_with(CSV_START) || SgfKind::MATCH.is_start(start);

        Ok(Self {
            file: OutputFile::check(path, force, is_ours)?,
            board,
            is_sgf: (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("sgf")),
            waiting: Vec::new(),
            written: 0,
            has_failed: false,
        })
    }

    pub(super) fn add(&mut self, game: &PlayedGame, names: &[String; 2]) {
        let mut record = Record {
            players: names.clone(),
            moves: game.moves.iter().copied().map(Some).collect(),
            opening: game.swap2.map_or(game.opening, Swap2::stones),
            swap2: game.swap2.is_some(),
            outcome: Some(game.outcome),
            forfeit: game.forfeit.clone(),
            ..Record::new(State::start(self.board), Vec::new())
        };
        record.players.rotate_left(game.side as usize);

        self.waiting.push(match self.is_sgf {
            true => record.to_sgf(),
            false => record.to_csv(),
        });
    }

    /// A full disk ends the saving, and not the match: its score is still worth having.
    pub(super) fn flush(&mut self, bar: &ProgressBar) {
        let games = std::mem::take(&mut self.waiting);
        if self.has_failed || games.is_empty() {
            return;
        }

        let has_header = self.written == 0 && !self.is_sgf;
        let text = if has_header { Record::CSV_HEADER } else { "" }.to_owned() + &games.concat();

        match self.file.append(text.as_bytes()) {
            Ok(()) => self.written += games.len(),
            Err(error) => {
                self.has_failed = true;
                bar.suspend(|| exit::report(&error.context("no more games are saved")));
            }
        }
    }

    /// Says where the games are, and tells whether that is all of them.
    pub(super) fn close(self) -> bool {
        if self.written > 0 {
            let path = shown(self.file.path());
            note!("Games saved to {path}: {}", count(self.written as u64));
        }
        !self.has_failed
    }
}

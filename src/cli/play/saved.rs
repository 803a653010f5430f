//! The file of `--save`. It is written after every move, so no ending can lose a game.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::formats::Records;
use crate::formats::store::Lock;
use crate::game::Record;
use anyhow::{Context, Result, ensure};

use crate::cli::files::OutputFile;

/// A file is full well before `review` would refuse it, so that a sitting's games still fit.
const MAX_EARLIER_BYTES: u64 = Records::MAX_BYTES / 2;

pub(super) struct SavedGames {
    file: OutputFile,
    /// The games before the one that is being played.
    earlier: Vec<u8>,
    current: String,
    _lock: Lock,
}

impl SavedGames {
    pub(super) fn open(path: &Path, force: bool) -> Result<Self> {
        let cannot = || format!("cannot write {}", path.display());
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            ending != "csv" && ending != "psq",
            "{}: games are saved as SGF, so end the name in .sgf",
            cannot()
        );

        let file = OutputFile::check(path, force, Record::is_played_sgf)?;
        // The check lets only the default folder be missing, and the lock needs it.
        std::fs::create_dir_all(path.parent().unwrap_or(path)).with_context(cannot)?;

        Ok(Self {
            file,
            _lock: Lock::take(path).with_context(cannot)?,
            earlier: earlier_games(path).with_context(cannot)?,
            current: String::new(),
        })
    }

    /// Saves the current game as it now stands. `None` is a game that is not worth keeping.
    pub(super) fn update(&mut self, game: Option<Record>) -> Result<()> {
        let sgf = game.map(|game| game.to_played_sgf()).unwrap_or_default();

        if sgf != self.current {
            self.file.write(&[&self.earlier, sgf.as_bytes()].concat())?;
            self.current = sgf;
        }
        Ok(())
    }

    /// Keeps the current game for good, before the next one starts.
    pub(super) fn keep(&mut self) {
        self.earlier
            .extend(std::mem::take(&mut self.current).bytes());
    }
}

fn earlier_games(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?
            .take(MAX_EARLIER_BYTES + 1)
            .read_to_end(&mut bytes)?;
    }

    // Anything else has passed the check by --force.
    if !Record::is_played_sgf(&bytes) {
        return Ok(Vec::new());
    }
    ensure!(
        bytes.len() as u64 <= MAX_EARLIER_BYTES,
        "it is full, at {} MB; choose another name",
        MAX_EARLIER_BYTES >> 20
    );
    Ok(bytes)
}

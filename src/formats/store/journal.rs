//! The prover's notes in a file beside the proof, so that a search can go on where it was ended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::disk::at;
use super::{Lock, Output, SaveError};
use crate::game::Variant;
use crate::gomoku::Notes;

const TITLE: &str = "dooz notes 1";

/// The file is made with the first note. Each run adds a title with its board, and then its notes.
pub(crate) struct Journal {
    pub(crate) path: PathBuf,
    title: String,
    file: Option<File>,
    _lock: Lock,
}

impl Journal {
    /// Opens the journal for the proof at this path, and reads what it has for this board.
    pub(crate) fn open(proof: &Path, board: Variant) -> Result<(Self, Notes), SaveError> {
        let path = proof.with_added_extension("notes");
        Output::check(&path, false, |start| {
            start.trim_ascii().starts_with(TITLE.as_bytes())
        })?;

        let journal = Self {
            _lock: at(&path, Lock::take(&path))?,
            title: format!("{TITLE} {board}"),
            file: None,
            path,
        };
        let notes = at(&journal.path, journal.read(board))?;
        Ok((journal, notes))
    }

    fn read(&self, board: Variant) -> io::Result<Notes> {
        let (mut notes, mut is_for_board) = (Notes::new(board), false);
        if !self.path.exists() {
            return Ok(notes);
        }

        for line in BufReader::new(File::open(&self.path)?).split(b'\n') {
            let line = line?;
            let line = String::from_utf8_lossy(line.trim_ascii());

            if line.starts_with(TITLE) {
                is_for_board = line == self.title;
            } else if is_for_board {
                notes.read(&line);
            }
        }
        Ok(notes)
    }

    /// The lines reach the file at once, so a kill loses none.
    pub(crate) fn append(&mut self, lines: &str) -> Result<(), SaveError> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => {
                let opened = File::options().create(true).append(true).open(&self.path);
                let file = unopened.insert(at(&self.path, opened)?);

                // The last run's last line may lack its end.
                at(&self.path, writeln!(file, "\n{}", self.title))?;
                file
            }
        };
        at(&self.path, file.write_all(lines.as_bytes()))
    }

    /// For when the proof is saved.
    pub(crate) fn remove(self) {
        let _ = fs::remove_file(self.path);
    }
}

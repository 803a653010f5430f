//! The games of one sitting, and the file that keeps them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::files::OutputFile;
use crate::formats::Records;
use crate::formats::store::Lock;
use crate::game::{Cell, Mark, Outcome, Record, State};

/// A file is full well before `review` would refuse it, so that a sitting's games still fit.
const MAX_EARLIER_BYTES: u64 = Records::MAX_BYTES / 2;

pub(super) struct Game {
    /// Its place among this sitting's games, from 1.
    pub(super) number: u64,
    pub(super) person: Mark,
    pub(super) state: State,
    /// Where it began, and where a rematch does.
    pub(super) opening: Record,
    /// The results of the games before it.
    earlier: Score,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub(super) struct Score {
    pub(super) you: u64,
    pub(super) opponent: u64,
    pub(super) draws: u64,
}

impl Game {
    /// The game after the moves of `opening`. Unless told otherwise, the person is to move.
    pub(super) fn new(opening: Record, person: Option<Mark>) -> Self {
        let state = opening.positions().swap_remove(opening.moves.len());

        Self {
            number: 1,
            person: person.unwrap_or(state.to_move()),
            state,
            opening,
            earlier: Score::default(),
        }
    }

    pub(super) fn rematch(&self, person: Mark) -> Self {
        Self {
            number: self.number + 1,
            earlier: self.score(),
            ..Self::new(self.opening.clone(), Some(person))
        }
    }

    pub(super) fn score(&self) -> Score {
        let mut score = self.earlier;

        match self.state.outcome() {
            Some(Outcome::Win(winner)) if winner == self.person => score.you += 1,
            Some(Outcome::Win(_)) => score.opponent += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// The moves, without any marks that were set up.
    pub(super) fn moves(&self) -> &[Cell] {
        &self.state.moves()[self.opening.start.moves().len()..]
    }

    pub(super) fn record(&self, opponent: &str) -> Record {
        let mut record = Record::new(self.opening.start.clone(), self.moves().to_vec());
        let shared = (self.opening.moves.iter().zip(self.moves())).take_while(|(a, b)| a == b);

        record.opening = self.opening.opening.min(shared.count());
        record.players[self.person as usize] = "you".into();
        record.players[self.person.other() as usize] = opponent.into();
        record
    }

    /// The last move of `side`, with the state before it.
    pub(super) fn last_move_of(&self, side: Mark) -> Option<(State, Cell)> {
        let mut state = self.state.clone();

        self.moves().iter().find_map(|_| {
            let cell = state.undo()?;
            (state.to_move() == side).then(|| (state.clone(), cell))
        })
    }
}

/// The file of `--save`. It is written after every move, so no ending can lose a game.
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

    /// Saves the current game as it now stands, unless nothing has happened since its opening.
    pub(super) fn update(&mut self, game: &Game, opponent: &str) -> Result<()> {
        let is_new = !game.opening.moves.starts_with(game.moves());
        let sgf = is_new.then(|| game.record(opponent).to_played_sgf());
        let sgf = sgf.unwrap_or_default();

        if sgf != self.current {
            self.file.write(&[&self.earlier, sgf.as_bytes()].concat())?;
            self.current = sgf;
        }
        Ok(())
    }

    /// Keeps the current game for good, before the next one starts.
    pub(super) fn keep(&mut self) {
        (self.earlier).extend(std::mem::take(&mut self.current).bytes());
    }
}

fn earlier_games(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        (File::open(path)?.take(MAX_EARLIER_BYTES + 1)).read_to_end(&mut bytes)?;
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

//! The games of one sitting, and the file that keeps them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::files::OutputFile;
use crate::formats::Records;
use crate::formats::store::Lock;
use crate::game::sgf::SgfKind;
use crate::game::{Cell, Forfeit, Mark, Outcome, Record, State, Swap2};

/// A file is full well before `review` would refuse it, so that a sitting's games still fit.
const MAX_EARLIER_BYTES: u64 = Records::MAX_BYTES / 2;

pub(super) struct Game {
    /// Its place among this sitting's games, from 1.
    pub(super) number: u64,
    /// The person's side, unless swap2 changes it.
    pub(super) first_side: Mark,
    pub(super) state: State,
    /// Where it began, and where a rematch does.
    pub(super) opening: Record,
    pub(super) swap2: Option<Swap2>,
    /// The steps of swap2 that the person has answered, each with the state at that step.
    pub(super) answered: Vec<(State, Swap2)>,
    /// Who has resigned or made a forbidden move.
    pub(super) forfeit: Option<(Mark, Forfeit)>,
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
    pub(super) fn new(opening: Record, person: Option<Mark>, swap2: Option<Swap2>) -> Self {
        let state = opening.end();

        Self {
            number: 1,
            first_side: person.unwrap_or(state.to_move()),
            state,
            opening,
            swap2,
            answered: Vec::new(),
            forfeit: None,
            earlier: Score::default(),
        }
    }

    pub(super) fn rematch(&self, person: Mark) -> Self {
        let swap2 = self.swap2.and(Some(Swap2::Offer));

        Self {
            number: self.number + 1,
            earlier: self.score(),
            ..Self::new(self.opening.clone(), Some(person), swap2)
        }
    }

    pub(super) fn person(&self) -> Mark {
        (self.swap2).map_or(self.first_side, |it| it.side_of(self.first_side))
    }

    /// The step of swap2 that awaits an answer.
    pub(super) fn question(&self) -> Option<Swap2> {
        (self.swap2).filter(|step| step.asked().is_some() && !self.is_over())
    }

    pub(super) fn is_persons_turn(&self) -> bool {
        let asked = self.swap2.and_then(Swap2::asked);
        asked.unwrap_or(self.state.to_move()) == self.person()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let forfeited = self.forfeit.as_ref().map(|(loser, _)| loser.other());
        forfeited.map(Outcome::Win).or(self.state.outcome())
    }

    pub(super) fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub(super) fn score(&self) -> Score {
        let mut score = self.earlier;

        match self.outcome() {
            Some(Outcome::Win(winner)) if winner == self.person() => score.you += 1,
            Some(Outcome::Win(_)) => score.opponent += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// The cells that were played, without any marks that were set up.
    pub(super) fn moves(&self) -> &[Cell] {
        &self.state.moves()[self.opening.start.moves().len()..]
    }

    pub(super) fn record(&self, opponent: &str) -> Record {
        let mut record = Record::between(self.opening.start.clone(), &self.state);
        let shared = (self.opening.moves.iter().zip(&record.moves)).take_while(|(a, b)| a == b);
        let set = self.opening.opening.min(shared.count());

        record.opening = self.swap2.map_or(set, Swap2::stones);
        record.swap2 = self.swap2.is_some();
        record.outcome = self.outcome();
        record.forfeit = self.forfeit.clone().map(|(_, why)| why);
        record.players[self.person() as usize] = "you".into();
        record.players[self.person().other() as usize] = opponent.into();
        record
    }

    /// The last move or pass of `side`, with the state before it. Swap2's stones are nobody's moves.
    pub(super) fn last_move_of(&self, side: Mark) -> Option<(State, Option<Cell>)> {
        let record = self.record("");
        let turns = record.positions().into_iter().zip(record.moves);
        let mut own = turns.skip(self.swap2.map_or(0, Swap2::stones));

        own.rfind(|(before, _)| before.to_move() == side)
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

        let file = OutputFile::check(path, force, |it| SgfKind::PLAY.is_start(it))?;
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
        let record = game.record(opponent);
        let is_new = game.is_over() || !game.opening.moves.starts_with(&record.moves);
        let sgf = is_new.then(|| record.sgf(SgfKind::PLAY, &[]));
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
    if !SgfKind::PLAY.is_start(&bytes) {
        return Ok(Vec::new());
    }
    ensure!(
        bytes.len() as u64 <= MAX_EARLIER_BYTES,
        "it is full, at {} MB; choose another name",
        MAX_EARLIER_BYTES >> 20
    );
    Ok(bytes)
}

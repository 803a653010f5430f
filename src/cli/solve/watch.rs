//! What happens beside a long search: its progress is shown, and its notes are kept.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::interrupt;
use crate::cli::output::{self, count, note};
use crate::formats::store::{Journal, SaveError};
use crate::game::State;
use crate::gomoku::Progress;
use crate::limits::locked;

/// A search that is over sooner leaves no lines behind.
const QUIET_TIME: Duration = Duration::from_secs(10);

pub(super) struct Watch<'a> {
    start: &'a State,
    spinner: ProgressBar,
    /// The positions that are won.
    won: AtomicU64,
    /// The last minute that has had its line.
    minute: AtomicU64,
    journal: Mutex<Result<Option<Journal>, SaveError>>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(start: &'a State, journal: Option<Journal>) -> Self {
        if journal.is_some() {
            interrupt::catch();
        }

        Self {
            start,
            spinner: output::progress_bar(None).with_message(format!("solving {}", start.board())),
            won: AtomicU64::new(0),
            minute: AtomicU64::new(0),
            journal: Mutex::new(Ok(journal)),
        }
    }

    pub(super) fn hear(&self, progress: Progress) {
        match progress {
            Progress::Won(position, replies) => self.show(position, replies),
            Progress::Noted(lines) => {
                let mut journal = locked(&self.journal);

                if let Ok(Some(open)) = &mut *journal
                    && let Err(error) = open.append(lines)
                {
                    *journal = Err(error);
                    interrupt::stop().request();
                }
            }
        }
    }

    /// Each reply to the first move gets a line of its own. So does each minute, where no spinner shows.
    fn show(&self, position: &State, replies: usize) {
        let (board, won) = (
            position.board(),
            self.won.fetch_add(1, Ordering::Relaxed) + 1,
        );
        let moves = &position.moves()[self.start.moves().len()..];
        let line = Vec::from_iter(moves.iter().map(|&it| board.coordinate(it))).join(" ");
        let time = self.spinner.elapsed();

        if moves.len() <= 2 && time > QUIET_TIME {
            let time = output::duration(time);
            (self.spinner)
                .suspend(|| note!("Proved after {time}: {line}, one of {replies} replies"));
        }

        let message = format!("{} positions proved, the last after {line}", count(won));
        let minute = time.as_secs() / 60;
        if self.spinner.is_hidden() && self.minute.fetch_max(minute, Ordering::Relaxed) < minute {
            note!("{}: {message}", output::duration(time));
        }
        self.spinner.set_message(message);
    }

    pub(super) fn end(self) -> Result<Option<Journal>, SaveError> {
        std::mem::replace(&mut *locked(&self.journal), Ok(None))
    }
}

//! How a program is run, and how long it is waited for.

use std::time::Duration;

use crate::game::Position;
use crate::limits::Limits;

/// A plain minimax in Python, with no cache, takes up to half of this on the empty 3×3 board.
const TIME_FOR_THE_EMPTY_BOARD: Duration = Duration::from_secs(60);

/// Each mark makes its search at least so many times shorter.
const SHRINKING: u32 = 6;

/// Enough to import a large library.
pub(super) const TIME_TO_LOAD: Duration = Duration::from_secs(10);

/// How a [`Program`](super::Program) is run.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) limits: Limits,
    pub(crate) shows_stderr: bool,
    is_patient: bool,
}

impl Settings {
    /// The time of `limits` is allowed for each move, and its switch ends a wait early.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            shows_stderr: false,
            is_patient: false,
        }
    }

    /// Whether the program shares this process's standard error. By default the end of what it
    /// writes there is kept for the report of a [`Fault`](super::Fault).
    #[must_use]
    pub fn showing_stderr(self, shows_stderr: bool) -> Self {
        Self {
            shows_stderr,
            ..self
        }
    }

    /// Whether the first moves of a game get the time that a plain minimax needs.
    pub(crate) fn patient_in_openings(self, is_patient: bool) -> Self {
        Self { is_patient, ..self }
    }

    /// The limits for one move, with `extra` time to start the program.
    pub(super) fn limits_for(&self, position: &Position, extra: Duration) -> Limits {
        let (marks, ..) = position.fewest_marks_first();
        let for_minimax = TIME_FOR_THE_EMPTY_BOARD / SHRINKING.saturating_pow(marks as u32);

        let time = if self.is_patient {
            self.limits.time().max(for_minimax)
        } else {
            self.limits.time()
        };
        self.limits.clone().with_time(time.saturating_add(extra))
    }
}

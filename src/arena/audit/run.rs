//! A check where a proof may be within reach, and else a hunt for a game that beats the player.

use crate::arena::loader::{LoadError, Loader, PlayerName};
use crate::formats::store;
use crate::game::{self, Mark, Variant};
use crate::gomoku::Hunt;
use crate::limits::{Limits, Undecided};
use crate::player::{Coverage, PlayerError};
use crate::verify::{Check, Finding, Progress, Report, Requirement, usual_time};

/// What is asked of a player, and what is known of it so far.
#[derive(Clone, Debug)]
pub struct Audit {
    pub(super) board: Variant,
    pub(super) requirement: Requirement,
    pub(super) side: Option<Mark>,
    pub(super) player: Option<String>,
    pub(super) report: Option<Report>,
    pub(super) hunt: Option<Hunt>,
    /// The word for why it ended early, and the message.
    pub(super) error: Option<(&'static str, String)>,
}

/// Why an audit was not finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// The player cannot be made.
    #[error(transparent)]
    Loader(#[from] LoadError),
    /// The player failed, or a stop was requested.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// Over 8×8 no move can be graded.
    #[error(
        "nobody knows the {0} moves on {1}: leave out --require, or measure the player with `dooz match`"
    )]
    Ungradable(Requirement, Variant),
    /// Over 8×8 a loss as O shows nothing.
    #[error("on {0} even an unbeatable player may lose as O: leave out --as")]
    SecondPlayer(Variant),
}

impl Audit {
    /// With a `side`, the player is asked only for that one's moves.
    pub fn new(board: Variant, requirement: Requirement, side: Option<Mark>) -> Self {
        Self {
            board,
            requirement,
            side,
            player: None,
            report: None,
            hunt: None,
            error: None,
        }
    }

    /// Makes the player and checks it, within the loader's [time limit](Loader::with_time_limit)
    /// or else the [usual time](usual_time).
    ///
    /// # Errors
    /// If that cannot be begun or finished. The audit keeps what it has found by then.
    pub fn run(
        &mut self,
        loader: &Loader,
        name: &PlayerName,
        on_progress: impl FnMut(Progress),
    ) -> Result<(), AuditError> {
        let ending = match self.board.small() {
            Some(board) => self.check(loader, name, board, on_progress),
            None => self.hunt_down(loader, name),
        };

        self.error = ending.as_ref().err().map(|error| match error {
            AuditError::Player(PlayerError::Undecided(Undecided::Stopped)) => {
                ("interrupted", error.to_string())
            }
            _ => ("error", error.to_string()),
        });
        ending
    }

    /// What to call the player, once it is made.
    pub fn player(&self) -> Option<&str> {
        self.player.as_deref()
    }

    /// What was found on a board of up to 8×8.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// What was found on a larger one.
    pub fn hunt(&self) -> Option<&Hunt> {
        self.hunt.as_ref()
    }

    /// Whether the requirement holds.
    pub fn finding(&self) -> Finding {
        match (&self.report, self.hunt.as_ref().map(Hunt::lost_game)) {
            (Some(report), _) => report.finding(self.requirement),
            (_, Some(Some(_))) => Finding::Refuted,
            (_, Some(None)) => Finding::Undecided(Undecided::Time),
            _ => Finding::Unknown,
        }
    }

    fn check(
        &mut self,
        loader: &Loader,
        name: &PlayerName,
        board: game::Board,
        on_progress: impl FnMut(Progress),
    ) -> Result<(), AuditError> {
        // A searching player gets the same limit, so that one move cannot outlast the check by much.
        let longest = self.limits(loader, Coverage::Listed).time();
        let loaded = loader
            .clone()
            .with_time_limit(Some(longest))
            .load_player(name, board)?;
        self.player = Some(loaded.name);

        let limits = self.limits(loader, loaded.player.nature().coverage());
        let check = Check::new(game::Position::start(board), self.requirement, limits);

        let (report, ending) = match check.with_side(self.side).run(&*loaded.player, on_progress) {
            Ok(report) => (report, Ok(())),
            Err(unfinished) => (*unfinished.report, Err(unfinished.cause.into())),
        };
        self.report = Some(report);
        ending
    }

    fn hunt_down(&mut self, loader: &Loader, name: &PlayerName) -> Result<(), AuditError> {
        if self.requirement != Requirement::Unbeatable {
            return Err(AuditError::Ungradable(self.requirement, self.board));
        }
        if self.side == Some(Mark::O) {
            return Err(AuditError::SecondPlayer(self.board));
        }

        let board = self.board.five().map_err(LoadError::from)?;
        let mut loaded = loader.make(name, board)?;
        self.player = Some(loaded.name.clone());

        let (hunter, limits) = (store::gomoku_net(), self.limits(loader, Coverage::Observed));
        let hunt = Hunt::run(&mut *loaded.player, board, &hunter, &limits);

        self.hunt = Some(hunt.map_err(|error| error.of(&loaded.name))?);
        Ok(())
    }

    fn limits(&self, loader: &Loader, coverage: Coverage) -> Limits {
        let time = usual_time(self.board, coverage);
        loader.clone().with_usual_time(time).search_limits()
    }
}

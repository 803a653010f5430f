//! Verifies a player by its name, on a board of any size: by a check where a proof may be within
//! reach, and else by a hunt for a game that beats it.
//!
//! ```
//! use dooz::{analysis::Audit, arena::loader::Loader, verify::Requirement};
//!
//! let mut audit = Audit::new(Requirement::Unbeatable, None);
//! audit.run(&Loader::new(Default::default()), &"rules".parse()?, Default::default(), |_| {})?;
//!
//! assert_eq!(serde_json::json!(audit)["losing_side"], "o");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::error::AnalysisError;
use crate::arena::loader::{LoadError, Loader, PlayerName};
use crate::formats::store;
use crate::game::{Board, BoardChoice, Mark, Position, Variant};
use crate::gomoku;
use crate::limits::{Limits, Undecided};
use crate::player::exec::python::{self, Form};
use crate::player::{Coverage, PlayerError};
use crate::proof::{Claim, Proof, Refutation};
use crate::verify::{Check, Finding, Odds, Progress, Report, Requirement};

/// A check gets long where a proof can be within reach, and else enough to look for a refutation.
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(20 * 60);
const TIME_FOR_A_REFUTATION: Duration = Duration::from_secs(15);

/// What is asked of a player, and what is known of it so far. It serialises as the object of
/// `dooz verify`, in which every field is always there, and what is not known is null.
#[derive(Debug, Default)]
pub struct Audit {
    pub(crate) requirement: Requirement,
    side: Option<Mark>,
    board: Option<Variant>,
    pub(crate) player: Option<String>,
    /// How a Python function was called.
    pub(crate) form: Option<Form>,
    pub(crate) report: Option<Report>,
    /// How many games a hunt has finished.
    pub(crate) games: Option<u64>,
    /// The word for why it ended early, and the message.
    error: Option<(&'static str, String)>,
}

impl Audit {
    /// With a `side`, the player is asked only for that one's moves.
    pub fn new(requirement: Requirement, side: Option<Mark>) -> Self {
        Self {
            requirement,
            side,
            ..Self::default()
        }
    }

    /// Makes the player and checks it, within the loader's time limit if that has one.
    ///
    /// # Errors
    /// If that cannot be begun or finished. The audit keeps what it has found by then.
    pub fn run(
        &mut self,
        loader: &Loader,
        name: &PlayerName,
        choice: BoardChoice,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<(), AnalysisError> {
        let board = loader.board_for(std::slice::from_ref(name), choice);
        self.board = board.as_ref().ok().copied();

        let ending = match board.map(|board| (board, board.small())) {
            Ok((_, Some(board))) => self.check(loader, name, board, &mut on_progress),
            Ok((board, None)) => self.hunt(loader, name, board),
            Err(error) => Err(error.into()),
        };

        let word = match ending {
            Err(AnalysisError::Player(PlayerError::Undecided(Undecided::Stopped))) => "interrupted",
            _ => "error",
        };
        self.error = ending.as_ref().err().map(|error| (word, error.to_string()));
        ending
    }

    pub(crate) fn finding(&self) -> Finding {
        let report = self.report.as_ref();
        report.map_or(Finding::Unknown, |it| it.finding(self.requirement))
    }

    fn check(
        &mut self,
        loader: &Loader,
        name: &PlayerName,
        board: Board,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<(), AnalysisError> {
        // A player that must be asked one move at a time gets less far.
        let limits_for = |coverage| match (coverage, board.cells().len()) {
            (Coverage::Listed, ..=36) | (_, ..=20) => limits(loader, TIME_FOR_A_PROOF),
            _ => limits(loader, TIME_FOR_A_REFUTATION),
        };

        // A searching player gets the same limit, so that one move cannot outlast the check by much.
        let longest = limits_for(Coverage::Listed);
        let mut loader = loader.clone();
        loader.time_limit = Some(longest.time());

        if let PlayerName::Python(file, function) = name {
            loader.form.function = function.clone().or(loader.form.function);
            let launch = python::function(file, &loader.form).map_err(LoadError::from)?;

            let found = Form::find(&launch, board, &longest);
            longest.start().check().map_err(PlayerError::from)?;
            loader.form = found.map_err(|it| AnalysisError::NoForm(name.to_string(), it.reason))?;
            self.form = Some(loader.form.clone());
        }

        let loaded = loader.load_player(name, board)?;
        self.player = Some(loaded.name);

        let check = Check {
            start: Position::start(board),
            requirement: self.requirement,
            side: self.side,
            limits: limits_for(loaded.player.nature().coverage),
        };
        let report = self.report.insert(check.run(&*loaded.player, on_progress));
        report.failure.take().map_or(Ok(()), |it| Err(it.into()))
    }

    fn hunt(
        &mut self,
        loader: &Loader,
        name: &PlayerName,
        board: Variant,
    ) -> Result<(), AnalysisError> {
        if self.requirement != Requirement::Unbeatable {
            return Err(AnalysisError::Ungradable(self.requirement, board));
        }
        if self.side == Some(Mark::O) {
            return Err(AnalysisError::SecondPlayer(board));
        }

        let mut loaded = loader.load_for_five(name, board)?;
        self.player = Some(loaded.name.clone());

        let limits = limits(loader, TIME_FOR_A_REFUTATION);
        let hunt = gomoku::hunt(&mut *loaded.player, board, store::net_for(board), &limits);
        let (games, lost) = hunt.map_err(|error| error.of(&loaded.name))?;
        self.games = Some(games);

        let report = self.report.insert(Report::blank(board, self.side));
        report.is_sample = true;
        report.proof = lost.ok_or(Undecided::Time).map(|moves| Proof {
            claim: Claim::NeverLoses,
            positions: 0,
            refutation: Some(Refutation {
                side: Mark::X,
                moves,
                is_shortest: false,
            }),
        });
        Ok(())
    }

    fn obstacle(&self) -> Option<&'static str> {
        match (self.finding(), &self.error) {
            (Finding::Proved | Finding::Refuted, _) => None,
            (_, Some((word, _))) => Some(word),
            (Finding::Sampled, _) => Some("sample"),
            (Finding::Undecided(Undecided::Time), _) => Some("time"),
            (Finding::Undecided(Undecided::Memory), _) => Some("memory"),
            _ => Some("oracle"),
        }
    }
}

fn limits(loader: &Loader, usual_time: Duration) -> Limits {
    (loader.limits.clone()).with_time(loader.time_limit.unwrap_or(usual_time))
}

impl Serialize for Audit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = self.report.as_ref();
        let game = report.and_then(Report::refutation);
        let proof = report.and_then(|it| it.proof.as_ref().ok().filter(|_| self.games.is_none()));
        let grades = report.and_then(|it| it.grades.as_ref());
        let all_grades = report.and_then(Report::complete_grades);

        let odds = |sides: [Option<Odds>; 2], is_sample: bool| {
            let [x, o] = sides.map(|odds| odds.map(|it| it.to_json(!is_sample)));
            (sides != [None; 2]).then(|| json!({ "x": x, "o": o }))
        };

        let object = json!({
            "player": self.player,
            "board": self.board,
            "require": self.requirement,
            "side": self.side,
            "holds": self.finding().truth(),
            "undecided": self.obstacle(),
            "error": self.error.as_ref().map(|(_, message)| message),
            "unbeatable": report.and_then(|it| it.finding(Requirement::Unbeatable).truth()),
            "claim": proof.map(|it| it.claim),
            "proof_positions": proof.map(|it| it.positions),
            "sample": report.map(|it| it.is_sample),
            "varied": report.and_then(|it| it.repeats).map(|it| it.varied),
            "losing_line": game.map(|it| &it.moves),
            "losing_side": game.map(|it| it.side),
            "shortest": game.map(|it| it.is_shortest),
            "blunder": report.and_then(|it| it.blunder),
            "positions": all_grades.map(|it| it.positions),
            "optimal": all_grades.map(|it| it.optimal),
            "sharp": all_grades.filter(|it| it.unjudged == 0).map(|it| it.sharp),
            "vs_random": report.and_then(|it| odds(it.vs_random, it.is_sample)),
            "vs_perfect": report.and_then(|it| odds(it.vs_perfect, it.is_sample)),
            "mistakes": grades.map(|it| &it.mistakes),
            "games": self.games,
            "form": self.form.as_ref().map(Form::to_string),
        });
        object.serialize(serializer)
    }
}

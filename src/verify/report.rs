//! What can be asked of a player, and what a check has found out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::answers::Repeats;
use super::grades::Grades;
use super::odds::Odds;
use crate::game::{Cell, Cells, Mark, Position, Variant};
use crate::limits::{Limits, Undecided};
use crate::player::PlayerError;
use crate::proof::{Claim, Proof, Refutation};
use crate::solve::{Oracle, Value};

/// What can be asked of a player. Each asks more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Requirement {
    /// From the empty board it never loses; on a board that the first player wins, it always
    /// wins as X.
    #[default]
    Unbeatable,
    /// In every position, each of its choices keeps the value.
    Optimal,
    /// In every position, each of its choices is [sharp](crate::solve::Verdict::sharp).
    Sharp,
}

impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl FromStr for Requirement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(text.into())
            .or(Err("the requirement is unbeatable, optimal or sharp"))
    }
}

/// Whether a requirement holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// It holds, and every case was covered.
    Proved,
    /// The player was seen to break it.
    Refuted,
    /// It held for every answer seen, but the player varies, so it may have others.
    Sampled,
    /// A limit was reached first. [`Undecided::Stopped`] also stands for a player that failed.
    Undecided(Undecided),
    /// It was not looked into, or the oracle cannot judge it on this board.
    Unknown,
}

impl Finding {
    /// True if it is proved, and false if it is refuted.
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Proved => Some(true),
            Self::Refuted => Some(false),
            _ => None,
        }
    }
}

/// The result of a [`Check`](super::Check).
#[derive(Debug)]
pub struct Report {
    pub(crate) board: Variant,
    /// The side that was checked, unless both were.
    pub side: Option<Mark>,
    /// What has ended the check early: the player's failure, or a stop. The rest still holds.
    pub failure: Option<PlayerError>,
    /// The prover's answer for the moves that the player listed or was seen to make. Only
    /// [`finding`](Self::finding) tells a proof from a sample.
    pub proof: Result<Proof, Undecided>,
    /// A position of its own games in which a bot that is being marked gave no legal move.
    pub forfeit: Option<Position>,
    /// The move that decides the refuting game, if the oracle could find it.
    pub blunder: Option<Blunder>,
    /// The grades, on a small board or where the requirement calls for them.
    pub grades: Option<Grades>,
    /// The odds as X and as O against random moves, where every position was graded.
    pub vs_random: [Option<Odds>; 2],
    /// The same, against an opponent that chooses uniformly among the optimal moves.
    pub vs_perfect: [Option<Odds>; 2],
    /// For a player that cannot list its choices: what came of asking it again.
    pub repeats: Option<Repeats>,
    /// Whether the player varies in ways that it cannot list. The report then rests on the
    /// answers that happened to be seen: a refutation stands, but nothing is proved or exact.
    pub is_sample: bool,
    /// The limit that cut asking again short, for the proof's positions and for all others.
    pub(super) unconfirmed_proof: Option<Undecided>,
    pub(super) unconfirmed_grades: Option<Undecided>,
}

impl Report {
    pub(crate) fn blank(board: Variant, side: Option<Mark>) -> Self {
        Self {
            board,
            side,
            failure: None,
            proof: Err(Undecided::Stopped),
            forfeit: None,
            blunder: None,
            grades: None,
            vs_random: [None; 2],
            vs_perfect: [None; 2],
            repeats: None,
            is_sample: false,
            unconfirmed_proof: None,
            unconfirmed_grades: None,
        }
    }

    /// Whether the player meets `requirement`.
    pub fn finding(&self, requirement: Requirement) -> Finding {
        // A game that refutes "unbeatable" holds a move that is neither optimal nor sharp.
        if self.forfeit.is_some() || self.refutation().is_some() {
            return Finding::Refuted;
        }

        let (on_the_answers_seen, unconfirmed) = match (requirement, &self.proof, &self.grades) {
            (Requirement::Unbeatable, Ok(_), _) => (Finding::Proved, self.unconfirmed_proof),
            (Requirement::Unbeatable, &Err(limit), _) => return Finding::Undecided(limit),
            (_, _, Some(grades)) => (finding_of(grades, requirement), self.unconfirmed_grades),
            (_, _, None) => return Finding::Unknown,
        };

        match on_the_answers_seen {
            Finding::Proved if self.is_sample => Finding::Sampled,
            Finding::Proved => unconfirmed.map_or(Finding::Proved, Finding::Undecided),
            other => other,
        }
    }

    pub(crate) fn complete_grades(&self) -> Option<&Grades> {
        self.grades.as_ref().filter(|it| it.is_complete)
    }

    /// The game that beats the player, if one was found.
    pub fn refutation(&self) -> Option<&Refutation> {
        self.proof.as_ref().ok()?.refutation()
    }
}

pub(super) fn finding_of(grades: &Grades, requirement: Requirement) -> Finding {
    let (passed, unjudged) = match requirement {
        Requirement::Sharp => (grades.sharp, grades.unjudged),
        _ => (grades.optimal, 0),
    };

    if passed + unjudged < grades.positions {
        Finding::Refuted
    } else if grades.is_complete && unjudged == 0 {
        Finding::Proved
    } else {
        grades.limit.map_or(Finding::Unknown, Finding::Undecided)
    }
}

/// The player's last chance to keep its claim, and what it did there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Blunder {
    /// Counted from 1, over both sides.
    pub move_number: usize,
    /// The position before the move.
    pub position: Position,
    /// The move that it made.
    pub played: Cell,
    /// The optimal moves.
    pub right: Cells,
}

impl Blunder {
    /// Goes back through the game that refutes a claim about `start`, while the oracle can follow.
    pub(super) fn find(report: &Report, start: Position, limits: Limits) -> Option<Self> {
        let proof = report.proof.as_ref().ok()?;
        let (game, mut oracle) = (proof.refutation()?, Oracle::new(limits));
        let promised = match proof.claim {
            Claim::NeverLoses => Value::Draw,
            Claim::WinsAsX => Value::Win,
        };

        for (before, &played) in game.moves.iter().enumerate().rev() {
            let position = (game.moves[..before].iter()).fold(start, |it, &cell| it.play(cell));

            if position.to_move() == game.side && oracle.value(&position).ok()? >= promised {
                return Some(Self {
                    move_number: before + 1,
                    position,
                    played,
                    right: oracle.optimal_moves(&position).ok()?,
                });
            }
        }
        None
    }
}

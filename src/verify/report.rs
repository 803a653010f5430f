//! What a check found out about a player.

use super::{Blunder, Finding, Grades, OddsBySide, Repeats, Requirement};
use crate::limits::Undecided;
use crate::proof::Proof;

/// The result of [`check`](super::check()).
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) proof: Result<Proof, Undecided>,
    pub(super) blunder: Option<Blunder>,
    pub(super) grades: Option<Grades>,
    pub(super) against_random: Option<OddsBySide>,
    pub(super) against_perfect: Option<OddsBySide>,
    pub(super) repeats: Option<Repeats>,
    pub(super) is_sample: bool,
    /// The limit that cut asking again short, for the proof's positions and for all others.
    pub(super) unconfirmed_proof: Option<Undecided>,
    pub(super) unconfirmed_grades: Option<Undecided>,
}

impl Report {
    /// Whether the player meets `requirement`.
    pub fn finding(&self, requirement: Requirement) -> Finding {
        let unbeatable = match &self.proof {
            Ok(proof) if proof.refutation().is_some() => Finding::Refuted,
            Ok(_) => Finding::Proved,
            Err(limit) => Finding::Undecided(*limit),
        };

        // A game that refutes "unbeatable" holds a move that is neither optimal nor sharp.
        let on_the_answers_seen = match &self.grades {
            _ if requirement == Requirement::Unbeatable => unbeatable,
            _ if unbeatable == Finding::Refuted => unbeatable,
            Some(grades) => grades.finding(requirement),
            None => Finding::Unknown,
        };

        let unconfirmed = match requirement {
            Requirement::Unbeatable => self.unconfirmed_proof,
            _ => self.unconfirmed_grades,
        };

        match on_the_answers_seen {
            Finding::Proved if self.is_sample => Finding::Sampled,
            Finding::Proved => unconfirmed.map_or(Finding::Proved, Finding::Undecided),
            other => other,
        }
    }

    /// The prover's answer for the moves that the player listed or was seen to make, with the
    /// refuting game if there is one. Only [`finding`](Self::finding) tells a proof from a sample.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref().ok()
    }

    /// The move that decides the refuting game, if the oracle could find it.
    pub fn blunder(&self) -> Option<&Blunder> {
        self.blunder.as_ref()
    }

    /// The grades, on a small board or where the requirement calls for them.
    pub fn grades(&self) -> Option<&Grades> {
        self.grades.as_ref()
    }

    /// The odds against uniformly random moves, where every position was graded.
    /// They are exact unless the report [is a sample](Self::is_sample).
    pub fn against_random(&self) -> Option<&OddsBySide> {
        self.against_random.as_ref()
    }

    /// The same, against an opponent that chooses uniformly among the optimal moves.
    pub fn against_perfect(&self) -> Option<&OddsBySide> {
        self.against_perfect.as_ref()
    }

    /// For a player that cannot list its choices: what came of asking it again.
    pub fn repeats(&self) -> Option<&Repeats> {
        self.repeats.as_ref()
    }

    /// Whether the player varies in ways that it cannot list. The report then rests on the
    /// answers that happened to be seen: a refutation stands, but nothing is proved.
    pub fn is_sample(&self) -> bool {
        self.is_sample
    }
}

//! What a check found out about a player.

use super::{Blunder, Finding, Grades, Odds, OddsBySide, Repeats, Requirement};
use crate::game::{Mark, Position};
use crate::limits::Undecided;
use crate::proof::Proof;

/// The result of [`check`](super::check()).
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) side: Option<Mark>,
    pub(super) proof: Result<Proof, Undecided>,
    pub(super) forfeit: Option<Position>,
    pub(super) blunder: Option<Blunder>,
    pub(super) grades: Option<Grades>,
    /// Where one side was checked, its odds stand in both places.
    pub(super) against_random: Option<OddsBySide>,
    pub(super) against_perfect: Option<OddsBySide>,
    pub(super) repeats: Option<Repeats>,
    pub(super) is_sample: bool,
    /// The limit that cut asking again short, for the proof's positions and for all others.
    pub(super) unconfirmed_proof: Option<Undecided>,
    pub(super) unconfirmed_grades: Option<Undecided>,
}

impl Report {
    /// A report that knows nothing yet.
    pub(super) fn blank(side: Option<Mark>) -> Self {
        Self {
            side,
            proof: Err(Undecided::Stopped),
            forfeit: None,
            blunder: None,
            grades: None,
            against_random: None,
            against_perfect: None,
            repeats: None,
            is_sample: false,
            unconfirmed_proof: None,
            unconfirmed_grades: None,
        }
    }

    /// The side that was checked, unless both were.
    pub fn side(&self) -> Option<Mark> {
        self.side
    }

    /// Whether the player meets `requirement`.
    pub fn finding(&self, requirement: Requirement) -> Finding {
        let unbeatable = match &self.proof {
            _ if self.forfeit.is_some() => Finding::Refuted,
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

    /// For a submission that is being [marked](crate::verify::class): a position of its own games in
    /// which it gave no legal move. That loses the game too.
    pub fn forfeit(&self) -> Option<Position> {
        self.forfeit
    }

    /// The move that decides the refuting game, if the oracle could find it.
    pub fn blunder(&self) -> Option<&Blunder> {
        self.blunder.as_ref()
    }

    /// The grades, on a small board or where the requirement calls for them.
    pub fn grades(&self) -> Option<&Grades> {
        self.grades.as_ref()
    }

    /// The odds against uniformly random moves, where every position of both sides was graded.
    /// They are exact unless the report [is a sample](Self::is_sample).
    pub fn against_random(&self) -> Option<&OddsBySide> {
        self.against_random.as_ref().filter(|_| self.side.is_none())
    }

    /// The same, against an opponent that chooses uniformly among the optimal moves.
    pub fn against_perfect(&self) -> Option<&OddsBySide> {
        self.against_perfect
            .as_ref()
            .filter(|_| self.side.is_none())
    }

    /// The odds as `side`, if that was checked: against random moves, and against optimal ones.
    pub fn odds_as(&self, side: Mark) -> [Option<Odds>; 2] {
        let is_checked = self.side != Some(side.other());

        [self.against_random, self.against_perfect]
            .map(|odds| odds.filter(|_| is_checked).map(|odds| odds.playing(side)))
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

//! Forced wins, by fours (VCF), threes (VCT) or quiet moves: a search that finds them, and a
//! checker that does not trust it.
//!
//! The side that is to win is the *attacker*. The search may leave out any of its moves, and none
//! of the *defender's*. Where one search is not enough, `jobs` splits the question. A [`Proof`] is
//! the plan that was found, and `check` replays it with nothing but the rules, `plain` and `zone`.

mod check;
mod choices;
mod follow;
mod job;
mod jobs;
mod notes;
mod plain;
mod plan;
mod search;
mod steps;
mod tuning;
mod zone;

pub use check::CheckError;
use choices::{Goal, Means};
use job::Job;
use jobs::Jobs;
pub(crate) use jobs::{Listener, Progress};
pub(crate) use notes::Notes;
use plain::Lines;
use search::Search;
use steps::Number;
pub use steps::{Proof, ProofError};
use tuning::{LEAST_SHARE, NODES_BEFORE_JOBS, TURN_NODES};

use crate::game::{Cell, Mark, State};
use crate::gomoku::net::Net;
use crate::limits::{Limits, Undecided};
use crate::solve::Value;

/// More than this would outrun the 32 bits by which a search numbers its moves.
const MAX_BYTES: u64 = 64 << 30;

/// Finds forced wins and losses in five in a row, and proves them. The net only says where to look first.
///
/// ```
/// use dooz::game::{State, Variant};
/// use dooz::gomoku::{Net, Prover};
/// use dooz::{limits::Limits, solve::Value};
///
/// let two_open_twos = State::from_moves(Variant::GOMOKU, "h8 a1 i8 o1 j9 a15 j10 o15")?;
/// let prover = Prover { nodes: 100_000, ..Prover::new(Net::untrained(1)) };
/// let result = prover.solve(&two_open_twos);
///
/// assert_eq!(result.value, Some(Value::Win));
/// result.proof.unwrap().check(&Limits::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover {
    /// The net that guides it.
    pub net: Net,
    /// For each question.
    pub limits: Limits,
    /// A question also ends after so many positions. Unless a limit comes first, the same question
    /// then always gets the same answer.
    pub nodes: u64,
}

/// What the prover found. Without a proof, nothing is known: there may still be a win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProofResult {
    /// A win or a loss for the side to move, if one was proved. A finished game has neither.
    pub value: Option<Value>,
    /// The proof of that.
    pub proof: Option<Proof>,
    /// Its main line: both sides' moves up to and with the five, against a stubborn defence.
    /// All are legal, so where X may not block, it plays elsewhere. The first move of a win need not be the one that wins soonest.
    pub line: Vec<Cell>,
    /// How many positions the search visited.
    pub nodes: u64,
    /// The limit of time or memory that ended the search, if one did.
    pub limit: Option<Undecided>,
    /// Whether it ran out of moves to try. After a search by fours, there is then no such win.
    pub is_exhausted: bool,
}

impl Prover {
    /// A prover that is guided by `net`, within the default [`Limits`].
    pub fn new(net: Net) -> Self {
        Self {
            net,
            limits: Limits::default(),
            nodes: u64::MAX,
        }
    }

    /// Looks for a win and for a loss of the side to move, and harder for the likelier one.
    pub fn solve(&self, position: &State) -> ProofResult {
        self.solve_aloud(position, &Notes::new(position.board()), &|_| {})
    }

    /// The same, but it builds on these `notes`, and the `listener` hears how it goes.
    pub(crate) fn solve_aloud(
        &self,
        position: &State,
        notes: &Notes,
        listener: Listener,
    ) -> ProofResult {
        let mover = position.to_move();
        let share = (self.net.win_chance(position)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
        let attackers = [(mover, share), (mover.other(), 1.0 - share)];

        self.find(position, &attackers, Means::AnyMove, (notes, listener))
    }

    /// Looks only for a win of `attacker`.
    pub fn find_win(&self, position: &State, attacker: Mark) -> ProofResult {
        self.find_only(position, attacker, Means::AnyMove)
    }

    /// Looks only for a win by fours (VCF) of the side to move, and tries every four.
    pub fn find_win_by_fours(&self, position: &State) -> ProofResult {
        self.find_only(position, position.to_move(), Means::Fours)
    }

    fn find_only(&self, position: &State, attacker: Mark, by: Means) -> ProofResult {
        let notes = Notes::new(position.board());
        self.find(position, &[(attacker, 1.0)], by, (&notes, &|_| {}))
    }

    /// Gives each attacker's search its share of the nodes, turn by turn. Whenever their nodes have
    /// doubled, the jobs make an attempt, with twice the effort of their last.
    fn find(
        &self,
        position: &State,
        attackers: &[(Mark, f32)],
        by: Means,
        (notes, listener): (&Notes, Listener),
    ) -> ProofResult {
        let mut result = ProofResult::default();
        if position.is_over() || position.board().five().is_err() {
            return result;
        }

        let deadline = self.limits.start();
        let limits = &(self.limits.clone()).with_stop(self.limits.stop().after(self.limits.time()));
        let most_bytes = (self.limits.bytes() as u64).min(MAX_BYTES) as usize;
        let search = |attacker| Search::new(&self.net, position, Goal { attacker, by });
        let mut searches: Vec<_> = (attackers.iter())
            .map(|&(attacker, share)| (search(attacker), share, Job::default()))
            .collect();
        let (mut effort, mut jobs_from, mut room) = (1, NODES_BEFORE_JOBS, most_bytes);
        result.nodes = 1;

        loop {
            let has_jobs = result.nodes >= jobs_from && by == Means::AnyMove;

            for (search, share, job) in &mut searches {
                let left = self.nodes.saturating_sub(result.nodes);
                result.nodes += search.run(left.min((*share * TURN_NODES as f32).ceil() as u64));

                let attacker = search.goal.attacker;
                let mut first = (search.is_won() == Some(true))
                    .then(|| plan::first_step(search, position, notes));

                if first.is_none() && has_jobs {
                    let jobs = Jobs {
                        net: &self.net,
                        limits,
                        notes,
                        listener,
                        most_bytes: room,
                        lines: Lines::of(position.board()),
                        attacker,
                        effort,
                    };
                    (job.spent, job.limit, job.blocks) = (result.nodes, self.nodes, 0);
                    first = jobs.run(position, job);
                    result.nodes = job.spent.min(self.nodes);
                }
                if let Some(first) = first {
                    return result.won(position, attacker, notes, first);
                }
            }
            if has_jobs {
                (effort, jobs_from) = (2 * effort, result.nodes + effort * NODES_BEFORE_JOBS);
            }

            searches.retain(|(search, ..)| search.is_won().is_none());
            result.is_exhausted = searches.is_empty();
            if result.is_exhausted || result.nodes >= self.nodes {
                return result;
            }

            let bytes: usize = searches.iter().map(|(search, ..)| search.bytes()).sum();
            room = most_bytes.saturating_sub(bytes);
            let is_full = notes.bytes() >= room;

            result.limit = (deadline.check().err()).or(is_full.then_some(Undecided::Memory));
            if result.limit.is_some() {
                return result;
            }
        }
    }
}

impl ProofResult {
    fn won(self, position: &State, attacker: Mark, notes: &Notes, first: Number) -> Self {
        let proof = notes.proof(position, attacker, first);

        Self {
            value: Some(proof.value()),
            line: plan::main_line(position, notes, first),
            proof: Some(proof),
            ..self
        }
    }
}

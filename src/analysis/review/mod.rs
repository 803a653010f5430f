//! A game gone through: how it stood after each move, the mistakes, and the move that decided it.

mod verdicts;
mod words;

use std::time::{Duration, Instant};

use super::assess::{Assessment, Assessor, Effort, Standing};
use crate::game::{Cell, Record, State};
use crate::gomoku::{Engine, Net};
use crate::limits::Limits;
use crate::solve::Value;
use verdicts::Next;
pub use verdicts::{Review, ReviewedMove};

/// The default effort for a move, which is less in a long game.
const NODES_FOR_A_MOVE: u64 = 200_000;
const NODES_FOR_A_GAME: u64 = 40 * NODES_FOR_A_MOVE;

/// A table's size can change what a search finds, so by default it is one that every front allows.
const MEGABYTES: usize = 128;

/// The solver's positions get so many times a move's effort, since nothing earlier is solved once
/// it fails. So does, with less, the position before a proved stretch: there the game was decided.
const SOLVER_FACTOR: f64 = 20.0;
const CRITICAL_FACTOR: f64 = 5.0;

/// Reviews games. The default counts nodes, and so gives the same review everywhere.
///
/// ```
/// use dooz::{analysis::Reviewer, formats::Records};
///
/// let game = Records::read("5 2 1 9 7 4 3".as_bytes())?.game(1, Default::default())?;
/// let review = Reviewer::default().review(&game, |_| {});
///
/// assert!(review.moves[1].decisive && review.moves[1].allowed_win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reviewer {
    /// The memory and the stop. Their time is not used.
    pub limits: Limits,
    /// The work for an ordinary move, in place of the default.
    pub effort: Option<Effort>,
    /// The net for five in a row, in place of the built-in one.
    pub net: Option<Net>,
}

impl Reviewer {
    /// `progress` is told how many moves are done. A stop leaves the earlier ones undecided.
    pub fn review(&self, record: &Record, mut progress: impl FnMut(usize)) -> Review {
        let nodes = NODES_FOR_A_MOVE.min(NODES_FOR_A_GAME / record.moves.len().max(1) as u64);
        let effort = self.effort.unwrap_or(Effort::Nodes(nodes));

        let (mut assessor, mut done) = (self.assessor(), 0);
        let mut review = Review::from_the_end(record, move |state, next| {
            if self.limits.stop().is_requested() {
                return Assessment::default();
            }
            let found = assess(&mut assessor, state, next, effort);

            progress(done);
            done += 1;
            found
        });

        let states = record.positions();
        for (made, from) in review.moves.iter_mut().zip(&states) {
            self.complete(&mut made.best_line, from, made.before, effort);
        }
        for (made, from) in review.moves.iter_mut().zip(&states[1..]) {
            self.complete(&mut made.line, from, made.after, effort);
        }
        review
    }

    fn assessor(&self) -> Assessor {
        let mut limits = self.limits.clone().with_time(Duration::MAX);
        if self.effort.is_none() {
            limits = limits.with_megabytes(self.limits.megabytes().min(MEGABYTES));
        }

        let mut assessor = Assessor::new(limits.clone());
        assessor.engine = (self.net.clone()).map(|net| Engine::new(net).with_limits(&limits));
        assessor
    }

    /// The solver gives one move at a time, so its lines are played on to the end of the game.
    fn complete(&self, line: &mut Vec<Cell>, from: &State, standing: Standing, effort: Effort) {
        if line.is_empty() || standing.value.is_none() || from.small().is_none() {
            return;
        }
        let mut state = Record::new(from.clone(), line.clone()).end();
        let mut assessor = self.assessor();

        while let [cell, ..] = assessor.by_solver(&state, effort.times(SOLVER_FACTOR)).line[..]
            && state.play(cell).is_ok()
        {
            line.push(cell);
        }
    }
}

impl Review {
    /// What the solver alone can say within the time of `limits`, if the board is one of its own.
    pub(crate) fn by_solver(record: &Record, limits: &Limits) -> Option<Self> {
        let (started, mut assessor) = (Instant::now(), Assessor::new(limits.clone()));
        let left = || Effort::Time(limits.time().saturating_sub(started.elapsed()));

        (assessor.can_solve(&record.start))
            .then(|| Self::from_the_end(record, |state, _| assessor.by_solver(state, left())))
    }
}

/// Spends the effort where it tells most.
fn assess(assessor: &mut Assessor, state: &State, next: Next, effort: Effort) -> Assessment {
    if assessor.can_solve(state) {
        return assessor.assess(state, effort.times(SOLVER_FACTOR));
    }

    match next.map(|(played, after)| (played, after.value)) {
        // A move that leads to a proved win is a proof itself. Only a five at once is better.
        Some((played, Some(Value::Win))) => {
            let wins = |&cell: &Cell| state.wins(state.to_move(), cell);
            let best = [played].into_iter().chain(state.legal_moves()).find(wins);
            return Assessment::proved(Value::Win, vec![best.unwrap_or(played)]);
        }
        Some((_, None)) => {
            let found = assessor.assess(state, effort);
            if found.standing.value.is_some() || found.moves_to_five.is_none() {
                return found;
            }
        }
        _ => {}
    }
    assessor.assess(state, effort.times(CRITICAL_FACTOR))
}

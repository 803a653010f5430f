//! Finds how each position of a game stands: by the solver, else the prover, else the engine.

use std::time::{Duration, Instant};

use super::{GameReview, ReviewedMove, Standing};
use crate::formats::store;
use crate::game::{Cell, Outcome, Record, State};
use crate::gomoku::{Engine, Net, Prover, SearchLimits};
use crate::limits::Limits;
use crate::solve::{Judge, Value};

/// A short game is no easier to solve, so the solver gets the time of at least so many moves.
const LEAST_SOLVER_MOVES: u32 = 20;

/// Reviews games.
#[derive(Clone, Debug)]
pub struct Reviewer {
    limits: Limits,
    move_time: Duration,
    net: Option<Net>,
}

/// What was found for the side to move in one position.
#[derive(Clone)]
struct Assessment {
    standing: Standing,
    best: Vec<Cell>,
}

/// The move that was played, and how the opponent then stood.
type Next = (Cell, Standing);

impl Reviewer {
    /// A reviewer with the memory and the stop of `limits`, and a quarter of a second for a move.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            move_time: Duration::from_millis(250),
            net: None,
        }
    }

    /// The same, with this time for a move on average. Hard moves get what easy ones leave.
    #[must_use]
    pub fn with_move_time(self, move_time: Duration) -> Self {
        let move_time = move_time.min(Duration::from_secs(u32::MAX.into()));
        Self { move_time, ..self }
    }

    /// The same, with this net for five in a row in place of the built-in one.
    #[must_use]
    pub fn with_net(self, net: Net) -> Self {
        let net = Some(net);
        Self { net, ..self }
    }

    /// Works back from the end, since late positions are the easy ones and help with the earlier.
    /// `progress` is told how many moves are done. A stop leaves the rest undecided.
    pub fn review(&self, record: &Record, mut progress: impl FnMut(usize)) -> GameReview {
        let positions = record.positions();
        let turns = positions.len() as u32 - 1;
        let (started, time) = (Instant::now(), self.move_time * turns);

        let mut estimator = record.start.gomoku().map(|_| self.estimator());
        let solver_moves = turns.max(LEAST_SOLVER_MOVES) / (1 + u32::from(estimator.is_some()));
        let solver_limits = self.limits.clone().with_time(self.move_time * solver_moves);
        let mut judge = Some(Judge::new(solver_limits));
        let mut found = vec![Assessment::of(Standing::Undecided, []); positions.len()];

        for (turn, position) in positions.iter().enumerate().rev() {
            if self.limits.stop().is_requested() {
                break;
            }

            let share = time.saturating_sub(started.elapsed()) / (turn as u32 + 1);
            let share = share.max(self.move_time / 3);
            let next = (found.get(turn + 1)).map(|next| (record.moves[turn], next.standing));

            let assessed = (finished(position))
                .or_else(|| solved(&mut judge, position, next))
                .or_else(|| estimator.as_mut()?.assess(position, next, share));

            let Some(assessed) = assessed else { break };
            found[turn] = assessed;
            progress(turns as usize - turn);
        }

        GameReview {
            record: record.clone(),
            moves: compare(record, &positions, found),
        }
    }

    fn estimator(&self) -> Estimator {
        let built_in = || store::gomoku::built_in().net().clone();
        let net = self.net.clone().unwrap_or_else(built_in);

        Estimator {
            engine: Engine::new(net).with_limits(&self.limits),
            limits: self.limits.clone(),
        }
    }
}

impl Assessment {
    fn of(standing: Standing, best: impl IntoIterator<Item = Cell>) -> Self {
        let best = best.into_iter().collect();
        Self { standing, best }
    }
}

fn finished(position: &State) -> Option<Assessment> {
    let value = match position.outcome()? {
        Outcome::Win(winner) if winner == position.to_move() => Value::Win,
        Outcome::Win(_) => Value::Loss,
        Outcome::Draw => Value::Draw,
    };
    Some(Assessment::of(Standing::Proved(value), []))
}

/// A judge that fails is dropped, with its tables: the earlier positions are harder still.
fn solved(judge: &mut Option<Judge>, position: &State, next: Option<Next>) -> Option<Assessment> {
    let mut asked = judge.take()?;
    let position = &position.small()?;
    let advice = asked.hint(position).ok()?;
    let standing = Standing::Proved(advice.value);

    // Early in a game, the advice for a side that cannot win is just one of the optimal moves.
    let is_any = advice.value != Value::Win && asked.sharp_moves(position).is_none();
    *judge = Some(asked);

    Some(match next {
        Some((played, after)) if is_any && after.opposite() == standing => {
            Assessment::of(standing, [played])
        }
        _ => Assessment::of(standing, advice.moves.to_vec()),
    })
}

/// The prover and the engine, for five in a row.
struct Estimator {
    engine: Engine,
    limits: Limits,
}

impl Estimator {
    fn assess(
        &mut self,
        position: &State,
        next: Option<Next>,
        share: Duration,
    ) -> Option<Assessment> {
        if let Some((played, Standing::Proved(Value::Loss))) = next {
            let mut best = fives(position);
            if best.is_empty() {
                best.push(played);
            }
            return Some(Assessment::of(Standing::Proved(Value::Win), best));
        }

        // Where a proved stretch begins, the game was decided: that deserves more time.
        let is_critical = next.is_none_or(|(_, standing)| standing.value().is_some());
        let (proving, thinking) = if is_critical { (3.0, 2.0) } else { (0.3, 0.7) };

        if let Some(proved) = self.prove(position, share.mul_f32(proving)) {
            return Some(proved);
        }
        let thought = (self.engine).think(position, SearchLimits::time(share.mul_f32(thinking)))?;

        let is_worth_more = !is_critical && thought.moves_to_five().is_some();
        let proved = is_worth_more.then(|| self.prove(position, share * 2));
        let estimate = Standing::Estimated(thought.win_chance());

        let found = (proved.flatten()).unwrap_or(Assessment::of(estimate, [thought.best()]));
        (!self.limits.stop().is_requested()).then_some(found)
    }

    fn prove(&self, position: &State, time: Duration) -> Option<Assessment> {
        let limits = self.limits.clone().with_time(time);
        let prover = Prover {
            limits,
            ..Prover::new(self.engine.net.clone())
        };
        let finding = prover.solve(position);

        let best = finding.best_move();
        Some(Assessment::of(Standing::Proved(finding.value()?), best))
    }
}

/// The moves that win at once.
fn fives(position: &State) -> Vec<Cell> {
    let wins = |&cell: &Cell| {
        let mut after = position.clone();
        after.play(cell).is_ok() && !after.winning_line().is_empty()
    };
    position.legal_moves().filter(wins).collect()
}

/// Sets each move between the positions around it.
fn compare(record: &Record, positions: &[State], mut found: Vec<Assessment>) -> Vec<ReviewedMove> {
    let has_own_proof: Vec<bool> = found
        .iter()
        .map(|it| it.standing.value().is_some())
        .collect();

    let turns = (0..positions.len() - 1).map(|turn| {
        let (Assessment { standing, best }, played) = (found[turn].clone(), record.moves[turn]);

        // A proof also covers what follows it: the winning move, and any move of the loser's.
        let is_covered = match standing.value() {
            Some(Value::Win) => has_own_proof[turn] && best.contains(&played),
            value => value == Some(Value::Loss),
        };
        if is_covered {
            found[turn + 1].standing = standing.opposite();
        }

        ReviewedMove {
            number: turn + 1,
            side: positions[turn].to_move(),
            played,
            best,
            before: standing,
            after: found[turn + 1].standing.opposite(),
        }
    });
    turns.collect()
}

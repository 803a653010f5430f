//! A game gone through: how it stood after each move, the mistakes, and the move that decided it.

use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::assess::{Assessment, Assessor, Effort, Standing};
use crate::game::text::{counted, harmless, shortened};
use crate::game::{Cell, Mark, Outcome, Record, Rule, State, Variant};
use crate::gomoku::{Engine, Net};
use crate::limits::Limits;
use crate::solve::Value;

/// The default effort for a move, which is less in a long game.
const NODES_FOR_A_MOVE: u64 = 200_000;
const NODES_FOR_A_GAME: u64 = 40 * NODES_FOR_A_MOVE;

/// A table's size can change what a search finds, so by default it is one that every front allows.
const MEGABYTES: usize = 128;

/// The solver's positions get so many times a move's effort, since nothing earlier is solved once
/// it fails. So does, with less, the position before a proved stretch: there the game was decided.
const SOLVER_FACTOR: f64 = 20.0;
const CRITICAL_FACTOR: f64 = 5.0;

/// A move that costs this much of an estimated win chance is a mistake. Less is often noise.
const MISTAKE: f64 = 0.2;

/// With a smaller chance, the engine already expected the loss that is proved one move later.
const HOPELESS: f64 = 0.02;

/// In a game without a result, a side with this win chance counts as having decided it.
const CLEAR_LEAD: f64 = 0.9;

const MAX_NAME_CHARACTERS: usize = 48;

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
        let mut limits = self.limits.clone().with_time(Duration::MAX);
        if self.effort.is_none() {
            limits = limits.with_megabytes(self.limits.megabytes().min(MEGABYTES));
        }

        let nodes = NODES_FOR_A_MOVE.min(NODES_FOR_A_GAME / record.moves.len().max(1) as u64);
        let effort = self.effort.unwrap_or(Effort::Nodes(nodes));

        let mut assessor = Assessor::new(limits.clone());
        assessor.engine = (self.net.clone()).map(|net| Engine::new(net).with_limits(&limits));

        let mut done = 0;
        Review::from_the_end(record, |state, next| {
            if self.limits.stop().is_requested() {
                return Assessment::default();
            }
            let found = assess(&mut assessor, state, next, effort);

            progress(done);
            done += 1;
            found
        })
    }
}

/// The move that was played, and how its side then stood.
type Next = Option<(Cell, Standing)>;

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

/// One move. Its standings are those of the side that made it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewedMove {
    board: Variant,
    /// Its place in the game, from 1.
    pub number: usize,
    /// The side that made it.
    pub side: Mark,
    /// Its cell.
    pub played: Cell,
    /// Whether it is a stone of a set opening, which nobody chose and nobody is blamed for.
    pub set: bool,
    /// The best move that was found. Among equals it is the one that was played.
    pub best: Option<Cell>,
    #[serde(skip)]
    pub(crate) optimal: Vec<Cell>,
    #[serde(flatten)]
    pub(crate) after: Standing,
    #[serde(flatten, serialize_with = "as_before")]
    pub(crate) before: Standing,
    /// Whether it lowered the proved value or cost much of the win chance, and a better one is known.
    pub mistake: bool,
    /// Whether its side had a proved win by another move, and has none after this one.
    pub missed_win: bool,
    /// Whether the opponent has a proved win after it, and none was proved before it.
    pub allowed_win: bool,
    /// Whether it is the loser's costliest move since the winner was last not ahead.
    pub decisive: bool,
}

fn as_before<S: Serializer>(standing: &Standing, to: S) -> Result<S::Ok, S::Error> {
    json!({ "value_before": standing.value, "win_chance_before": standing.win_chance })
        .serialize(to)
}

/// How much of its side's win chance a move gave away.
fn cost(before: Standing, after: Standing) -> f64 {
    let chances = before.win_chance.zip(after.win_chance);
    chances.map_or(0.0, |(before, after)| before - after)
}

impl ReviewedMove {
    fn new(record: &Record, turn: usize, side: Mark, found: &Assessment, after: Standing) -> Self {
        let (played, set, before) = (record.moves[turn], turn < record.opening, found.standing);

        // Early in a game the solver names just one of the optimal moves, which proves no other worse.
        let is_as_good = found.moves.contains(&played)
            || found.is_one_of_many && after == before && before.value != Some(Value::Win);
        let first = found.moves.first().copied();
        let best = if is_as_good { Some(played) } else { first };
        let has_better = !set && best.is_some_and(|best| best != played);

        let is_won = |standing: Standing| standing.value == Some(Value::Win);
        let was_open = before.win_chance.is_some() && !is_won(before.opposite());
        let allowed_win = !set && was_open && is_won(after.opposite());
        let had_hope = before.win_chance > Some(HOPELESS);

        Self {
            board: record.board(),
            number: turn + 1,
            side,
            played,
            set,
            best: best.filter(|_| !set),
            optimal: found.optimal.clone(),
            after,
            before,
            mistake: has_better && (cost(before, after) >= MISTAKE || allowed_win && had_hope),
            missed_win: has_better && is_won(before) && !is_won(after),
            allowed_win,
            decisive: false,
        }
    }

    /// What stands out, in words. `name` writes a cell.
    pub(crate) fn remark(&self, name: impl Fn(Cell) -> String) -> Option<String> {
        let (other, points) = (self.side.other(), 100.0 * cost(self.before, self.after));

        let what = match (self.mistake, self.missed_win, self.allowed_win) {
            (false, false, false) => return self.set.then(|| "set by the opening".into()),
            (false, _, true) => return Some(format!("{other} now has a forced win (proved)")),
            (true, true, true) => "missed a forced win and allowed one (proved)".into(),
            (_, true, false) => "missed a forced win (proved)".into(),
            (true, false, true) => "allowed a forced win (proved)".into(),
            (true, false, false) => format!("cost {points:.0} points of win chance (estimate)"),
        };
        Some(format!("{what}; better was {}", name(self.best?)))
    }
}

/// A game, with what was found for each of its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(crate) record: Record,
    /// The moves, in the order of play.
    pub moves: Vec<ReviewedMove>,
    /// How X stood at the start, and after each move.
    pub standings: Vec<Standing>,
}

impl Review {
    /// What the solver alone can say within the time of `limits`, if the board is one of its own.
    pub(crate) fn by_solver(record: &Record, limits: &Limits) -> Option<Self> {
        let (started, mut assessor) = (Instant::now(), Assessor::new(limits.clone()));
        let left = || Effort::Time(limits.time().saturating_sub(started.elapsed()));

        (assessor.can_solve(&record.start))
            .then(|| Self::from_the_end(record, |state, _| assessor.by_solver(state, left())))
    }

    /// Works back, since late positions are the easy ones and help with the earlier.
    fn from_the_end(record: &Record, mut assess: impl FnMut(&State, Next) -> Assessment) -> Self {
        let states = record.positions();
        let mut found = vec![Assessment::default(); states.len()];

        for (turn, state) in states.iter().enumerate().rev() {
            let after = found.get(turn + 1).map(|next| next.standing.opposite());
            found[turn] = assess(state, record.moves.get(turn).copied().zip(after));

            if found[turn].standing.win_chance.is_none() {
                break;
            }
        }

        let has_own_proof: Vec<bool> = found.iter().map(|it| it.standing.value.is_some()).collect();
        let mut moves = Vec::new();

        for (turn, played) in record.moves.iter().enumerate() {
            // A proof also covers what follows it: the winning move, and any move of the loser's.
            let is_covered = match found[turn].standing.value {
                Some(Value::Win) => has_own_proof[turn] && found[turn].moves.contains(played),
                value => value == Some(Value::Loss),
            };
            if is_covered {
                found[turn + 1].standing = found[turn].standing.opposite();
            }

            let (side, after) = (states[turn].to_move(), found[turn + 1].standing.opposite());
            moves.push(ReviewedMove::new(record, turn, side, &found[turn], after));
        }

        let for_x = |(state, it): (&State, Assessment)| it.standing.seen_by(state.to_move());
        let mut review = Self {
            record: record.clone(),
            moves,
            standings: states.iter().zip(found).map(for_x).collect(),
        };
        review.mark_decisive_move();
        review
    }

    /// Mistakes come first, and then the cost.
    fn mark_decisive_move(&mut self) {
        let Some(winner) = self.leader() else { return };
        let is_level = |it: &Standing| it.seen_by(winner).win_chance <= Some(0.5);
        let last_level = self.standings.iter().rposition(is_level).unwrap_or(0);

        // A small slip does not explain a game that the set opening or a forfeit does.
        let is_explained = last_level < self.record.opening || self.record.forfeit.is_some();

        let worst = (self.moves.iter_mut().skip(last_level))
            .filter(|made| made.side != winner && cost(made.before, made.after) > 0.0)
            .filter(|made| made.mistake || !is_explained)
            .max_by_key(|made| (made.mistake, cost(made.before, made.after).to_bits()));

        if let Some(made) = worst {
            made.decisive = true;
        }
    }

    /// The side that has won, or is about to.
    fn leader(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&side| {
            let chance = self.standings[self.moves.len()].seen_by(side).win_chance;

            match self.record.outcome {
                Some(outcome) => outcome == Outcome::Win(side) && chance > Some(0.5),
                None => chance >= Some(CLEAR_LEAD),
            }
        })
    }

    pub(crate) fn mistakes(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|made| made.mistake)
    }

    /// How many moves were out of reach. They are the first ones.
    pub fn undecided_moves(&self) -> usize {
        let is_undecided = |made: &&ReviewedMove| made.before.win_chance.is_none();
        self.moves.iter().filter(is_undecided).count()
    }

    /// The players and the game, as one line that is safe to print.
    pub(crate) fn title(&self) -> String {
        let safe = |name| harmless(&shortened(name, MAX_NAME_CHARACTERS));
        let [x, o] = Mark::BOTH.map(|side| match self.record.players[side as usize].as_str() {
            "" => side.to_string(),
            name => format!("{side}: {}", safe(name)),
        });

        // A game's name leaves the usual rule out, but here it may have been assumed.
        let board = self.record.board();
        let is_implied = board.small().is_none() && board.rule() == Rule::Freestyle;
        let rule = if is_implied { " freestyle" } else { "" };
        format!("{x} against {o}, on {board}{rule}")
    }

    /// The result, the mistakes and the decisive move, a sentence each. `name` writes a cell.
    pub fn summary(&self, name: impl Fn(Cell) -> String) -> Vec<String> {
        let [x, o] = Mark::BOTH.map(|side| self.mistakes().filter(|it| it.side == side).count());
        let mut lines = vec![format!("{} Mistakes: {x} by X, {o} by O.", self.result())];

        if let set @ 1.. = self.record.opening as u64 {
            let stones = counted(set, "stone");
            lines.push(format!(
                "The opening of {stones} was set, and is nobody's mistake."
            ));
        }
        if let undecided @ 1.. = self.undecided_moves() {
            lines.push(format!("The moves up to number {undecided} are undecided."));
        }
        lines.push(self.turning_point(name));
        lines
    }

    fn result(&self) -> String {
        let (record, moves) = (&self.record, self.moves.len());

        match record.outcome {
            Some(Outcome::Win(side)) if record.positions()[moves].is_over() => {
                format!("{side} won with move {moves}.")
            }
            Some(Outcome::Win(side)) if record.forfeit.is_some() => {
                format!("{side} won by forfeit after move {moves}.")
            }
            Some(Outcome::Win(side)) => format!("{side} won after move {moves}, says the record."),
            Some(Outcome::Draw) => format!("The game was drawn after move {moves}."),
            None => format!("The game is unfinished after move {moves}."),
        }
    }

    fn turning_point(&self, name: impl Fn(Cell) -> String) -> String {
        if let Some(made) = self.moves.iter().find(|made| made.decisive) {
            let slip = || format!("the largest slip, from {} to {}", made.before, made.after);
            let remark = made.remark(&name).unwrap_or_else(slip);
            let (number, side, cell) = (made.number, made.side, name(made.played));

            return format!("Move {number}, {side}'s {cell}, decided the game: {remark}.");
        }

        let first = self.undecided_moves().max(self.record.opening);
        let was_won = |&side: &Mark| {
            let mut standings = self.standings.iter().skip(first.min(self.moves.len()));
            standings.all(|it| it.seen_by(side).value == Some(Value::Win))
        };
        match (self.leader().filter(was_won), first) {
            (Some(side), 0) => format!("{side} had a forced win from the start, and kept it."),
            (Some(side), _) => format!("By then {side} had a forced win, and kept it."),
            (None, 0) => "No move decided the game.".into(),
            (None, _) => "No later move decided the game.".into(),
        }
    }
}

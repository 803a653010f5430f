//! What is found for each move of a game, and which of them are mistakes.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::analysis::assess::{Assessment, Standing};
use crate::game::{Cell, Forfeit, Foul, Mark, Outcome, Record, State, Variant};
use crate::solve::Value;

/// A move that costs this much of an estimated win chance is a mistake. Less is often noise.
const MISTAKE: f64 = 0.2;

/// With a smaller chance, the engine already expected the loss that is proved one move later.
const HOPELESS: f64 = 0.02;

/// In a game without a result, a side with this win chance counts as having decided it.
const CLEAR_LEAD: f64 = 0.9;

/// An estimated line is cut here, since the engine has hardly looked at its last moves.
const ESTIMATED_MOVES: usize = 8;

/// The cell that was played, and how its side then stood.
pub(super) type Next = Option<(Cell, Standing)>;

/// One move. Its standings are those of the side that made it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewedMove {
    board: Variant,
    /// Its place in the game, from 1.
    pub number: usize,
    /// The side that made it.
    pub side: Mark,
    /// Its cell. A pass has none.
    pub played: Option<Cell>,
    /// Why renju forbids it, if it does. It has then lost the game.
    pub foul: Option<Foul>,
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
    /// How much of its side's win chance it gave away.
    #[serde(skip)]
    pub(super) cost: f64,
    /// Whether it lowered the proved value or cost much of the win chance, and a better one is known.
    pub mistake: bool,
    /// Whether its side had a proved win by another move, and has none after this one.
    pub missed_win: bool,
    /// Whether the opponent has a proved win after it, and none was proved before it.
    pub allowed_win: bool,
    /// Whether it is the loser's costliest move since the winner was last not ahead.
    pub decisive: bool,
    /// Where one of those four holds: the best play after it, from the opponent's answer on.
    pub line: Vec<Cell>,
    /// After a mistake or a missed win: the best play in its place, from `best` on.
    pub best_line: Vec<Cell>,
}

fn as_before<S: Serializer>(standing: &Standing, to: S) -> Result<S::Ok, S::Error> {
    json!({ "value_before": standing.value, "win_chance_before": standing.win_chance })
        .serialize(to)
}

impl ReviewedMove {
    fn new(
        record: &Record,
        turn: usize,
        state: &State,
        played: Option<Cell>,
        found: &Assessment,
        after: Standing,
    ) -> Self {
        let (set, before) = (turn < record.opening, found.standing);

        // Early in a game the solver names just one of the optimal moves, which proves no other worse.
        let is_as_good = |cell: &Cell| {
            found.moves.contains(cell)
                || found.is_one_of_many && after == before && before.value != Some(Value::Win)
        };
        let best = played.filter(is_as_good).or(found.moves.first().copied());
        let has_better = !set && best.is_some() && best != played;

        let is_won = |standing: Standing| standing.value == Some(Value::Win);
        let was_open = before.win_chance.is_some() && !is_won(before.opposite());
        let allowed_win = !set && was_open && is_won(after.opposite());
        let had_hope = before.win_chance > Some(HOPELESS);
        let cost = (before.win_chance.zip(after.win_chance)).map_or(0.0, |(from, to)| from - to);

        Self {
            board: record.board(),
            number: turn + 1,
            side: state.to_move(),
            played,
            foul: played.and_then(|cell| state.foul(cell)),
            set,
            best: best.filter(|_| !set),
            optimal: found.optimal.clone(),
            after,
            before,
            cost,
            mistake: has_better && (cost >= MISTAKE || allowed_win && had_hope),
            missed_win: has_better && is_won(before) && !is_won(after),
            allowed_win,
            decisive: false,
            line: Vec::new(),
            best_line: Vec::new(),
        }
    }

    /// Gives the move its lines, if it is one that wants explaining.
    fn explain(&mut self, before: &Assessment, after: &Assessment) {
        let line = |found: &Assessment| {
            let most = (found.standing.value).map_or(ESTIMATED_MOVES, |_| usize::MAX);
            found.line.iter().copied().take(most).collect()
        };

        if self.mistake || self.missed_win {
            self.best_line = line(before);
        }
        if self.mistake || self.missed_win || self.allowed_win || self.decisive {
            self.line = line(after);
        }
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
    /// Works back, since late positions are the easy ones and help with the earlier.
    pub(super) fn from_the_end(
        record: &Record,
        mut assess: impl FnMut(&State, Next) -> Assessment,
    ) -> Self {
        // Nothing came of a pass at the end.
        let mut played = record.played();
        while played.pop_if(|it| it.is_none()).is_some() {}

        let mut states = record.positions();
        states.truncate(played.len() + 1);
        let mut sides: Vec<Mark> = states.iter().map(State::to_move).collect();
        let mut found = vec![Assessment::default(); states.len()];

        // No position follows a forbidden move: only the other side's win.
        if record.forbidden_move().is_some() {
            sides.push(record.end().to_move().other());
            found.push(Assessment::proved(Value::Win, Vec::new()));
        }

        // A side moves twice only if the other had no move left.
        let turned = |it: Standing, turn: usize| match sides[turn] == sides[turn + 1] {
            true => it,
            false => it.opposite(),
        };

        for (turn, state) in states.iter().enumerate().rev() {
            let next = found.get(turn + 1).cloned();
            let after = next.as_ref().map(|next| turned(next.standing, turn));
            let cell = played.get(turn).copied().flatten();
            let here = &mut found[turn];
            *here = assess(state, cell.zip(after));

            if here.standing.win_chance.is_none() {
                break;
            }

            // A proved line that stops at the game's move goes on with what was proved after it.
            if here.standing.value.is_some() && here.line == cell.as_slice() {
                let next = next.filter(|_| after == Some(here.standing));
                here.line
                    .extend(next.into_iter().flat_map(|next| next.line));
            }
        }

        let has_own_proof: Vec<bool> = found.iter().map(|it| it.standing.value.is_some()).collect();
        let mut moves = Vec::new();

        for (turn, played) in played.into_iter().enumerate() {
            // A proof also covers what follows it: the winning move, and any move of the loser's.
            let is_covered = played.is_some_and(|cell| match found[turn].standing.value {
                Some(Value::Win) => has_own_proof[turn] && found[turn].moves.contains(&cell),
                value => value == Some(Value::Loss),
            });
            if is_covered {
                found[turn + 1].standing = turned(found[turn].standing, turn);
            }

            let (state, here) = (&states[turn], &found[turn]);
            let after = turned(found[turn + 1].standing, turn);
            moves.push(ReviewedMove::new(record, turn, state, played, here, after));
        }

        let for_x = |(&side, it): (&Mark, &Assessment)| it.standing.seen_by(side);
        let mut review = Self {
            record: record.clone(),
            moves,
            standings: sides.iter().zip(&found).map(for_x).collect(),
        };

        review.mark_decisive_move();
        for (made, around) in review.moves.iter_mut().zip(found.windows(2)) {
            made.explain(&around[0], &around[1]);
        }
        review
    }

    /// Mistakes come first, and then the cost.
    fn mark_decisive_move(&mut self) {
        let Some(winner) = self.leader() else { return };
        let is_level = |it: &Standing| it.seen_by(winner).win_chance <= Some(0.5);
        let last_level = self.standings.iter().rposition(is_level).unwrap_or(0);

        // A small slip does not explain a game that the set opening or a forfeit does.
        let is_forfeit = matches!(
            self.record.forfeit,
            Some(Forfeit::OnTime(_) | Forfeit::ByFault(_))
        );
        let is_explained = last_level < self.record.opening || is_forfeit;

        let worst = (self.moves.iter_mut().skip(last_level))
            .filter(|made| made.side != winner && made.cost > 0.0)
            .filter(|made| made.mistake || !is_explained)
            .max_by_key(|made| (made.mistake, made.cost.to_bits()));

        if let Some(made) = worst {
            made.decisive = true;
        }
    }

    /// The side that has won, or is about to.
    pub(super) fn leader(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&side| {
            let chance = self.standings[self.moves.len()].seen_by(side).win_chance;

            match self.record.outcome {
                Some(outcome) => outcome == Outcome::Win(side) && chance > Some(0.5),
                None => chance >= Some(CLEAR_LEAD),
            }
        })
    }

    pub(crate) fn decisive_move(&self) -> Option<&ReviewedMove> {
        self.moves.iter().find(|made| made.decisive)
    }

    pub(crate) fn mistakes(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|made| made.mistake)
    }

    /// How many moves were out of reach. They are the first ones.
    pub fn undecided_moves(&self) -> usize {
        let is_undecided = |made: &&ReviewedMove| made.before.win_chance.is_none();
        self.moves.iter().filter(is_undecided).count()
    }
}

//! Who labels and who evaluates, on a board of up to 8×8.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use super::replay::{Key, key};
use super::scorer::Scorer;
use super::teacher::{Teacher, forced_moves};
use super::{Goal, Recipe, TeacherKind, self_play};
use crate::game::random::scramble;
use crate::game::{Cells, Position, Variant};
use crate::limits::{Limits, Undecided, locked};
use crate::net::{Example, TIE};
use crate::player::{AlphaBeta, Coverage, Mcts, Player, PlayerError, Rules};

/// The first positions that a search is asked about are the ones that come up again.
const MAX_REMEMBERED: usize = 200_000;

/// The games that held-out positions come from, one from each.
const HELD_OUT_GAMES: u64 = 400;

/// Earlier positions are too few to hold out, and every proof needs them.
const FEWEST_MARKS: usize = 4;

pub(super) struct Context {
    pub(super) evaluator: Evaluator,
    /// A teacher that takes minimax's place in the games and the labels, but not in evaluations.
    search: Option<Box<dyn Player>>,
    answers: Mutex<FxHashMap<(Cells, Cells), Cells>>,
    seed: u64,
}

/// Minimax. It grades every learner, and teaches unless the recipe says otherwise.
pub(super) enum Evaluator {
    /// Every position is solved beforehand, and graded after each round.
    Census(Census),
    /// Positions are solved as they come up, and some are held out.
    HeldOut(Teacher, HeldOut),
}

impl Context {
    pub(super) fn new(recipe: &Recipe, limits: &Limits) -> Result<Self, Undecided> {
        let is_classic = recipe.board == Variant::CLASSIC && !recipe.has_horizon();

        let evaluator = if is_classic || recipe.goal == Goal::Sharp {
            Evaluator::Census(Census::new(recipe.small_board(), recipe.distinct()))
        } else {
            // The teacher's tables take a quarter of the memory, and leave the rest to the prover.
            let share = limits.clone().with_megabytes(limits.megabytes() / 4);
            let teacher = Teacher::new(recipe, share)?;
            let held_out = HeldOut::new(recipe, &teacher)?;
            Evaluator::HeldOut(teacher, held_out)
        };

        let limits = limits.clone();
        let search: Option<Box<dyn Player>> = match recipe.teacher {
            TeacherKind::AlphaBeta(depth) => Some(Box::new(AlphaBeta::new(depth as usize, limits))),
            TeacherKind::Mcts(playouts) => Some(Box::new(Mcts::new(playouts, limits))),
            TeacherKind::Minimax | TeacherKind::None => None,
        };

        Ok(Self {
            evaluator,
            search,
            answers: Mutex::default(),
            seed: recipe.seed,
        })
    }

    pub(super) fn label(&self, position: &Position) -> Result<Example, Undecided> {
        match (&self.search, &self.evaluator) {
            (Some(search), _) => self.label_by(&**search, position),
            (None, Evaluator::Census(census)) => Ok(census.example(position)),
            (None, Evaluator::HeldOut(teacher, _)) => teacher.label(position),
        }
    }

    /// Whatever the search would play is the label. Its random numbers come from the seed and the
    /// position. So it keeps to its mistakes, and training is the same on any number of threads.
    fn label_by(&self, search: &dyn Player, position: &Position) -> Result<Example, Undecided> {
        let answers = || locked(&self.answers);
        let (own, other) = position.sides();
        let seed = scramble(scramble(self.seed) ^ own.bits()) ^ other.bits();

        let known = answers().get(&(own, other)).copied();
        let moves = match (known, search.nature().coverage) {
            (Some(moves), _) => Ok(moves),
            (None, Coverage::Listed) => search.choices(position),
            (None, _) => search.pick(position, seed).map(Cells::from),
        };
        let moves = moves.map_err(only_a_limit)?;

        if known.is_none() && answers().len() < MAX_REMEMBERED {
            answers().insert((own, other), moves);
        }
        Ok(Example::new(*position, moves).expect("the game is not over"))
    }
}

/// This crate's own players and searches fail for no other reason.
pub(super) fn only_a_limit(error: PlayerError) -> Undecided {
    match error {
        PlayerError::Undecided(reason) => reason,
        other => unreachable!("only a limit can end a search in training, not: {other}"),
    }
}

/// Positions that are kept from the learner, to see whether it generalises.
pub(super) struct HeldOut {
    pub(super) examples: Vec<Example>,
    pub(super) keys: FxHashSet<Key>,
}

impl HeldOut {
    /// Takes one quiet position from each of some games of the paper's rules, with random moves.
    fn new(recipe: &Recipe, teacher: &Teacher) -> Result<Self, Undecided> {
        let recipe = Recipe {
            seed: u64::MAX,
            exploration: 0.5,
            teacher: TeacherKind::Minimax,
            ..recipe.clone()
        };
        let by_rules = |position: &Position| Ok(Rules.favourites(position, TIE));
        let games = self_play::play(&recipe, 0..HELD_OUT_GAMES, &Rules, &by_rules)?;

        let is_quiet = |it: &&Position| !it.is_over() && forced_moves(it).is_none();
        let (mut keys, mut positions) = (FxHashSet::default(), Vec::new());

        for (number, game) in games.iter().enumerate() {
            let quiet = Vec::from_iter(game.path.iter().skip(FEWEST_MARKS).filter(is_quiet));

            if let Some(&&position) = quiet.get(number % quiet.len().max(1))
                && keys.insert(key(&position))
            {
                positions.push(position);
            }
        }

        // Where every move is right there is nothing to agree on.
        let mut examples = teacher.label_all(&positions)?;
        examples.retain(|example| example.best != example.position.legal_moves());
        Ok(Self { examples, keys })
    }
}

//! The games of a round: half against itself, half against any teacher, on both sides.

use std::ops::Range;

use rand::RngExt;

use super::census::representative;
use super::scorer::{Scorer, batch_choices};
use super::{Recipe, TeacherKind};
use crate::game::random::{self, Generator};
use crate::game::{Cell, Cells, Distinct, Mark, Position};
use crate::limits::Undecided;
use crate::net::TIE;

/// One game. For a symmetric learner it is kept in the canonical orientation.
pub(super) struct Game {
    generator: Generator,
    teachers_side: Option<Mark>,
    distinct: Distinct,
    /// Every position so far, from the empty board on.
    pub(super) path: Vec<Position>,
    /// For X and for O, the place in `path` that its last random move led to.
    last_random: [usize; 2],
}

impl Game {
    fn new(recipe: &Recipe, start: Position, number: u64) -> Self {
        let mut path = Vec::with_capacity(recipe.board.cells().len() + 1);
        path.push(start);

        let teachers_side = [None, Some(Mark::O), None, Some(Mark::X)][number as usize % 4];
        let mut game = Self {
            generator: random::generator(recipe.seed, number),
            teachers_side: teachers_side.filter(|_| recipe.teacher != TeacherKind::None),
            distinct: recipe.distinct(),
            path,
            last_random: [0; 2],
        };

        let is_drill = number / 4 % 2 == 1;
        if is_drill && recipe.has_horizon() && recipe.board.k() >= 5 {
            game.start_with_drill();
        }
        game
    }

    /// One side lays all but two marks of some line, while the other plays anywhere. Good moves
    /// keep to the centre, so without this a net would never meet a threat along the rim.
    fn start_with_drill(&mut self) {
        let mut position = self.position();
        let board = position.board();
        let line = random::one_of(board.lines(), &mut self.generator).unwrap_or_default();
        let attacker = Mark::BOTH[usize::from(self.generator.random_bool(0.5))];

        while position.marks(attacker).len() + 2 < board.k() {
            let is_attackers = position.to_move() == attacker;
            let cells = position.legal_moves().iter();
            let cells = cells.filter(|&cell| line.contains(cell) == is_attackers);
            let Some(cell) = random::choose(cells.collect(), &mut self.generator) else {
                break;
            };

            position = position.play(cell);
            self.path.push(position.canonical());
        }
        self.last_random = [self.path.len() - 1; 2];
    }

    pub(super) fn position(&self) -> Position {
        self.path[self.path.len() - 1]
    }

    fn play_one_of(&mut self, mut moves: Cells) {
        let position = self.position();

        // Scores that have overflowed choose nothing; the trainer reports that after the round.
        if moves.is_empty() {
            moves = position.legal_moves();
        }
        let cell = random::choose(moves, &mut self.generator).expect("the game is not over");
        let after = representative(position.play(cell), self.distinct);
        self.path.push(after);
    }

    /// Each move: the position, the cell, and the position after it. Where symmetric cells would
    /// have made the same move, they all count.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Position, Cell, Position)> {
        self.path.array_windows().flat_map(move |&[before, after]| {
            (before.legal_moves().iter())
                .filter(move |&cell| representative(before.play(cell), self.distinct) == after)
                .map(move |cell| (before, cell, after))
        })
    }

    /// The positions that each side's moves led to, from its last random move on. The result says
    /// nothing about its moves before that.
    pub(super) fn telling_steps(&self) -> impl Iterator<Item = &Position> {
        let steps = self.path.iter().enumerate().skip(1);

        steps
            .filter(|(place, after)| *place >= self.last_random[after.to_move().other() as usize])
            .map(|(_, after)| after)
    }
}

/// Plays these games side by side, so that one forward pass serves them all.
pub(super) fn play(
    recipe: &Recipe,
    numbers: Range<u64>,
    learner: &dyn Scorer,
    teachers_moves: &dyn Fn(&Position) -> Result<Cells, Undecided>,
) -> Result<Vec<Game>, Undecided> {
    let start = Position::start(recipe.small_board());
    let mut games: Vec<Game> = numbers.map(|it| Game::new(recipe, start, it)).collect();

    for _ in recipe.board.cells() {
        let mut learners_games = Vec::new();

        for game in games.iter_mut().filter(|game| !game.position().is_over()) {
            let position = game.position();

            if game.generator.random_bool(recipe.exploration) {
                game.last_random[position.to_move() as usize] = game.path.len();
                game.play_one_of(position.legal_moves());
            } else if game.teachers_side == Some(position.to_move()) {
                game.play_one_of(teachers_moves(&position)?);
            } else {
                learners_games.push(game);
            }
        }

        let positions: Vec<Position> = learners_games.iter().map(|game| game.position()).collect();
        let choices = batch_choices(&positions, &learner.batch_scores(&positions), TIE);

        for (game, moves) in learners_games.into_iter().zip(choices) {
            game.play_one_of(moves);
        }
    }
    Ok(games)
}

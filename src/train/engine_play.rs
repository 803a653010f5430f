//! The engine's games against itself, in which its search labels every position.

use rand::RngExt;

use super::Recipe;
use crate::game::random::{self, Generator};
use crate::game::{Cell, Outcome, State, Variant};
use crate::gomoku::{Engine, Example, Grid, Net, SearchLimits, opening};
use crate::limits::{Stop, Undecided};

const OPENING_MARKS: std::ops::RangeInclusive<u32> = 1..=8;
const OPENING_TRIES: usize = 6;
const GAMES_PER_DRILL: u64 = 10;

/// Above 1, an exploring move is less predictable than the net's scores would have it.
const EXPLORING_TEMPERATURE: f32 = 1.5;

/// A finished game, with what there is to learn from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub(crate) moves: Vec<Cell>,
    pub(crate) labels: Vec<Label>,
}

/// What the teacher says of the position after so many of a game's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) marks: u16,
    pub(crate) best: Cell,
    pub(crate) win_chance: f32,
}

impl Game {
    pub(crate) fn examples(&self) -> impl Iterator<Item = Example<'_>> {
        self.labels.iter().map(|label| Example {
            moves: &self.moves[..label.marks.into()],
            best: label.best,
            win_chance: label.win_chance,
        })
    }
}

/// Plays the run's game with this number, searching so many nodes for a move.
pub(super) fn play(
    recipe: &Recipe,
    net: &Net,
    number: u64,
    nodes: u64,
    stop: &Stop,
) -> Result<Game, Undecided> {
    let mut generator = random::generator(recipe.seed, number);
    let mut position = opening(recipe.board, number, net, &mut generator);

    let mut teacher = Engine::new(net.clone());
    teacher.stop = stop.clone();
    let limits = SearchLimits::nodes(nodes);
    let mut grid = Grid::of(&position);
    let mut labels = Vec::new();

    while !position.is_over() {
        stop.check()?;

        // A five to make or to block is the rules' business, and leaves nothing to learn.
        let mut cell = grid.own().fives.first().or(grid.other().fives.first());
        if cell.is_some_and(|block| grid.is_forbidden(block)) {
            cell = position.legal_moves().next();
        }

        if cell.is_none()
            && let Some(result) = teacher.search(&position, limits)
        {
            labels.push(Label {
                marks: grid.marks as u16,
                best: result.best(),
                win_chance: result.win_chance,
            });

            let explores =
                result.moves_to_five.is_none() && generator.random_bool(recipe.exploration);
            cell = if explores {
                net.sample(&position, EXPLORING_TEMPERATURE, &mut generator)
            } else {
                Some(result.best())
            };
        }

        let cell = cell.expect("an unfinished game has a move");
        position.play(cell).expect("the move is legal");
        grid.play(cell);
        grid.to_move = position.to_move();
    }

    blend_in_hindsight(&mut labels, &position, recipe.lambda as f32);
    let moves = position.moves().to_vec();
    Ok(Game { moves, labels })
}

fn opening(board: Variant, number: u64, net: &Net, generator: &mut Generator) -> State {
    if number % GAMES_PER_DRILL == GAMES_PER_DRILL - 1 {
        return opening::drill(board, net, generator);
    }

    let marks = generator.random_range(OPENING_MARKS) as usize;
    let win_chance = |state: &State| net.win_chance(state);
    opening::level(board, marks, OPENING_TRIES, generator, win_chance)
}

/// TD(λ): from the result backwards, each search's win chance is mixed with what came after it.
/// What came after an exploring move says nothing about the position before it.
fn blend_in_hindsight(labels: &mut [Label], end: &State, lambda: f32) {
    let mut later_for_x = match end.outcome() {
        Some(Outcome::Win(winner)) => 1.0 - winner as usize as f32,
        _ => 0.5,
    };

    for label in labels.iter_mut().rev() {
        let marks = usize::from(label.marks);
        let seen_by_mover = |chance: f32| if marks % 2 == 0 { chance } else { 1.0 - chance };

        if end.moves()[marks] == label.best {
            label.win_chance += lambda * (seen_by_mover(later_for_x) - label.win_chance);
        }
        later_for_x = seen_by_mover(label.win_chance);
    }
}

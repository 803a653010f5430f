//! Slow and obvious versions of the fast code, and positions to try both on.

use std::collections::{HashMap, HashSet};

use dooz::game::{Board, Cell, Cells, Mark, Outcome, Position, Variant};
use dooz::player::{Player, Random};
use dooz::proof::Claim;
use dooz::solve::Value;

pub(crate) fn board(rows: usize, columns: usize, k: usize) -> Board {
    Board::new(rows, columns, k).unwrap()
}

/// Every position that a game started by X can reach.
pub(crate) fn all_positions(board: Board) -> Vec<Position> {
    let mut positions = vec![Position::start(board)];
    let mut seen = HashSet::new();
    let mut next = 0;

    while let Some(&position) = positions.get(next) {
        let children = position
            .legal_moves()
            .iter()
            .map(|cell| position.play(cell));
        positions.extend(children.filter(|&child| seen.insert(child)));
        next += 1;
    }
    positions
}

/// The positions of a random game, from the empty board to the end.
pub(crate) fn random_game(board: Board, seed: u64) -> Vec<Position> {
    let mut game = vec![Position::start(board)];

    while let Some(position) = game.last().copied().filter(|position| !position.is_over()) {
        let move_seed = seed.wrapping_mul(64).wrapping_add(game.len() as u64);
        game.push(position.play(Random::new().pick(&position, move_seed).unwrap()));
    }
    game
}

/// For each turn or mirror of the board, the identity first: where each cell lands.
pub(crate) fn symmetries(board: Board) -> Vec<Vec<Cell>> {
    let (rows, columns) = Variant::from(board).size();
    let count = if rows == columns { 8 } else { 4 };

    let image = |way: usize, cell: Cell| {
        let (row, column) = (cell.index() / columns, cell.index() % columns);
        let row = [row, rows - 1 - row][way % 2];
        let column = [column, columns - 1 - column][way / 2 % 2];
        let index = [row * columns + column, column * columns + row][way / 4];
        board.cell(index + 1).unwrap()
    };
    let images = |way| board.cells().iter().map(|it| image(way, it)).collect();
    (0..count).map(images).collect()
}

pub(crate) fn mapped(cells: Cells, symmetry: &[Cell]) -> Cells {
    cells.iter().map(|cell| symmetry[cell.index()]).collect()
}

pub(crate) fn transformed(position: &Position, symmetry: &[Cell]) -> Position {
    let [x, o] = Mark::BOTH.map(|side| mapped(position.marks(side), symmetry));
    Position::from_marks(position.board(), x, o, Some(position.to_move())).unwrap()
}

pub(crate) fn score_for(outcome: Outcome, side: Mark) -> i8 {
    match outcome {
        Outcome::Win(winner) if winner == side => 1,
        Outcome::Win(_) => -1,
        Outcome::Draw => 0,
    }
}

/// Plain minimax. A win scores more the more cells it leaves empty.
#[derive(Default)]
pub(crate) struct Minimax(HashMap<Position, i32>);

impl Minimax {
    pub(crate) fn score(&mut self, position: &Position) -> i32 {
        if let Some(outcome) = position.outcome() {
            let empty =
                position.board().cells() - position.marks(Mark::X) - position.marks(Mark::O);
            let urgency = empty.len() as i32 + 1;
            return i32::from(score_for(outcome, position.to_move())) * urgency;
        }
        if let Some(&score) = self.0.get(position) {
            return score;
        }

        let scores = position
            .legal_moves()
            .iter()
            .map(|cell| -self.score(&position.play(cell)));
        let score = scores.max().unwrap();
        self.0.insert(*position, score);
        score
    }

    pub(crate) fn value(&mut self, position: &Position) -> Value {
        [Value::Loss, Value::Draw, Value::Win][(self.score(position).signum() + 1) as usize]
    }

    pub(crate) fn optimal(&mut self, position: &Position) -> Cells {
        let value = self.value(position);
        moves_where(position, |after| {
            self.value(after) == crate::common::opposite(value)
        })
    }

    /// The moves that win soonest or lose latest.
    pub(crate) fn best_scoring(&mut self, position: &Position) -> Cells {
        let score = self.score(position);
        moves_where(position, |after| self.score(after) == -score)
    }

    /// The chance that sharp play beats random play, after the sharp side has moved.
    pub(crate) fn trap_chance(&mut self, after: &Position) -> f64 {
        let replies = after.legal_moves();
        let chances = replies.iter().map(|reply| {
            let position = after.play(reply);
            if self.value(&position) == Value::Win {
                return 1.0;
            }

            let moves = self.optimal(&position).iter();
            moves
                .map(|cell| self.trap_chance(&position.play(cell)))
                .fold(0.0, f64::max)
        });
        chances.sum::<f64>() / replies.len().max(1) as f64
    }
}

pub(crate) fn moves_where(position: &Position, mut test: impl FnMut(&Position) -> bool) -> Cells {
    position
        .legal_moves()
        .iter()
        .filter(|&cell| test(&position.play(cell)))
        .collect()
}

/// The length of the shortest game that breaks the claim. It plays every game to its end, with
/// no symmetry and no shortcut.
pub(crate) fn shortest_failure(player: &dyn Player, board: Board, claim: Claim) -> Option<usize> {
    let least = if claim == Claim::WinsAsX { 1 } else { 0 };

    let for_side = |&side: &Mark| {
        let mut positions = HashSet::from([Position::start(board)]);

        for length in 0..=board.cells().len() {
            let mut outcomes = positions.iter().filter_map(Position::outcome);
            if outcomes.any(|outcome| score_for(outcome, side) < least) {
                return Some(length);
            }

            let children = positions.iter().flat_map(|position| {
                let is_players_turn = position.to_move() == side;
                let moves = if is_players_turn {
                    player.choices(position).unwrap()
                } else {
                    position.legal_moves()
                };
                moves.iter().map(|cell| position.play(cell))
            });
            positions = children.collect();
        }
        None
    };
    claim.sides().iter().filter_map(for_side).min()
}

pub(crate) fn replay(board: Board, moves: &[Cell]) -> Position {
    moves
        .iter()
        .fold(Position::start(board), |position, &cell| {
            position.play(cell)
        })
}

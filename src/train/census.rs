//! Every position of a small board, with the oracle's verdict: an evaluation that leaves nothing out.

use rustc_hash::FxHashMap;

use super::recipe::MAX_GRADED_CELLS;
use super::{Metric, Point};
use crate::game::{Board, Cells, Distinct, Outcome, Position, next_layer};
use crate::net::Example;
use crate::player::{Player, Rules};
use crate::proof::Claim;
use crate::solve::{Oracle, Value};

const SOLVED: &str = "a small board is solved at once";

/// A position that the learner still gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The position.
    pub position: Position,
    /// The wrong moves that it might make.
    pub wrong: Cells,
    /// The moves that the goal asks for.
    pub right: Cells,
}

impl Fault {
    pub(super) fn find(position: Position, choices: Cells, right: Cells) -> Option<Self> {
        let wrong = choices - right;
        (!wrong.is_empty()).then_some(Self {
            position,
            wrong,
            right,
        })
    }
}

/// Where a move leads.
#[derive(Clone, Copy)]
enum Next {
    Win,
    Draw,
    Class(u32),
}

/// The chances to win and to lose: against random play, then against minimax.
type Chances = [f64; 4];

/// The unfinished positions, each before all that can follow it. Turned and mirrored ones form
/// a class, unless the learner tells them apart: then each is a class of its own.
pub(super) struct Census {
    /// The canonical position of each class. Its sound moves are optimal, its best ones sharp.
    pub(super) examples: Vec<Example>,
    pub(super) positions: Vec<Position>,
    /// How many positions each class stands for.
    sizes: Vec<u32>,
    values: Vec<Value>,
    /// For each class, an entry for each cell.
    next: Vec<Next>,
    index: FxHashMap<(Cells, Cells), u32>,
    cells: usize,
    claim: Claim,
}

impl Census {
    pub(super) fn new(board: Board, distinct: Distinct) -> Self {
        let cells = board.cells().len();
        let positions = unfinished_classes(board, distinct);
        let index: FxHashMap<_, _> = positions.iter().map(Position::sides).zip(0..).collect();
        let mut next = vec![Next::Draw; positions.len() * cells];

        for (position, row) in positions.iter().zip(next.chunks_mut(cells)) {
            for cell in position.legal_moves() {
                let after = representative(position.play(cell), distinct);
                row[cell.index()] = match after.outcome() {
                    Some(Outcome::Win(_)) => Next::Win,
                    Some(Outcome::Draw) => Next::Draw,
                    None => Next::Class(index[&after.sides()]),
                };
            }
        }

        let mut oracle = Oracle::default();
        let (mut examples, mut values) = (Vec::new(), Vec::new());

        for &position in &positions {
            let verdict = oracle.verdict(&position).expect(SOLVED);
            examples.push(Example {
                position,
                sound: verdict.optimal,
                best: verdict.sharp().expect(SOLVED),
            });
            values.push(verdict.value);
        }
        let claim = Claim::for_board(board, &mut oracle).expect(SOLVED);
        let sizes = match distinct {
            Distinct::Classes => positions.iter().map(class_size).collect(),
            Distinct::Marks => vec![1; positions.len()],
        };

        Self {
            examples,
            positions,
            sizes,
            values,
            next,
            index,
            cells,
            claim,
        }
    }

    pub(super) fn example(&self, position: &Position) -> Example {
        self.examples[self.index[&position.sides()] as usize]
    }

    /// The earliest position in which one of the choices is not sharp.
    pub(super) fn first_blunt_move(&self, choices: &[Cells]) -> Option<Fault> {
        let mut classes = self.examples.iter().zip(choices);
        classes.find_map(|(example, &choices)| Fault::find(example.position, choices, example.best))
    }

    /// The earliest position that the player's own games reach, and in which one of its choices
    /// breaks the claim to be unbeatable.
    pub(super) fn first_reachable_blunder(&self, choices: &[Cells]) -> Option<Fault> {
        // For each class: is it reached with the player to move, and with the opponent to move?
        let mut reached = vec![[false; 2]; choices.len()];
        reached[0] = [true, self.claim == Claim::NeverLoses];

        for (class, example) in self.examples.iter().enumerate() {
            let legal = example.position.legal_moves();
            let [is_moving, is_waiting] = reached[class];
            let mut right = legal;

            for cell in legal {
                if let Next::Class(child) = self.next[class * self.cells + cell.index()] {
                    let child = child as usize;
                    reached[child][0] |= is_waiting;
                    reached[child][1] |= is_moving && choices[class].contains(cell);

                    if self.values[child] == Value::Win {
                        right = right - cell.into();
                    }
                }
            }

            if self.claim == Claim::WinsAsX {
                right = example.sound;
            }
            if is_moving && let Some(fault) = Fault::find(example.position, choices[class], right) {
                return Some(fault);
            }
        }
        None
    }

    /// The grades and the exact odds of a player with these choices in each class.
    pub(super) fn measure(&self, choices: &[Cells], games: u64) -> Point {
        let all = f64::from(self.sizes.iter().sum::<u32>());
        let share = |right: fn(&Example) -> Cells| {
            let classes = self.examples.iter().zip(choices).zip(&self.sizes);
            let agreed =
                classes.filter(|((example, choices), _)| choices.is_subset(right(example)));
            f64::from(agreed.map(|(_, size)| size).sum::<u32>()) / all
        };
        let (as_x, as_o) = self.odds(choices);

        let mut point = Point::new(games);
        point.set(Metric::Optimal, share(|example| example.sound));
        point.set(Metric::Sharp, share(|example| example.best));
        point.set(Metric::RandomWinX, as_x[0]);
        point.set(Metric::RandomLossX, as_x[1]);
        point.set(Metric::MinimaxLossX, as_x[3]);
        point.set(Metric::RandomWinO, as_o[0]);
        point.set(Metric::RandomLossO, as_o[1]);
        point.set(Metric::MinimaxLossO, as_o[3]);
        point
    }

    /// Backs the player's chances up from the ends of the games, for both sides at once.
    fn odds(&self, choices: &[Cells]) -> (Chances, Chances) {
        const WON: Chances = [1.0, 0.0, 1.0, 0.0];
        const LOST: Chances = [0.0, 1.0, 0.0, 1.0];

        let mut moving = vec![[0.0; 4]; choices.len()];
        let mut waiting = moving.clone();

        for (class, example) in self.examples.iter().enumerate().rev() {
            let against_random = self.mean(class, example.position.legal_moves(), &moving, LOST);
            let against_minimax = self.mean(class, example.sound, &moving, LOST);

            moving[class] = self.mean(class, choices[class], &waiting, WON);
            waiting[class] = [
                against_random[0],
                against_random[1],
                against_minimax[2],
                against_minimax[3],
            ];
        }
        (moving[0], waiting[0])
    }

    /// The mean chances after each of `moves`. A move that completes a line gives `on_win`.
    fn mean(&self, class: usize, moves: Cells, later: &[Chances], on_win: Chances) -> Chances {
        let mut sums = [0.0; 4];

        for cell in moves {
            let chances = match self.next[class * self.cells + cell.index()] {
                Next::Win => on_win,
                Next::Draw => [0.0; 4],
                Next::Class(child) => later[child as usize],
            };
            sums = std::array::from_fn(|index| sums[index] + chances[index]);
        }
        sums.map(|sum| sum / moves.len() as f64)
    }
}

/// The position as the learner sees it.
pub(super) fn representative(position: Position, distinct: Distinct) -> Position {
    match distinct {
        Distinct::Classes => position.canonical(),
        Distinct::Marks => position,
    }
}

fn unfinished_classes(board: Board, distinct: Distinct) -> Vec<Position> {
    let layers = std::iter::successors(Some(vec![Position::start(board)]), |layer| {
        let unfinished = next_layer(layer, distinct).filter(|after| !after.is_over());
        let next = Vec::from_iter(unfinished.map(|after| representative(after, distinct)));
        (!next.is_empty()).then_some(next)
    });
    layers.flatten().collect()
}

fn class_size(position: &Position) -> u32 {
    let board = position.board();
    let self_symmetries = board.symmetries_to_least_image(position.sides()).count();

    (board.symmetries().count() / self_symmetries) as u32
}

pub(crate) struct References {
    /// The figures of the paper's rule weights.
    pub(crate) rules: Point,
    /// The figures of sharp play: the most that optimal moves can reach.
    pub(crate) ceiling: Point,
}

impl References {
    /// The references for `board`, if it is small enough to grade every position.
    pub(crate) fn for_board(board: Board) -> Option<Self> {
        if board.cells().len() > MAX_GRADED_CELLS {
            return None;
        }

        let census = Census::new(board, Distinct::Classes);
        let rules = census.positions.iter().map(|it| Rules.choices(it).ok());
        let rules: Vec<Cells> = rules.collect::<Option<_>>()?;
        let sharp: Vec<Cells> = census.examples.iter().map(|example| example.best).collect();

        Some(Self {
            rules: census.measure(&rules, 0),
            ceiling: census.measure(&sharp, 0),
        })
    }
}

//! What a model's file holds: plain structs, so that the working ones stay free to change.
//!
//! The order and the types of these fields are the format. Never change them; add a version.
//! Reading checks all that the rest of the crate takes for granted, and an error gives the cause.

use serde::{Deserialize, Serialize};

use crate::game::{Board, Cells, Position};
use crate::net::{Adam, Example};
use crate::train::{
    LearnerKind, MAX_WEIGHT, Metric, Model, Point, Progress, Recipe, ReplayBuffer, Weights,
};

/// The keys that recipes have gained since version 1. A file of that version means their defaults.
const LATER_KEYS: [&str; 4] = ["teacher", "detectors", "symmetry", "discount"];

pub(super) const MIXED: &str = "it mixes two kinds of learner";

/// Version 1, for boards up to 8×8.
#[derive(Serialize, Deserialize)]
pub(super) struct Small {
    /// TOML with every key: it gives the board, the learner and its shape.
    recipe: String,
    games: u64,
    weights: Vec<f32>,
    /// A path memory's steps: the mover's marks, the other side's, and the score. The marks are
    /// those of the canonical position after the step.
    steps: Vec<(u64, u64, i32)>,
    log: StoredLog,
    /// What resuming needs. A compact model has none.
    progress: Option<SmallProgress>,
}

#[derive(Serialize, Deserialize)]
struct SmallProgress {
    /// Whether the learner has changed since its last evaluation, and the result of that.
    is_evaluation_due: bool,
    is_goal_met: bool,
    /// How many games the prover follows at a time.
    hunt_width: u64,
    adam: StoredAdam,
    /// The mover's marks, the other side's, the sound moves and the best moves.
    examples: Vec<[u64; 4]>,
    /// The places of the examples that were found wrong, the newest last.
    hard: Vec<u32>,
}

/// Version 2, for a small board's model whose learner or recipe version 1 cannot express.
#[derive(Serialize, Deserialize)]
pub(super) struct Extended {
    /// Here the recipe has the later keys too.
    common: Small,
    /// A Q-table's moves: the marks of the side to move after one, the other side's, and its worth.
    values: Vec<(u64, u64, f32)>,
}

/// The columns go by name, so that a later release can add more.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredLog {
    columns: Vec<String>,
    rows: Vec<(u64, Vec<Option<f64>>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredAdam<W = Vec<f32>> {
    steps: u64,
    mean: W,
    square: W,
}

/// Gives a number for each of a net's weights, from the form that a version stores them in.
pub(super) type Read<W> = fn(W) -> Result<Vec<f32>, String>;

impl Small {
    /// The model's recipe as version 1 writes it, if it can.
    pub(super) fn recipe_of(Model { recipe, .. }: &Model) -> Option<String> {
        let is_known = |line: &&str| !LATER_KEYS.iter().any(|key| line.starts_with(key));
        let whole = recipe.to_toml();
        let text: String = whole.split_inclusive('\n').filter(is_known).collect();

        let has_learner = matches!(recipe.learner, LearnerKind::Perceptron | LearnerKind::Paths);
        (has_learner && Recipe::from_toml(&text).as_ref() == Ok(recipe)).then_some(text)
    }

    pub(super) fn new(model: &Model, recipe: String) -> Self {
        let bits = |example: &Example| {
            let (own, other) = example.position.sides();
            [own, other, example.sound, example.best].map(Cells::bits)
        };
        let progress = model.progress.as_ref().map(|progress| SmallProgress {
            is_evaluation_due: progress.is_evaluation_due,
            is_goal_met: progress.is_goal_met,
            hunt_width: progress.hunt_width as u64,
            adam: StoredAdam::new(&progress.adam, <[f32]>::to_vec),
            examples: progress.replay.examples.iter().map(bits).collect(),
            hard: progress.replay.hard.clone(),
        });

        Self {
            recipe,
            games: model.games,
            weights: model.net().map_or(Vec::new(), |net| net.weights.clone()),
            steps: rows_of(model, LearnerKind::Paths, |score| score as i32),
            log: StoredLog::new(&model.points),
            progress,
        }
    }

    pub(super) fn into_model(self) -> Result<Model, String> {
        let recipe = recipe(&self.recipe)?;
        let board = recipe.board.small().ok_or(MIXED)?;
        let count = self.weights.len();

        let mut weights = Weights::untrained(&recipe).map_err(|error| error.to_string())?;
        match &mut weights {
            Weights::Net(net) => net.weights = floats(self.weights, net.weights.len(), MAX_WEIGHT)?,
            _ if count > 0 => return Err(MIXED.into()),
            _ => {}
        }

        let progress = self.progress.map(|it| it.into_progress(board, count));
        let mut model = Model {
            recipe,
            weights,
            games: self.games,
            points: self.log.into_points(),
            progress: progress.transpose()?,
        };
        fill_table(&mut model, LearnerKind::Paths, self.steps)?;
        Ok(model)
    }
}

impl SmallProgress {
    fn into_progress(self, board: Board, weights: usize) -> Result<Progress, String> {
        let example = |[own, other, sound, best]: [u64; 4]| {
            let position = position(board, own, other)?;
            let (sound, best) = (Cells::from_bits(sound), Cells::from_bits(best));
            let example = Example {
                position,
                sound,
                best,
            };

            let is_legal = best.is_subset(sound) && sound.is_subset(position.legal_moves());
            ((is_legal && !best.is_empty()).then_some(example)).ok_or("an example is illegal")
        };
        let examples: Result<_, _> = self.examples.into_iter().map(example).collect();
        let replay = ReplayBuffer::from_parts(examples?, self.hard);

        Ok(Progress {
            replay: replay.ok_or("it refers to an example that it lacks")?,
            is_evaluation_due: self.is_evaluation_due,
            is_goal_met: self.is_goal_met,
            hunt_width: self.hunt_width.clamp(2, usize::MAX as u64) as usize,
            ..Progress::new(self.adam.into_adam(weights, Ok)?)
        })
    }
}

impl Extended {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            common: Small::new(model, model.recipe.to_toml()),
            values: rows_of(model, LearnerKind::Q, |value| value as f32),
        }
    }

    pub(super) fn into_model(self) -> Result<Model, String> {
        if !(self.values.iter()).all(|(_, _, value)| (-1.0..=1.0).contains(value)) {
            return Err("a move's worth is not between -1 and 1".into());
        }

        let mut model = self.common.into_model()?;
        fill_table(&mut model, LearnerKind::Q, self.values)?;
        Ok(model)
    }
}

/// The model's table in a fixed order, if it is this learner's.
fn rows_of<T>(model: &Model, learner: LearnerKind, stored: fn(f64) -> T) -> Vec<(u64, u64, T)> {
    let mut rows = Vec::new();

    if let Weights::Table(table) = &model.weights
        && model.recipe.learner == learner
    {
        rows.extend((table.values.iter()).map(|(&(own, other), &it)| (own, other, stored(it))));
        rows.sort_unstable_by_key(|&(own, other, _)| (own, other));
    }
    rows
}

fn fill_table(
    model: &mut Model,
    learner: LearnerKind,
    rows: Vec<(u64, u64, impl Into<f64>)>,
) -> Result<(), &'static str> {
    let board = model.recipe.small_board();

    for (own, other, value) in rows {
        position(board, own, other)?;

        match &mut model.weights {
            Weights::Table(table) if model.recipe.learner == learner => {
                table.values.insert((own, other), value.into())
            }
            _ => return Err(MIXED),
        };
    }
    Ok(())
}

impl StoredLog {
    pub(super) fn new(points: &[Point]) -> Self {
        let metrics = Metric::measured_in(points.iter());
        let row = |point: &Point| metrics.iter().map(|&metric| point.get(metric)).collect();

        Self {
            columns: metrics.iter().map(|it| it.column().into()).collect(),
            rows: points.iter().map(|it| (it.games, row(it))).collect(),
        }
    }

    pub(super) fn into_points(self) -> Vec<Point> {
        let point = |(games, values): (u64, Vec<_>)| {
            let mut point = Point::new(games);

            for (column, value) in self.columns.iter().zip(values) {
                let metric = Metric::ALL.iter().find(|it| it.column() == column);
                if let Some((&metric, value)) = metric.zip(value) {
                    point.set(metric, value);
                }
            }
            point
        };
        self.rows.into_iter().map(point).collect()
    }
}

impl<W> StoredAdam<W> {
    pub(super) fn new(adam: &Adam, stored: fn(&[f32]) -> W) -> Self {
        Self {
            steps: adam.steps,
            mean: stored(&adam.mean),
            square: stored(&adam.square),
        }
    }

    pub(super) fn into_adam(self, weights: usize, read: Read<W>) -> Result<Adam, String> {
        let (mean, square) = (read(self.mean)?, read(self.square)?);

        // The next step takes their root.
        if square.iter().any(|&square| square < 0.0) {
            return Err("a mean square is negative".into());
        }

        Ok(Adam {
            steps: self.steps,
            mean: floats(mean, weights, f32::MAX)?,
            square: floats(square, weights, f32::MAX)?,
        })
    }
}

pub(super) fn recipe(text: &str) -> Result<Recipe, String> {
    Recipe::from_toml(text).map_err(|error| format!("in its recipe, {error}"))
}

fn position(board: Board, own: u64, other: u64) -> Result<Position, &'static str> {
    Position::from_class_key(board, (own, other)).ok_or("it holds an impossible position")
}

pub(super) fn floats(values: Vec<f32>, count: usize, largest: f32) -> Result<Vec<f32>, String> {
    let found = values.len();

    if found != count {
        Err(format!("it has {found} weights, and its shape {count}"))
    } else if !values.iter().all(|value| value.is_finite()) {
        Err("a weight is not finite".into())
    } else if values.iter().any(|value| value.abs() > largest) {
        Err(format!("a weight is larger than {largest}"))
    } else {
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use super::StoredAdam;

    #[test]
    fn a_mean_may_be_negative_and_a_mean_square_may_not() {
        let stored = |square| StoredAdam {
            steps: 1,
            mean: vec![-0.5],
            square: vec![square],
        };

        assert!(stored(0.25).into_adam(1, Ok).is_ok());
        assert!(stored(-0.25).into_adam(1, Ok).is_err());
    }
}

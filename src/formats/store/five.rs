//! What the file of a model for five in a row holds. As in [`body`](super::body), the order and the
//! types of these fields are the format.

use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::body::{MIXED, Read, StoredAdam, StoredLog, floats, recipe};
use crate::game::Variant;
use crate::game::text::shortened;
use crate::gomoku::{self, LAYOUT, PARAMETERS};
use crate::train::engine_play::{Game, Label};
use crate::train::{MAX_GAMES, MAX_WEIGHT, Model, Progress, Weights};

/// Versions 2 and 3 differ only in `W`, which holds a number for each of the net's weights.
#[derive(Serialize, Deserialize)]
pub(super) struct Five<W> {
    /// TOML with every key: it gives the board and the rule.
    recipe: String,
    games: u64,
    weights: W,
    log: StoredLog,
    progress: Option<FiveProgress<W>>,
}

#[derive(Serialize, Deserialize)]
struct FiveProgress<W> {
    /// The weights after the last step. The model's own are their running mean.
    latest_weights: W,
    adam: StoredAdam<W>,
    /// The early self that evaluations play against.
    early_weights: Option<W>,
    /// The replay buffer, the oldest game first.
    games: Vec<StoredGame>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    /// Cell numbers, from 1.
    moves: Vec<u16>,
    /// How many moves were made, the teacher's move, and the win chance to learn.
    labels: Vec<(u16, u16, f32)>,
}

/// Version 2's `W` is these matrices, end to end.
const UNNAMED: [(&str, u32, u32); 9] = [
    ("threats", 144, 32),
    ("halves", 121, 32),
    ("neighbours", 6, 32),
    ("cell_bias", 1, 32),
    ("board", 64, 64),
    ("board_bias", 1, 64),
    ("value", 1, 64),
    ("score", 64, 64),
    ("score_bias", 1, 64),
];

/// Version 3's `W`. A matrix that is left out is all zeros, and so are the last columns of one
/// that is too narrow. So the net can grow.
type Named = Vec<StoredMatrix>;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMatrix {
    name: String,
    rows: u32,
    columns: u32,
    /// Row by row.
    values: Vec<f32>,
}

fn named(weights: &[f32]) -> Named {
    let matrices = LAYOUT
        .into_iter()
        .map(|(name, range, columns)| StoredMatrix {
            name: name.into(),
            rows: (range.len() / columns) as u32,
            columns: columns as u32,
            values: weights[range].into(),
        });

    let is_needed = |matrix: &StoredMatrix| matrix.values.iter().any(|it| it.to_bits() != 0);
    matrices.filter(is_needed).collect()
}

pub(super) fn read_named(matrices: Named) -> Result<Vec<f32>, String> {
    let mut weights = vec![0.0; PARAMETERS];
    let mut unread = LAYOUT.into_iter();

    for matrix in matrices {
        let (name, rows, columns) = (shortened(&matrix.name, 24), matrix.rows, matrix.columns);
        let place = unread.find(|it| it.0 == matrix.name);
        let (_, range, width) = place.ok_or(format!("the matrix {name:?} is out of place"))?;

        let (height, given) = (range.len() / width, columns as usize);
        let is_whole = matrix.values.len() == height * given.min(width);

        if rows as usize != height || !(1..=width).contains(&given) || !is_whole {
            return Err(format!(
                "the matrix {name:?} does not fit, as {rows}x{columns}"
            ));
        }

        let places = weights[range].chunks_mut(width);
        for (row, values) in zip(places, matrix.values.chunks(given)) {
            row[..given].copy_from_slice(values);
        }
    }
    Ok(weights)
}

pub(super) fn read_unnamed(weights: Vec<f32>) -> Result<Vec<f32>, String> {
    let sizes = UNNAMED.map(|(_, rows, columns)| (rows * columns) as usize);
    let mut values = floats(weights, sizes.iter().sum(), f32::MAX)?.into_iter();

    let matrices = UNNAMED.map(|(name, rows, columns)| StoredMatrix {
        name: name.into(),
        rows,
        columns,
        values: values.by_ref().take((rows * columns) as usize).collect(),
    });
    read_named(matrices.into())
}

impl Five<Named> {
    pub(super) fn new(model: &Model, net: &gomoku::Net) -> Self {
        let label = |label: &Label| (label.marks, label.best.number() as u16, label.win_chance);
        let game = |game: &Game| StoredGame {
            moves: game.moves.iter().map(|cell| cell.number() as u16).collect(),
            labels: game.labels.iter().map(label).collect(),
        };
        let progress = model.progress.as_ref().map(|progress| FiveProgress {
            latest_weights: named(&progress.latest_weights),
            adam: StoredAdam::new(&progress.adam, named),
            early_weights: progress.early.as_ref().map(|net| named(net.weights())),
            games: progress.games.iter().map(game).collect(),
        });

        Self {
            recipe: model.recipe.to_toml(),
            games: model.games,
            weights: named(net.weights()),
            log: StoredLog::new(&model.points),
            progress,
        }
    }
}

impl<W> Five<W> {
    pub(super) fn into_model(self, read: Read<W>) -> Result<Model, String> {
        let (recipe, points) = (recipe(&self.recipe)?, self.log.into_points());
        if !recipe.is_for_engine() {
            return Err(MIXED.into());
        }
        if self.games > MAX_GAMES || points.iter().any(|point| point.games > self.games) {
            return Err("its count of games is impossible".into());
        }

        let weights = |stored| floats(read(stored)?, PARAMETERS, MAX_WEIGHT);
        let net = |stored| weights(stored).map(gomoku::Net::from_weights);

        let progress = self.progress.map(|stored| -> Result<_, String> {
            let games = (stored.games.into_iter()).map(|game| game.into_game(recipe.board));

            Ok(Progress {
                is_evaluation_due: points.is_empty(),
                latest_weights: weights(stored.latest_weights)?,
                games: (games.collect::<Option<_>>()).ok_or("it holds an impossible game")?,
                early: stored.early_weights.map(net).transpose()?,
                ..Progress::new(stored.adam.into_adam(PARAMETERS, read)?)
            })
        });

        Ok(Model {
            recipe,
            weights: Weights::Gomoku(net(self.weights)?),
            games: self.games,
            points,
            progress: progress.transpose()?,
        })
    }
}

impl StoredGame {
    fn into_game(mut self, board: Variant) -> Option<Game> {
        let moves = self.moves.iter().map(|&number| board.cell(number.into()));
        let moves: Vec<_> = moves.collect::<Option<_>>()?;

        self.moves.sort_unstable();
        if self.moves.array_windows().any(|[one, next]| one == next) {
            return None;
        }

        let labels = self.labels.into_iter().map(|(marks, best, win_chance)| {
            let best = board.cell(best.into())?;
            let is_free = !moves.get(..marks.into())?.contains(&best);

            (is_free && (0.0..=1.0).contains(&win_chance)).then_some(Label {
                marks,
                best,
                win_chance,
            })
        });
        let labels = labels.collect::<Option<_>>()?;
        Some(Game { moves, labels })
    }
}

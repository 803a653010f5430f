//! Format version 2, for five in a row.
//!
//! The order and the types of these fields are the format. Never change them; add a version.

use serde::{Deserialize, Serialize};

use super::floats::{StoredAdam, checked_floats};
use super::log::StoredLog;
use crate::game::Variant;
use crate::gomoku::train::{Descent, Game, Label, Progress};
use crate::gomoku::{Model, Net, PARAMETERS, Recipe};
use crate::train::MAX_WEIGHT;
use crate::train::keys::MAX_GAMES;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// TOML with every key: it gives the board and the rule.
    recipe: String,
    games: u64,
    weights: Vec<f32>,
    log: StoredLog,
    progress: Option<StoredProgress>,
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    /// The weights after the last step. The model's own are their running mean.
    latest_weights: Vec<f32>,
    adam: StoredAdam,
    /// The early self that the reviews play against.
    early_weights: Option<Vec<f32>>,
    /// The games that are still studied, the oldest first.
    games: Vec<StoredGame>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    /// Cell numbers, from 1.
    moves: Vec<u16>,
    /// How many moves were made, the teacher's move, and the win chance to learn.
    labels: Vec<(u16, u16, f32)>,
}

impl From<&Model> for Stored {
    fn from(model: &Model) -> Self {
        let progress = |progress: &Progress| StoredProgress {
            latest_weights: progress.descent.weights.to_vec(),
            adam: StoredAdam::from(&progress.descent.adam),
            early_weights: progress.early.as_ref().map(|net| net.weights().to_vec()),
            games: progress.games.iter().map(StoredGame::from).collect(),
        };

        Self {
            recipe: model.recipe.to_toml(),
            games: model.games,
            weights: model.net.weights().to_vec(),
            log: StoredLog::new(&model.points),
            progress: model.progress.as_ref().map(progress),
        }
    }
}

impl From<&Game> for StoredGame {
    fn from(game: &Game) -> Self {
        let label = |label: &Label| (label.marks, label.best.number() as u16, label.win_chance);

        Self {
            moves: game.moves.iter().map(|cell| cell.number() as u16).collect(),
            labels: game.labels.iter().map(label).collect(),
        }
    }
}

impl Stored {
    /// Checks everything that the rest of the crate takes for granted. An error gives the cause.
    pub(super) fn into_model(self) -> Result<Model, String> {
        let recipe =
            Recipe::from_toml(&self.recipe).map_err(|error| format!("in its recipe, {error}"))?;
        let points = self.log.into_points();

        if self.games > MAX_GAMES || points.iter().any(|point| point.games() > self.games) {
            return Err("its count of games is impossible".into());
        }

        let progress = self
            .progress
            .map(|progress| progress.into_progress(recipe.board()));
        Ok(Model {
            net: net(self.weights)?,
            games: self.games,
            points,
            progress: progress.transpose()?,
            recipe,
        })
    }
}

impl StoredProgress {
    fn into_progress(self, board: Variant) -> Result<Progress, String> {
        let games = self.games.into_iter().map(|game| game.into_game(board));

        Ok(Progress {
            descent: Descent {
                weights: checked_floats(self.latest_weights, PARAMETERS, MAX_WEIGHT)?,
                adam: self.adam.into_adam(PARAMETERS)?,
            },
            early: self.early_weights.map(net).transpose()?,
            games: games
                .collect::<Option<_>>()
                .ok_or("it holds an impossible game")?,
        })
    }
}

impl StoredGame {
    fn into_game(self, board: Variant) -> Option<Game> {
        let moves = self.moves.iter().map(|&number| board.cell(number.into()));
        let moves: Vec<_> = moves.collect::<Option<_>>()?;

        let mut distinct = self.moves;
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() < moves.len() {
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

fn net(weights: Vec<f32>) -> Result<Net, String> {
    let weights = checked_floats(weights, PARAMETERS, MAX_WEIGHT)?;
    Ok(Net::from_weights(weights.to_vec()))
}

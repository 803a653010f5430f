//! Format version 2, for a small board's model whose learner or recipe version 1 cannot express.
//!
//! The order and the types of these fields are the format. Never change them; add a version.

use serde::{Deserialize, Serialize};

use super::version_1::{self, Stored};
use crate::train::{AnyLearner, Model};

#[derive(Serialize, Deserialize)]
pub(super) struct Extended {
    /// The fields of version 1. Here the recipe has the later keys too.
    common: Stored,
    /// A Q-table's moves: the marks of the side to move after one, the other side's, and its worth.
    values: Vec<(u64, u64, f32)>,
}

impl From<&Model> for Extended {
    fn from(model: &Model) -> Self {
        let mut values = Vec::new();

        if let AnyLearner::Q(table) = &model.learner {
            values.extend((table.values.iter()).map(|(&(own, other), &value)| (own, other, value)));
            values.sort_unstable_by_key(|&(own, other, _)| (own, other));
        }
        Self {
            common: Stored::new(model, model.recipe.to_toml()),
            values,
        }
    }
}

impl Extended {
    /// Checks everything that the rest of the crate takes for granted. An error gives the cause.
    pub(super) fn into_model(self) -> Result<Model, String> {
        let mut model = self.common.into_model()?;
        let board = model.board();

        for (own, other, value) in self.values {
            let AnyLearner::Q(table) = &mut model.learner else {
                return Err("it mixes two kinds of learner".into());
            };
            if !(-1.0..=1.0).contains(&value) {
                return Err("a move's worth is not between -1 and 1".into());
            }

            version_1::position(board, own, other)?;
            table.values.insert((own, other), value);
        }
        Ok(model)
    }
}

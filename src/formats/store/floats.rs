//! Stored weights and the optimiser's means, checked as they come in.

use serde::{Deserialize, Serialize};

use crate::net::Adam;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredAdam {
    steps: u64,
    mean: Vec<f32>,
    square: Vec<f32>,
}

impl From<&Adam> for StoredAdam {
    fn from(adam: &Adam) -> Self {
        Self {
            steps: adam.steps,
            mean: adam.mean.to_vec(),
            square: adam.square.to_vec(),
        }
    }
}

impl StoredAdam {
    pub(super) fn into_adam(self, weights: usize) -> Result<Adam, String> {
        // The next step takes their root.
        if self.square.iter().any(|&square| square < 0.0) {
            return Err("a mean square is negative".into());
        }

        Ok(Adam {
            steps: self.steps,
            mean: checked_floats(self.mean, weights, f32::MAX)?,
            square: checked_floats(self.square, weights, f32::MAX)?,
        })
    }
}

pub(super) fn checked_floats(
    values: Vec<f32>,
    count: usize,
    largest: f32,
) -> Result<Vec<f32>, String> {
    if values.len() != count {
        Err(format!(
            "it has {} weights where its shape needs {count}",
            values.len()
        ))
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

        assert!(stored(0.25).into_adam(1).is_ok());
        assert!(stored(-0.25).into_adam(1).is_err());
    }
}

//! A model's log, as every format version holds it.

use serde::{Deserialize, Serialize};

use crate::train::{Metric, Point};

/// The columns go by name, so that a later release can add more.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredLog {
    columns: Vec<String>,
    rows: Vec<(u64, Vec<Option<f64>>)>,
}

impl StoredLog {
    pub(super) fn new(points: &[Point]) -> Self {
        let metrics = Metric::measured_in(points.iter());
        let row = |point: &Point| metrics.iter().map(|&metric| point.get(metric)).collect();

        Self {
            columns: metrics
                .iter()
                .map(|metric| metric.column().into())
                .collect(),
            rows: points
                .iter()
                .map(|point| (point.games(), row(point)))
                .collect(),
        }
    }

    pub(super) fn into_points(self) -> Vec<Point> {
        let mut points = Vec::new();

        for (games, values) in self.rows {
            let mut point = Point::new(games);

            for (column, value) in self.columns.iter().zip(values) {
                if let Some((metric, value)) = Metric::from_column(column).zip(value) {
                    point.set(metric, value);
                }
            }
            points.push(point);
        }
        points
    }
}

//! Reference lines: the paper's rules, and the ceiling of sharp play.

use super::look;
use super::panel::Panel;
use crate::draw::drawing::Stroke;
use crate::game::Mark;
use crate::train::References;

/// A reference line.
pub(super) struct Level {
    pub(super) name: &'static str,
    pub(super) side: Option<Mark>,
    pub(super) value: f64,
    pub(super) stroke: Stroke,
}

/// The panel's reference lines, the highest first.
pub(super) fn levels(panel: &Panel, references: &References) -> Vec<Level> {
    let kinds = [
        ("ceiling", &references.ceiling, look::CEILING),
        ("rules", &references.rules, look::RULES),
    ];
    let mut levels: Vec<Level> = Vec::new();

    for (name, point, stroke) in kinds {
        for &(metric, side) in panel.metrics {
            let Some(value) = point.get(metric) else {
                continue;
            };

            let side = side.filter(|_| panel.metrics.len() > 1);

            // One line serves both sides where they agree.
            match levels
                .iter_mut()
                .find(|level| level.name == name && level.value == value)
            {
                Some(level) => level.side = None,
                None => levels.push(Level {
                    name,
                    side,
                    value,
                    stroke,
                }),
            }
        }
    }

    levels.sort_by(|first, second| second.value.total_cmp(&first.value));
    levels
}

/// Heights for labels, in the same order from the top, that neither collide nor pass `bottom`.
pub(super) fn spread_out(heights: &[f64], bottom: f64) -> Vec<f64> {
    const LINE: f64 = 15.0;

    let mut placed = heights.to_vec();
    let mut above = f64::MIN;
    for height in &mut placed {
        *height = height.max(above + LINE);
        above = *height;
    }

    let mut below = bottom + LINE;
    for height in placed.iter_mut().rev() {
        *height = height.min(below - LINE);
        below = *height;
    }
    placed
}

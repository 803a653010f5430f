//! What a review of a model has measured, in words and as JSON.

use dooz::train::{Metric, Point};
use serde_json::Value;

use super::output::{counted, percent};

/// A line for each kind of figure that `point` holds.
pub(crate) fn lines(point: &Point) -> Vec<String> {
    let share = |metric| point.get(metric).map(percent);
    let shares = |first, second| share(first).zip(share(second));

    let lines = [
        shares(Metric::Optimal, Metric::Sharp)
            .map(|(optimal, sharp)| format!("all positions    {optimal} optimal, {sharp} sharp")),
        shares(Metric::RandomWinX, Metric::RandomWinO)
            .map(|(x, o)| format!("against random   wins {x} as X, {o} as O")),
        shares(Metric::MinimaxLossX, Metric::MinimaxLossO)
            .map(|(x, o)| format!("against minimax  loses {x} as X, {o} as O")),
        shares(Metric::HeldOutSound, Metric::HeldOutBest)
            .or(shares(Metric::EstimatedSound, Metric::EstimatedBest))
            .map(|(sound, best)| {
                format!("held out    {sound} sound, {best} the teacher's favourite")
            }),
        provers_errors(point).map(|errors| format!("the prover  {errors}")),
    ];
    lines
        .into_iter()
        .flatten()
        .chain(gomoku_lines(point).unwrap_or_default())
        .collect()
}

fn gomoku_lines(point: &Point) -> Option<Vec<String>> {
    let games = counted(point.get(Metric::MatchGames)? as u64, "game");
    let matches = [
        (
            Metric::NetVsUntrained,
            "the net alone",
            "the untrained engine",
        ),
        (
            Metric::EngineVsUntrained,
            "the engine",
            "the untrained engine",
        ),
        (Metric::EngineVsEarly, "the engine", "its early self"),
    ];

    let results = matches
        .into_iter()
        .filter_map(|(metric, player, opponent)| {
            let points = 100.0 * point.get(metric)?;
            Some(format!(
                "{player:<14} takes {points:.0}% from {opponent}, in {games}"
            ))
        });
    let agreement = 100.0 * point.get(Metric::EstimatedBest)?;
    let agreement =
        format!("the net alone  finds the teacher's move in {agreement:.0}% of unseen positions");

    Some(std::iter::once(agreement).chain(results).collect())
}

pub(crate) fn provers_errors(point: &Point) -> Option<String> {
    let errors = counted(point.get(Metric::Counterexamples)? as u64, "error");
    let positions = counted(point.get(Metric::Checked)? as u64, "position");

    Some(format!("{errors} in {positions}"))
}

/// An object with a field for each column of the log.
pub(crate) fn to_json(point: Option<&Point>) -> Value {
    let field = |&metric: &Metric| Some((metric.column(), point?.get(metric)?));
    Metric::ALL.iter().filter_map(field).collect()
}

//! What an evaluation of a model has measured, in words.

use std::io;

use super::output::{counted, percent, say};
use crate::train::{Metric, Point};

/// Prints a line for each kind of figure that `point` holds.
pub(crate) fn print(point: &Point) -> io::Result<()> {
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
    for line in lines.into_iter().flatten() {
        say!("  {line}")?;
    }
    print_matches(point)
}

fn print_matches(point: &Point) -> io::Result<()> {
    let percentage = |metric| point.get(metric).map(|share| 100.0 * share);
    let agreement = percentage(Metric::EstimatedBest);
    let Some((games, agreement)) = point.get(Metric::MatchGames).zip(agreement) else {
        return Ok(());
    };
    say!("  the net alone  finds the teacher's move in {agreement:.0}% of unseen positions")?;

    let (games, untrained) = (counted(games as u64, "game"), "the untrained engine");
    for (metric, player, opponent) in [
        (Metric::NetVsUntrained, "the net alone", untrained),
        (Metric::EngineVsUntrained, "the engine", untrained),
        (Metric::EngineVsEarly, "the engine", "its early self"),
    ] {
        if let Some(points) = percentage(metric) {
            say!("  {player:<14} takes {points:.0}% from {opponent}, in {games}")?;
        }
    }
    Ok(())
}

pub(crate) fn provers_errors(point: &Point) -> Option<String> {
    let errors = counted(point.get(Metric::Counterexamples)? as u64, "error");
    let positions = counted(point.get(Metric::Checked)? as u64, "position");

    Some(format!("{errors} in {positions}"))
}

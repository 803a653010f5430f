//! What was measured, for people: a model's evaluation, and tables of odds.

use std::io;

use super::output::{STRONG, counted, percent, say};
use crate::train::{Metric, Point};
use crate::verify::{Chance, Odds};

/// A longer fraction tells a reader nothing.
const MAX_DENOMINATOR: u64 = 9999;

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

/// A table with a row for each label. Only exact odds get their fractions.
pub(crate) fn odds_table(title: &str, is_exact: bool, rows: &[(String, Odds)]) -> String {
    let fraction = |chance: Chance| match chance.fraction() {
        Some((up, down @ 2..=MAX_DENOMINATOR)) if is_exact => format!(" {up}/{down}"),
        _ => String::new(),
    };
    let labels = rows.iter().map(|(label, _)| format!("  {label}"));
    let width = (labels.clone()).fold(title.len(), |width, label| width.max(label.len()));

    let mut lines = vec![format!("{STRONG}{title:width$}{STRONG:#}")];
    lines.extend(labels.map(|label| format!("{label:width$}")));

    let results: [fn(&Odds) -> Chance; 3] = [Odds::win, Odds::draw, Odds::loss];
    for (heading, result) in ["win", "draw", "loss"].into_iter().zip(results) {
        let chances = rows.iter().map(|(_, odds)| result(odds));
        let room = (chances.clone()).fold(0, |room, chance| fraction(chance).len().max(room));

        lines[0] += &format!("{heading:>9}{:room$}", "");
        for (line, chance) in lines[1..].iter_mut().zip(chances) {
            *line += &format!("{:>9}{:room$}", percent(chance.value()), fraction(chance));
        }
    }

    lines[0] += &format!("{:>9}", "points");
    for (line, (_, odds)) in lines[1..].iter_mut().zip(rows) {
        *line += &format!("{:>9}", percent(odds.points()));
    }
    lines.join("\n")
}

//! What `train` says: what was learned, what is still wrong, and what to do next.

use std::path::Path;

use anyhow::Result;
use dooz::limits::Undecided;
use dooz::train::{Goal, LearnerKind, Metric, Model, Point, Status, TrainError};
use serde_json::json;

use super::outputs::Outputs;
use super::runs::Run;
use crate::cli::board_view::{BoardView, cell_names};
use crate::cli::output::{self, BAD, GOOD, UNSURE, count, counted, duration, note, percent, say};
use crate::cli::{Exit, exit, models};

pub(super) fn json(runs: &[Run], outputs: &Outputs) -> Result<()> {
    for run in runs {
        let recipe = run.model.recipe();
        let point = run.model.latest_point();
        let metrics: serde_json::Map<_, _> = (Metric::ALL.iter())
            .filter_map(|&metric| Some((metric.column().to_owned(), point?.get(metric)?.into())))
            .collect();

        output::json(&json!({
            "games": run.model.games(),
            "parameters": run.model.parameters(),
            "seconds": run.time.as_secs_f64(),
            "seed": recipe.seed,
            "goal": recipe.goal,
            "goal_met": run.is_goal_met,
            "labels": if recipe.has_estimated_labels() { "estimates" } else { "exact" },
            "metrics": metrics,
            "model": outputs.model_path().to_string_lossy(),
            "log": outputs.log_path().to_string_lossy(),
            "plot": outputs.plot_path().map(Path::to_string_lossy),
        }))?;
    }
    Ok(())
}

pub(super) fn text(kept: &Run, runs: &[Run], outputs: &Outputs) -> Result<()> {
    if runs.len() > 1 {
        say!("{}\n", summary_of_seeds(kept, runs))?;
    }

    let model = &kept.model;
    let (games, time) = (count(model.games()), duration(kept.time));
    say!(
        "Trained {} on {}: {games} games, {time}.",
        describe(model),
        model.board()
    )?;

    if kept.is_goal_met {
        say!(
            "{GOOD}Goal met:{GOOD:#} {}.",
            goal_in_words(model.recipe().goal)
        )?;
    }
    if model.recipe().has_estimated_labels() {
        say!(
            "{UNSURE}The labels are estimates:{UNSURE:#} the teacher looks {} moves ahead.",
            model.recipe().horizon
        )?;
    }
    for line in model.latest_point().map(figures).unwrap_or_default() {
        say!("  {line}")?;
    }

    let plot = outputs
        .plot_path()
        .filter(|_| model.latest_point().is_some());
    say!("\nSaved")?;
    say!("  model  {}", shown(outputs.model_path()))?;
    say!("  log    {}", shown(outputs.log_path()))?;
    if let Some(plot) = plot {
        say!("  curve  {}", shown(plot))?;
    }

    if matches!(kept.ending, Ok(Status::GoalMet | Status::Finished)) {
        let is_net =
            outputs.model_path() == models::default_path(model.board(), LearnerKind::Perceptron);
        let player = if is_net {
            models::board_flags(model.board())
        } else {
            format!(" {}", quoted(outputs.model_path()))
        };
        say!("\nNext\n  dooz play{player}\n  dooz verify{player}\n  dooz inspect{player}")?;
    }
    Ok(())
}

/// Explains on standard error why a run fell short, and gives the exit code.
pub(super) fn conclude(runs: &[Run], outputs: &Outputs) -> Exit {
    let cut_short = runs.iter().rev().find(|run| run.ending.is_err());
    let Some(run) = cut_short.or(runs.iter().find(|run| run.ending == Ok(Status::GaveUp))) else {
        return Exit::Done;
    };

    let recipe = run.model.recipe();
    let games = count(run.model.games());
    let resume = format!("dooz train --resume --out {}", quoted(outputs.model_path()));

    match &run.ending {
        Err(_) if run.is_out_of_time => {
            note!("\n{BAD}The time limit ended the run{BAD:#} after {games} games.");
            show_fault(run);
            note!("Go on with `{resume}`.");
            Exit::NotMet
        }
        Err(TrainError::Undecided(Undecided::Stopped)) => {
            note!("\nInterrupted after {games} games. Go on with `{resume}`.");
            Exit::Interrupted
        }
        Err(TrainError::Undecided(reason)) => {
            note!(
                "\n{UNSURE}The teacher or the prover is {reason}{UNSURE:#}{}.",
                exit::advice(*reason)
            );
            note!("Or learn from estimates and prove nothing, with --set horizon=4.");
            Exit::Undecided
        }
        Err(error) => {
            note!("\n{BAD}Training stopped{BAD:#} after {games} games: {error}.");
            Exit::NotMet
        }
        Ok(_) => {
            let (seed, goal) = (recipe.seed, goal_in_words(recipe.goal));
            note!("\n{BAD}Goal not met:{BAD:#} after {games} games, seed {seed} is not {goal}.");
            show_fault(run);

            let more = recipe.max_games.saturating_mul(4);
            let bigger = if run.model.net().is_some() {
                "more --hidden units, "
            } else {
                ""
            };
            note!("Try {bigger}another --seed, or more games with --set max_games={more}.");
            Exit::NotMet
        }
    }
}

/// The line beside the progress bar.
pub(super) fn progress(model: &Model) -> String {
    let figure = |metric| model.latest_point()?.get(metric);
    let shares = [
        (Metric::Sharp, "sharp"),
        (Metric::HeldOutSound, "sound on held-out positions"),
        (
            Metric::EstimatedBest,
            "agreement with the teacher's estimates",
        ),
    ];

    let mut parts = vec![format!("{} games", count(model.games()))];
    parts.extend(model.latest_point().and_then(provers_errors));
    for (metric, words) in shares {
        parts.extend(figure(metric).map(|share| format!("{} {words}", percent(share))));
    }
    parts.join(", ")
}

fn describe(model: &Model) -> String {
    let size = count(model.parameters() as u64);

    match model.net() {
        Some(_) => format!("a perceptron of {size} weights"),
        None => format!("a path memory of {size} steps"),
    }
}

fn goal_in_words(goal: Goal) -> &'static str {
    match goal {
        Goal::Sharp => "sharp in every position",
        _ => "proved unbeatable",
    }
}

/// A line for each kind of figure that the last review holds.
fn figures(point: &Point) -> Vec<String> {
    let shares = |first, second| Some((percent(point.get(first)?), percent(point.get(second)?)));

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
    lines.into_iter().flatten().collect()
}

fn provers_errors(point: &Point) -> Option<String> {
    let errors = counted(point.get(Metric::Counterexamples)? as u64, "error");
    let positions = counted(point.get(Metric::Checked)? as u64, "position");

    Some(format!("{errors} in {positions}"))
}

fn summary_of_seeds(kept: &Run, runs: &[Run]) -> String {
    let mut games: Vec<u64> = runs.iter().map(|run| run.model.games()).collect();
    let mut times: Vec<_> = runs.iter().map(|run| run.time).collect();
    games.sort_unstable();
    times.sort_unstable();

    format!(
        "{} of {} seeds met the goal. The median run took {} games and {}. Seed {} is saved.",
        runs.iter().filter(|run| run.is_goal_met).count(),
        runs.len(),
        count(games[runs.len() / 2]),
        duration(times[runs.len() / 2]),
        kept.model.recipe().seed,
    )
}

fn show_fault(run: &Run) {
    let Some(fault) = run.fault else { return };
    let names = |cells| cell_names(&fault.position, cells);

    note!(
        "Here, as {}, it might play {}; right is {}:\n\n{}\n",
        fault.position.to_move(),
        names(fault.wrong),
        names(fault.right),
        BoardView::new(&fault.position).suggest(fault.right)
    );
}

fn shown(path: &Path) -> String {
    output::harmless(&path.to_string_lossy())
}

/// A path as one word of a shell command.
fn quoted(path: &Path) -> String {
    let text = shown(path);
    shlex::try_quote(&text).map_or(text.clone(), Into::into)
}

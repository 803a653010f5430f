//! What `train` says: what was learned, what is still wrong, and what to do next.

use std::path::Path;

use crate::formats::store::AnyModel;
use crate::limits::Undecided;
use crate::train::{Goal, LearnerKind, Metric, Model, Point, Status, TeacherKind, TrainError};
use anyhow::Result;
use serde_json::json;

use super::outputs::Outputs;
use super::run::Run;
use crate::cli::board_view::{BoardView, cell_names};
use crate::cli::output::{
    self, BAD, GOOD, UNSURE, count, counted, duration, note, percent, say, shown,
};
use crate::cli::{Exit, figures};

pub(super) fn json(runs: &[Run], outputs: &Outputs) -> Result<()> {
    let earlier = outputs.files.earlier().map(|earlier| {
        json!({
            "model": earlier.model.as_deref().map(Path::to_string_lossy),
            "log": earlier.log.as_deref().map(Path::to_string_lossy),
        })
    });

    for run in runs {
        let recipe = run.model.small().map(Model::recipe);
        let is_exact = recipe.is_some_and(|recipe| !recipe.has_estimated_labels());

        output::json(&json!({
            "games": run.model.games(),
            "parameters": run.model.parameters(),
            "seconds": run.time.as_secs_f64(),
            "review_seconds": run.review_time.map(|time| time.as_secs_f64()),
            "seed": run.model.log().seed(),
            "goal": recipe.map_or(Goal::Practice, |recipe| recipe.goal),
            "goal_met": run.is_goal_met,
            "labels": if is_exact { "exact" } else { "estimates" },
            "metrics": figures::to_json(run.model.latest_point()),
            "model": outputs.files.model_path().to_string_lossy(),
            "log": outputs.files.log_path().map(Path::to_string_lossy),
            "plot": outputs.plot_path().map(Path::to_string_lossy),
            "earlier": earlier,
        }))?;
    }
    Ok(())
}

pub(super) fn text(kept: &Run, runs: &[Run], outputs: &Outputs) -> Result<()> {
    if runs.len() > 1 {
        say!("{}\n", summary_of_seeds(kept, runs))?;
    }

    let model = &kept.model;
    let (games, time) = (counted(model.games(), "game"), duration(kept.time));
    say!(
        "Trained {} on {}: {games}, {time}.",
        describe(model),
        model.variant()
    )?;

    let recipe = model.small().map(Model::recipe);
    if let Some(recipe) = recipe.filter(|_| kept.is_goal_met) {
        say!("{GOOD}Goal met:{GOOD:#} {}.", goal_in_words(recipe.goal))?;
    }
    if let Some(source) = recipe.and_then(|recipe| recipe.source_of_estimates()) {
        say!("{UNSURE}The labels are estimates{UNSURE:#}, from {source}.")?;
    }
    let log = model.log();
    if let Some(point) = log.points().last().filter(|it| it.games() < model.games()) {
        say!(
            "At the last review, after {}:",
            counted(point.games(), "game")
        )?;
    }
    figures::print(model.latest_point())?;

    say!("\nSaved")?;
    say!("  model  {}", shown(outputs.files.model_path()))?;
    if let Some(log) = outputs.files.log_path() {
        say!("  log    {}", shown(log))?;
    }
    if let Some(plot) = outputs.plot_path()
        && model.latest_point().is_some()
    {
        say!("  curve  {}", shown(plot))?;
    }

    if matches!(kept.ending, Ok(Status::GoalMet | Status::Finished)) {
        let is_net = outputs.files.model_path()
            == crate::arena::loader::default_path(model.variant(), LearnerKind::Perceptron);
        let player = if is_net {
            crate::cli::advice::flags(model.variant())
        } else {
            format!(" {}", quoted(outputs.files.model_path()))
        };
        let (opponent, check) = match (model, is_net) {
            (AnyModel::Small(_), _) => (player.clone(), format!("verify{player}")),
            (AnyModel::Large(_), true) => (
                player.clone(),
                format!("match engine:2000n engine:2000n:untrained{player}"),
            ),
            (AnyModel::Large(_), false) => {
                let engine = |limit| format!("engine:{limit}:{}", player.trim_start());
                (
                    format!(" {}", engine("1s")),
                    format!("match {} engine:2000n:untrained", engine("2000n")),
                )
            }
        };
        say!("\nNext\n  dooz play{opponent}\n  dooz {check}\n  dooz inspect{player}")?;
    }
    Ok(())
}

/// Explains on standard error why a run fell short, and gives the exit code.
pub(super) fn conclude(runs: &[Run], outputs: &Outputs) -> Exit {
    let cut_short = runs.iter().rev().find(|run| run.ending.is_err());
    let Some(run) = cut_short.or(runs.iter().find(|run| run.ending == Ok(Status::GaveUp))) else {
        runs.iter().for_each(note_unplayed_games);
        explain_limitation(&runs[0]);
        return Exit::Done;
    };

    let games = counted(run.model.games(), "game");
    let resume = format!(
        "dooz train --resume --out {}",
        quoted(outputs.files.model_path())
    );

    match &run.ending {
        Err(_) if run.is_out_of_time => {
            note!("\n{BAD}The time limit ended the run{BAD:#} after {games}.");
            show_fault(run);
            note!("Go on with `{resume}`.");
            Exit::NotMet
        }
        Err(TrainError::Undecided(Undecided::Stopped)) => {
            note!("\nInterrupted after {games}. Go on with `{resume}`.");
            Exit::Interrupted
        }
        Err(TrainError::Undecided(reason)) => {
            note!(
                "\n{UNSURE}The teacher or the prover is {reason}{UNSURE:#}{}.",
                crate::cli::advice::on_limit(*reason)
            );
            note!("Or learn from estimates and prove nothing, with --set horizon=4.");
            if run.model.small().is_some_and(is_taught_by_search) {
                note!("Or give --teacher a smaller search.");
            }
            Exit::Undecided
        }
        Err(error) => {
            note!("\n{BAD}Training stopped{BAD:#} after {games}: {error}.");
            Exit::NotMet
        }
        Ok(_) => {
            if let Some(model) = run.model.small() {
                explain_missed_goal(run, model);
            }
            Exit::NotMet
        }
    }
}

fn explain_missed_goal(run: &Run, model: &Model) {
    let (recipe, games) = (model.recipe(), counted(model.games(), "game"));
    let (seed, goal) = (recipe.seed, goal_in_words(recipe.goal));
    note!("\n{BAD}Goal not met:{BAD:#} after {games}, seed {seed} is not {goal}.");
    show_fault(run);

    if explain_limitation(run) {
        return;
    }
    if is_taught_by_search(model) {
        note!(
            "It copies its teacher's mistakes too; `dooz verify {}` shows any.",
            recipe.teacher
        );
    }

    let more = recipe.max_games.saturating_mul(4);
    let bigger = model.net().map_or("", |_| "more --hidden units, ");
    note!("Try {bigger}another --seed, or more games with --set max_games={more}.");
}

fn is_taught_by_search(model: &Model) -> bool {
    !matches!(
        model.recipe().teacher,
        TeacherKind::Minimax | TeacherKind::None
    )
}

/// For a learner that cannot become perfect: how far it came, and why. Says whether it is one.
fn explain_limitation(run: &Run) -> bool {
    let reason = (run.model.small()).and_then(|model| model.recipe().learner.limitation());
    let optimal = (run.model.latest_point()).and_then(|point| point.get(Metric::Optimal));
    let Some((reason, optimal)) = reason.zip(optimal) else {
        return false;
    };

    note!(
        "\nIt is optimal in {} of all positions.\n{reason}",
        percent(optimal)
    );
    true
}

fn note_unplayed_games(run: &Run) {
    if let Some(asked) = run.unplayed_goal() {
        let (played, asked) = (count(run.model.games()), count(asked));
        note!("\nThe time limit ended the run after {played} of {asked} games; --resume goes on.");
    }
}

/// The line beside the progress bar.
pub(super) fn progress((games, point): (u64, Option<&Point>)) -> String {
    let shares = [
        (Metric::Sharp, "sharp"),
        (Metric::HeldOutSound, "sound on held-out positions"),
        (Metric::EngineVsUntrained, "v the untrained engine"),
        (
            Metric::EstimatedBest,
            "agreement with the teacher's estimates",
        ),
    ];

    let mut parts = vec![counted(games, "game")];
    parts.extend(point.and_then(figures::provers_errors));
    for (metric, words) in shares {
        let share = point.and_then(|point| point.get(metric));
        parts.extend(share.map(|share| format!("{} {words}", percent(share))));
    }
    parts.join(", ")
}

fn describe(model: &AnyModel) -> String {
    let learner = (model.small()).map_or(LearnerKind::Perceptron, |model| model.recipe().learner);
    let size = counted(model.parameters() as u64, learner.unit());

    format!("a {} of {size}", learner.noun())
}

fn goal_in_words(goal: Goal) -> &'static str {
    match goal {
        Goal::Sharp => "sharp in every position",
        _ => "proved unbeatable",
    }
}

fn summary_of_seeds(kept: &Run, runs: &[Run]) -> String {
    let mut games: Vec<u64> = runs.iter().map(|run| run.model.games()).collect();
    let mut times: Vec<_> = runs.iter().map(|run| run.time).collect();
    games.sort_unstable();
    times.sort_unstable();

    let met = runs.iter().filter(|run| run.is_goal_met).count();
    let seeds = match kept.model {
        AnyModel::Small(_) => format!("{met} of {} seeds met the goal", runs.len()),
        AnyModel::Large(_) => format!("{} seeds were trained", runs.len()),
    };

    format!(
        "{seeds}. The median run took {} and {}. Seed {} is saved.",
        counted(games[runs.len() / 2], "game"),
        duration(times[runs.len() / 2]),
        kept.model.log().seed(),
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
        BoardView::new(&fault.position).suggest(fault.right.to_vec())
    );
}

/// A path as one word of a shell command.
fn quoted(path: &Path) -> String {
    let text = shown(path);
    shlex::try_quote(&text).map_or(text.clone(), Into::into)
}

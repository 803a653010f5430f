//! What `train` says: what was learned, what is still wrong, and what to do next.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::cli::board_view::{BoardView, labels};
use crate::cli::output::{
    self, BAD, GOOD, UNSURE, count, counted, duration, note, percent, say, shown,
};
use crate::cli::{Exit, advice, figures};
use crate::formats::store::{self, Run, RunFiles};
use crate::limits::Undecided;
use crate::train::{Goal, LearnerKind, Metric, Model, Point, Status, TeacherKind, TrainError};

pub(super) fn json(runs: &[Run], files: &RunFiles, curve: Option<&Path>) -> Result<()> {
    let text = |path: Option<&Path>| json!(path.map(Path::to_string_lossy));
    let earlier = (files.earlier.as_ref())
        .map(|[model, log]| json!({"model": text(model.as_deref()), "log": text(log.as_deref())}));

    for run in runs {
        let recipe = run.model.recipe();

        output::json(&json!({
            "board": recipe.board,
            "games": run.model.games(),
            "parameters": run.model.parameters(),
            "seconds": run.time.as_secs_f64(),
            "review_seconds": run.evaluation_time.as_secs_f64(),
            "seed": recipe.seed,
            "goal": recipe.goal,
            "goal_met": run.is_goal_met,
            "labels": recipe.source_of_estimates().map_or("exact", |_| "estimates"),
            "metrics": run.model.latest_point().unwrap_or(&Point::new(0)),
            "model": text(Some(&files.model)),
            "log": text(files.log.as_deref()),
            "plot": text(curve),
            "earlier": earlier,
        }))?;
    }
    Ok(())
}

pub(super) fn text(runs: &[Run], files: &RunFiles, curve: Option<&Path>) -> Result<()> {
    let kept = Run::kept(runs);
    let (model, recipe) = (&kept.model, kept.model.recipe());
    if runs.len() > 1 {
        say!("{}\n", summary_of_seeds(kept, runs))?;
    }

    let (noun, board) = (recipe.learner.noun(), model.board());
    let size = counted(model.parameters() as u64, recipe.learner.unit());
    let (games, time) = (counted(model.games(), "game"), duration(kept.time));
    say!("Trained a {noun} of {size} on {board}: {games}, {time}.")?;

    if kept.is_goal_met {
        say!("{GOOD}Goal met:{GOOD:#} {}.", goal_in_words(recipe.goal))?;
    }
    if let Some(source) = recipe.source_of_estimates() {
        say!("{UNSURE}The labels are estimates{UNSURE:#}, from {source}.")?;
    }
    if let Some(point) = (model.log().points.last()).filter(|it| it.games < model.games()) {
        let games = counted(point.games, "game");
        say!("At the last evaluation, after {games}:")?;
    }
    model.latest_point().map_or(Ok(()), figures::print)?;

    say!("\nSaved")?;
    let paths = [Some(&*files.model), files.log.as_deref(), curve];
    for (noun, path) in ["model", "log", "curve"].iter().zip(paths) {
        if let Some(path) = path {
            say!("  {noun:<6} {}", shown(path))?;
        }
    }

    if matches!(kept.ending, Ok(Status::GoalMet | Status::Finished)) {
        let [play, check, inspect] = next_commands(model, &files.model);
        say!("\nNext\n  dooz {play}\n  dooz {check}\n  dooz {inspect}")?;
    }
    Ok(())
}

fn next_commands(model: &Model, path: &Path) -> [String; 3] {
    let is_net = path == store::default_path(model.board(), LearnerKind::Perceptron);
    let (flags, path) = (advice::flags(model.board()), quoted(path));
    let player = if is_net { flags } else { format!(" {path}") };

    let [play, check] = match (model.gomoku_net(), is_net) {
        (None, _) => [format!("play{player}"), format!("verify{player}")],
        (Some(_), true) => [
            format!("play{player}"),
            format!("match engine:2000n engine:2000n:untrained{player}"),
        ],
        (Some(_), false) => [
            format!("play engine:1s:{path}"),
            format!("match engine:2000n:{path} engine:2000n:untrained"),
        ],
    };
    [play, check, format!("inspect{player}")]
}

/// Explains on standard error why a run fell short, and gives the exit code.
pub(super) fn conclude(runs: &[Run], path: &Path) -> Exit {
    let is_broken_off = |run: &&Run| matches!(run.ending, Err(_) | Ok(Status::OutOfTime));
    let gave_up = runs.iter().find(|run| run.ending == Ok(Status::GaveUp));

    let Some(run) = runs.iter().rfind(is_broken_off).or(gave_up) else {
        for Run { model, .. } in runs.iter().filter(|run| run.is_cut_short()) {
            let [played, asked] = [model.games(), model.recipe().games.unwrap_or(0)].map(count);
            note!(
                "\nThe time limit ended the run after {played} of {asked} games; --resume goes on."
            );
        }
        explain_limitation(&runs[0].model);
        return Exit::Done;
    };

    let games = counted(run.model.games(), "game");
    let go_on = format!("Go on with `dooz train --resume --out {}`.", quoted(path));

    match &run.ending {
        Ok(Status::OutOfTime) => {
            note!("\n{BAD}The time limit ended the run{BAD:#} after {games}.");
            show_fault(run);
            note!("{go_on}");
        }
        Ok(_) => explain_missed_goal(run),
        Err(TrainError::Undecided(Undecided::Stopped)) => {
            note!("\nInterrupted after {games}. {go_on}");
            return Exit::Interrupted;
        }
        Err(TrainError::Undecided(limit)) => {
            let advice = advice::on_limit(*limit);
            note!("\n{UNSURE}The teacher or the prover is {limit}{UNSURE:#}{advice}.");
            note!("Or learn from estimates and prove nothing, with --set horizon=4.");
            if is_taught_by_search(&run.model) {
                note!("Or give --teacher a smaller search.");
            }
            return Exit::Undecided;
        }
        Err(error) => note!("\n{BAD}Training stopped{BAD:#} after {games}: {error}."),
    }
    Exit::NotMet
}

fn explain_missed_goal(run: &Run) {
    let (recipe, games) = (run.model.recipe(), counted(run.model.games(), "game"));
    let (seed, goal, teacher) = (recipe.seed, goal_in_words(recipe.goal), recipe.teacher);
    note!("\n{BAD}Goal not met:{BAD:#} after {games}, seed {seed} is not {goal}.");
    show_fault(run);

    if explain_limitation(&run.model) {
        return;
    }
    if is_taught_by_search(&run.model) {
        note!("It copies its teacher's mistakes too; `dooz verify {teacher}` shows any.");
    }

    let more = recipe.max_games.saturating_mul(4);
    let bigger = run.model.net().map_or("", |_| "more --hidden units, ");
    note!("Try {bigger}another --seed, or more games with --set max_games={more}.");
}

fn is_taught_by_search(model: &Model) -> bool {
    ![TeacherKind::Minimax, TeacherKind::None].contains(&model.recipe().teacher)
}

/// For a learner that cannot become perfect: how far it came, and why. Says whether it is one.
fn explain_limitation(model: &Model) -> bool {
    let reason = model.recipe().learner.limitation();
    let optimal = model.latest_point().and_then(|it| it.get(Metric::Optimal));
    let Some((reason, optimal)) = reason.zip(optimal.map(percent)) else {
        return false;
    };

    note!("\nIt is optimal in {optimal} of all positions.\n{reason}");
    true
}

pub(super) fn progress(model: &Model) -> String {
    let agreement = "agreement with the teacher's estimates";
    let shares = [
        (Metric::Sharp, "sharp"),
        (Metric::HeldOutSound, "sound on held-out positions"),
        (Metric::EngineVsUntrained, "v the untrained engine"),
        (Metric::EstimatedBest, agreement),
    ];

    let (point, mut parts) = (model.latest_point(), vec![counted(model.games(), "game")]);
    parts.extend(point.and_then(figures::provers_errors));
    for (metric, words) in shares {
        let share = point.and_then(|point| point.get(metric));
        parts.extend(share.map(|share| format!("{} {words}", percent(share))));
    }
    parts.join(", ")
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
    let seeds = match kept.model.recipe().goal {
        Goal::Practice => format!("{} seeds were trained", runs.len()),
        _ => format!("{met} of {} seeds met the goal", runs.len()),
    };

    format!(
        "{seeds}. The median run took {} and {}. Seed {} is saved.",
        counted(games[runs.len() / 2], "game"),
        duration(times[runs.len() / 2]),
        kept.model.recipe().seed,
    )
}

fn show_fault(run: &Run) {
    let Some(fault) = run.fault else { return };
    let names = |cells| labels(fault.position.board().into(), cells);

    note!(
        "Here, as {}, it might play {}; right is {}:\n\n{}\n",
        fault.position.to_move(),
        names(fault.wrong),
        names(fault.right),
        BoardView::new(&fault.position.into(), None, &fault.right.to_vec())
    );
}

/// A path as one word of a shell command.
fn quoted(path: &Path) -> String {
    let text = shown(path);
    shlex::try_quote(&text).map_or(text.clone(), Into::into)
}

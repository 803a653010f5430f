//! `dooz train`: learn, then save the model, its log and its curve.

mod args;
mod outputs;
mod report;
mod run;
mod runs;

use crate::formats::store::{AnyRecipe, AnyTrainer};
use anyhow::{Context, Result, ensure};

use super::Exit;
pub(super) use args::Args;
use outputs::Outputs;
use run::Run;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let (runs, mut outputs) = if args.resume {
        resume(args)
    } else {
        start(args)
    }?;

    // Of several seeds, the first that met the goal is the one worth keeping.
    let kept = runs.iter().find(|run| run.is_goal_met).unwrap_or(&runs[0]);
    outputs.save_all(kept, &runs)?;

    if json {
        report::json(&runs, &outputs)?;
    } else {
        report::text(kept, &runs, &outputs)?;
    }
    Ok(report::conclude(&runs, &outputs))
}

fn start(args: &Args) -> Result<(Vec<Run>, Outputs)> {
    let recipe = args.recipe(AnyRecipe::from_toml_layers)?;
    let seeds: Vec<_> = (0..args.seeds.into())
        .map(|offset| recipe.with_later_seed(offset))
        .collect::<Result<_, _>>()?;

    let (board, learner) = recipe.subject();
    let mut outputs = Outputs::open(args, &crate::arena::loader::default_path(board, learner))?;

    // Each is made when its turn comes, since a thousand large networks would fill the memory.
    let trainers = (seeds.into_iter()).map(|it| Ok(AnyTrainer::new(it, args.limits(&recipe))?));
    let runs = runs::run_all(trainers, &recipe, args, &mut outputs)?;
    Ok((runs, outputs))
}

fn resume(args: &Args) -> Result<(Vec<Run>, Outputs)> {
    let path = match &args.out {
        Some(path) => path.clone(),
        None => {
            let (board, learner) = args.recipe(AnyRecipe::from_toml_layers)?.subject();
            crate::arena::loader::default_path(board, learner)
        }
    };
    let context = || format!("cannot resume {}", path.display());

    ensure!(
        path.exists(),
        "{}: there is no such file; name the model with --out, or leave out --resume",
        context()
    );
    let mut outputs = Outputs::open(args, &path)?;
    let model = outputs.files.resume().with_context(context)?;

    let recipe = args.recipe(|changes| AnyRecipe::for_resuming(&model, changes))?;
    let trainer =
        AnyTrainer::resume(model, recipe.clone(), args.limits(&recipe)).with_context(context)?;
    let runs = runs::run_all([Ok(trainer)], &recipe, args, &mut outputs)?;
    Ok((runs, outputs))
}

//! `dooz train`: learn, then save the model, its log and its curve.

mod args;
mod outputs;
mod report;
mod runs;

use anyhow::{Context, Result};
use dooz::store;
use dooz::train::Trainer;

use super::{Exit, interrupt};
pub(super) use args::Args;
use outputs::Outputs;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let recipe = args.recipe(None)?;
    let outputs = Outputs::check(args, &recipe)?;
    let limits = args.limits();

    let trainers = if args.resume {
        let path = outputs.model_path();
        let context = || format!("cannot resume {}", path.display());

        anyhow::ensure!(
            path.exists(),
            "{}: there is no such file; name the model with --out, or leave out --resume",
            context()
        );
        let model = store::load(path).with_context(context)?;
        let recipe = args.recipe(Some(&model))?;
        vec![Trainer::resume(model, recipe, limits).with_context(context)?]
    } else {
        let trainer = |offset| {
            let mut recipe = recipe.clone();
            recipe.seed += u64::from(offset);
            Trainer::new(recipe, limits.clone())
        };
        (0..args.seeds).map(trainer).collect::<Result<_, _>>()?
    };

    interrupt::catch();
    let time_limit = args.time_limit(trainers[0].model().recipe());
    let runs = runs::run_all(trainers, time_limit, &outputs)?;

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

//! `dooz train`: learn, then save the model, its log and its curve.

mod args;
mod outputs;
mod report;
mod runs;
mod trainer;

use anyhow::{Context, Result, ensure};
use dooz::store;
use dooz::train::{LearnerKind, variant_of_recipe};

use super::{Exit, interrupt, models};
pub(super) use args::Args;
use outputs::Outputs;
use trainer::AnyTrainer;

pub(super) fn run(args: &Args, json: bool) -> Result<Exit> {
    let (trainers, outputs) = match &args.out {
        Some(path) if args.resume => resume(args, Outputs::check(args, path)?)?,
        _ => {
            let board = args.recipe(String::new(), |layers| variant_of_recipe(layers))?;
            let trainers = AnyTrainer::start(args, board)?;

            let learner = trainers[0]
                .model()
                .small()
                .map_or(LearnerKind::Perceptron, |it| it.recipe().learner);
            let outputs = Outputs::check(args, &models::default_path(board, learner))?;

            if args.resume {
                resume(args, outputs)?
            } else {
                (trainers, outputs)
            }
        }
    };

    interrupt::catch();
    let runs = runs::run_all(trainers, args, &outputs)?;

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

fn resume(args: &Args, outputs: Outputs) -> Result<(Vec<AnyTrainer>, Outputs)> {
    let path = outputs.model_path();
    let context = || format!("cannot resume {}", path.display());

    ensure!(
        path.exists(),
        "{}: there is no such file; name the model with --out, or leave out --resume",
        context()
    );
    let model = store::load_any(path).with_context(context)?;

    Ok((vec![AnyTrainer::resume(args, model, context)?], outputs))
}

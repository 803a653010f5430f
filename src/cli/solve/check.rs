//! `dooz solve --check`: whether a proof holds.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use crate::gomoku::{CheckError, Proof};
use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::Exit;
use crate::cli::args::LimitArgs;
use crate::cli::board_view::BoardView;
use crate::cli::output::{self, BAD, GOOD, say};

pub(super) fn run(path: &Path, limits: LimitArgs, json: bool) -> Result<Exit> {
    let proof = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let position = &proof.position;

    let spinner = output::progress_bar(None).with_message("checking");
    let started = Instant::now();
    let verdict = match proof.check(&limits.limits()) {
        Ok(()) => Ok(None),
        Err(CheckError::Fails(flaw)) => Ok(Some(flaw)),
        Err(CheckError::Undecided(reason)) => Err(anyhow::Error::from(reason)),
    };
    let time = started.elapsed();
    drop(spinner);

    if json {
        let flaw = verdict.as_ref().ok().and_then(Option::as_ref);
        output::json(&json!({
            "holds": verdict.as_ref().ok().map(Option::is_none),
            "position": position.to_string(),
            "value": proof.value().to_string(),
            "steps": proof.steps(),
            "flaw": flaw.map(ToString::to_string),
            "seconds": time.as_secs_f64(),
        }))?;
    }
    let flaw = verdict.with_context(|| format!("the check of {}", path.display()))?;

    if !json {
        let (board, value, mover) = (position.board(), proof.value(), position.to_move());
        let steps = output::counted(proof.steps() as u64, "step");

        say!("{}\n", BoardView::any(position.clone()))?;
        say!("The claim: on {board}, a {value} for {mover}, who is to move.")?;

        match &flaw {
            None => say!(
                "The proof {GOOD}holds{GOOD:#}. Checked {steps} in {}.",
                output::duration(time)
            )?,
            Some(flaw) => say!("The proof {BAD}does not hold{BAD:#}: {flaw}.")?,
        }
    }
    Ok(flaw.map_or(Exit::Done, |_| Exit::NotMet))
}

fn read(path: &Path) -> Result<Proof> {
    Ok(crate::formats::text(File::open(path)?, Proof::MAX_BYTES as u64)?.parse()?)
}

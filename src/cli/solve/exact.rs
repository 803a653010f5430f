//! The exact value, on a board of up to 8×8.

use std::time::Instant;

use crate::game::Position;
use crate::limits::Limits;
use crate::solve::{Oracle, Solution};
use anyhow::{Context, Result};

use super::report::Report;
use crate::cli::Exit;
use crate::cli::board_view::BoardView;
use crate::cli::output::{self, say};

pub(super) fn run(position: &Position, limits: Limits, json: bool) -> Result<Exit> {
    let mut oracle = Oracle::new(limits);

    let spinner = output::progress_bar(None).with_message(format!("solving {}", position.board()));
    let started = Instant::now();
    let solution = oracle.solve(position);
    drop(spinner);

    let answer = |solution: Solution| Some((solution.value, solution.best_move?));
    let report = Report {
        position: &(*position).into(),
        answer: solution.ok().and_then(answer),
        nodes: oracle.nodes(),
        time: started.elapsed(),
    };

    if json {
        output::json(&report.json())?;
    }
    let solution = solution.with_context(|| report.effort())?;

    if !json {
        let best = solution.best_move;
        say!(
            "{}\n",
            BoardView::new(position).suggest(Vec::from_iter(best))
        )?;
        report.print()?;
    }
    Ok(Exit::Done)
}

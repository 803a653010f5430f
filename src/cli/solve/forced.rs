//! A forced win or loss in five in a row, with its main line and its proof.

use crate::game::Cell;
use std::time::Instant;

use crate::formats::store;
use crate::game::State;
use crate::gomoku::{Proof, Prover};
use crate::limits::Limits;
use anyhow::{Context, Result, ensure};

use super::report::Report;
use crate::cli::Exit;
use crate::cli::board_view::{BoardView, labels};
use crate::cli::files::OutputFile;
use crate::cli::output::{self, note, say};

/// `five` is the same position, as the prover takes it.
pub(super) fn run(
    position: &State,
    five: &State,
    file: Option<OutputFile>,
    limits: Limits,
    json: bool,
) -> Result<Exit> {
    let board = five.board();
    let net = store::gomoku::built_in().net().clone();

    let spinner = output::progress_bar(None).with_message(format!("solving {board}"));
    let started = Instant::now();
    let finding = Prover {
        limits,
        ..Prover::new(net)
    }
    .solve(five);
    drop(spinner);

    let line: Vec<Cell> = finding.line.to_vec();
    let report = Report {
        position,
        answer: finding.value().zip(line.first().copied()),
        nodes: finding.nodes,
        time: started.elapsed(),
    };

    // The file comes first, so that it is there even if nobody reads the answer.
    let saving = file.as_ref().zip(finding.proof.as_ref());
    let saved = saving.map(|(file, proof)| save(proof, file));

    let is_undecided = report.answer.is_none() && !position.is_over();
    if json {
        let mut object = report.json();
        object["line"] = serde_json::json!(report.answer.map(|_| line));
        output::json(&object)?;
    } else if !is_undecided {
        print(&report, line)?;
    }

    if let Some(reason) = finding.limit {
        return Err(reason).context(report.effort());
    }
    if is_undecided {
        let advice = match position.small() {
            Some(_) => "; a draw has no proof, so leave out --proof for the exact value",
            None => ", and no moves are left to try",
        };
        note!(
            "{}: undecided. No forced win or loss was found{advice}.",
            report.effort()
        );
        return Ok(Exit::Undecided);
    }

    saved.transpose()?;
    if let Some((file, proof)) = saving {
        let steps = output::counted(proof.steps() as u64, "step");
        note!("Wrote a proof of {steps} to {}.", file.path().display());
    }
    Ok(Exit::Done)
}

fn save(proof: &Proof, file: &OutputFile) -> Result<()> {
    let text = proof.to_string();

    ensure!(
        text.len() <= Proof::MAX_BYTES,
        "cannot write {}: a proof takes at most {} MB; prove a later position of the main line",
        file.path().display(),
        Proof::MAX_BYTES >> 20
    );
    file.write(text.as_bytes())
}

fn print(report: &Report, line: Vec<Cell>) -> Result<()> {
    let position = report.position;
    let moves = labels(position.board(), line.iter().copied());
    say!("{}\n", BoardView::any(position.clone()).number_moves(line))?;

    if !moves.is_empty() {
        let mover = position.to_move();
        say!("The main line, in which {mover} has the odd numbers: {moves}")?;
    }
    Ok(report.print()?)
}

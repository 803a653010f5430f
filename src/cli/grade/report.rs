//! The marks for people: a table of the class, and a page to hand back to each student.

use std::fmt::{self, Write};
use std::io;

use crate::verify::class::{Exam, Marks};
use crate::verify::{Finding, Requirement};

use crate::cli::output::{
    BAD, FAINT, GOOD, STRONG, UNSURE, count, harmless, percent, positions, say,
};
use crate::cli::verify::findings;

/// How every report starts.
pub(super) const START: &str = "dooz's report on ";

/// A longer name pushes only its own row out of line.
const MAX_NAME_WIDTH: usize = 40;

pub(super) fn name(marks: &Marks) -> String {
    harmless(marks.bot()).replace('\n', " ")
}

pub(super) fn print_table(all: &[Marks]) -> io::Result<()> {
    let widest = all.iter().map(|marks| name(marks).chars().count()).max();
    let width = widest.unwrap_or(0).clamp("bot".len(), MAX_NAME_WIDTH);

    say!(
        "{STRONG}{:width$}  unbeatable    positions   optimal  failed{STRONG:#}",
        "bot"
    )?;

    for marks in all {
        let (style, verdict) = match marks.finding() {
            Finding::Proved => (GOOD, "proved"),
            Finding::Refuted => (BAD, "no"),
            Finding::Sampled => (UNSURE, "no loss seen"),
            _ => (UNSURE, "undecided"),
        };
        let (asked, failed) = (count(marks.positions()), count(marks.failed()));
        let (name, optimal) = (name(marks), share_of_optimal(marks));

        say!("{name:width$}  {style}{verdict:12}{style:#}  {asked:>9}  {optimal:>8}  {failed:>6}")?;
        for note in marks.notes() {
            say!("{FAINT}    {note}{FAINT:#}")?;
        }
    }
    Ok(())
}

fn share_of_optimal(marks: &Marks) -> String {
    match marks.positions() {
        0 => "-".into(),
        asked => percent(marks.optimal() as f64 / asked as f64),
    }
}

/// A student's report, as plain text.
pub(super) fn text(marks: &Marks, exam: &Exam) -> Result<String, fmt::Error> {
    let mut out = format!("{START}{}, on {}\n\n", name(marks), exam.board);

    if marks.positions() > 0 {
        writeln!(
            out,
            "Its move was optimal in {} of the {} that it was asked about ({}).",
            count(marks.optimal()),
            positions(marks.positions()),
            share_of_optimal(marks)
        )?;
    }
    for note in marks.notes() {
        writeln!(out, "{note}")?;
    }

    if let Some(report) = marks.report() {
        writeln!(
            out,
            "Cells count from 1, row by row. In a position such as xo./.x./... a slash ends a row.\n"
        )?;
        findings::write(&mut out, exam.board, Requirement::Unbeatable, report)?;
    }
    for failures in marks.failures() {
        let example = harmless(&failures.example.to_string());
        writeln!(
            out,
            "\nNo legal move in {}. In the earliest, {example}",
            positions(failures.count)
        )?;
    }
    Ok(anstream::adapter::strip_str(&out).to_string())
}

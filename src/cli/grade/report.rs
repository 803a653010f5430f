//! The marks for people: a table of the class, and a page to hand back to each student.

use std::fmt::{self, Write};
use std::io;

use crate::cli::output::{
    BAD, FAINT, GOOD, STRONG, UNSURE, count, harmless, percent, positions, say,
};
use crate::cli::verify::report;
use crate::game::Mark;
use crate::verify::Requirement;
use crate::verify::class::{Marks, Score};

/// How every report starts.
pub(super) const START: &str = "dooz's report on ";

/// A longer name pushes only its own row out of line.
const MAX_NAME_WIDTH: usize = 40;

pub(super) fn name(bot: &str) -> String {
    harmless(bot).replace('\n', " ")
}

pub(super) fn print_table(all: &[Marks]) -> io::Result<()> {
    let widest = all.iter().map(|it| name(&it.bot).chars().count()).max();
    let width = widest.unwrap_or(0).clamp("bot".len(), MAX_NAME_WIDTH);
    let columns = "as X           optimal  as O           optimal  failed";
    say!("{STRONG}{:width$}  {columns}{STRONG:#}", "bot")?;

    for marks in all {
        let [x, o] = Mark::BOTH.map(|side| {
            let score = score_as(marks, side);
            let report = marks.reports.iter().find(|it| it.side == Some(side));

            let (style, verdict) = match (report, score.unbeatable) {
                (None, _) => return format!("{:12}  {:>8}", "-", "-"),
                (_, Some(true)) => (GOOD, "unbeatable"),
                (_, Some(false)) => (BAD, "beatable"),
                (Some(report), None) if report.is_sample => (UNSURE, "no loss seen"),
                (_, None) => (UNSURE, "undecided"),
            };
            let share = share_of_optimal(score);
            format!("{style}{verdict:12}{style:#}  {share:>8}")
        });
        let failed = marks.total.failed.map_or("-".into(), count);
        say!("{:width$}  {x}  {o}  {failed:>6}", name(&marks.bot))?;

        let form = marks.form.as_deref().map(name);
        for note in form.iter().chain(&marks.notes) {
            say!("{FAINT}    {note}{FAINT:#}")?;
        }
    }
    Ok(())
}

fn score_as(marks: &Marks, side: Mark) -> Score {
    [marks.as_x, marks.as_o][side as usize]
}

fn share_of_optimal(score: Score) -> String {
    match (score.optimal, score.positions) {
        (Some(optimal), Some(asked @ 1..)) => percent(optimal as f64 / asked as f64),
        _ => "-".into(),
    }
}

/// A student's report, as plain text. It names no flag, since the student has not run dooz.
pub(super) fn text(marks: &Marks) -> Result<String, fmt::Error> {
    let mut out = format!("{START}{}, on {}\n\n", name(&marks.bot), marks.board);

    if marks.obstacle.is_some() {
        writeln!(out, "Your bot could not be marked.")?;
    }
    for side in marks.reports.iter().filter_map(|it| it.side) {
        let score = score_as(marks, side);
        writeln!(
            out,
            "As {side}, your bot chose an optimal move in {} of the {} that it was asked about ({}).",
            count(score.optimal.unwrap_or(0)),
            positions(score.positions.unwrap_or(0)),
            share_of_optimal(score)
        )?;
    }
    for note in &marks.notes {
        writeln!(out, "{note}")?;
    }
    if let Some(form) = &marks.form {
        writeln!(out, "It was called as {}.", name(form))?;
    }
    if !marks.reports.is_empty() {
        let example = "In a position such as xo./.x./... a slash ends a row.";
        writeln!(out, "Cells count from 1, row by row. {example}")?;
    }

    for (count, fault) in &marks.failures {
        let (count, fault) = (positions(*count), harmless(&fault.to_string()));
        write!(out, "\nIt gave no legal move in {count}. ")?;
        writeln!(out, "In the earliest, {fault}")?;
    }
    for found in &marks.reports {
        let side = found.side.unwrap_or(Mark::X);
        writeln!(out, "\n\nYour bot as {side}\n=============\n")?;
        report::write(&mut out, found, Requirement::Unbeatable);
    }
    Ok(anstream::adapter::strip_str(&out).to_string())
}

//! The report of `verify`, for people.

use std::fmt::{self, Write};

use crate::game::{Board, Mark};
use crate::limits::Undecided;
use crate::proof::{Claim, Proof};
use crate::verify::{Finding, Grades, Repeats, Report, Requirement};

use super::odds::OddsTable;
use super::{mistakes, refutation};
use crate::cli::advice::on_limit;
use crate::cli::board_view::cell_names;
use crate::cli::output::{BAD, GOOD, STRONG, UNSURE, count, percent, positions};

pub(crate) fn write(
    out: &mut String,
    board: Board,
    requirement: Requirement,
    report: &Report,
) -> fmt::Result {
    writeln!(out, "{}", on_unbeatable(report))?;
    if requirement != Requirement::Unbeatable {
        writeln!(out, "{}", on_grades(report, requirement))?;
    }
    if let Some(repeats) = report.repeats() {
        write_repeats(out, report, repeats)?;
    }

    if let Some(game) = report.proof().and_then(Proof::refutation) {
        refutation::write(out, board, game, report.blunder())?;

        if game.side() == Mark::X && report.side().is_none() && report.repeats().is_some() {
            writeln!(
                out,
                "If it is written to play only O, check it with --as o."
            )?;
        }
    }

    let Some(grades) = report.grades() else {
        return Ok(());
    };
    if grades.is_complete() {
        write_grades(out, grades, report.side())?;
    }
    if grades.is_complete() && grades.forfeited() == 0 {
        write_odds(out, report)?;
    }
    mistakes::write(out, grades, report.finding(Requirement::Unbeatable))
}

fn on_unbeatable(report: &Report) -> String {
    let proof = report.proof();
    let must_win = proof.is_some_and(|proof| proof.claim() == Claim::WinsAsX);
    let side = report.side().or(must_win.then_some(Mark::X));
    let sides = side.map_or("X or as O".into(), |side| side.to_string());
    let game = proof.and_then(Proof::refutation);

    if let (None, Some(position)) = (game, report.forfeit()) {
        return format!(
            "{BAD}Not unbeatable:{BAD:#} as {} it gives no move in {position}, which its own games \
             reach.",
            position.to_move()
        );
    }

    match (report.finding(Requirement::Unbeatable), proof) {
        (Finding::Proved, Some(proof)) => format!(
            "{GOOD}Proved unbeatable:{GOOD:#} {}.\nEvery reply was covered, in {}.",
            if must_win {
                "the first player can win this board, and as X it always does".into()
            } else {
                format!("it never loses, as {sides}")
            },
            positions(proof.positions())
        ),
        (Finding::Refuted, _) if must_win => format!(
            "{BAD}Not unbeatable:{BAD:#} the first player can win this board, and as X it can \
             fail to."
        ),
        (Finding::Refuted, _) => format!(
            "{BAD}Not unbeatable:{BAD:#} it can lose as {}.",
            game.map_or(Mark::X, |game| game.side())
        ),
        (Finding::Sampled, Some(proof)) => format!(
            "{GOOD}No loss seen:{GOOD:#} as {sides}, every move that it was seen to make {} against \
             every reply, in {}.\n{UNSURE}Undecided{UNSURE:#} all the same: that is a sample, and no proof.",
            if must_win { "wins" } else { "holds" },
            positions(proof.positions())
        ),
        (finding, _) => unsettled(finding, Requirement::Unbeatable),
    }
}

fn on_grades(report: &Report, requirement: Requirement) -> String {
    match report.finding(requirement) {
        Finding::Proved => format!("{GOOD}Proved {requirement}{GOOD:#} in every position."),
        Finding::Refuted => format!("{BAD}Not {requirement}{BAD:#} in every position."),
        Finding::Sampled => format!(
            "Every answer seen was {requirement}; as a sample, that is {UNSURE}undecided{UNSURE:#}."
        ),
        finding => unsettled(finding, requirement),
    }
}

fn unsettled(finding: Finding, requirement: Requirement) -> String {
    let reason = match finding {
        Finding::Undecided(Undecided::Stopped) => "The check ended early.".into(),
        Finding::Undecided(limit) => format!("It is {limit}{}.", on_limit(limit)),
        _ => "The oracle cannot judge every position of this board.".into(),
    };
    format!(
        "{UNSURE}Undecided:{UNSURE:#} \"{requirement}\" was neither proved nor refuted.\n{reason}"
    )
}

fn write_repeats(out: &mut String, report: &Report, repeats: &Repeats) -> fmt::Result {
    let (positions, answers) = (positions(repeats.positions()), count(repeats.answers()));

    if let Some((position, cells)) = repeats.example() {
        writeln!(
            out,
            "\nAsked again, it answered differently in {} of {positions} (in {position}: \
             {}).",
            count(repeats.varied()),
            cell_names(&position, cells)
        )?;
    } else if report.is_sample() {
        writeln!(
            out,
            "\nIt draws lots, so it may have moves that were not seen."
        )?;
    } else if report.finding(Requirement::Unbeatable) == Finding::Proved {
        writeln!(
            out,
            "That holds as long as it keeps to its answers, as it did in {answers} questions \
             about {positions}."
        )?;
    }

    if report.is_sample() {
        writeln!(
            out,
            "This report rests on a sample of {answers} answers, and is no proof of its other moves."
        )?;
    }
    if repeats.example().is_some() && report.finding(Requirement::Unbeatable) == Finding::Sampled {
        writeln!(
            out,
            "For a proof, let it break ties in a fixed way, such as by the first of the best moves."
        )?;
    }
    Ok(())
}

fn write_grades(out: &mut String, grades: &Grades, side: Option<Mark>) -> fmt::Result {
    let all = count(grades.positions());
    writeln!(
        out,
        "\n{STRONG}Grades{STRONG:#} in {}, all that have a move {}",
        positions(grades.positions()),
        side.map_or("to make".into(), |side| format!("for {side}"))
    )?;

    for (name, passed, meaning) in [
        ("optimal", grades.optimal(), "keeps the value"),
        (
            "sharp",
            grades.sharp(),
            "wins soonest, loses latest or sets the best trap",
        ),
    ] {
        let share = percent(passed as f64 / grades.positions() as f64);
        let width = all.len();
        writeln!(
            out,
            "  {name:7}  {:>width$}  {share:>7}  {meaning}",
            count(passed)
        )?;
    }

    if grades.unjudged() > 0 {
        writeln!(
            out,
            "  It may be sharp in {} more: there the oracle reached a limit.",
            count(grades.unjudged())
        )?;
    }
    Ok(())
}

fn write_odds(out: &mut String, report: &Report) -> fmt::Result {
    if Mark::BOTH.map(|side| report.odds_as(side)) == [[None; 2]; 2] {
        return writeln!(
            out,
            "\nThe check ended before it had the odds; --time-limit and --memory allow more."
        );
    }

    let mut table = if report.is_sample() {
        OddsTable::new("Estimated odds", false)
    } else {
        OddsTable::new("Exact odds", true)
    };

    for (place, opponent) in ["random", "perfect"].into_iter().enumerate() {
        for side in Mark::BOTH {
            if let Some(odds) = report.odds_as(side)[place] {
                table.add(&format!("as {side} v {opponent}"), &odds);
            }
        }
    }
    writeln!(out, "\n{table}")
}

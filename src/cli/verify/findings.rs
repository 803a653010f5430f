//! The report of `verify`, for people.

use std::io;

use dooz::game::{Board, Mark};
use dooz::proof::{Claim, Proof};
use dooz::verify::{Finding, Grades, Repeats, Report, Requirement};

use super::odds::OddsTable;
use super::{mistakes, refutation};
use crate::cli::board_view::cell_names;
use crate::cli::exit::advice;
use crate::cli::output::{BAD, GOOD, STRONG, UNSURE, count, percent, positions, say};

pub(super) fn print(
    name: &str,
    board: Board,
    requirement: Requirement,
    report: &Report,
) -> io::Result<()> {
    // A model's name may give the board already.
    if name.contains(&board.to_string()) {
        say!("{STRONG}{name}{STRONG:#}\n")?;
    } else {
        say!("{STRONG}{name}{STRONG:#} on {board}\n")?;
    }

    say!("{}", on_unbeatable(report))?;
    if requirement != Requirement::Unbeatable {
        say!("{}", on_grades(report, requirement))?;
    }
    if let Some(repeats) = report.repeats() {
        print_repeats(report, repeats)?;
    }

    if let Some(game) = report.proof().and_then(Proof::refutation) {
        refutation::print(board, game, report.blunder())?;
    }

    let Some(grades) = report.grades() else {
        return Ok(());
    };
    if grades.is_complete() {
        print_grades(grades)?;
        print_odds(report)?;
    }
    mistakes::print(grades, report.finding(Requirement::Unbeatable))
}

fn on_unbeatable(report: &Report) -> String {
    let proof = report.proof();
    let must_win = proof.is_some_and(|proof| proof.claim() == Claim::WinsAsX);

    match (report.finding(Requirement::Unbeatable), proof) {
        (Finding::Proved, Some(proof)) => format!(
            "{GOOD}Proved unbeatable:{GOOD:#} {}.\nEvery reply was covered, in {}.",
            if must_win {
                "the first player can win this board, and as X it always does"
            } else {
                "it never loses, as X or as O"
            },
            positions(proof.positions())
        ),
        (Finding::Refuted, _) if must_win => format!(
            "{BAD}Not unbeatable:{BAD:#} the first player can win this board, and as X it can \
             fail to."
        ),
        (Finding::Refuted, _) => {
            let side = proof.and_then(Proof::refutation).map(|game| game.side());
            format!(
                "{BAD}Not unbeatable:{BAD:#} it can lose as {}.",
                side.unwrap_or(Mark::X)
            )
        }
        (Finding::Sampled, _) => format!(
            "{UNSURE}Undecided:{UNSURE:#} no game was found that beats it, but this is a sample \
             and no proof."
        ),
        (finding, _) => unsettled(finding, Requirement::Unbeatable),
    }
}

fn on_grades(report: &Report, requirement: Requirement) -> String {
    match report.finding(requirement) {
        Finding::Proved => format!("{GOOD}Proved {requirement}{GOOD:#} in every position."),
        Finding::Refuted => format!("{BAD}Not {requirement}{BAD:#} in every position."),
        Finding::Sampled => format!(
            "{UNSURE}Undecided:{UNSURE:#} every answer seen was {requirement}, but this is a \
             sample and no proof."
        ),
        finding => unsettled(finding, requirement),
    }
}

fn unsettled(finding: Finding, requirement: Requirement) -> String {
    let reason = match finding {
        Finding::Undecided(limit) => format!("It is {limit}{}.", advice(limit)),
        _ => "The oracle cannot judge every position of this board.".into(),
    };
    format!(
        "{UNSURE}Undecided:{UNSURE:#} \"{requirement}\" was neither proved nor refuted.\n{reason}"
    )
}

fn print_repeats(report: &Report, repeats: &Repeats) -> io::Result<()> {
    let (positions, answers) = (positions(repeats.positions()), count(repeats.answers()));

    if let Some((position, cells)) = repeats.example() {
        say!(
            "\nAsked again, it answered differently in {} of {positions} (in {position}: \
             {}).",
            count(repeats.varied()),
            cell_names(&position, cells)
        )?;
    } else if report.is_sample() {
        say!("\nIt draws lots, so it may have moves that were not seen.")?;
    } else if report.finding(Requirement::Unbeatable) == Finding::Proved {
        say!(
            "That holds as long as it keeps to its answers, as it did in {answers} questions \
             about {positions}."
        )?;
    }

    if report.is_sample() {
        say!(
            "This report rests on a sample of {answers} answers, and is no proof of its other moves."
        )?;
    }
    Ok(())
}

fn print_grades(grades: &Grades) -> io::Result<()> {
    let all = count(grades.positions());
    say!(
        "\n{STRONG}Grades{STRONG:#} in {}, all that have a move to make",
        positions(grades.positions())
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
        say!(
            "  {name:7}  {:>width$}  {share:>7}  {meaning}",
            count(passed)
        )?;
    }

    if grades.unjudged() > 0 {
        say!(
            "  It may be sharp in {} more: there the oracle reached a limit.",
            count(grades.unjudged())
        )?;
    }
    Ok(())
}

fn print_odds(report: &Report) -> io::Result<()> {
    if report.against_random().is_none() && report.against_perfect().is_none() {
        return say!("\nThe odds are undecided; allow more with --time-limit or --memory.");
    }

    let mut table = if report.is_sample() {
        OddsTable::new("Estimated odds", false)
    } else {
        OddsTable::new("Exact odds", true)
    };

    for (opponent, odds) in [
        ("random", report.against_random()),
        ("perfect", report.against_perfect()),
    ] {
        let Some(odds) = odds else { continue };

        for side in Mark::BOTH {
            table.add(&format!("as {side} v {opponent}"), &odds.playing(side));
        }
    }
    say!("\n{table}")
}

//! The report of a check, for people. Students get it too, so it names no flag.

use super::boards;
use crate::cli::board_view::labels;
use crate::cli::figures::odds_table;
use crate::cli::output::{BAD, GOOD, STRONG, UNSURE, count, percent, positions};
use crate::game::Mark;
use crate::limits::Undecided;
use crate::proof::Claim;
use crate::verify::{Finding, Grades, Repeats, Report, Requirement};

pub(crate) fn write(out: &mut String, report: &Report, requirement: Requirement) {
    *out += &format!("{}\n", on_unbeatable(report));
    if requirement != Requirement::Unbeatable {
        *out += &format!("{}\n", on_grades(report, requirement));
    }
    if let Some(repeats) = report.repeats {
        write_repeats(out, report, repeats);
    }
    if let Some(game) = report.refutation() {
        boards::write_game(out, report, game);
    }

    let Some(grades) = &report.grades else {
        return;
    };
    if grades.is_complete {
        write_grades(out, grades, report.side);
    }
    write_odds(out, report);
    write_mistakes(out, grades, report.finding(Requirement::Unbeatable));
}

fn on_unbeatable(report: &Report) -> String {
    let proof = report.proof.as_ref().ok();
    let must_win = proof.is_some_and(|proof| proof.claim == Claim::WinsAsX);
    let side = report.side.or(must_win.then_some(Mark::X));
    let sides = side.map_or("X or as O".into(), |side| side.to_string());
    let covered = positions(proof.map_or(0, |proof| proof.positions));

    let proved = |claim: &str| {
        format!("{GOOD}Proved unbeatable:{GOOD:#} {claim}.\nEvery reply was covered, in {covered}.")
    };
    let refuted = |why: &str| format!("{BAD}Not unbeatable:{BAD:#} {why}.");
    let finding = report.finding(Requirement::Unbeatable);

    match (finding, report.refutation(), report.forfeit) {
        (_, Some(_), _) if must_win => {
            refuted("the first player can win this board, and as X it can fail to")
        }
        (_, Some(game), _) => refuted(&format!("it can lose as {}", game.side)),
        (_, _, Some(position)) => refuted(&format!(
            "as {} it gives no move in {position}, which its own games reach",
            position.to_move()
        )),
        (Finding::Proved, ..) if must_win => {
            proved("the first player can win this board, and as X it always does")
        }
        (Finding::Proved, ..) => proved(&format!("it never loses, as {sides}")),
        (Finding::Sampled, ..) => format!(
            "{GOOD}No loss seen:{GOOD:#} as {sides}, every move that it was seen to make {} against \
             every reply, in {covered}.\n{UNSURE}Undecided{UNSURE:#} all the same: that is a sample, \
             and no proof.",
            if must_win { "wins" } else { "holds" },
        ),
        _ => unsettled(finding, Requirement::Unbeatable),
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
        Finding::Undecided(Undecided::Stopped) => ".",
        Finding::Undecided(Undecided::Time) => " within the time limit.",
        Finding::Undecided(Undecided::Memory) => " within the memory limit.",
        _ => ".\nThe oracle cannot judge every position of this board.",
    };
    format!("{UNSURE}Undecided:{UNSURE:#} \"{requirement}\" was neither proved nor refuted{reason}")
}

fn write_repeats(out: &mut String, report: &Report, repeats: Repeats) {
    let (positions, answers) = (positions(repeats.positions), count(repeats.answers));
    let finding = report.finding(Requirement::Unbeatable);

    if let Some((position, cells)) = repeats.example {
        let (varied, cells) = (count(repeats.varied), labels(report.board, cells));
        *out += &format!(
            "\nAsked again, it answered differently in {varied} of {positions} (in {position}: {cells}).\n"
        );
    } else if report.is_sample {
        *out += "\nIt draws lots, so it may have moves that were not seen.\n";
    } else if finding == Finding::Proved {
        *out += &format!(
            "That holds as long as it keeps to its answers, as it did in {answers} questions \
             about {positions}.\n"
        );
    }

    if report.is_sample {
        *out += &format!(
            "This report rests on a sample of {answers} answers, and is no proof of its other moves.\n"
        );
    }
    if repeats.example.is_some() && finding == Finding::Sampled {
        *out += "For a proof, let it break ties in a fixed way, such as by the first of the best moves.\n";
    }
}

fn write_grades(out: &mut String, grades: &Grades, side: Option<Mark>) {
    let (all, width) = (positions(grades.positions), count(grades.positions).len());
    let whose = side.map_or("to make".into(), |side| format!("for {side}"));
    *out += &format!("\n{STRONG}Grades{STRONG:#} in {all}, all that have a move {whose}\n");

    let sharp = "wins soonest, loses latest or sets the best trap";
    for (name, passed, meaning) in [
        ("optimal", grades.optimal, "keeps the value"),
        ("sharp", grades.sharp, sharp),
    ] {
        let share = percent(passed as f64 / grades.positions as f64);
        let passed = count(passed);
        *out += &format!("  {name:7}  {passed:>width$}  {share:>7}  {meaning}\n");
    }

    if grades.unjudged > 0 {
        let more = count(grades.unjudged);
        *out += &format!("  It may be sharp in {more} more: there the oracle reached a limit.\n");
    }
}

fn write_odds(out: &mut String, report: &Report) {
    if report.vs_random == [None; 2] {
        return;
    }
    let mut rows = Vec::new();
    for (opponent, odds) in [("random", report.vs_random), ("perfect", report.vs_perfect)] {
        for (side, odds) in Mark::BOTH.into_iter().zip(odds) {
            rows.extend(odds.map(|odds| (format!("as {side} v {opponent}"), odds)));
        }
    }

    let is_exact = !report.is_sample;
    let kind = if is_exact { "Exact" } else { "Estimated" };
    let table = odds_table(&format!("{kind} odds"), is_exact, &rows);
    *out += &format!("\n{table}\n");
}

fn write_mistakes(out: &mut String, grades: &Grades, unbeatable: Finding) {
    if grades.mistakes.is_empty() {
        return;
    }

    if grades.is_complete {
        let key = "(X) or (O) was played, <> marks what is better";
        *out += &format!("\n{STRONG}Mistakes by kind{STRONG:#}: {key}\n");
    } else {
        let graded = positions(grades.positions);
        *out += &format!(
            "\n{STRONG}Mistakes{STRONG:#} in the {graded} graded; the rest were left out\n"
        );
    }
    if unbeatable == Finding::Proved && grades.optimal < grades.positions {
        *out += "They do not touch the proof, which is about its own games from the empty board.\n";
    }

    (grades.mistakes.iter()).for_each(|mistake| boards::write_mistake(out, mistake));
}

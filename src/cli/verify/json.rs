//! The report of `verify`, for scripts. What is not known is null.

use dooz::game::{Board, Mark};
use dooz::limits::Undecided;
use dooz::proof::{Proof, Refutation};
use dooz::verify::{Blunder, Finding, Grades, Mistakes, OddsBySide, Report, Requirement};
use serde_json::{Value, json};

use super::{mistakes, odds};

/// The fields that only a proof or an oracle can fill.
pub(super) const PROOF_FIELDS: [&str; 10] = [
    "claim",
    "proof_positions",
    "varied",
    "blunder",
    "positions",
    "optimal",
    "sharp",
    "vs_random",
    "vs_perfect",
    "mistakes",
];

pub(super) fn object(name: &str, board: Board, requirement: Requirement, report: &Report) -> Value {
    let proof = report.proof();
    let game = proof.and_then(Proof::refutation);
    let grades = report.grades().filter(|grades| grades.is_complete());
    let by_side = |odds: &OddsBySide| {
        let of = |side| odds::to_json(&odds.playing(side), !report.is_sample());
        json!({ "x": of(Mark::X), "o": of(Mark::O) })
    };

    json!({
        "player": name,
        "board": board.to_string(),
        "require": requirement.to_string(),
        "holds": truth(report.finding(requirement)),
        "undecided": obstacle(report.finding(requirement)),
        "unbeatable": truth(report.finding(Requirement::Unbeatable)),
        "claim": proof.map(|proof| proof.claim().word()),
        "proof_positions": proof.map(Proof::positions),
        "sample": report.is_sample(),
        "varied": report.repeats().map(|repeats| repeats.varied()),
        "losing_line": game.map(Refutation::numbers),
        "losing_side": game.map(|game| game.side().letter()),
        "shortest": game.map(|game| game.is_shortest()),
        "blunder": report.blunder().map(blunder),
        "positions": grades.map(Grades::positions),
        "optimal": grades.map(Grades::optimal),
        "sharp": grades.filter(|grades| grades.unjudged() == 0).map(Grades::sharp),
        "vs_random": report.against_random().map(by_side),
        "vs_perfect": report.against_perfect().map(by_side),
        "mistakes": report.grades().map(|grades| {
            grades.mistakes().iter().map(kind).collect::<Vec<_>>()
        }),
    })
}

fn truth(finding: Finding) -> Option<bool> {
    match finding {
        Finding::Proved => Some(true),
        Finding::Refuted => Some(false),
        _ => None,
    }
}

fn obstacle(finding: Finding) -> Option<&'static str> {
    match finding {
        Finding::Proved | Finding::Refuted => None,
        Finding::Sampled => Some("sample"),
        Finding::Undecided(Undecided::Time) => Some("time"),
        Finding::Undecided(Undecided::Memory) => Some("memory"),
        _ => Some("oracle"),
    }
}

fn blunder(blunder: &Blunder) -> Value {
    json!({
        "move_number": blunder.move_number(),
        "position": blunder.position().to_string(),
        "played": blunder.played().number(),
        "right": blunder.right().numbers(),
    })
}

fn kind(group: &Mistakes) -> Value {
    let example = group.example();
    let [name, ..] = mistakes::words_for(example.kind());

    json!({
        "kind": name,
        "count": group.count(),
        "position": example.position().to_string(),
        "played": example.played().number(),
        "better": example.better().numbers(),
        "image": example.image().map(|(position, choices)| {
            json!({ "position": position.to_string(), "played": choices.numbers() })
        }),
    })
}

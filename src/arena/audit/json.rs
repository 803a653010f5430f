//! An audit, for programs. Every field is always there, and what is not known is null.

use serde_json::{Value, json};

use super::run::Audit;
use crate::arena::loader::LoadError;
use crate::game::{Board, Mark};
use crate::gomoku::Hunt;
use crate::limits::Undecided;
use crate::proof::{Proof, Refutation};
use crate::verify::{Blunder, Finding, Grades, Mistakes, Report, Requirement};

impl Audit {
    /// The object that `dooz verify --json` prints.
    pub fn to_json(&self) -> Value {
        let report = self.report();
        let proof = report.and_then(Report::proof);
        let game = proof.and_then(Proof::refutation);
        let grades = report.and_then(Report::grades);
        let all_grades = grades.filter(|grades| grades.is_complete());

        let mut object = json!({
            "player": self.player,
            "board": self.board.to_string(),
            "require": self.requirement.to_string(),
            "side": self.side.map(Mark::letter),
            "holds": self.finding().truth(),
            "undecided": self.obstacle(),
            "error": self.error.as_ref().map(|(_, message)| message),
            "unbeatable": report.and_then(|it| it.finding(Requirement::Unbeatable).truth()),
            "claim": proof.map(|proof| proof.claim().word()),
            "proof_positions": proof.map(Proof::positions),
            "sample": report.map(Report::is_sample),
            "varied": report.and_then(Report::repeats).map(|repeats| repeats.varied()),
            "losing_line": game.map(Refutation::numbers),
            "losing_side": game.map(|game| game.side().letter()),
            "shortest": game.map(|game| game.is_shortest()),
            "blunder": report.and_then(Report::blunder).map(blunder),
            "positions": all_grades.map(Grades::positions),
            "optimal": all_grades.map(Grades::optimal),
            "sharp": all_grades.filter(|grades| grades.unjudged() == 0).map(Grades::sharp),
            "vs_random": report.and_then(|report| odds(report, 0)),
            "vs_perfect": report.and_then(|report| odds(report, 1)),
            "mistakes": grades.map(|grades| grades.mistakes().iter().map(kind).collect::<Value>()),
            "games": null,
        });

        if let Some(hunt) = self.hunt() {
            add_hunt(&mut object, hunt);
        }
        object
    }

    /// The same object where there is not even a board, for this reason.
    pub fn refusal_to_json(requirement: Requirement, reason: &LoadError) -> Value {
        let mut audit = Self::new(Board::classic().into(), requirement, None);
        audit.error = Some(("error", reason.to_string()));

        let mut object = audit.to_json();
        object["board"] = Value::Null;
        object
    }

    fn obstacle(&self) -> Option<&'static str> {
        match (self.finding(), &self.error) {
            (Finding::Proved | Finding::Refuted, _) => None,
            (_, Some((word, _))) => Some(word),
            (Finding::Sampled, _) => Some("sample"),
            (Finding::Undecided(Undecided::Time), _) => Some("time"),
            (Finding::Undecided(Undecided::Memory), _) => Some("memory"),
            _ => Some("oracle"),
        }
    }
}

fn add_hunt(object: &mut Value, hunt: &Hunt) {
    object["sample"] = true.into();
    object["games"] = hunt.games().into();

    if let Some(game) = hunt.lost_game() {
        object["unbeatable"] = false.into();
        object["losing_line"] = game.moves().iter().map(|cell| cell.number()).collect();
        object["losing_side"] = "x".into();
        object["shortest"] = false.into();
    }
}

/// Against one of the opponents of [`Report::odds_as`].
fn odds(report: &Report, opponent: usize) -> Option<Value> {
    let [x, o] = Mark::BOTH.map(|side| {
        let odds = report.odds_as(side)[opponent];
        odds.map(|odds| odds.to_json(!report.is_sample()))
    });
    (x.is_some() || o.is_some()).then(|| json!({ "x": x, "o": o }))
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

    json!({
        "kind": example.kind().word(),
        "count": group.count(),
        "position": example.position().to_string(),
        "played": example.played().number(),
        "better": example.better().numbers(),
        "image": example.image().map(|(position, choices)| {
            json!({ "position": position.to_string(), "played": choices.numbers() })
        }),
    })
}

//! The result of one pair of players.

use std::io;

use dooz::game::{Board, Mark};
use dooz::verify::{Odds, OddsBySide, Tally};
use serde_json::{Value, json};

use super::Args;
use crate::cli::output::{STRONG, counted, percent, say};
use crate::cli::verify::odds::{self, OddsTable};

/// Two players, by their places in the list, and how the first did.
pub(super) struct Pairing {
    pub(super) first: usize,
    pub(super) second: usize,
    pub(super) score: Score,
}

pub(super) enum Score {
    Exact(OddsBySide),
    Played(Tally),
}

impl Score {
    pub(super) fn overall(&self) -> Odds {
        match self {
            Self::Exact(odds) => odds.overall(),
            Self::Played(tally) => tally.overall(),
        }
    }

    pub(super) fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Exact(_) => None,
            Self::Played(tally) => Some(tally),
        }
    }

    fn playing(&self, side: Mark) -> Option<Odds> {
        match self {
            Self::Exact(odds) => Some(odds.playing(side)),
            Self::Played(tally) => tally.playing(side),
        }
    }
}

impl Pairing {
    pub(super) fn to_json(&self, names: &[&str], board: Board) -> Value {
        let tally = self.score.tally();
        let shares = |odds: Odds| odds::to_json(&odds, tally.is_none());

        let mut object = shares(self.score.overall());
        object["exact"] = json!(tally.is_none());
        object["games"] = json!(tally.map(Tally::games));
        object["interval"] = json!(tally.map(Tally::interval));
        object["a"] = json!(names[self.first]);
        object["b"] = json!(names[self.second]);
        object["board"] = json!(board.to_string());
        object["x"] = json!(self.score.playing(Mark::X).map(shares));
        object["o"] = json!(self.score.playing(Mark::O).map(shares));
        object
    }

    pub(super) fn print(&self, names: &[&str], board: Board, args: &Args) -> io::Result<()> {
        let (a, b) = (names[self.first], names[self.second]);
        let overall = self.score.overall();

        let mut table = match self.score {
            Score::Exact(_) => OddsTable::exact("Exact odds"),
            Score::Played(_) => OddsTable::sampled("Results"),
        };
        for side in Mark::BOTH {
            if let Some(odds) = self.score.playing(side) {
                table.add(&format!("as {side}"), &odds);
            }
        }
        table.add("in all", &overall);

        say!("{STRONG}{a}{STRONG:#} against {STRONG}{b}{STRONG:#} on {board}\n\n{table}\n")?;
        let points = format!(
            "{a} takes {STRONG}{}{STRONG:#} of the points",
            percent(overall.points())
        );

        match self.score.tally() {
            Some(tally) => {
                let (low, high) = tally.interval();
                say!(
                    "{points} (95% interval: {} to {}).",
                    percent(low),
                    percent(high)
                )?;
                say!("That is a sample of {}.", terms(args))
            }
            None => say!(
                "{points}.\nEvery game was weighed by its chance; --sample plays games instead."
            ),
        }
    }
}

/// How the games were played.
pub(super) fn terms(args: &Args) -> String {
    let openings = match args.opening {
        0 => "from the empty board".into(),
        moves => format!("with {moves}-move openings"),
    };

    format!(
        "{} {openings}, sides alternating, seed {}",
        counted(args.games.into(), "game"),
        args.seed
    )
}

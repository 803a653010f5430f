//! The results of a match, pair by pair.

use std::io;

use dooz::game::Mark;
use dooz::variant::Variant;
use dooz::verify::{GainTest, Odds, OddsBySide, Tally};
use serde_json::{Value, json};

use crate::cli::output::{STRONG, count, counted, percent, say};
use crate::cli::verify::odds::{self, OddsTable};

/// What a match has found.
pub(super) struct Results {
    pub(super) board: Variant,
    pub(super) names: Vec<String>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) test: Option<GainTest>,
    /// How the games were played, in words.
    pub(super) terms: String,
}

impl Results {
    /// The test's answer, if there is a test and it has one.
    pub(super) fn is_gain_shown(&self) -> Option<bool> {
        self.test?.answer(self.pairings.first()?.score.tally()?)
    }

    /// Whether every pair has a score. It has none where a program failed.
    pub(super) fn is_whole(&self) -> bool {
        self.pairings.len() == self.names.len() * (self.names.len() - 1) / 2
    }
}

/// Two players, by their places in the list, and how the first did.
pub(super) struct Pairing {
    pub(super) first: usize,
    pub(super) second: usize,
    pub(super) score: Score,
}

pub(super) enum Score {
    Exact(OddsBySide),
    Played(Tally, Openings),
}

/// What the openings of a sample mean for its result.
#[derive(Default)]
pub(super) struct Openings {
    /// Where the solver was asked: in how many games it found the opening level.
    pub(super) level: Option<u64>,
    /// For each player that was trained towards a proof.
    pub(super) strayed: [Strayed; 2],
}

/// The games in which the opening made a move that the player would not have made.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub(super) struct Strayed {
    pub(super) games: u64,
    pub(super) lost: u64,
}

impl Score {
    pub(super) fn overall(&self) -> Odds {
        match self {
            Self::Exact(odds) => odds.overall(),
            Self::Played(tally, _) => tally.overall(),
        }
    }

    pub(super) fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Exact(_) => None,
            Self::Played(tally, _) => Some(tally),
        }
    }

    fn playing(&self, side: Mark) -> Option<Odds> {
        match self {
            Self::Exact(odds) => Some(odds.playing(side)),
            Self::Played(tally, _) => tally.playing(side),
        }
    }
}

impl Pairing {
    pub(super) fn to_json(&self, results: &Results) -> Value {
        let Results { names, board, .. } = results;
        let (tally, openings) = match &self.score {
            Score::Exact(_) => (None, None),
            Score::Played(tally, openings) => (Some(tally), Some(openings)),
        };
        let shares = |odds: Odds| odds::to_json(&odds, tally.is_none());

        let mut object = shares(self.score.overall());
        object["exact"] = json!(tally.is_none());
        object["games"] = json!(tally.map(Tally::games));
        object["interval"] = json!(tally.map(Tally::interval));
        object["elo"] = json!(tally.and_then(Tally::elo));
        object["elo_interval"] = json!(tally.map(Tally::elo_interval));
        object["forfeits"] = json!(tally.map(|it| by_player(it.forfeits())));
        object["gain_shown"] = json!(results.is_gain_shown());
        object["level_games"] = json!(openings.and_then(|it| it.level));
        object["outside_proof"] = json!(openings.map(|it| by_player(it.strayed)));
        object["a"] = json!(names[self.first]);
        object["b"] = json!(names[self.second]);
        object["board"] = json!(board.to_string());
        object["x"] = json!(self.score.playing(Mark::X).map(shares));
        object["o"] = json!(self.score.playing(Mark::O).map(shares));
        object
    }

    pub(super) fn print(&self, results: &Results) -> io::Result<()> {
        let Results { names, board, .. } = results;
        let (a, b) = (&names[self.first], &names[self.second]);
        let overall = self.score.overall();

        let mut table = match self.score {
            Score::Exact(_) => OddsTable::new("Exact odds", true),
            Score::Played(..) => OddsTable::new("Results", false),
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
                say!("{}", describe_elo(tally))?;

                if let [by_a, by_b] = tally.forfeits()
                    && by_a + by_b > 0
                {
                    say!("Forfeits: {} by {a}, {} by {b}.", count(by_a), count(by_b))?;
                }
                if let Some(test) = results.test {
                    say!("{}", describe_answer(test, tally))?;
                }
                say!(
                    "That is a sample of {} {}.",
                    counted(tally.games(), "game"),
                    results.terms
                )?;
                print_on_openings(results)
            }
            None => say!(
                "{points}.\nEvery game was weighed by its chance; --sample plays games instead."
            ),
        }
    }
}

fn by_player([a, b]: [impl serde::Serialize; 2]) -> Value {
    json!({ "a": a, "b": b })
}

/// Says whether the openings may have decided games, and which games no proof speaks of.
pub(super) fn print_on_openings(results: &Results) -> io::Result<()> {
    let (mut games, mut level) = (0, 0);
    let mut strayed = vec![Strayed::default(); results.names.len()];

    for pairing in &results.pairings {
        let Score::Played(tally, openings) = &pairing.score else {
            continue;
        };
        games += openings.level.map_or(0, |_| tally.games());
        level += openings.level.unwrap_or(0);

        for (player, own) in [pairing.first, pairing.second]
            .into_iter()
            .zip(openings.strayed)
        {
            strayed[player].games += own.games;
            strayed[player].lost += own.lost;
        }
    }

    match games - level {
        0 if games == 0 => {}
        0 => say!("Every opening keeps the value of the empty board.")?,
        unknown => say!(
            "In {} the solver could not tell whether the opening is level, so it may decide the game.",
            counted(unknown, "game")
        )?,
    }

    for (name, own) in results
        .names
        .iter()
        .zip(strayed)
        .filter(|(_, own)| own.games > 0)
    {
        say!(
            "\nIn {} the opening made a move for {name} that it would not have made. It lost {} of them.\n\
             A proof does not cover those games: --opening 0 plays the ones that it does.",
            counted(own.games, "game"),
            count(own.lost)
        )?;
    }
    Ok(())
}

fn describe_answer(test: GainTest, tally: &Tally) -> String {
    let answer = match test.answer(tally) {
        Some(true) => "A gain is shown".into(),
        Some(false) => format!("A gain of {} Elo is ruled out", test.gain()),
        None => return "The gain is undecided; allow more with --games N.".into(),
    };
    format!(
        "{STRONG}{answer}.{STRONG:#} Stopping early makes the lead look a little more extreme than it is."
    )
}

fn describe_elo(tally: &Tally) -> String {
    // Adding zero turns −0 into 0.
    let signed = |lead: f64| format!("{:+}", lead.round() + 0.0);
    let (low, high) = tally.elo_interval();
    let (low, high) = (
        low.map_or("-∞".into(), signed),
        high.map_or("+∞".into(), signed),
    );

    match tally.elo() {
        Some(lead) => format!("Its lead is {} Elo ({low} to {high}).", signed(lead)),
        None => format!("Its lead is between {low} and {high} Elo."),
    }
}

//! The results of a match, pair by pair.

use std::io;

use crate::arena::contest::{Score, Strayed};
use crate::game::{Mark, Variant};
use crate::verify::{GainTest, Tally};

use crate::cli::output::{STRONG, count, counted, percent, say};
use crate::cli::verify::odds::OddsTable;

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

impl Pairing {
    pub(super) fn print(&self, results: &Results) -> io::Result<()> {
        let Results { names, board, .. } = results;
        let (a, b) = (&names[self.first], &names[self.second]);
        let overall = self.score.overall();

        let mut table = match self.score {
            Score::Exact(_) => OddsTable::new("Exact odds", true),
            _ => OddsTable::new("Results", false),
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

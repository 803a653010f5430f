//! What is shown while one pair is scored.

use crate::arena::contest::{Contest, Event, Score};
use crate::game::Record;
use crate::verify::Tally;
use anyhow::{Context, Result};

use super::Args;
use crate::cli::output::{self, UNSURE, note};

/// Past this many forfeits in a pair's games, the rest are only counted.
const MAX_REPORTED_FORFEITS: u64 = 10;

pub(super) fn score(
    contest: &Contest,
    pair: [usize; 2],
    args: &Args,
    mut keep: impl FnMut(&Record),
) -> Result<Score> {
    let [a, b] = pair.map(|place| &contest.names()[place]);
    let bar = output::progress_bar(Some(args.games.into())).with_message(format!("{a} v {b}"));
    let mut so_far = Tally::default();

    let score = contest.play(pair, |event| match event {
        Event::TooManyToWeigh(limit) => {
            bar.suspend(|| note!("The exact odds are {limit}, so games are played instead."));
        }
        Event::Game(record, tally) => {
            so_far = *tally;
            bar.inc(1);
            keep(record);

            if let Some(test) = args.test() {
                let (games, evidence) = (tally.games(), test.evidence(tally));
                bar.set_message(format!(
                    "{games} games, evidence {evidence:+.2} (it ends at ±1)"
                ));
            }
            if record.forfeit.is_some()
                && tally.forfeits().iter().sum::<u64>() <= MAX_REPORTED_FORFEITS
            {
                bar.suspend(|| report_forfeit(tally.games(), record));
            }
        }
    });

    if so_far.games() == 0 {
        return Ok(score?);
    }
    score.with_context(|| {
        let games = output::counted(so_far.games(), "game");
        let points = output::percent(so_far.overall().points());

        format!("after {games}, in which {a} took {points} of the points")
    })
}

fn report_forfeit(number: u64, record: &Record) {
    let reason = record.forfeit.iter().map(ToString::to_string);

    note!(
        "{UNSURE}Forfeit{UNSURE:#} in game {number}, at move {}, by {}: {}",
        record.moves.len() + 1,
        record.players[record.moves.len() % 2],
        output::harmless(&reason.collect::<String>())
    );
}

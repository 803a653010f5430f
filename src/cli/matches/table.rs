//! The cross table of three or more players.

use std::io;

use crate::verify::Tally;

use super::score::{Pairing, Results, print_on_openings};
use crate::cli::output::{STRONG, counted, percent, say};

/// A player's share of the points against one opponent.
#[derive(Clone, Copy)]
struct Entry {
    points: f64,
    /// For a sample: the ends of the 95% interval.
    interval: Option<(f64, f64)>,
}

pub(super) fn print(results: &Results) -> io::Result<()> {
    let Results {
        board,
        names,
        pairings,
        terms,
        ..
    } = results;
    let entries = entries(pairings, names.len());
    let mean = |player: usize| {
        let points = entries[player].iter().flatten().map(|entry| entry.points);
        let pairs = points.clone().count();
        (pairs > 0).then(|| points.sum::<f64>() / pairs as f64)
    };

    let mut ranking: Vec<usize> = (0..names.len()).collect();
    ranking.sort_by(|&a, &b| mean(b).unwrap_or(-1.0).total_cmp(&mean(a).unwrap_or(-1.0)));

    let sample = pairings.iter().find_map(|pairing| pairing.score.tally());
    let interval_width = if sample.is_some() {
        " (100-100)".len()
    } else {
        0
    };
    let name_width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let column = |share: &str, interval: &str| format!("{share:>9}{interval:interval_width$}");

    let places: String = (1..=names.len())
        .map(|place| column(&place.to_string(), ""))
        .collect();
    say!("{STRONG}Each row's share of the points{STRONG:#} on {board}, over both sides\n")?;
    say!("    {:name_width$}{places}{:>9}", "", "mean")?;

    for (&player, place) in ranking.iter().zip(1..) {
        let cell = |&opponent: &usize| match entries[player][opponent] {
            None => column(if opponent == player { "-" } else { "?" }, ""),
            Some(Entry { points, interval }) => {
                column(&percent(points), &interval.map(range).unwrap_or_default())
            }
        };

        let row: String = ranking.iter().map(cell).collect();
        say!(
            "{place:>2}  {:name_width$}{row}{:>9}",
            names[player],
            mean(player).map_or("?".into(), percent)
        )?;
    }

    for pairing in pairings {
        if let Some([by_a, by_b]) = pairing.score.tally().map(Tally::forfeits)
            && by_a + by_b > 0
        {
            let (a, b) = (&names[pairing.first], &names[pairing.second]);
            say!("\nForfeits between {a} and {b}: {by_a} and {by_b}.")?;
        }
    }

    if !results.is_whole() {
        say!("\n? marks a pair in which a program failed. The means leave those out.")?;
    }

    if let Some(sample) = sample {
        let games = counted(sample.games(), "game");
        say!("\nIn brackets is the 95% interval of {games} {terms}.")?;
        say!("A share without it is exact.")?;
        print_on_openings(results)
    } else {
        say!("\nAll shares are exact.")
    }
}

fn entries(pairings: &[Pairing], players: usize) -> Vec<Vec<Option<Entry>>> {
    let mut entries = vec![vec![None; players]; players];

    for pairing in pairings {
        let odds = pairing.score.overall();
        let interval = pairing.score.tally().map(Tally::interval);

        entries[pairing.first][pairing.second] = Some(Entry {
            points: odds.points(),
            interval,
        });
        entries[pairing.second][pairing.first] = Some(Entry {
            points: odds.opposite().points(),
            interval: interval.map(|(low, high)| (1.0 - high, 1.0 - low)),
        });
    }
    entries
}

/// In whole percent, rounded outwards.
fn range((low, high): (f64, f64)) -> String {
    format!(" ({}-{})", (low * 100.0).floor(), (high * 100.0).ceil())
}

//! The cross table of three or more players.

use std::io;

use dooz::verify::Tally;

use super::score::{Pairing, Results};
use crate::cli::output::{STRONG, percent, say};

/// A player's share of the points against one opponent.
#[derive(Clone, Copy)]
struct Entry {
    points: f64,
    /// For a sample: how far the 95% interval reaches on its longer side.
    margin: Option<f64>,
}

pub(super) fn print(results: &Results) -> io::Result<()> {
    let Results {
        board,
        names,
        pairings,
        terms,
    } = results;
    let entries = entries(pairings, names.len());
    let mean = |player: usize| {
        let points = entries[player].iter().flatten().map(|entry| entry.points);
        let pairs = points.clone().count();
        (pairs > 0).then(|| points.sum::<f64>() / pairs as f64)
    };

    let mut ranking: Vec<usize> = (0..names.len()).collect();
    ranking.sort_by(|&a, &b| mean(b).unwrap_or(-1.0).total_cmp(&mean(a).unwrap_or(-1.0)));

    let has_samples = pairings
        .iter()
        .any(|pairing| pairing.score.tally().is_some());
    let margin_width = if has_samples { 6 } else { 0 };
    let name_width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let column = |share: &str, margin: &str| format!("{share:>9}{margin:margin_width$}");

    let places: String = (1..=names.len())
        .map(|place| column(&place.to_string(), ""))
        .collect();
    say!("{STRONG}Each row's share of the points{STRONG:#} on {board}, over both sides\n")?;
    say!("    {:name_width$}{places}{:>9}", "", "mean")?;

    for (&player, place) in ranking.iter().zip(1..) {
        let cell = |&opponent: &usize| match entries[player][opponent] {
            None => column(if opponent == player { "-" } else { "?" }, ""),
            Some(Entry { points, margin }) => {
                let margin = margin.map(|margin| format!(" ±{:.1}", margin * 100.0));
                column(&percent(points), &margin.unwrap_or_default())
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

    if has_samples {
        say!("\n± covers the 95% interval of {terms}.")?;
        say!("A share without it is exact.")
    } else {
        say!("\nAll shares are exact.")
    }
}

fn entries(pairings: &[Pairing], players: usize) -> Vec<Vec<Option<Entry>>> {
    let mut entries = vec![vec![None; players]; players];

    for pairing in pairings {
        let odds = pairing.score.overall();
        let margin = pairing.score.tally().map(|tally| {
            let (low, high) = tally.interval();
            (odds.points() - low).max(high - odds.points())
        });

        let entry = |points| Some(Entry { points, margin });
        entries[pairing.first][pairing.second] = entry(odds.points());
        entries[pairing.second][pairing.first] = entry(odds.opposite().points());
    }
    entries
}

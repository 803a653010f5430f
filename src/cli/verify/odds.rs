//! Odds as a table, for `verify` and `match`.

use std::fmt;

use crate::verify::{Chance, Odds};

use crate::cli::output::{STRONG, percent};

/// A longer fraction tells a reader nothing.
const MAX_DENOMINATOR: u64 = 9999;

pub(crate) struct OddsTable {
    title: &'static str,
    shows_fractions: bool,
    rows: Vec<(String, Odds)>,
}

impl OddsTable {
    pub(crate) fn new(title: &'static str, shows_fractions: bool) -> Self {
        Self {
            title,
            shows_fractions,
            rows: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, label: &str, odds: &Odds) {
        self.rows.push((format!("  {label}"), *odds));
    }

    fn fraction(&self, chance: Chance) -> String {
        match chance.fraction() {
            Some((up, down @ 2..=MAX_DENOMINATOR)) if self.shows_fractions => {
                format!(" {up}/{down}")
            }
            _ => String::new(),
        }
    }
}

impl fmt::Display for OddsTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.rows.iter().map(|(label, _)| label.len());
        let width = labels.fold(self.title.len(), usize::max);

        let mut lines = vec![format!("{STRONG}{:width$}{STRONG:#}", self.title)];
        lines.extend(self.rows.iter().map(|(label, _)| format!("{label:width$}")));

        let results: [fn(&Odds) -> Chance; 3] = [Odds::win, Odds::draw, Odds::loss];
        for (heading, result) in ["win", "draw", "loss"].into_iter().zip(results) {
            let chances = self.rows.iter().map(|(_, odds)| result(odds));
            let fractions = chances.clone().map(|chance| self.fraction(chance).len());
            let room = fractions.max().unwrap_or(0);

            lines[0] += &format!("{heading:>9}{:room$}", "");
            for (line, chance) in lines[1..].iter_mut().zip(chances) {
                *line += &format!(
                    "{:>9}{:room$}",
                    percent(chance.value()),
                    self.fraction(chance)
                );
            }
        }

        lines[0] += &format!("{:>9}", "points");
        for (line, (_, odds)) in lines[1..].iter_mut().zip(&self.rows) {
            *line += &format!("{:>9}", percent(odds.points()));
        }
        formatter.write_str(&lines.join("\n"))
    }
}

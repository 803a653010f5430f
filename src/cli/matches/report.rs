//! What a match has found: one pair in full, or the cross table of three or more players.

use std::io;

use crate::arena::{Choices, Sample, Score, elo};
use crate::cli::figures::odds_table;
use crate::cli::output::{self, STRONG, count, counted, percent, say};
use crate::game::{Mark, Variant};

pub(super) struct Report {
    pub(super) board: Variant,
    pub(super) names: Vec<String>,
    /// Each with the players' places in the list.
    pub(super) scores: Vec<([usize; 2], Score)>,
    pub(super) gain: Option<u16>,
    /// How the games were played, in words.
    pub(super) terms: String,
}

impl Report {
    /// Whether every pair has a score. It has none where a program failed.
    pub(super) fn is_whole(&self) -> bool {
        self.scores.len() == self.names.len() * (self.names.len() - 1) / 2
    }

    pub(super) fn print(&self, json: bool) -> io::Result<()> {
        match &self.scores[..] {
            all if json => return all.iter().try_for_each(|it| output::json(&it.1.to_json())),
            [(_, score)] if self.names.len() == 2 => self.print_pair(score)?,
            _ => self.print_table()?,
        }
        self.print_on_openings()
    }

    fn samples(&self) -> impl Iterator<Item = ([usize; 2], &Sample)> {
        (self.scores.iter()).filter_map(|(pair, score)| Some((*pair, score.sample.as_ref()?)))
    }

    fn print_pair(&self, score: &Score) -> io::Result<()> {
        let ([a, b], board) = (&score.names, self.board);

        let sides = Mark::BOTH.into_iter().zip(score.sides);
        let rows = sides.filter_map(|(side, odds)| Some((format!("as {side}"), odds?)));
        let rows = Vec::from_iter(rows.chain([("in all".into(), score.overall)]));
        let table = match score.sample {
            None => odds_table("Exact odds", true, &rows),
            Some(_) => odds_table("Results", false, &rows),
        };

        say!("{STRONG}{a}{STRONG:#} against {STRONG}{b}{STRONG:#} on {board}\n\n{table}\n")?;
        let share = percent(score.overall.points());
        let points = format!("{a} takes {STRONG}{share}{STRONG:#} of the points");

        let Some(sample @ Sample { tally, .. }) = &score.sample else {
            say!("{points}.")?;
            return say!("Every game was weighed by its chance; --sample plays games instead.");
        };
        let [low, high] = tally.interval().map(percent);
        say!("{points} (95% interval: {low} to {high}).")?;

        let [low, high] = tally.interval().map(signed_elo);
        match elo(score.overall.points()).map(|_| signed_elo(score.overall.points())) {
            Some(lead) => say!("Its lead is {lead} Elo ({low} to {high}).")?,
            None => say!("Its lead is between {low} and {high} Elo.")?,
        }

        if tally.forfeits != [0, 0] {
            let [by_a, by_b] = tally.forfeits.map(count);
            say!("Forfeits: {by_a} by {a}, {by_b} by {b}.")?;
        }
        if let Some(choices) = sample.choices.and_then(describe_choices) {
            say!("{choices}")?;
        }
        if let Some(gain) = self.gain {
            say!("{}", describe_answer(gain, sample))?;
        }
        let games = counted(tally.games(), "game");
        say!("That is a sample of {games} {}.", self.terms)
    }

    fn print_table(&self) -> io::Result<()> {
        let (names, board) = (&self.names, self.board);

        // Each player's share of the points against each other one, and its interval if it has one.
        let mut entries = vec![vec![None; names.len()]; names.len()];
        for ([a, b], score) in &self.scores {
            let interval = score.sample.as_ref().map(|it| it.tally.interval());
            let opposite = interval.map(|[low, high]| [1.0 - high, 1.0 - low]);
            let conceded = score.overall.loss().value() + score.overall.draw().value() / 2.0;

            entries[*a][*b] = Some((score.overall.points(), interval));
            entries[*b][*a] = Some((conceded, opposite));
        }

        let mean = |player: usize| {
            let points: Vec<f64> = entries[player].iter().flatten().map(|it| it.0).collect();
            (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
        };
        let mut ranking: Vec<usize> = (0..names.len()).collect();
        ranking.sort_by(|&a, &b| mean(b).unwrap_or(-1.0).total_cmp(&mean(a).unwrap_or(-1.0)));

        let games = self.samples().map(|(_, it)| it.tally.games()).max();
        let room = games.map_or(0, |_| " (100-100)".len());
        let width = (names.iter()).fold(0, |width, name| name.chars().count().max(width));
        let column = |share: &str, interval: Option<[f64; 2]>| {
            format!("{share:>9}{:room$}", interval.map_or(String::new(), range))
        };

        let places = (1..=names.len()).map(|place| column(&place.to_string(), None));
        say!("{STRONG}Each row's share of the points{STRONG:#} on {board}, over both sides\n")?;
        say!("    {:width$}{}     mean", "", String::from_iter(places))?;

        for (&player, place) in ranking.iter().zip(1..) {
            let cell = |&opponent: &usize| match entries[player][opponent] {
                None => column(if opponent == player { "-" } else { "?" }, None),
                Some((points, interval)) => column(&percent(points), interval),
            };
            let row: String = ranking.iter().map(cell).collect();
            let mean = mean(player).map_or("?".into(), percent);

            say!("{place:>2}  {:width$}{row}{mean:>9}", names[player])?;
        }

        for (pair, sample) in self.samples().filter(|it| it.1.tally.forfeits != [0, 0]) {
            let ([a, b], [by_a, by_b]) = (pair.map(|it| &names[it]), sample.tally.forfeits);
            say!("\nForfeits between {a} and {b}: {by_a} and {by_b}.")?;
        }
        if !self.is_whole() {
            say!("\n? marks a pair in which a program failed. The means leave those out.")?;
        }

        let Some(games) = games.map(|games| counted(games, "game")) else {
            return say!("\nAll shares are exact.");
        };
        let terms = &self.terms;
        say!("\nIn brackets is the 95% interval of {games} {terms}.")?;
        say!("A share without it is exact.")
    }

    /// Says whether the openings gave too few games or may have decided some, and which games no
    /// proof speaks of.
    fn print_on_openings(&self) -> io::Result<()> {
        let mut unknown = None;
        let mut strayed = vec![(0, 0); self.names.len()];

        for (pair, sample @ Sample { tally, .. }) in self.samples() {
            if let Some(level) = sample.level {
                *unknown.get_or_insert(0) += tally.games() - level;
            }
            for (player, own) in pair.into_iter().zip(sample.strayed) {
                strayed[player].0 += own.games;
                strayed[player].1 += own.lost;
            }

            let [a, b] = pair.map(|player| &self.names[player]);
            let distinct = counted(tally.distinct_games(), "distinct game");
            if sample.is_exhausted {
                say!("\n{a} and {b} bring no new game, so their match stopped after {distinct}.")?;
                say!("For more, give more openings, or leave them to be drawn by lot.")?;
            } else if tally.independent_games() < tally.games() {
                say!("\n{a} and {b} played {distinct}. A repeat counts once in the interval.")?;
            }
        }

        match unknown {
            None => {}
            Some(0) => say!("Every opening keeps the value of the empty board.")?,
            Some(games) => say!(
                "In {} the solver could not tell whether the opening is level, so it may decide the game.",
                counted(games, "game")
            )?,
        }

        for (name, (games, lost)) in self.names.iter().zip(strayed).filter(|it| it.1.0 > 0) {
            say!(
                "\nIn {} the opening made a move for {name} that it would not have made. It lost {} of them.\n\
                 A proof does not cover those games: --opening 0 plays the ones that it does.",
                counted(games, "game"),
                count(lost)
            )?;
        }
        Ok(())
    }
}

fn describe_choices(choices: Choices) -> Option<String> {
    let share = percent(choices.chooser_points?);
    let (took_x, games) = (count(choices.took_x), counted(choices.games, "game"));
    let mut text = format!(
        "Whoever chose the side took {share} of the points, and took X in {took_x} of {games}."
    );

    if choices.added_two > 0 {
        let games = counted(choices.added_two, "game");
        text += &format!("\nIn {games} two stones were added, and the first player chose.");
    }
    Some(text)
}

fn describe_answer(gain: u16, sample: &Sample) -> String {
    let has_repeats =
        sample.is_exhausted || sample.tally.independent_games() < sample.tally.games();

    let answer = match sample.gain_shown {
        Some(true) => "A gain is shown".into(),
        Some(false) => format!("A gain of {gain} Elo is ruled out"),
        None if has_repeats => return "The gain is undecided: too few games differ.".into(),
        None => return "The gain is undecided; allow more with --games N.".into(),
    };
    format!(
        "{STRONG}{answer}.{STRONG:#} Stopping early makes the lead look a little more extreme than it is."
    )
}

fn signed_elo(share: f64) -> String {
    match elo(share) {
        // Adding zero turns −0 into 0.
        Some(lead) => format!("{:+}", lead.round() + 0.0),
        None if share < 0.5 => "-∞".into(),
        None => "+∞".into(),
    }
}

/// In whole percent, rounded outwards.
fn range([low, high]: [f64; 2]) -> String {
    format!(" ({}-{})", (low * 100.0).floor(), (high * 100.0).ceil())
}

//! The summary of the logs, as text.

use std::io;

use crate::cli::output::{STRONG, count, harmless, percent, say};
use crate::formats::summary::{Milestone, Summary};
use crate::train::Metric;
use crate::train::statistics::Statistics;

/// Columns that would pass this width go into another block of rows.
const WIDTH: usize = 100;
const GAP: usize = 3;

/// A heading, and then a cell for each log.
type Column = Vec<String>;

pub(super) fn print(summaries: &[Summary]) -> io::Result<()> {
    let column = |heading: &str, cell: &dyn Fn(&Summary) -> Option<String>| {
        let is_filled = summaries.iter().any(|summary| cell(summary).is_some());
        let cells = summaries.iter().map(|it| cell(it).unwrap_or("-".into()));

        is_filled.then(|| std::iter::once(heading.into()).chain(cells).collect())
    };
    let names = column("log", &|it| Some(harmless(&it.log).replace('\n', " ")));
    let names: Column = names.unwrap_or_default();

    let mut games = vec![
        column("board", &|it| Some(it.board.clone())),
        column("seeds", &|it| Some(count(it.seeds as u64))),
        column("games played", &|it| it.games.map(counts)),
    ];
    for goal in Milestone::ALL {
        let median = |games: Statistics| count(games.median.round() as u64);

        games.extend([
            column(goal.name(), &|it| seeds_at(goal, it)),
            column(&format!("games to {}", goal.name()), &|it| {
                let games = it.goals[&goal]?.games?;
                Some(match games.seeds {
                    1 => counts(games),
                    _ => format!("{} ({})", counts(games), median(games)),
                })
            }),
        ]);
    }

    let finals = Metric::ALL.iter().filter_map(|&metric| {
        column(metric.column(), &|it| {
            Some(figure(metric, *it.finals.get(&metric)?))
        })
    });

    say!("{STRONG}Games{STRONG:#}\n")?;
    print_blocks(&names, games.into_iter().flatten())?;
    say!("{STRONG}Final figures{STRONG:#}\n")?;
    print_blocks(&names, finals)?;

    if summaries.iter().any(|summary| summary.seeds > 1) {
        say!("Each figure is the seeds' mean ± standard deviation, with a median in brackets.")?;
        say!(
            "The games to a goal are until it was first reached, over only the seeds that did.\n"
        )?;
    }
    Ok(())
}

fn print_blocks(names: &Column, columns: impl Iterator<Item = Column>) -> io::Result<()> {
    let width_of = |column: &Column| {
        let widths = column.iter().map(|cell| cell.chars().count());
        widths.max().unwrap_or(0)
    };
    let mut blocks: Vec<Column> = Vec::new();

    for column in columns {
        let width = GAP + width_of(&column);

        if blocks
            .last()
            .is_none_or(|rows| width_of(rows) + width > WIDTH)
        {
            let padded = |name| format!("{name:0$}", width_of(names));
            blocks.push(names.iter().map(padded).collect());
        }
        for (row, cell) in blocks.last_mut().into_iter().flatten().zip(column) {
            *row += &format!("{cell:>width$}");
        }
    }
    blocks
        .iter()
        .try_for_each(|rows| say!("{}\n", rows.join("\n")))
}

fn seeds_at(goal: Milestone, summary: &Summary) -> Option<String> {
    let reach = summary.goals[&goal]?;
    let mut text = format!("{} of {}", reach.reached, summary.seeds);

    if reach.at_end < reach.reached {
        text += &format!(", {} at the end", reach.at_end);
    }
    Some(text)
}

fn figure(metric: Metric, values: Statistics) -> String {
    match metric {
        Metric::Loss | Metric::ValueLoss => with_spread(values, |loss| format!("{loss:.4}")),
        _ if metric.is_share() => with_spread(values, percent),
        _ => counts(values),
    }
}

fn counts(values: Statistics) -> String {
    with_spread(values, |number| count(number.round() as u64))
}

fn with_spread(values: Statistics, show: fn(f64) -> String) -> String {
    match values.deviation {
        Some(deviation) => format!("{} ± {}", show(values.mean), show(deviation)),
        None => show(values.mean),
    }
}

//! A file of positions: a row out for each row in, in constant memory.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Stdout, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use dooz::any::AnyPosition;
use dooz::game::{Board, Mark, Outcome};
use dooz::limits::Undecided;
use dooz::read::{Entries, ReadError, Reader};
use dooz::variant::{Rule, Variant};

use super::analyst::Analyst;
use super::format::{Format, Formatter, Record};
use super::input;
use crate::cli::args::BoardArgs;
use crate::cli::exit::{Exit, advice};
use crate::cli::output::{BAD, count, counted, harmless, note};

type Output = RefCell<BufWriter<Stdout>>;

/// An input that sends the answers so far before it waits for more, so that a program at the
/// other end of two pipes is never kept waiting.
struct Flushing<'a> {
    input: Box<dyn Read>,
    output: &'a Output,
}

impl Read for Flushing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A failure comes up again at the next write, where it is not blamed on the input.
        let _ = self.output.borrow_mut().flush();
        self.input.read(buffer)
    }
}

#[derive(Default)]
struct Totals {
    x_wins: u64,
    o_wins: u64,
    draws: u64,
    ongoing: u64,
    bad: u64,
    partial: u64,
    limit: Option<Undecided>,
}

/// A row's line, its position or the reason why it is none, and its label.
type Row = (u64, Result<AnyPosition, ReadError>, String);

type Rows<'a> = Box<dyn Iterator<Item = Result<Row>> + 'a>;

pub(super) fn run(
    path: &Path,
    reader: &Reader,
    flags: BoardArgs,
    analyst: &mut Analyst,
    format: Format,
) -> Result<Exit> {
    let name = input::name(path);
    let output = RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout()));

    if path == Path::new("-") && io::stdin().is_terminal() {
        note!("Type a board on each line, such as xo./.x./...; Ctrl-D ends.");
    }

    let rows = input::open(path)
        .map(|input| Flushing {
            input,
            output: &output,
        })
        .and_then(|input| rows(BufReader::new(input), reader, flags))
        .with_context(|| format!("cannot read {name}"))?;

    let totals = write_rows(rows, &name, analyst, format, &output);
    let flushed = output.borrow_mut().flush();
    let totals = totals?;
    flushed?;

    if totals.boards() + totals.bad == 0 {
        bail!("{name} holds no board: write one in each row, such as xo./.x./...");
    }
    Ok(totals.report(format, &analyst.player_names()))
}

/// Without `--size`, the first rows tell whether the boards have a side over 8.
fn rows<'a>(
    mut input: BufReader<Flushing<'a>>,
    reader: &'a Reader,
    flags: BoardArgs,
) -> Result<Rows<'a>> {
    const FIRST_ROWS: usize = 3;

    let rule = flags.rule.unwrap_or_default();
    let is_large = match flags.size {
        Some(size) => Variant::is_large_size(size),
        None => {
            let first = large_rows(input.fill_buf()?, reader, rule)
                .into_iter()
                .flatten();
            let mut positions = first
                .take(FIRST_ROWS)
                .flatten()
                .flat_map(|(_, position, _)| position);
            rule == Rule::Standard || positions.any(|position| position.small().is_none())
        }
    };

    if is_large {
        large_rows(input, reader, rule)
    } else {
        small_rows(input, reader)
    }
}

fn small_rows<'a>(input: impl Read + 'a, reader: &Reader) -> Result<Rows<'a>> {
    let rows = reader.rows(input)?;

    match rows.title_lines() {
        [] => {}
        [line] => note!("Line {line} holds no board, and was taken for a title."),
        [first, .., last] => {
            note!("Lines {first} to {last} hold no board, and were taken for titles.")
        }
    }

    Ok(Box::new(rows.map(|row| {
        let row = row?;
        let position = row.position().map(AnyPosition::from).map_err(Clone::clone);
        Ok((row.line(), position, row.label().to_owned()))
    })))
}

fn large_rows<'a>(input: impl Read + 'a, reader: &'a Reader, rule: Rule) -> Result<Rows<'a>> {
    Ok(Box::new(Entries::new(input)?.map(move |entry| {
        let entry = entry?;
        let position = entry
            .text()
            .and_then(|text| reader.any_position(text, rule));
        Ok((entry.line(), position, String::new()))
    })))
}

fn write_rows(
    rows: Rows,
    name: &str,
    analyst: &mut Analyst,
    format: Format,
    output: &Output,
) -> Result<Totals> {
    let mut formatter = Formatter::new(format, analyst.has_engine());
    let mut totals = Totals::default();

    for row in rows {
        let (line, position, label) = row.with_context(|| format!("cannot read {name}"))?;

        let position = match &position {
            Ok(position) => position,
            Err(fault) => {
                // One write for the report, after the rows above it.
                let report = format!(
                    "{BAD}error:{BAD:#} {name}, line {line}: {}",
                    harmless(&analyst.explain(fault))
                );
                output.borrow_mut().flush()?;
                note!("{report}");
                totals.bad += 1;
                continue;
            }
        };

        // A larger board may take seconds, and what is done should be seen meanwhile.
        if position.variant() != Board::classic().into() && !position.is_over() {
            output.borrow_mut().flush()?;
        }

        let analysis = analyst
            .analyze(position)
            .with_context(|| format!("{name}, line {line}"))?;
        let record = Record {
            line: Some(line),
            position,
            analysis: &analysis,
            label: &label,
        };

        output
            .borrow_mut()
            .write_all(formatter.text_of(&record)?.as_bytes())?;
        totals.add(&record);
    }
    Ok(totals)
}

impl Totals {
    fn add(&mut self, record: &Record) {
        *match record.position.outcome() {
            Some(Outcome::Win(Mark::X)) => &mut self.x_wins,
            Some(Outcome::Win(Mark::O)) => &mut self.o_wins,
            Some(Outcome::Draw) => &mut self.draws,
            None => &mut self.ongoing,
        } += 1;

        self.partial += u64::from(record.analysis.is_partial);
        self.limit = self.limit.or(record.analysis.limit);
    }

    fn boards(&self) -> u64 {
        self.x_wins + self.o_wins + self.draws + self.ongoing
    }

    /// Sums up on standard error, so that standard output holds only rows.
    fn report(&self, format: Format, players: &[&str]) -> Exit {
        if format == Format::Table && self.boards() > 0 {
            note!(
                "\n{}: {} won by X, {} won by O, {} drawn, {} ongoing.",
                counted(self.boards(), "board"),
                count(self.x_wins),
                count(self.o_wins),
                count(self.draws),
                count(self.ongoing),
            );
        }
        if self.ongoing > 0 && !players.is_empty() {
            note!("Moves by {}.", players.join("; "));
        }
        if self.partial > 0 {
            let positions = counted(self.partial, "position");
            note!(
                "In {positions} part of the answer is out of reach{}.",
                self.limit.map_or("", advice)
            );
        }

        if self.bad > 0 {
            note!("{} could not be read.", counted(self.bad, "row"));
            Exit::BadInput
        } else if self.partial > 0 {
            Exit::Undecided
        } else {
            Exit::Done
        }
    }
}

//! A file of positions: a row out for each row in, in constant memory.

use std::cell::RefCell;
use std::io::ErrorKind::BrokenPipe;
use std::io::{self, BufWriter, IsTerminal, Read, Stdout, Write};
use std::path::Path;

use crate::analysis::{Analysis, Analyst};
use crate::formats::{ReadError, Reader, Rows, TextError};
use crate::game::{Board, Mark, Outcome, State};
use crate::limits::Undecided;
use anyhow::{Context, Result, bail};

use super::faults::Faults;
use super::format::{Format, Formatter};
use crate::cli::advice::on_limit;
use crate::cli::exit::Exit;
use crate::cli::output::{count, counted, harmless, is_closed, note, unless_closed};
use crate::cli::{input, players};

type Output = RefCell<BufWriter<Stdout>>;

/// An input that sends the answers so far before it waits for more, so that a program at the
/// other end of two pipes is never kept waiting. Once that has gone, a pipe is not waited for.
struct Flushing<'a> {
    input: Box<dyn Read>,
    is_finite: bool,
    output: &'a Output,
}

impl Read for Flushing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A failure comes up again at the next write, where it is not blamed on the input.
        let _ = flush(self.output);

        if is_closed() && !self.is_finite {
            return Err(BrokenPipe.into());
        }
        self.input.read(buffer)
    }
}

#[derive(Default)]
struct Totals {
    x_wins: u64,
    o_wins: u64,
    draws: u64,
    ongoing: u64,
    partial: u64,
    limit: Option<Undecided>,
}

pub(super) fn run(
    path: &Path,
    reader: &Reader,
    analyst: &mut Analyst,
    format: Format,
) -> Result<Exit> {
    let name = input::name(path);
    let output = RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout()));

    let is_typed = path == Path::new("-") && io::stdin().is_terminal();
    if is_typed {
        note!("Type a board on each line, such as xo./.x./...; Ctrl-D ends.");
    }

    let is_finite = input::is_finite(path);
    let rows = input::open(path)
        .map(|input| Flushing {
            input,
            is_finite,
            output: &output,
        })
        .and_then(|input| Ok(reader.rows(input)?))
        .with_context(|| format!("cannot read {name}"))?;

    let mut faults = Faults::new(name.clone(), is_finite);

    // Somebody who types is told of each slip at once.
    if is_typed {
        faults.release();
    }

    let totals = write_rows(rows, &mut faults, analyst, format, &output);
    let flushed = flush(&output);
    let totals = totals?;
    flushed?;
    let bad = faults.finish()?;

    if totals.boards() + bad == 0 && !is_closed() {
        bail!("{name} holds no board: write one in each row, such as xo./.x./...");
    }
    if !is_closed() {
        totals.report(format, &analyst.names, bad);
    }

    Ok(if bad > 0 {
        Exit::BadInput
    } else if totals.partial > 0 {
        Exit::Undecided
    } else {
        Exit::Done
    })
}

fn write_rows(
    rows: Rows,
    faults: &mut Faults,
    analyst: &mut Analyst,
    format: Format,
    output: &Output,
) -> Result<Totals> {
    let name = faults.name().to_owned();
    let mut formatter = Formatter::new(format);
    let mut totals = Totals::default();

    for row in rows {
        let row = match row {
            Err(ReadError::Text(TextError::Io(error))) if error.kind() == BrokenPipe => break,
            row => row.with_context(|| format!("cannot read {name}"))?,
        };

        input::tell(&row.notes);

        let position = match &row.state {
            Ok(position) => position,
            Err(fault) => {
                // The report comes after the rows above it.
                flush(output)?;
                faults.add(
                    row.line,
                    fault,
                    players::explain(analyst.player.as_ref(), fault),
                )?;
                continue;
            }
        };
        faults.release();

        // A larger board may take seconds, and what is done should be seen meanwhile.
        if position.board() != Board::classic().into() && !position.is_over() {
            flush(output)?;
        }

        // With nobody to answer, the rest is only read, for the sake of the exit code.
        if is_closed() {
            continue;
        }

        let analysis = analyst
            .analyze(position)
            .with_context(|| format!("{name}, line {}", row.line))?;

        let text = formatter.row(&analysis, Some((row.line, &row.label)))?;
        unless_closed(output.borrow_mut().write_all(text.as_bytes()))?;
        totals.add(position, &analysis);
    }
    Ok(totals)
}

fn flush(output: &Output) -> io::Result<()> {
    if is_closed() {
        return Ok(());
    }
    unless_closed(output.borrow_mut().flush())
}

impl Totals {
    fn add(&mut self, state: &State, analysis: &Analysis) {
        *match state.outcome() {
            Some(Outcome::Win(Mark::X)) => &mut self.x_wins,
            Some(Outcome::Win(Mark::O)) => &mut self.o_wins,
            Some(Outcome::Draw) => &mut self.draws,
            None => &mut self.ongoing,
        } += 1;

        self.partial += u64::from(analysis.is_partial);
        self.limit = self.limit.or(analysis.limit);
    }

    fn boards(&self) -> u64 {
        self.x_wins + self.o_wins + self.draws + self.ongoing
    }

    /// Sums up on standard error, so that standard output holds only rows.
    fn report(&self, format: Format, players: &[String], bad: u64) {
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
            note!("Moves by {}.", harmless(&players.join("; ")));
        }
        if self.partial > 0 {
            let positions = counted(self.partial, "position");
            note!(
                "In {positions} part of the answer is out of reach{}.",
                self.limit.map_or("", on_limit)
            );
        }
        if bad > 0 {
            note!("{} could not be read.", counted(bad, "row"));
        }
    }
}

//! A file of positions: a row out for each row in, in constant memory.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::io::ErrorKind::BrokenPipe;
use std::io::{self, BufWriter, IsTerminal, Read, Stdout, Write};
use std::mem::{Discriminant, discriminant};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::format::{Format, Formatter};
use crate::analysis::Analyst;
use crate::cli::exit::Exit;
use crate::cli::output::{BAD, count, counted, harmless, is_closed, note, unless_closed};
use crate::cli::{advice, input};
use crate::formats::{ReadError, Reader};
use crate::game::{Outcome, Variant};
use crate::limits::Undecided;

/// Answers are remembered up to this number, which is more than 3×3 has positions.
const MAX_REMEMBERED: usize = 20_000;

/// The most reports that wait for a good row. An input that may never end is given up there.
const MAX_HELD: usize = 10_000;

/// So few rows may each have a slip of their own.
const FEW_FAULTS: usize = 5;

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

pub(super) fn run(
    path: &Path,
    reader: &Reader,
    analyst: &mut Analyst,
    format: Format,
) -> Result<Exit> {
    let (name, is_finite) = (input::name(path), input::is_finite(path));
    let cannot = || format!("cannot read {name}");

    // Somebody who types is told of each slip at once.
    let mut faults = Faults::default();
    if path == "-" && io::stdin().is_terminal() {
        faults.release();
        note!("Type a board on each line, such as xo./.x./...; Ctrl-D ends.");
    }

    let output = &RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let input = input::open(path).with_context(cannot)?;
    let rows = reader.rows(Flushing {
        input,
        is_finite,
        output,
    });
    let (mut formatter, mut totals) = (Formatter::new(format, analyst.top), Totals::default());
    let mut answers = FxHashMap::default();

    for row in rows.with_context(cannot)? {
        let row = match row {
            Err(ReadError::Io(error)) if error.kind() == BrokenPipe => break,
            row => row.with_context(cannot)?,
        };
        input::tell(&row.notes);

        let state = match &row.state {
            Ok(state) => state,
            Err(fault) => {
                // The report comes after the rows above it.
                flush(output)?;
                let reason = advice::unread(analyst.player.as_ref(), fault);
                let report = format!("{name}, line {}: {reason}", row.line);
                faults.add(fault, report, is_finite)?;
                continue;
            }
        };
        faults.release();

        // A larger board may take seconds, and what is done should be seen meanwhile.
        if state.board() != Variant::CLASSIC && !state.is_over() {
            flush(output)?;
        }

        // With nobody to answer, the rest is only read, for the sake of the exit code.
        if is_closed() {
            continue;
        }

        // An answer that is not worth keeping takes the place of the last such.
        let key = Analyst::key(state);
        if key.is_none() {
            answers.remove(&key);
        } else if answers.len() >= MAX_REMEMBERED {
            answers.clear();
        }

        let (fields, is_partial) = match answers.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let analysis = analyst.analyze(state);
                let analysis = analysis.with_context(|| format!("{name}, line {}", row.line))?;

                totals.limit = totals.limit.or(analysis.limit);
                place.insert((formatter.fields(&analysis), analysis.is_partial))
            }
        };

        let text = formatter.row(fields, Some(row.line), &row.label);
        unless_closed(output.borrow_mut().write_all(text.as_bytes()))?;

        totals.partial += u64::from(*is_partial);
        totals.results[match state.outcome() {
            Some(Outcome::Win(side)) => side as usize,
            Some(Outcome::Draw) => 2,
            None => 3,
        }] += 1;
    }

    flush(output)?;
    faults.finish()?;
    if !is_closed() {
        ensure!(
            totals.results != [0; 4] || faults.count > 0,
            "{name} holds no board: write one in each row, such as xo./.x./..."
        );
        totals.report(format, &analyst.names, faults.count);
    }

    Ok(match (faults.count, totals.partial) {
        (0, 0) => Exit::Done,
        (0, _) => Exit::Undecided,
        _ => Exit::BadInput,
    })
}

fn flush(output: &Output) -> io::Result<()> {
    if is_closed() {
        return Ok(());
    }
    unless_closed(output.borrow_mut().flush())
}

#[derive(Default)]
struct Totals {
    /// The boards that X has won, that O has won, that are drawn, and that go on.
    results: [u64; 4],
    partial: u64,
    limit: Option<Undecided>,
}

impl Totals {
    /// Sums up on standard error, so that standard output holds only rows.
    fn report(&self, format: Format, players: &[String], bad: u64) {
        let (boards, [x, o, drawn, ongoing]) = (self.results.iter().sum(), self.results.map(count));

        if format == Format::Table && boards > 0 {
            let boards = counted(boards, "board");
            note!("\n{boards}: {x} won by X, {o} won by O, {drawn} drawn, {ongoing} ongoing.");
        }
        if self.results[3] > 0 && !players.is_empty() {
            note!("Moves by {}.", players.join("; "));
        }
        if self.partial > 0 {
            let positions = counted(self.partial, "position");
            let advice = self.limit.map_or("", advice::on_limit);
            note!("In {positions} part of the answer is out of reach{advice}.");
        }
        if bad > 0 {
            note!("{} could not be read.", counted(bad, "row"));
        }
    }
}

/// Reports bad rows: each with its line, or once if the file is wrong throughout.
#[derive(Default)]
struct Faults {
    count: u64,
    /// The reports are held until a good row has come.
    is_released: bool,
    held: Vec<String>,
    first_kind: Option<Discriminant<ReadError>>,
    /// Whether it takes more than one mistake in the file's form to explain every bad row.
    are_unrelated: bool,
}

impl Faults {
    fn add(&mut self, fault: &ReadError, report: String, is_finite: bool) -> Result<()> {
        let kind = discriminant(fault);
        self.are_unrelated |= *self.first_kind.get_or_insert(kind) != kind || fault.is_about_play();
        self.count += 1;

        if self.is_released {
            print_fault(&report);
        } else if self.held.len() < MAX_HELD {
            self.held.push(report);
        } else if !is_finite {
            self.finish()?;
        }
        Ok(())
    }

    /// Prints the reports so far, and from now on each as it comes.
    fn release(&mut self) {
        if std::mem::replace(&mut self.is_released, true) {
            return;
        }

        self.held.iter().for_each(|report| print_fault(report));
        match self.count - self.held.len() as u64 {
            0 => {}
            1 => note!("The next row is bad too."),
            more => note!("The next {} rows are bad too.", count(more)),
        }
    }

    /// A file that has no good row may get one error.
    fn finish(&mut self) -> Result<()> {
        let most = if self.are_unrelated { FEW_FAULTS } else { 1 };

        if !self.is_released && self.held.len() > most {
            let (first, rows) = (&self.held[0], count(self.count));
            bail!("{first}\nNone of the {rows} rows could be read.");
        }
        self.release();
        Ok(())
    }
}

fn print_fault(report: &str) {
    // Standard error has no buffer, so the line is put together first.
    let line = format!("{BAD}error:{BAD:#} {}", harmless(report));
    note!("{line}");
}

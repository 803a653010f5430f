//! Reporting a file's bad rows: each with its line, or once if the file is wrong throughout.

use std::mem::{Discriminant, discriminant};

use crate::formats::ReadError;
use anyhow::{Result, bail};

use crate::cli::output::{BAD, count, harmless, note};

/// The most reports that wait for a good row. An input that may never end is given up there.
const MAX_HELD: usize = 10_000;

/// So few rows may each have a slip of their own.
const FEW: usize = 5;

pub(super) struct Faults {
    /// What the file is called.
    name: String,
    is_finite: bool,
    count: u64,
    /// Until a good row has come: each bad row's line and reason.
    held: Option<Vec<(u64, String)>>,
    first_kind: Option<Discriminant<ReadError>>,
    /// Whether one mistake in the file's form would explain every bad row.
    is_one_fault: bool,
}

impl Faults {
    pub(super) fn new(name: String, is_finite: bool) -> Self {
        Self {
            name,
            is_finite,
            count: 0,
            held: Some(Vec::new()),
            first_kind: None,
            is_one_fault: true,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn add(&mut self, line: u64, fault: &ReadError, reason: String) -> Result<()> {
        let kind = discriminant(fault);
        self.is_one_fault &= *self.first_kind.get_or_insert(kind) == kind && !fault.is_about_play();
        self.count += 1;

        match &mut self.held {
            None => self.print(line, &reason),
            Some(held) if held.len() < MAX_HELD => held.push((line, reason)),
            Some(_) if self.is_finite => {}
            Some(_) => _ = self.finish()?,
        }
        Ok(())
    }

    /// Prints the reports so far, and from now on each as it comes.
    pub(super) fn release(&mut self) {
        let Some(held) = self.held.take() else {
            return;
        };

        for (line, reason) in &held {
            self.print(*line, reason);
        }
        match self.count - held.len() as u64 {
            0 => {}
            1 => note!("The next row is bad too."),
            more => note!("The next {} rows are bad too.", count(more)),
        }
    }

    /// The number of bad rows, or the one error of a file that has no good row.
    pub(super) fn finish(&mut self) -> Result<u64> {
        if let Some(held @ [(line, reason), _, ..]) = self.held.as_deref()
            && (self.is_one_fault || held.len() > FEW)
        {
            bail!(
                "{}, line {line}: {reason}\nNone of the {} rows could be read.",
                self.name,
                count(self.count)
            );
        }

        self.release();
        Ok(self.count)
    }

    fn print(&self, line: u64, reason: &str) {
        // Standard error has no buffer, so the report is put together first.
        let report = format!(
            "{BAD}error:{BAD:#} {}, line {line}: {}",
            self.name,
            harmless(reason)
        );
        note!("{report}");
    }
}

//! The gradebook, and a report for each bot.

use std::collections::HashSet;
use std::path::Path;

use crate::verify::class::{Exam, Marks, Submissions};
use anyhow::{Context, Result};

use super::report;
use crate::cli::files::OutputFile;

/// With its number and its ending, a name stays within what file systems take.
const MAX_STEM_BYTES: usize = 200;

pub(super) struct Outputs {
    gradebook: OutputFile,
    reports: Vec<OutputFile>,
}

impl Outputs {
    pub(super) fn check(folder: &Path, class: &Submissions, force: bool) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;

        let mut taken = HashSet::new();
        let report_of = |bot| {
            let path = folder.join(free_name(bot, &mut taken));
            OutputFile::check(&path, force, |start| {
                start.starts_with(report::START.as_bytes())
            })
        };

        Ok(Self {
            reports: class.names().map(report_of).collect::<Result<_>>()?,
            gradebook: OutputFile::check(&folder.join("gradebook.csv"), force, |start| {
                start.starts_with(Marks::CSV_HEADER.as_bytes())
            })?,
        })
    }

    pub(super) fn gradebook(&self) -> &Path {
        self.gradebook.path()
    }

    pub(super) fn write(&self, all: &[Marks], exam: &Exam) -> Result<()> {
        let rows: String = all.iter().map(Marks::to_csv).collect();
        self.gradebook
            .write(format!("{}{rows}", Marks::CSV_HEADER).as_bytes())?;

        for (file, marks) in self.reports.iter().zip(all) {
            file.write(report::text(marks, exam)?.as_bytes())?;
        }
        Ok(())
    }
}

/// The name of a bot's report. It differs from the others even where case does not count.
fn free_name(bot: &str, taken: &mut HashSet<String>) -> String {
    let stem = bot.replace(
        |it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it),
        "_",
    );
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];

    let names = (1..).map(|number| match number {
        1 => format!("{stem}.txt"),
        _ => format!("{stem}-{number}.txt"),
    });
    names
        .into_iter()
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}

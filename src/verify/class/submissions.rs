//! Finds the bots in a class's folder: a file or a subfolder for each student.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::kind::{Kind, kinds_of, mentions};

const MAX_SUBMISSIONS: usize = 5000;

/// How deep in a student's folder the bot may lie, and among how many entries.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 200;

/// So many of a student's files are tried, until one plays.
const MAX_FILES_TRIED: usize = 3;

/// Among several files, one with such a name comes first.
const USUAL_STEMS: [&str; 4] = ["bot", "tictactoe", "player", "main"];

/// What tools leave behind.
const LITTER: [&str; 3] = ["__pycache__", "__MACOSX", "Thumbs.db"];

/// One student's work: a file, or a folder.
#[derive(Clone, Debug)]
pub(super) struct Submission {
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// The ways in which it may be run, the likeliest first.
    pub(super) guesses: Vec<Guess>,
}

#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) file: PathBuf,
    /// The file's path from the class's folder.
    pub(super) name: String,
    pub(super) kind: Kind,
}

/// The bots in a folder, in the order of their names.
#[derive(Clone, Debug)]
pub struct Submissions {
    pub(super) all: Vec<Submission>,
    others: Vec<String>,
}

/// Why a folder cannot be marked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// It cannot be read, or is no folder.
    #[error("{0}; name a folder with a file or a subfolder for each student")]
    Unreadable(io::Error),
    /// Nothing in it looks like a bot.
    #[error(
        "it holds no bot: dooz looks for .py, .js, .java, .jar, .rb and .sh files, and programs"
    )]
    Empty,
    /// It is past the limit.
    #[error("it holds more than {MAX_SUBMISSIONS} entries: split it")]
    TooMany,
}

impl Submissions {
    /// Looks through `class`, less the folder `except`. In a student's subfolder, a file that
    /// defines `function` is taken before others.
    ///
    /// # Errors
    /// If the folder cannot be read, or holds no bot or too many.
    pub fn find(class: &Path, function: &str, except: Option<&Path>) -> Result<Self, FindError> {
        let except = except.and_then(|folder| folder.canonicalize().ok());
        let mut entries = entries_of(class).map_err(FindError::Unreadable)?;
        entries.retain(|entry| except.is_none() || entry.canonicalize().ok() != except);

        if entries.len() > MAX_SUBMISSIONS {
            return Err(FindError::TooMany);
        }

        let name_of = |path: &Path| {
            let name = path.strip_prefix(class).unwrap_or(path).to_string_lossy();
            name.replace(std::path::MAIN_SEPARATOR, "/")
        };
        let (mut all, mut others) = (Vec::new(), Vec::new());

        for path in entries {
            let mut bots = if path.is_dir() {
                bots_in(&path, function)
            } else {
                Vec::from_iter(bot_at(path.clone()))
            };
            if bots.is_empty() && !path.is_dir() {
                others.push(name_of(&path));
                continue;
            }

            // Several files with the function may be several students' work.
            let rivals = bots
                .iter()
                .skip(1)
                .filter(|(file, _)| defines(file, function));
            others.extend(rivals.map(|(file, _)| name_of(file)));
            bots.truncate(MAX_FILES_TRIED);

            let guesses = bots.iter().flat_map(|(file, kinds)| {
                kinds.iter().map(|&kind| Guess {
                    file: file.clone(),
                    name: name_of(file),
                    kind,
                })
            });
            all.push(Submission {
                name: name_of(&path),
                guesses: guesses.collect(),
                path,
            });
        }

        if all.is_empty() {
            return Err(FindError::Empty);
        }
        Ok(Self { all, others })
    }

    /// The name of each student's file or subfolder.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.all.iter().map(|submission| &*submission.name)
    }

    /// The files that get no row: notes and tables, and further bots in one student's subfolder.
    pub fn others(&self) -> &[String] {
        &self.others
    }
}

/// What is in a folder and not hidden, in the order of the names.
pub(super) fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();

    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let is_litter = LITTER.iter().any(|it| name == *it) || path.join("pyvenv.cfg").exists();

        if !name.as_encoded_bytes().starts_with(b".") && !is_litter {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn bot_at(file: PathBuf) -> Option<(PathBuf, Vec<Kind>)> {
    let kinds = file.is_file().then(|| kinds_of(&file))??;
    Some((file, kinds))
}

/// What may be the bot in a student's folder, the likeliest first.
fn bots_in(folder: &Path, function: &str) -> Vec<(PathBuf, Vec<Kind>)> {
    let mut files = Vec::new();
    let mut level = vec![folder.to_owned()];

    for _ in 0..MAX_DEPTH {
        let entries = level
            .iter()
            .flat_map(|it| entries_of(it).unwrap_or_default());
        level = entries.take(MAX_ENTRIES).collect();
        files.extend(level.iter().cloned().filter_map(bot_at));
    }

    files.sort_by_cached_key(|(file, kinds)| {
        let stem = file.file_stem().unwrap_or_default().to_ascii_lowercase();
        let place = USUAL_STEMS.iter().position(|usual| stem == *usual);

        (
            kinds.is_empty(),
            !defines(file, function),
            place.unwrap_or(usize::MAX),
            *kinds == [Kind::Function],
        )
    });
    files
}

fn defines(file: &Path, function: &str) -> bool {
    mentions(file, &format!("def {function}("))
}

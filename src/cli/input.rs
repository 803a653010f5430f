//! The files and positions that commands read, and what the readers have to say of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::output::{self, note};
use crate::formats::{ReadError, Reader, Records};
use crate::game::{BoardChoice, Note, Record, State, Variant};

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }

    ensure!(!path.is_dir(), "it is a folder; name a file in it");
    Ok(Box::new(File::open(path)?))
}

/// Whether the input is sure to end, as a pipe or a terminal is not.
pub(super) fn is_finite(path: &Path) -> bool {
    match path.to_str() {
        Some("-") => Path::new("/dev/stdin").is_file(),
        _ => path.is_file(),
    }
}

/// What a message calls the file. It is safe to print.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        output::shown(path)
    }
}

/// The state that an argument means: a typed position or list of moves, or a file with a position
/// or a record in it, or `-`. What had to be assumed is printed.
pub(crate) fn state(argument: &str, reader: &Reader) -> Result<State> {
    let path = Path::new(argument);

    // A position may start with dashes, so a misspelt flag arrives here too.
    let is_word = |letter: char| letter.is_alphabetic() && !"xobXOB".contains(letter);
    let is_flag = argument.starts_with("--") && argument.contains(is_word);

    let (state, notes) = match reader.read(argument.as_bytes()) {
        Err(_) if is_file(path) => {
            let cannot = unread(path);
            let file = open(path).context(cannot.clone())?;

            reader.read(file).map_err(|fault| {
                use ReadError::{Game, Io, Text};
                let is_plain = matches!(fault, Game(..) | Text(_) | Io(_));
                let is_other_kind = argument != "-" && !fault.is_about_play() && !is_plain;
                let others = " as one position (analyze --file reads many)";
                anyhow!(fault).context(cannot + if is_other_kind { others } else { "" })
            })?
        }
        Err(_) if is_flag => bail!("{argument} is not a position or a flag: see --help"),
        typed => typed?,
    };

    tell(&notes);
    Ok(state)
}

/// Reads the game with this number, or else the first. A list of moves is on `usual_board`,
/// unless `choice` says otherwise.
pub(crate) fn game(
    source: &Path,
    number: Option<usize>,
    choice: BoardChoice,
    usual_board: Option<Variant>,
) -> Result<Record> {
    let records = records(source, usual_board)?;

    if number.is_none() && records.count() > 1 {
        let games = output::count(records.count() as u64);
        note!("This is the first of {games} games; --game N takes another.");
    }
    let record = records.game(number.unwrap_or(1), choice);
    let record = record.with_context(|| unread(source))?;

    tell(&record.notes);
    Ok(record)
}

/// Finds the games in a file, or in the argument itself.
pub(crate) fn records(source: &Path, usual_board: Option<Variant>) -> Result<Records> {
    let input: Box<dyn Read> = match is_file(source) {
        true => open(source).with_context(|| unread(source))?,
        false => Box::new(source.as_os_str().as_encoded_bytes()),
    };

    let mut records = Records::read(input).with_context(|| unread(source))?;
    records.usual_board = usual_board;
    Ok(records)
}

/// What is said before a fault in the games of `source`.
pub(crate) fn unread(source: &Path) -> String {
    match is_file(source) {
        true => format!("cannot read {}", name(source)),
        false => "the argument is no file, so it was read as a game".into(),
    }
}

/// Whether an argument that could be a game itself is meant as a file.
pub(crate) fn is_file(argument: &Path) -> bool {
    // A position has dots and slashes too, but only marks after them.
    let ending = argument.extension().unwrap_or_default().to_string_lossy();
    let is_word = ending.chars().all(|it| it.is_ascii_alphabetic());
    let has_ending = is_word && ending.len() >= 2 && ending.contains(|it| !"xobXOB".contains(it));

    argument == "-" || argument.exists() || has_ending
}

/// Prints what a reader assumed, with the flag that says otherwise.
pub(crate) fn tell(notes: &[Note]) {
    for assumed in notes {
        match assumed {
            Note::Board(_) => note!("{assumed} --size, -k and --rule say otherwise."),
            _ => note!("{assumed}"),
        }
    }
}

//! The files and positions that commands read, and what the readers have to say of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::output::{self, note};
use crate::formats::{ReadError, Reader};
use crate::game::{Note, State};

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
            let cannot = format!("cannot read {}", name(path));

            reader
                .read(open(path).context(cannot.clone())?)
                .map_err(|fault| {
                    let is_other_kind = argument != "-"
                        && !fault.is_about_play()
                        && !matches!(
                            fault,
                            ReadError::Game(..) | ReadError::Text(_) | ReadError::Io(_)
                        );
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

/// Why a text was not read, and the flag that helps.
pub(crate) fn explain(fault: &ReadError) -> String {
    format!("{fault}{}", advice(fault).unwrap_or_default())
}

pub(super) fn advice(fault: &ReadError) -> Option<String> {
    Some(match fault {
        ReadError::Game(_, cause) => return advice(cause),
        ReadError::Mark(_) => ", or set --marks X,O,EMPTY".into(),
        ReadError::Several(_) => ", or read them all with analyze --file".into(),
        ReadError::CellCount(_) | ReadError::OpenSize(_) => " with --size ROWSxCOLS".into(),
        ReadError::WrongSize(..) => ": change --size, or leave it out".into(),
        ReadError::OtherK(_, k) => format!(": give -k {k}"),
        ReadError::OtherRule(_) => "; --rule reads its moves as five in a row".into(),
        ReadError::Uneven(_) => ": give --to-move".into(),
        ReadError::Moves(..) => "; --size, -k and --rule set the board".into(),
        ReadError::OtherCoding(_, marks) => {
            let is_plain = marks
                .chars()
                .all(|c| c.is_alphanumeric() || ",.-_+".contains(c));
            let quoted = shlex::try_quote(marks).ok().filter(|_| !is_plain);
            format!(": add --marks {}", quoted.as_deref().unwrap_or(marks))
        }
        _ => return None,
    })
}

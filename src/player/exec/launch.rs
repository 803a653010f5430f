//! From a written command to a program with arguments, without a shell.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

/// Words that only a shell gives a meaning to.
const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>&1"];

/// Why a program was not started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The command holds no word.
    #[error("the command is empty: write it like 'exec:python3 bot.py'")]
    Empty,
    /// A quote is left open, or the command ends in a backslash.
    #[error("the command has a quote that is not closed, or ends in a backslash")]
    Quoting,
    /// The command holds an operator such as `|`.
    #[error("`{0}` needs a shell, and none is used unless you ask: write \"exec:sh -c '...'\"")]
    NeedsShell(String),
    /// The system refused to start the program.
    #[error("cannot start `{program}`: {}", explain(program, cause))]
    #[non_exhaustive]
    Refused {
        /// The command's first word.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
}

pub(super) fn parse(command: &str) -> Result<Command, StartError> {
    let words = split(command, std::path::MAIN_SEPARATOR).ok_or(StartError::Quoting)?;
    let (program, arguments) = words.split_first().ok_or(StartError::Empty)?;

    // An operator in quotes is an ordinary argument.
    let is_bare = |word: &str| command.split_whitespace().any(|written| written == word);
    let is_operator = |word: &&String| SHELL_OPERATORS.contains(&word.as_str()) && is_bare(word);
    if let Some(operator) = words.iter().find(is_operator) {
        return Err(StartError::NeedsShell(operator.clone()));
    }

    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// Splits as a shell does. But where the backslash is the `separator` of paths, it escapes nothing.
fn split(command: &str, separator: char) -> Option<Vec<String>> {
    if separator != '\\' {
        return shlex::split(command);
    }

    // No command can hold a NUL, so that stands in for a while.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn explain(program: &str, cause: &io::Error) -> String {
    let path = Path::new(program);
    let has_folder = program.contains(std::path::is_separator);
    let name_interpreter = format!("name its interpreter, as in 'exec:python3 {program}'");

    match cause.kind() {
        _ if has_folder && path.is_dir() => "it is a folder; name the program in it".into(),
        ErrorKind::NotFound if !path.is_file() && has_folder => "there is no such file".into(),
        ErrorKind::NotFound if !path.is_file() => "no program of that name is on the PATH".into(),
        ErrorKind::NotFound if has_folder => {
            format!("its #! line names no program that exists; mend it, or {name_interpreter}")
        }
        ErrorKind::NotFound => {
            format!("it is not on the PATH; write ./{program}, or {name_interpreter}")
        }
        ErrorKind::PermissionDenied => {
            format!("it is not executable; use chmod +x, or {name_interpreter}")
        }
        _ => format!("{cause}; if it is a script, {name_interpreter}"),
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_stays_in_a_windows_path() {
        let words = split(r#"C:\py\python.exe "\\host\my bots\" .\a\bot.py"#, '\\').unwrap();
        assert_eq!(
            words,
            [r"C:\py\python.exe", r"\\host\my bots\", r".\a\bot.py"]
        );

        assert_eq!(split(r"./my\ bot -x", '/').unwrap(), ["./my bot", "-x"]);
    }
}

//! Files of openings for a match: a list of moves on each line.

use std::io::Read;

use super::boards::{BOARD_NAMES, LIST_NAMES};
use super::error::{ReadError, malformed};
use super::sheet::{Lines, MAX_BYTES, Separator, column_named, plain};
use crate::game::{Cell, Note, State, Variant};

const MAX_OPENINGS: usize = 200_000;

/// Reads an opening from each line: moves such as `b2a1`, or offsets such as `0,0, -1,-1`.
/// Each must leave the game open. The notes say what had to be assumed.
pub fn openings(
    input: impl Read,
    board: Variant,
) -> Result<(Vec<Vec<Cell>>, Vec<Note>), ReadError> {
    let (mut openings, mut notes) = (Vec::new(), Vec::new());
    let mut lines = Lines::new(input)?;
    let mut column = None;

    while let Some(line) = lines.next()? {
        if line.is_filler() {
            continue;
        }
        let refusal = |why: &str| ReadError::Malformed(format!("line {}: {why}", line.number));
        let row = line.text.as_deref();
        let row = row.ok_or_else(|| refusal(&format!("it is longer than {MAX_BYTES} bytes")))?;

        let list = match column {
            Some((separator, column)) => Separator::split(separator, row)
                .get(column)
                .map(String::from),
            None if let Some(found) = column_in(row) => {
                column = Some(found);
                continue;
            }
            None => Some(row.into()),
        };
        let list = list.ok_or_else(|| refusal("it holds no moves"))?;
        let list = plain(&list);

        let mut state = State::start(board);
        let note = state.replay(&list);
        let note = note.map_err(|fault| refusal(&fault.to_string()))?;

        if state.is_over() {
            return Err(refusal(
                "the game is over after these moves; an opening must leave it open",
            ));
        } else if openings.len() == MAX_OPENINGS {
            return malformed(format!(
                "it holds more than {MAX_OPENINGS} openings: leave some out"
            ));
        }
        openings.push(state.moves().to_vec());
        notes.extend(note.filter(|note| !notes.contains(note)));
    }

    if openings.is_empty() {
        return malformed("it holds no opening: write one on each line, such as h8i9j10");
    }
    Ok((openings, notes))
}

/// Where the openings are, if `row` is a header with a column such as `moves`.
fn column_in(row: &str) -> Option<(Separator, usize)> {
    let separator = Separator::ALL.into_iter().find(|it| it.is_in(row));
    let separator = separator.unwrap_or(Separator::Character('\t'));
    let names = separator.names(row);

    let column = column_named(&names, &LIST_NAMES).or(column_named(&names, &BOARD_NAMES))?;
    Some((separator, column))
}

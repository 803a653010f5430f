//! Files of drawings: each board takes several lines, and empty lines or a title part them.

use std::io;

use super::source::board_size;
use crate::formats::sheet::{Line, Lines, MAX_BYTES, TextError};
use crate::formats::{ReadError, Reader, clean, drawing};
use crate::game::move_list;

/// The most empty lines between two rows of one drawing.
const MAX_SPACING: usize = 2;

/// The most lines of words below a drawing.
const MAX_CAPTIONS: usize = 20;

/// How the drawings of a file are told apart.
#[derive(Clone, Copy)]
pub(super) struct Drawings {
    /// So many empty lines do not end a drawing.
    spacing: usize,
}

impl Drawings {
    /// The closest spacing under which `sample` holds a drawing, and not rows that lack a cell.
    /// A drawing's rows may look like boards, as `x . . o .` does: then it takes more to tell.
    pub(super) fn find(reader: &Reader, sample: &[Line], has_boards: bool) -> Option<Self> {
        let mut spacings = (0..=MAX_SPACING).map(|spacing| Self { spacing });
        let needed = if has_boards { sample.len() / 3 } else { 0 };

        spacings.find(|drawings| {
            let Ok(mut lines) = Lines::new(io::empty()) else {
                return false;
            };
            lines.put_back(sample.iter().cloned());

            let drawn = std::iter::from_fn(|| drawings.next(reader, &mut lines).ok()?)
                .filter_map(|record| record.text)
                .filter(|text| drawings.is_drawing(reader, text, has_boards));
            drawn.map(|text| text.lines().count()).sum::<usize>() > needed
        })
    }

    fn is_drawing(self, reader: &Reader, text: &str, has_boards: bool) -> bool {
        let text = clean::plain(text);
        let mut lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
        let is_table = lines.iter().all(|line| line.contains([',', ';', '\t']));
        lines.retain(|line| !drawing::is_prose(line, reader.expected()));

        // Each barred line of a large or a doubtful drawing could pass for a small board.
        if lines.len() > 2 && lines.iter().all(|line| line.contains(['|', '-'])) {
            match reader.read(&text).map(|position| position.board().size()) {
                Ok((rows, columns)) if rows == columns && rows > 9 => return true,
                Ok(size) if Some(size) == reader.size && !has_boards => return true,
                Err(ReadError::Unclear(doubt)) if doubt == drawing::OPEN && !has_boards => {
                    return true;
                }
                _ => {}
            }
        }

        let Some((rows, columns)) = board_size(reader, &text).filter(|_| lines.len() > 1) else {
            return false;
        };

        // pandas numbers nine boards like the rows and columns of one.
        let has_coordinates = drawing::without_coordinates(&lines).is_some()
            && (columns != 9 || lines.concat().contains('a'));
        let is_listed = lines
            .iter()
            .any(|line| line.contains(',') || line.contains("[["));
        let are_boards =
            has_boards && (is_listed || lines.len() < rows || columns >= 9 && !has_coordinates);
        let are_games = lines.iter().all(|line| move_list::distinct(line).is_some())
            && reader.read(&text).is_err();

        let is_expected = rows == columns || reader.size.is_some();
        let is_oblong = !is_table && !has_boards && columns < 8 && self.spacing == 0;
        (is_expected || is_oblong) && !are_boards && !are_games
    }

    /// The next drawing with its captions, as one record. Prose on its own is passed over.
    pub(super) fn next(
        self,
        reader: &Reader,
        lines: &mut Lines,
    ) -> Result<Option<Line>, TextError> {
        let (mut start, mut text) = (None, String::new());
        let (mut titles, mut empty) = (0, 0);
        let mut captions: Vec<Line> = Vec::new();

        while captions.len() < MAX_CAPTIONS
            && let Some(line) = lines.next()?
        {
            let Some(more) = &line.text else {
                return Ok(Some(line));
            };
            empty = if more.is_empty() { empty + 1 } else { 0 };

            let is_end = empty > self.spacing || more.starts_with(['#', '%']);
            let is_prose = drawing::is_prose(more, reader.expected());
            let is_row = !is_prose && !more.trim().is_empty();

            if is_end && start.is_some() {
                break;
            } else if is_end {
                (text, titles) = (String::new(), 0);
            } else if is_prose && start.is_some() {
                captions.push(line);
            } else if is_row && !captions.is_empty() {
                // The next drawing has as many lines above it as this one.
                let above = captions.split_off(captions.len().saturating_sub(titles));
                lines.put_back(above.into_iter().chain([line]));
                break;
            } else {
                if text.len() <= MAX_BYTES {
                    text.extend([more, "\n"]);
                }
                titles += usize::from(is_prose);
                start = start.or(is_row.then_some(line.number));
            }
        }

        text.extend(
            captions
                .into_iter()
                .filter_map(|line| Some(line.text? + "\n")),
        );
        Ok(start.map(|number| Line {
            number,
            text: Some(text),
        }))
    }
}

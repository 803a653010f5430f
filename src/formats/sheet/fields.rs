//! Cutting a row into fields.
//!
//! The `csv` crate wants the separator in advance, takes a quote after a space for text, and lets
//! one stray quote run to the end of the file. Files that people save need more patience.

use std::borrow::Cow;

use crate::formats::clean::bare_name;

pub(in crate::formats) type Fields<'a> = Vec<Cow<'a, str>>;

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Separator {
    Character(char),
    /// Two spaces or more, as in a table whose fields hold single ones.
    Gaps,
    Spaces,
}

impl Separator {
    /// The likelier come first: a file with semicolons or tabs may hold decimal commas.
    pub(in crate::formats) const ALL: [Self; 6] = [
        Self::Character('\t'),
        Self::Character(';'),
        Self::Character(','),
        Self::Character('|'),
        Self::Gaps,
        Self::Spaces,
    ];

    pub(in crate::formats) fn is_in(self, row: &str) -> bool {
        self.find(row.trim_matches(' ')).is_some()
    }

    /// The fields of `row`, without their quotes.
    pub(in crate::formats) fn split(self, row: &str) -> Fields<'_> {
        let is_aligned = !matches!(self, Self::Character(_));
        let mut rest = if is_aligned { row.trim() } else { row };
        let mut fields = Vec::with_capacity(16);

        loop {
            let ends_field = |after: &str| {
                let next = self.find(after).map_or(after.len(), |(start, _)| start);
                after[..next].trim().is_empty()
            };
            let quoted = (quoted_start(rest).or_else(|| single_quoted_start(rest)))
                .filter(|(_, after)| ends_field(after));

            let tail = quoted.as_ref().map_or(rest, |(_, after)| after);
            let gap = self.find(tail);

            fields.push(match quoted {
                Some((inside, _)) => inside,
                None => rest[..gap.map_or(rest.len(), |(start, _)| start)].into(),
            });

            match gap {
                Some((_, end)) if is_aligned => rest = tail[end..].trim_start(),
                Some((_, end)) => rest = &tail[end..],
                None => return fields,
            }
        }
    }

    /// The names in a header, as [`bare_name`] gives them.
    pub(in crate::formats) fn names(self, row: &str) -> Vec<String> {
        self.split(row).iter().map(|name| bare_name(name)).collect()
    }

    /// Where the first separator starts and ends.
    fn find(self, text: &str) -> Option<(usize, usize)> {
        let byte = |wanted: char| text.bytes().position(|byte| char::from(byte) == wanted);

        match self {
            Self::Character(separator) => byte(separator).map(|start| (start, start + 1)),
            Self::Spaces => byte(' ').map(|start| (start, start + 1)),
            Self::Gaps => text.find("  ").map(|start| (start, start + 2)),
        }
    }
}

/// If `text` starts with a quoted field: what is inside the quotes, and what follows them.
fn quoted_start(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = 0;

    loop {
        end += inside[end..].find('"')?;

        if !inside[end + 1..].starts_with('"') {
            return Some((unescaped(&inside[..end], "\"\""), &inside[end + 1..]));
        }
        end += 2;
    }
}

/// The same for Weka's quotes: `'it\'s'`.
fn single_quoted_start(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('\'')?;
    let mut quotes = inside.match_indices('\'').map(|(end, _)| end);
    let end = quotes.find(|&end| !inside[..end].ends_with('\\'))?;

    Some((unescaped(&inside[..end], "\\'"), &inside[end + 1..]))
}

/// `text` with a plain quote in place of each `escaped` one.
fn unescaped<'a>(text: &'a str, escaped: &str) -> Cow<'a, str> {
    if text.contains(escaped) {
        text.replace(escaped, &escaped[1..]).into()
    } else {
        text.into()
    }
}

/// How a row's quoted fields stand at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    Closed,
    Open,
    /// A closing quote is followed by more text, so its opening quote was a stray.
    Broken,
}

pub(super) fn quotes(row: &str) -> Quotes {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let mut rest = row;

    while let Some(start) = rest.find('"') {
        let before = rest[..start].trim_end_matches(' ');
        let starts_field =
            before.ends_with(SEPARATORS) || before.is_empty() && rest.len() == row.len();

        if !starts_field {
            rest = &rest[start + 1..];
            continue;
        }

        let Some((_, after)) = quoted_start(&rest[start..]) else {
            return Quotes::Open;
        };
        let next = after.trim_start_matches(' ');
        if !next.is_empty() && !next.starts_with(SEPARATORS) {
            return Quotes::Broken;
        }
        rest = after;
    }
    Quotes::Closed
}

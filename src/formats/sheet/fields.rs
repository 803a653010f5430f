//! Cutting one row into fields.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, Terminator};
use rustc_hash::FxHashMap;

use super::clean::bare_name;

pub(crate) type Fields = csv::StringRecord;

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Separator {
    Character(char),
    /// Two spaces or more, as in a table whose fields hold single ones.
    Gaps,
    Spaces,
    /// A comma, with ARFF's single quotes.
    Arff,
}

thread_local! {
    /// Building a parser takes as long as reading a hundred rows, so each is kept.
    static PARSERS: RefCell<FxHashMap<Separator, Reader<Cursor<Vec<u8>>>>> = RefCell::default();
}

impl Separator {
    /// The likelier come first: a file with semicolons or tabs may hold decimal commas.
    pub(crate) const ALL: [Self; 6] = [
        Self::Character('\t'),
        Self::Character(';'),
        Self::Character(','),
        Self::Character('|'),
        Self::Gaps,
        Self::Spaces,
    ];

    pub(crate) fn is_in(self, row: &str) -> bool {
        match self {
            Self::Gaps => row.trim().contains("  "),
            _ => row.trim_matches(' ').contains(self.character()),
        }
    }

    /// The fields of `row`, without their quotes. A quote that is left open ends with the row.
    pub(crate) fn split(self, row: &str) -> Fields {
        let is_written = |field: &&str| !field.is_empty();

        match self {
            Self::Gaps => row.split("  ").map(str::trim).filter(is_written).collect(),
            Self::Spaces => self.parse(row).iter().filter(is_written).collect(),
            _ => self.parse(row),
        }
    }

    pub(crate) fn names(self, row: &str) -> Vec<String> {
        self.split(row).iter().map(bare_name).collect()
    }

    fn character(self) -> char {
        match self {
            Self::Character(character) => character,
            Self::Gaps | Self::Spaces => ' ',
            Self::Arff => ',',
        }
    }

    fn parse(self, row: &str) -> Fields {
        let is_arff = self == Self::Arff;
        let build = || {
            ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(self.character() as u8)
                .quote(if is_arff { b'\'' } else { b'"' })
                .escape(is_arff.then_some(b'\\'))
                // No UTF-8 holds this byte, so the row is one record even if it has several lines.
                .terminator(Terminator::Any(0xff))
                .from_reader(Cursor::default())
        };

        PARSERS.with_borrow_mut(|parsers| {
            let parser = parsers.entry(self).or_insert_with(build);
            row.as_bytes().clone_into(parser.get_mut().get_mut());

            // Text in memory is read without fail.
            let mut fields = Fields::with_capacity(row.len() + 1, row.len() / 2 + 2);
            let _ = parser.seek_raw(SeekFrom::Start(0), Position::new());
            let _ = parser.read_record(&mut fields);
            fields
        })
    }
}

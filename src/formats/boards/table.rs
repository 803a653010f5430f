//! Where in a row the board is, what a header says of that, and reading a row that way.

use std::borrow::Cow;

use super::grid::Grid;
use super::list::Object;
use super::marks::Sign;
use super::reader::{Noted, Reader, content};
use super::stated::{BOARD_NAMES, LIST_NAMES, MOVER_NAMES, Stated};
use crate::formats::error::{ReadError, malformed};
use crate::formats::sheet::{Fields, Separator, bare_name, column_named, plain};
use crate::game::text::counted;
use crate::game::{Variant, move_list};

/// Names for columns that hold no cell, however much their values look like marks.
const LABEL_NAMES: [&str; 18] = [
    "label", "class", "target", "y", "id", "index", "no", "row", "line", "game", "value", "score",
    "result", "outcome", "winner", "move", "bestmove", "player",
];

const MAX_FAMILIES: usize = 4;

/// The names of the columns, as [`bare_name`] gives them. A table without a header has none.
#[derive(Default)]
pub(super) struct Header(pub(super) Vec<String>);

impl Header {
    pub(super) fn of(names: &Fields) -> Self {
        Self(names.iter().map(bare_name).collect())
    }

    pub(super) fn named(&self) -> usize {
        self.0.iter().filter(|name| !name.is_empty()).count()
    }

    pub(super) fn locates_board(&self) -> bool {
        self.board(None).is_some() || !self.families().is_empty()
    }

    /// The column of the board, or else of the moves that lead to it. It is not `other`.
    pub(super) fn board(&self, other: Option<usize>) -> Option<usize> {
        let names = BOARD_NAMES.iter().chain(&LIST_NAMES);
        let mut columns = names.filter_map(|name| column_named(&self.0, &[name]));
        columns.find(|&column| Some(column) != other)
    }

    /// Whether the column's name, or its lack of one, shows that it holds no cell.
    pub(super) fn rules_out(&self, column: usize) -> bool {
        (self.0.get(column)).is_some_and(|it| is_label(it) || it.is_empty() && self.named() >= 9)
    }

    /// Each set of columns that are named like cells, in the order that their names give.
    /// The likelier sets come first: `x1…x9` before `y1…y9`.
    pub(super) fn families(&self) -> Vec<Vec<usize>> {
        let mut places: Vec<((String, usize), usize)> = (self.0.iter().zip(0..))
            .filter_map(|(name, column)| Some((place(name)?, column)))
            .collect();
        places.sort_unstable();

        let mut families: Vec<_> = places
            .chunk_by(|(first, _), (second, _)| first.0 == second.0)
            .filter(|family| family.len() >= 9 && family.is_sorted_by(|a, b| a.0 < b.0))
            .collect();
        families.sort_by_key(|family| (is_label(&family[0].0.0), family[0].1));
        families.truncate(MAX_FAMILIES);

        let columns = |family: &[(_, usize)]| family.iter().map(|&(_, column)| column).collect();
        families.into_iter().map(columns).collect()
    }
}

fn is_label(name: &str) -> bool {
    LABEL_NAMES.contains(&name)
        || MOVER_NAMES.contains(&name)
        || name.ends_with("id") && name.len() > 4
}

/// The family and the rank of a name such as `v7`, `r3c1`, `bl` or `bottomleftsquare`.
fn place(name: &str) -> Option<(String, usize)> {
    const MIDDLE: &str = "middle mid centre center m c";
    const ROWS: [&str; 3] = ["top upper t", MIDDLE, "bottom lower b"];
    const COLUMNS: [&str; 3] = ["left l", MIDDLE, "right r"];

    let (digits, family): (String, String) = name.chars().partition(char::is_ascii_digit);
    if let Ok(number) = digits.parse() {
        return Some((family, number));
    }

    let name = name.trim_end_matches("square").trim_end_matches("cell");
    let names_cell = |&cell: &usize| {
        let mut rests = (ROWS[cell / 3].split(' ')).filter_map(|row| name.strip_prefix(row));
        let is_column = |rest| COLUMNS[cell % 3].split(' ').any(|word| word == rest);
        rests.any(|rest| is_column(rest) || cell == 4 && rest.is_empty() && name.len() > 3)
    };
    Some(("compass".into(), (0..9).find(names_cell)?))
}

/// One way to read a file's rows.
#[derive(Clone, Default)]
pub(super) struct Layout {
    /// Without one, the row is a board in any form, and a comment may follow.
    pub(super) separator: Option<Separator>,
    /// The column that holds the board or the moves, or else those with a cell or a move in each.
    pub(super) columns: Vec<usize>,
    pub(super) holds_games: bool,
    pub(super) width: usize,
    /// How many it needs to hold all that look like cells. With fewer, a label would shift in.
    pub(super) least_width: usize,
    /// How many columns look like cells too, and were passed over.
    pub(super) spare: usize,
    /// Whether the header says where the board is, so that this is no guess.
    pub(super) is_named: bool,
    pub(super) header_row: Option<usize>,
    /// The columns for the game's name, for k and for the side to move.
    pub(super) stated: [Option<usize>; 3],
    /// In a table that dooz wrote, only these columns are the user's; the rest is worked out anew.
    pub(super) labels: Option<Vec<usize>>,
}

impl Layout {
    /// What the header says of the columns beside the board.
    pub(super) fn under(header: &Header, body: &[Fields]) -> Self {
        let column = |names: &[&str]| column_named(&header.0, names);
        let values = |column: usize| body.iter().filter_map(move |fields| fields.get(column));

        // A `board` may be a game's name, and a `turn` may count the turns.
        let is_game = |&it: &usize| values(it).any(|value| value.parse::<Variant>().is_ok());
        let is_side = |&it: &usize| !values(it).any(|v| matches!(Sign::of(v), Sign::Number(3..)));
        let is_ours = column(&["optimal"]).and(column(&["sharp"]));

        Self {
            stated: [
                column(&["board"]).filter(is_game),
                column(&["k"]),
                column(&MOVER_NAMES).filter(is_side),
            ],
            labels: is_ours.map(|_| column(&["label"]).into_iter().collect()),
            ..Self::default()
        }
    }

    /// The row's fields. A whole board is one, and its label the next.
    pub(super) fn split(&self, reader: &Reader, row: &str) -> Fields {
        if let Some(separator) = self.separator {
            return separator.split(row);
        }

        let (board, label) = match (Object::parse(row), row.split_once(" #")) {
            (Some(record), _) => (row, record.field(&["label", "name", "id"])),
            (_, Some((board, comment))) if !reader.expected().is_sign("#") => {
                (board, comment.into())
            }
            _ => (row, String::new()),
        };

        let mut fields = Fields::with_capacity(row.len() + label.len(), 2);
        fields.extend([board, &label]);
        fields
    }

    /// Reads a row as what the file holds, or else as the other. Among boards, numbers are no moves.
    pub(super) fn read(&self, reader: &Reader, fields: &Fields) -> Result<Noted, ReadError> {
        let board = || self.with_grid(reader, fields, |grid, stated| reader.build(grid, stated))?;
        let game = || {
            let (list, stated) = self.list(reader, fields)?;
            move_list::is_list(&list, self.holds_games).then(|| reader.game(&list, stated))
        };

        if self.holds_games {
            game().unwrap_or_else(board)
        } else {
            board().or_else(|fault| game().unwrap_or(Err(fault)))
        }
    }

    /// Cuts out the row's cells and hands them to `then`.
    pub(super) fn with_grid<T>(
        &self,
        reader: &Reader,
        fields: &Fields,
        then: impl FnOnce(&Grid, Stated) -> T,
    ) -> Result<T, ReadError> {
        let (stated, expected) = (self.stated(reader, fields)?, reader.expected());

        if let [column] = self.columns[..] {
            return reader.with_grid(fields.get(column).unwrap_or(""), stated, then);
        }

        // With a field too few or too many, the cells may have moved.
        let mut beyond = fields.iter().skip(self.least_width);
        if fields.len() < self.least_width
            || fields.len() > self.width && beyond.any(|field| expected.is_written_sign(field))
        {
            let (found, width) = (counted(fields.len() as u64, "field"), self.width);
            return malformed(format!("this row has {found}, but the others have {width}"));
        }

        let cleaned: Fields;
        let fields = match plain(fields.as_slice()) {
            Cow::Borrowed(_) => fields,
            Cow::Owned(_) => {
                cleaned = fields.iter().map(plain).collect();
                &cleaned
            }
        };
        let grid = expected.cells(self.columns.iter().map(|&it| &fields[it]).collect())?;
        Ok(then(&grid, stated))
    }

    /// What stands in the board's place, as a list of moves. Empty fields at the end are padding;
    /// one between two moves stays, and is refused.
    pub(super) fn list(&self, reader: &Reader, fields: &Fields) -> Option<(String, Stated)> {
        // pandas pads short games with `NaN`, and then writes the move 7 as `7.0`.
        let as_move = |field: &str| match Sign::of(&plain(field)) {
            Sign::Blank => "-".into(),
            Sign::Number(cell) => cell.to_string(),
            _ => field.trim().trim_end_matches(".0").into(),
        };
        let own = self.columns.iter().filter_map(|&it| fields.get(it));
        let moves = own.map(as_move).collect::<Vec<String>>().join(" ");

        let stated = self.stated(reader, fields).ok()?;
        let (list, stated) = content(moves.trim_end_matches([' ', '-']), stated).ok()?;
        Some((list.into_owned(), stated))
    }

    /// All that the row holds besides the position.
    pub(super) fn label(&self, fields: &Fields) -> String {
        let stated = self.stated_columns(fields);
        let is_label = |column: &usize| match &self.labels {
            Some(labels) => labels.contains(column),
            None => !self.columns.contains(column) && !stated.contains(&Some(*column)),
        };

        let labels = (0..fields.len()).filter(is_label);
        let mut parts: Vec<&str> = labels.map(|it| fields[it].trim()).collect();
        parts.retain(|it| !it.is_empty());
        parts.join(" ")
    }

    fn stated(&self, reader: &Reader, fields: &Fields) -> Result<Stated, ReadError> {
        let field = |column: Option<usize>| column.and_then(|it| fields.get(it)).unwrap_or("");
        let texts = self.stated_columns(fields).map(field);
        Stated::in_fields(texts, reader.marks.as_ref())
    }

    fn stated_columns(&self, fields: &Fields) -> [Option<usize>; 3] {
        let is_side = |&it: &usize| fields.get(it).map(Sign::of).and_then(Sign::mark).is_some();

        // With no header to say otherwise, a lone x or o after a board is the side to move.
        match self.columns[..] {
            [board] if self.header_row.is_none() && self.separator.is_some() => {
                [None, None, Some(board + 1).filter(is_side)]
            }
            _ => (self.stated).map(|column| column.filter(|it| !self.columns.contains(it))),
        }
    }
}

//! What the names of a table's columns say.

use crate::formats::clean::{bare_name, column_named};
use crate::formats::notes::{BOARD_NAMES, LIST_NAMES, MOVER_NAMES};
use crate::formats::sheet::Fields;

/// Names for columns that hold no cell, however much their values look like marks.
const LABEL_NAMES: [&str; 18] = [
    "label", "class", "target", "y", "id", "index", "no", "row", "line", "game", "value", "score",
    "result", "outcome", "winner", "move", "bestmove", "player",
];

const MAX_FAMILIES: usize = 4;

/// The names of the columns, as [`bare_name`] gives them.
#[derive(Clone, Debug, Default)]
pub(super) struct Header(Vec<String>);

impl Header {
    pub(super) fn of(names: &Fields) -> Self {
        Self(names.iter().map(|name| bare_name(name)).collect())
    }

    /// R and pandas leave out the name of the column that numbers the rows.
    pub(super) fn after_row_numbers(mut self) -> Self {
        self.0.insert(0, String::new());
        self
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// How many columns have a name.
    pub(super) fn named(&self) -> usize {
        self.0.iter().filter(|name| !name.is_empty()).count()
    }

    /// Whether the names say where the board is.
    pub(super) fn locates_board(&self) -> bool {
        self.board().is_some() || !self.families().is_empty()
    }

    /// The column of the board, or else of the moves that lead to it.
    pub(super) fn board(&self) -> Option<usize> {
        self.column(&BOARD_NAMES).or(self.column(&LIST_NAMES))
    }

    pub(super) fn mover(&self) -> Option<usize> {
        self.column(&MOVER_NAMES)
    }

    pub(super) fn k(&self) -> Option<usize> {
        self.column(&["k"])
    }

    /// In a table that dooz wrote, only this column is the user's; the rest is worked out anew.
    pub(super) fn own_label(&self) -> Option<Option<usize>> {
        (self.column(&["optimal"]).and(self.column(&["sharp"]))).map(|_| self.column(&["label"]))
    }

    /// Whether the column's name, or its lack of one, shows that it holds no cell.
    pub(super) fn rules_out(&self, column: usize) -> bool {
        let name = self.0.get(column);

        name.is_some_and(|name| is_label(name) || name.is_empty() && self.named() >= 9)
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
            .filter(|family| family.len() >= 9)
            .filter(|family| family.windows(2).all(|pair| pair[0].0 != pair[1].0))
            .collect();
        families.sort_by_key(|family| (is_label(&family[0].0.0), family[0].1));

        let columns = |family: &[(_, usize)]| family.iter().map(|&(_, column)| column).collect();
        families
            .into_iter()
            .take(MAX_FAMILIES)
            .map(columns)
            .collect()
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        column_named(&self.0, names)
    }
}

fn is_label(name: &str) -> bool {
    LABEL_NAMES.contains(&name)
        || MOVER_NAMES.contains(&name)
        || name.ends_with("id") && name.len() > 4
}

/// The family and the rank of a name such as `v7`, `r3c1`, `bl` or `bottomleftsquare`.
fn place(name: &str) -> Option<(String, usize)> {
    const ROWS: [&[&str]; 3] = [
        &["top", "upper", "t"],
        &["middle", "mid", "centre", "center", "m"],
        &["bottom", "lower", "b"],
    ];
    const COLUMNS: [&[&str]; 3] = [
        &["left", "l"],
        &["middle", "mid", "centre", "center", "m", "c"],
        &["right", "r"],
    ];

    let (digits, family): (String, String) = name.chars().partition(char::is_ascii_digit);
    if let Ok(number) = digits.parse() {
        return Some((family, number));
    }

    let (row, rest) = first_word(name, &ROWS)?;
    let is_centre = ["centre", "center", "middle"]
        .iter()
        .any(|word| name.starts_with(word));
    let (column, rest) = match rest {
        "" | "square" | "cell" if is_centre => (1, rest),
        _ => first_word(rest, &COLUMNS)?,
    };
    ["", "square", "cell"]
        .contains(&rest)
        .then(|| ("compass".into(), row * 3 + column))
}

/// Which group of words `name` starts with, and what follows the word.
fn first_word<'a>(name: &'a str, groups: &[&[&str]]) -> Option<(usize, &'a str)> {
    groups.iter().enumerate().find_map(|(group, words)| {
        let rest = words.iter().find_map(|word| name.strip_prefix(word))?;
        Some((group, rest))
    })
}

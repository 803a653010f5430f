//! A recipe's keys as TOML, whatever the board: reading them, checking them and comparing them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Table;

use crate::game::{BoardError, Rule, Variant, VariantError};
use crate::net::ShapeError;

pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

/// Why a recipe was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// Broken TOML, an unknown key, or a value of the wrong type.
    #[error("{0}")]
    Syntax(String),
    /// A value is out of range, or contradicts another.
    #[error("{0}")]
    Value(String),
    /// The board is out of range.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The network's shape is out of range.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The size, k and the rule do not go together.
    #[error(transparent)]
    Variant(#[from] VariantError),
}

impl RecipeError {
    fn syntax(error: toml::de::Error) -> Self {
        // Serde speaks of Rust's types, which a recipe's author never sees.
        const PLAIN_WORDS: [(&str, &str); 8] = [
            ("unknown field", "unknown key"),
            ("unknown variant", "unknown value"),
            ("expected usize", "expected a whole number from 0"),
            ("expected u32", "expected a whole number from 0"),
            ("expected u64", "expected a whole number from 0"),
            ("expected u8", "expected a small whole number from 0"),
            ("expected f64", "expected a number"),
            ("\nin `", " in `"),
        ];

        let mut message = error.to_string().trim_end().to_owned();
        for (jargon, plain) in PLAIN_WORDS {
            message = message.replace(jargon, plain);
        }
        Self::Syntax(message)
    }
}

/// The keys that a recipe's author has set. A later text's override an earlier one's.
pub(crate) fn given<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Table, RecipeError> {
    let mut given = Table::new();

    for text in texts {
        given.extend(text.parse::<Table>().map_err(RecipeError::syntax)?);
    }
    Ok(given)
}

/// The recipe with the `given` keys, and the others from `defaults`.
pub(crate) fn filled<R>(given: &Table, defaults: &R) -> Result<R, RecipeError>
where
    R: Serialize + DeserializeOwned,
{
    let mut table = table_of(defaults);

    table.extend(given.clone());
    table.try_into().map_err(RecipeError::syntax)
}

/// Takes out a key that can have only one value. Says whether it had another.
pub(crate) fn contradicts(given: &mut Table, key: &str, only: &str) -> bool {
    (given.remove(key)).is_some_and(|value| value.as_str() != Some(only))
}

/// The game that a recipe in these layers is for. That decides which kind of recipe it is.
pub(crate) fn variant_of_recipe<'a>(
    texts: impl IntoIterator<Item = &'a str>,
) -> Result<Variant, RecipeError> {
    #[derive(Serialize, Deserialize)]
    struct Outline {
        #[serde(with = "size")]
        size: (usize, usize),
        k: Option<usize>,
        rule: String,
    }

    let usual = Outline {
        size: (3, 3),
        k: None,
        rule: Rule::default().to_string(),
    };
    let Outline { size, k, rule } = filled(&given(texts)?, &usual)?;
    Ok(Variant::new(size, k, rule.parse()?)?)
}

/// The keys whose values differ between two recipes, in alphabetical order.
pub(crate) fn differences<R: Serialize>(first: &R, second: &R) -> Vec<String> {
    let (first, second) = (table_of(first), table_of(second));
    let mut keys: Vec<String> = (first.keys().chain(second.keys()))
        .filter(|&key| first.get(key) != second.get(key))
        .cloned()
        .collect();

    keys.sort();
    keys.dedup();
    keys
}

fn table_of(recipe: &impl Serialize) -> Table {
    Table::try_from(recipe).expect("a recipe holds only plain values")
}

pub(crate) fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), RecipeError> {
    if range.contains(&value) {
        return Ok(());
    }

    let (least, most) = range.into_inner();
    Err(RecipeError::Value(format!(
        "{key} is {value}, but it goes from {least} to {most}"
    )))
}

/// A size is written as `"4x5"`.
pub(crate) mod size {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        (rows, columns): &(usize, usize),
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{rows}x{columns}"))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<(usize, usize), D::Error> {
        String::deserialize(deserializer)?
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.trim().parse().ok().zip(columns.trim().parse().ok()))
            .ok_or_else(|| D::Error::custom("expected ROWSxCOLS, such as \"4x5\","))
    }
}

//! A record: a JSON object such as a line of `dooz analyze --json`, or a dictionary from Python.

use serde_json::{Map, Value};

use super::ReadError;
use super::clean::bare_name;
use super::likeness::resembles_board;
use super::notes::{BOARD_NAMES, LIST_NAMES, MOVER_NAMES, Notes, side_named};

/// The fields of a record that are not null, under their bare names. Those of inner records follow.
pub(super) struct Object(Vec<(String, Value)>);

impl Object {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if !text.trim_start().starts_with('{') {
            return None;
        }
        Some(Self::of(json(text)?.as_object()?))
    }

    /// The record that `text` is, or that it holds as the one item of an array.
    pub(super) fn alone_in(text: &str) -> Result<Option<Self>, ReadError> {
        let start = text.trim_start();
        let first = start.strip_prefix('[').unwrap_or(start).trim_start();
        if !first.starts_with('{') {
            return Ok(None);
        }

        match json(text) {
            Some(Value::Array(items)) if items.len() > 1 => Err(unclear(
                "this is more than one record: give one, or read them all with analyze --file",
            )),
            Some(Value::Array(items)) => Ok(items.iter().find_map(Value::as_object).map(Self::of)),
            record => Ok(record.as_ref().and_then(Value::as_object).map(Self::of)),
        }
    }

    fn of(fields: &Map<String, Value>) -> Self {
        let own = fields.iter().filter(|(_, value)| !value.is_null());
        let own = own.map(|(name, value)| (bare_name(name), value.clone()));
        let inner = fields.values().filter_map(Value::as_object);

        Self(own.chain(inner.flat_map(|it| Self::of(it).0)).collect())
    }

    /// The text of the first of these fields that is there.
    pub(super) fn field(&self, names: &[&str]) -> Option<String> {
        self.named(names).next().map(text_of)
    }

    pub(super) fn notes(&self) -> Result<Notes, ReadError> {
        Ok(Notes {
            to_move: side_named(&self.field(&MOVER_NAMES).unwrap_or_default(), None)?,
            k: Notes::k_named(&self.field(&["k"]).unwrap_or_default())?,
        })
    }

    /// The board: a field that is named and shaped like one, or else the only long list.
    pub(super) fn board(&self) -> Result<Option<String>, ReadError> {
        // A `state` may be an id, and a `position` a move.
        let is_board = |text: &String| text.len() >= 9 && resembles_board(text);
        let named = self.named(&BOARD_NAMES).filter(|value| !value.is_number());

        if let Some(board) = named.map(text_of).find(is_board) {
            return Ok(Some(board));
        }

        let lists: Vec<String> = (self.0.iter())
            .filter(|(_, value)| value.is_array())
            .map(|(_, list)| list.to_string())
            .filter(|list| !list.contains('{') && list.matches([',', '"']).count() >= 8)
            .collect();
        let is_text = |value: &Value| value.is_string() && resembles_board(&text_of(value));
        let is_named = self.named(&BOARD_NAMES).any(is_text)
            || self.named(&LIST_NAMES).any(|value| !value.is_number());

        match &lists[..] {
            _ if is_named || lists.is_empty() => Ok(self.field(&BOARD_NAMES)),
            [only] => Ok(Some(only.clone())),
            _ => Err(unclear(
                "this record has several lists: call one of them board",
            )),
        }
    }

    pub(super) fn moves(&self) -> Option<String> {
        self.field(&[&LIST_NAMES[..], &BOARD_NAMES].concat())
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = &Value> {
        let field = |wanted: &&str| self.0.iter().find(|(name, _)| name == wanted);
        names.iter().filter_map(field).map(|(_, value)| value)
    }
}

/// Reads JSON, also as Python prints it.
pub(super) fn json(text: &str) -> Option<Value> {
    const PYTHON: [(&str, &str); 7] = [
        ("'", "\""),
        ("None", "null"),
        ("NaN", "null"),
        ("-Infinity", "null"),
        ("Infinity", "null"),
        ("True", "true"),
        ("False", "false"),
    ];

    let value = serde_json::from_str(text).ok().or_else(|| {
        let translate = |text: String, (python, json)| text.replace(python, json);
        serde_json::from_str(&PYTHON.into_iter().fold(text.to_owned(), translate)).ok()
    });
    value.map(unwrapped)
}

/// The records in `{"games": [...]}`, or in `{"7": {...}, "8": {...}}`, as an array.
fn unwrapped(value: Value) -> Value {
    let Value::Object(fields) = &value else {
        return value;
    };

    let is_record = |value: &Value| value.as_object().is_some_and(names_a_board);
    if names_a_board(fields) {
        return value;
    } else if fields.len() > 1 && fields.values().all(is_record) {
        return fields.values().cloned().collect();
    }

    let arrays: Vec<_> = (fields.iter())
        .map(|(name, inner)| (name, unwrapped(inner.clone())))
        .filter(|(_, inner)| inner.is_array())
        .collect();

    let is_alone = arrays.len() == 1;
    let records = arrays.into_iter().find(|(name, array)| {
        *name == "boards" || is_record(&array[0]) || is_alone && array[0].is_object()
    });
    records.map_or_else(|| value.clone(), |(_, array)| array)
}

fn names_a_board(fields: &Map<String, Value>) -> bool {
    let mut names = fields.keys().map(|name| bare_name(name));
    names.any(|name| BOARD_NAMES.contains(&&*name) || LIST_NAMES.contains(&&*name))
}

fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

fn unclear(reason: &str) -> ReadError {
    ReadError::Unclear(reason.to_owned())
}

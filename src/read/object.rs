//! A JSON object, such as a line of `dooz analyze --json`.

use serde_json::{Map, Value};

use super::clean::bare_name;

/// The fields of an object, under their bare names.
pub(super) struct Object(Vec<(String, Value)>);

impl Object {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if !text.trim_start().starts_with('{') {
            return None;
        }

        let fields: Map<String, Value> = serde_json::from_str(text).ok()?;
        let bare = |(name, value): (String, Value)| (bare_name(&name), value);
        Some(Self(fields.into_iter().map(bare).collect()))
    }

    /// The text of the first of these fields that is there and not null.
    pub(super) fn field(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(
            |wanted| match &self.0.iter().find(|(name, _)| name == wanted)?.1 {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                other => Some(other.to_string()),
            },
        )
    }
}

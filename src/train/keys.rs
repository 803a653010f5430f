//! A recipe as keys and values: reading them and writing them.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Goal, LearnerKind, Recipe, RecipeError};
use crate::game::text::shortened;
use crate::game::{Rule, Variant, VariantError, parse_size};

type Keys = Map<String, Value>;

const ONLY_UP_TO_8X8: &str = "learner teacher detectors symmetry init hidden layers goal \
                              min_games max_games horizon steps_per_round polish discount";
const ONLY_BEYOND_8X8: &str = "first_nodes nodes growth lambda value_weight memory reuse averaging";

impl Recipe {
    /// The most that a recipe's file may take.
    pub const MAX_BYTES: u64 = 64 * 1024;

    /// Reads a recipe. What it leaves out gets the default for its board and learner.
    pub fn from_toml(text: &str) -> Result<Self, RecipeError> {
        Self::from_toml_layers([text])
    }

    /// Reads several TOML texts as one recipe. A later text's keys override an earlier one's.
    pub fn from_toml_layers<'a>(
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, RecipeError> {
        let mut given = Keys::new();
        for text in texts {
            let broken = |error| RecipeError::Invalid(format!("{error}").trim_end().into());
            given.extend(toml::from_str::<Keys>(text).map_err(broken)?);
        }

        // The board, the learner and the teacher choose the defaults, so the keys are read twice.
        let board = take_board(&mut given)?;
        let outline = Self::default().with_keys(board, &given)?;
        let mut defaults = Self::new(board, outline.learner);

        if given.contains_key("teacher") {
            defaults = defaults.with_teacher(outline.teacher);
        }
        defaults.min_games = defaults.min_games.min(outline.max_games / 2);
        if outline.has_horizon() && !defaults.has_horizon() {
            defaults.goal = Goal::Practice;
        }

        let recipe = defaults.with_keys(board, &given)?;
        recipe.validate()?;
        Ok(recipe)
    }

    /// The recipe with every key written out.
    pub fn to_toml(&self) -> String {
        let mut keys = self.keys();

        keys.retain(|_, value| !value.is_null());
        toml::to_string(&keys).expect("a valid recipe holds only plain values")
    }

    /// A key that does nothing on this board must be left as it was.
    pub(super) fn check_idle_keys(&self) -> Result<(), RecipeError> {
        let own = self.fields();
        let usual = Self::new(self.board, LearnerKind::Perceptron).fields();

        match self.idle_keys().find(|&key| own[key] != usual[key]) {
            Some(key) => Err(self.idle_key(key)),
            None => Ok(()),
        }
    }

    fn idle_keys(&self) -> impl Iterator<Item = &'static str> {
        if self.is_for_engine() {
            ONLY_UP_TO_8X8.split(' ')
        } else {
            ONLY_BEYOND_8X8.split(' ')
        }
    }

    fn idle_key(&self, key: &str) -> RecipeError {
        RecipeError::Invalid(if self.is_for_engine() {
            format!(
                "{key} is for boards up to 8x8: beyond, a perceptron of one shape starts from \
                 the rules. Leave it out, and change games, nodes or learning_rate instead"
            )
        } else {
            format!("{key} is for five in a row on a board with a side over 8; leave it out")
        })
    }

    /// Every field but the board.
    fn fields(&self) -> Keys {
        match Self::serialize(self, serde_json::value::Serializer) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("a struct of plain values becomes an object"),
        }
    }

    pub(super) fn keys(&self) -> Keys {
        let (rows, columns) = self.board.size();
        let mut keys = Keys::new();

        keys.insert("size".into(), format!("{rows}x{columns}").into());
        keys.insert("k".into(), self.board.k().into());
        if self.is_for_engine() {
            keys.insert("rule".into(), self.board.rule().to_string().into());
        }

        keys.extend(self.fields());
        for key in self.idle_keys() {
            keys.shift_remove(key);
        }
        keys
    }

    /// Sets the keys one by one, so that an error names the one at fault.
    fn with_keys(mut self, board: Variant, given: &Keys) -> Result<Self, RecipeError> {
        self.board = board;
        let mut fields = self.fields();

        for (key, value) in given {
            // It does no harm to say of five in a row what is true of it.
            let is_true = value == "perceptron" || value == "rules";
            if !is_true && self.idle_keys().any(|idle| idle == key) {
                return Err(self.idle_key(key));
            }
            let Some(usual) = fields.insert(key.clone(), value.clone()) else {
                let known: Vec<String> = self.keys().into_iter().map(|(key, _)| key).collect();
                let (key, known) = (shortened(key, 40), known.join(", "));
                let message = format!("unknown key `{key}`; the keys are {known}");
                return Err(RecipeError::Invalid(message));
            };

            self = match (Self::deserialize(&fields), usual) {
                (Ok(recipe), _) if !value.is_null() => Self { board, ..recipe },
                (Err(cause), Value::String(_)) if value.is_string() => {
                    return Err(RecipeError::Invalid(format!("in `{key}`, {cause}")));
                }
                (_, Value::String(_)) => return Err(must_be(key, "a word in quotes")),
                (_, Value::Bool(_)) => return Err(must_be(key, "true or false")),
                (_, usual) if usual.is_f64() => return Err(must_be(key, "a number")),
                _ => return Err(must_be(key, "a whole number from 0")),
            };
        }
        Ok(self)
    }
}

impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(serializer)
    }
}

fn take_board(given: &mut Keys) -> Result<Variant, RecipeError> {
    let mut word = |key, usual: &str| match given.shift_remove(key) {
        None => Ok(usual.to_owned()),
        Some(Value::String(word)) => Ok(word),
        Some(_) => Err(must_be(key, &format!("in quotes, such as \"{usual}\""))),
    };
    let rule = word("rule", "freestyle")?
        .parse()
        .map_err(VariantError::from)?;
    let usual = if rule == Rule::Renju { "15x15" } else { "3x3" };
    let size = parse_size(&word("size", usual)?)?;

    let k = given.shift_remove("k").map(serde_json::from_value);
    let k = k.transpose().map_err(|_| must_be("k", "a whole number"))?;
    Ok(Variant::new(size, k, rule)?)
}

fn must_be(key: &str, kind: &str) -> RecipeError {
    RecipeError::Invalid(format!("`{key}` must be {kind}"))
}

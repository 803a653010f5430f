//! A node's record, such as `{"name": "A", "type": "max", "children": [...]}`.

use super::items::Item;

/// What a field of a record tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Id,
    Name,
    Value,
    Children,
    /// One child of two: `left` or `right`.
    Branch,
    Parent,
    /// The far end of an edge, whose near end is the parent.
    Child,
    Mover,
    IsMax,
    IsMin,
    IsChance,
    Probability,
}

impl Field {
    pub(super) fn named(key: &str) -> Option<Self> {
        Some(match key.to_lowercase().replace('_', "").as_str() {
            "id" => Self::Id,
            "name" | "label" | "node" => Self::Name,
            "value" | "val" | "score" | "utility" | "eval" => Self::Value,
            "children" | "kids" | "successors" | "subtrees" | "branches" => Self::Children,
            "left" | "right" => Self::Branch,
            "parent" | "parentid" | "from" | "source" => Self::Parent,
            "child" | "to" | "target" => Self::Child,
            "type" | "nodetype" | "kind" | "player" | "side" | "turn" => Self::Mover,
            "max" | "ismax" | "ismaxnode" | "ismaxturn" | "ismaxplayer" | "maxplayer"
            | "maximizing" | "ismaximizing" | "maximizingplayer" | "ismaximizingplayer" => {
                Self::IsMax
            }
            "min" | "ismin" | "isminnode" | "minimizing" | "isminimizing" => Self::IsMin,
            "chance" | "ischance" | "ischancenode" => Self::IsChance,
            "probability" | "probabilities" | "prob" | "probs" | "p" => Self::Probability,
            _ => return None,
        })
    }
}

/// The fields of a list that are known by their keys.
pub(super) fn fields(list: &Item) -> impl Iterator<Item = (Field, &Item)> {
    let members = list.members().iter();
    members.filter_map(|member| Some((Field::named(member.key.as_deref()?)?, member)))
}

/// The word in a field, unless it is missing or null.
pub(super) fn word_in(record: &Item, wanted: Field) -> Option<&str> {
    let (_, member) = fields(record).find(|&(field, _)| field == wanted)?;
    member.word().filter(|_| !member.is_null())
}

/// Whether a list describes one node. In `{"left": [3, 6], "right": [2, 8]}` the keys are names.
pub(super) fn is_record(list: &Item) -> bool {
    fields(list).any(|(field, member)| match field {
        Field::Children => true,
        Field::Branch => is_record(member),
        Field::Id | Field::Name | Field::Value | Field::Parent => member.word().is_some(),
        _ => false,
    })
}

/// Whether a list can be nothing but a record. `{"value": 3}` is also a leaf named `value`.
pub(super) fn is_surely_record(list: &Item) -> bool {
    let holds_more_than_numbers = |(_, field): (Field, &Item)| {
        let mut members = field.members().iter();
        members.any(|member| member.word().is_none())
    };

    is_record(list) && (fields(list).count() > 1 || fields(list).any(holds_more_than_numbers))
}

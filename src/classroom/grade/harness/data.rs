//! A program's data, as a harness shows it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Type;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(in crate::classroom::grade) enum Data {
    /// A map is a list of objects with the fields `key` and `value`. Only the first items are there.
    List {
        id: u32,
        class: String,
        length: usize,
        items: Vec<Self>,
    },
    /// Java gives the declared type of a field that holds a list.
    Object {
        id: u32,
        class: String,
        fields: Vec<(String, Self, Option<Type>)>,
    },
    Plain(Value),
}

/// What a cell can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Symbol {
    Nothing,
    Truth(bool),
    Number(i64),
    Letter(String),
    Text(String),
    /// An enum's name and its constant's.
    Constant(String, String),
    /// Any object of this class.
    Instance(String),
    Other,
}

impl Data {
    pub(in crate::classroom::grade) fn of(value: &Value) -> Self {
        Self::deserialize(value).unwrap_or(Self::Plain(Value::Null))
    }

    pub(in crate::classroom::grade) fn symbol(&self) -> Symbol {
        match self {
            Self::Plain(value) => Symbol::of(value),
            Self::Object { class, .. } => Symbol::Instance(class.clone()),
            Self::List { .. } => Symbol::Other,
        }
    }

    /// The plain values within it, in order.
    pub(in crate::classroom::grade) fn leaves(&self) -> Vec<Symbol> {
        match self {
            Self::Plain(value) => vec![Symbol::of(value)],
            Self::List { items, .. } => items.iter().flat_map(Self::leaves).collect(),
            Self::Object { fields, .. } => fields.iter().flat_map(|(_, data, _)| data.leaves()).collect(),
        }
    }
}

impl Symbol {
    pub(in crate::classroom::grade) fn of(value: &Value) -> Self {
        let part = |name: &str| value[name].as_str().map(str::to_owned);
        match value {
            Value::Null => Self::Nothing,
            Value::Bool(truth) => Self::Truth(*truth),
            Value::Number(number) => number
                .as_f64()
                .filter(|number| number.fract() == 0.0)
                .map_or(Self::Other, |whole| Self::Number(whole as i64)),
            Value::String(text) => Self::Text(text.clone()),
            _ => match (part("letter"), part("class"), part("constant")) {
                (Some(letter), ..) => Self::Letter(letter),
                (_, Some(class), Some(constant)) => Self::Constant(class, constant),
                (_, Some(class), None) => Self::Instance(class),
                _ => Self::Other,
            },
        }
    }

    /// As in an order. An instance must be made by a call.
    pub(in crate::classroom::grade) fn value(&self) -> Value {
        match self {
            Self::Truth(truth) => json!(truth),
            Self::Number(number) => json!(*number as i32),
            Self::Letter(letter) => json!({ "letter": letter }),
            Self::Text(text) => json!(text),
            Self::Constant(class, constant) => json!({ "class": class, "constant": constant }),
            Self::Nothing | Self::Instance(_) | Self::Other => Value::Null,
        }
    }

    pub(in crate::classroom::grade) fn number(&self) -> Option<i64> {
        match self {
            Self::Truth(truth) => Some(i64::from(*truth)),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// As in Python, true is 1.
    pub(in crate::classroom::grade) fn is(&self, other: &Self) -> bool {
        self == other || self.number().is_some() && self.number() == other.number()
    }
}

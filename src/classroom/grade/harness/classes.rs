//! A submission's classes and their members, as a harness describes them. A Python file counts as a class.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
pub(in crate::classroom::grade) struct Class {
    pub(in crate::classroom::grade) name: String,
    /// Itself, and those of the student's that it extends or implements.
    pub(in crate::classroom::grade) supers: Vec<String>,
    /// If it is an enum.
    pub(in crate::classroom::grade) constants: Vec<String>,
    pub(in crate::classroom::grade) members: Vec<Member>,
}

#[derive(Clone, Debug, Deserialize)]
pub(in crate::classroom::grade) struct Member {
    /// What the harness knows it by.
    pub(in crate::classroom::grade) id: String,
    pub(in crate::classroom::grade) name: String,
    pub(in crate::classroom::grade) kind: MemberKind,
    pub(in crate::classroom::grade) parameters: Vec<Parameter>,
    pub(in crate::classroom::grade) result: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::classroom::grade) enum MemberKind {
    Constructor,
    Method,
    /// It needs no object.
    Function,
    /// A Python file, run as a script.
    Program,
}

#[derive(Clone, Debug, Deserialize)]
pub(in crate::classroom::grade) struct Parameter {
    pub(in crate::classroom::grade) name: String,
    #[serde(rename = "type")]
    pub(in crate::classroom::grade) takes: Type,
    #[serde(default)]
    pub(in crate::classroom::grade) is_optional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(in crate::classroom::grade) struct Type {
    pub(in crate::classroom::grade) kind: Kind,
    pub(in crate::classroom::grade) name: String,
    /// The types of its items, or of its keys and values.
    pub(in crate::classroom::grade) of: Vec<Self>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::classroom::grade) enum Kind {
    Number,
    Decimal,
    Truth,
    Letter,
    Text,
    /// An array too.
    List,
    Set,
    Map,
    Point,
    /// One of the student's.
    Class,
    Nothing,
    Other,
    /// Python does not say.
    Any,
}

impl Class {
    /// Without its package or file. An anonymous class has the name of the one round it.
    pub(in crate::classroom::grade) fn short_name(name: &str) -> &str {
        name.trim_end_matches(".py")
            .rsplit(['.', '$', ':', '/'])
            .find(|part| part.parse::<u32>().is_err())
            .unwrap_or_default()
    }

    pub(in crate::classroom::grade) fn members_of(&self, kind: MemberKind) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.kind == kind)
    }
}

impl Member {
    pub(in crate::classroom::grade) fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }
}

impl Type {
    /// The type of a cell, if this is a list of rows.
    pub(in crate::classroom::grade) fn cell(&self) -> Option<&Self> {
        let row = self.of.first().filter(|row| self.kind == Kind::List && row.kind == Kind::List)?;
        row.of.first()
    }
}

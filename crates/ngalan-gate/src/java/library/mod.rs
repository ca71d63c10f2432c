//! Every method that code can call. Of overloads that fit, the first listed is taken.

mod annotation_sets;
mod collections;
mod document;
mod numbers;
mod strings;

use super::Machine;
use super::value::{Result, Type, Value};

/// The most arguments that a method has, with its receiver.
pub(super) const MAX_ARGUMENTS: usize = 5;

type Run = fn(&mut Machine, &[Value]) -> Result;

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Instance(Type),
    /// A static method, or the constructor if its name is `new`.
    Class(&'static str),
}

pub(super) struct Method {
    pub owner: Owner,
    pub name: &'static str,
    parameters: &'static [Type],
    pub result: Type,
    /// Is given the receiver, if there is one, and then the arguments.
    pub run: Run,
}

impl Method {
    pub fn receiver(&self) -> Option<Type> {
        if let Owner::Instance(receiver) = self.owner { Some(receiver) } else { None }
    }

    /// Whether it can be given a receiver, if it has one, and arguments of these types.
    pub fn accepts(&self, given: impl ExactSizeIterator<Item = Type>) -> bool {
        let wanted = self.receiver().into_iter().chain(self.parameters.iter().copied());
        wanted.clone().count() == given.len() && wanted.zip(given).all(|(w, g)| w.accepts(g))
    }
}

/// Lists methods as `Receiver.name(Parameters) -> Result = code;`, with `::` for static ones.
macro_rules! table {
    (@owner $receiver:ident .) => { $crate::java::library::Owner::Instance(Type::$receiver) };
    (@owner $class:ident ::) => { $crate::java::library::Owner::Class(stringify!($class)) };
    ($($owner:ident $dot:tt $name:ident($($parameter:ident),*) -> $result:ident = $run:expr;)*) => {
        &[$($crate::java::library::Method {
            owner: table!(@owner $owner $dot),
            name: stringify!($name),
            parameters: &[$(Type::$parameter),*],
            result: Type::$result,
            run: $run,
        }),*]
    };
}
use table;

pub(super) fn methods() -> impl Iterator<Item = &'static Method> {
    let tables = [
        annotation_sets::METHODS,
        document::METHODS,
        collections::METHODS,
        strings::METHODS,
        numbers::METHODS,
        OBJECT,
    ];
    tables.into_iter().flatten()
}

/// Printing is accepted, since grammars are full of it, and does nothing.
const OBJECT: &[Method] = table! {
    Any.equals(Any) -> Boolean = |_, a| Ok((a[0] == a[1]).into());
    Any.toString() -> String = |m, a| m.as_symbol(a[0]).map(Value::Text);
    Exception.getMessage() -> String = |_, a| match a[0] {
        Value::Exception { message, .. } => Ok(Value::Text(message)),
        other => Err(other.is_no(Type::Exception)),
    };
    Exception.printStackTrace() -> Any = nothing;
    Out::print(Any) -> Any = nothing;
    Out::println() -> Any = nothing;
    Out::println(Any) -> Any = nothing;
    Out::pr(Any) -> Any = nothing;
    Out::prln(Any) -> Any = nothing;
};

fn nothing(_: &mut Machine, _: &[Value]) -> Result {
    Ok(Value::Null)
}

/// The value of one of GATE's `ANNIEConstants`.
pub(super) fn string_constant(name: &str) -> Option<&'static str> {
    Some(match name {
        "TOKEN_ANNOTATION_TYPE" => "Token",
        "SPACE_TOKEN_ANNOTATION_TYPE" => "SpaceToken",
        "SENTENCE_ANNOTATION_TYPE" => "Sentence",
        "LOOKUP_ANNOTATION_TYPE" => "Lookup",
        "PERSON_ANNOTATION_TYPE" => "Person",
        "LOCATION_ANNOTATION_TYPE" => "Location",
        "ORGANIZATION_ANNOTATION_TYPE" => "Organization",
        "DATE_ANNOTATION_TYPE" => "Date",
        "TOKEN_STRING_FEATURE_NAME" => "string",
        "TOKEN_CATEGORY_FEATURE_NAME" => "category",
        "TOKEN_KIND_FEATURE_NAME" => "kind",
        "TOKEN_LENGTH_FEATURE_NAME" => "length",
        "TOKEN_ORTH_FEATURE_NAME" => "orth",
        "LOOKUP_MAJOR_TYPE_FEATURE_NAME" => "majorType",
        "LOOKUP_MINOR_TYPE_FEATURE_NAME" => "minorType",
        "PERSON_GENDER_FEATURE_NAME" => "gender",
        _ => return None,
    })
}

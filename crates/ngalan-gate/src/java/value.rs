//! The values of the subset, and their types.

use ngalan_rules::store::{self, AnnotationId, Set, Symbol};
use ngalan_text::Span;

/// A value. Objects are indexes into the [heap](super::heap), which lasts for one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Bool(bool),
    /// `int`, `long` and their boxes.
    Integer(i64),
    Float(f64),
    /// A UTF-16 unit.
    Char(u16),
    Text(Symbol),
    Builder(usize),
    List(usize),
    Set(usize),
    Iterator(usize),
    Map(Map),
    Annotation(AnnotationId),
    /// A byte of the text.
    Node(u32),
    /// One of the document's sets, as it changes.
    Live(Set),
    /// What a query or a label selected, in document order.
    Selection(usize),
    Document,
    Content(Span),
    Bindings,
    Context,
    OffsetComparator,
    Exception {
        class: Symbol,
        message: Symbol,
    },
}

/// Where a map keeps its entries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Map {
    Heap(usize),
    Of(AnnotationId),
    OfDocument,
}

impl From<store::Value> for Value {
    fn from(value: store::Value) -> Self {
        match value {
            store::Value::Text(symbol) => Self::Text(symbol),
            store::Value::Integer(number) => Self::Integer(number),
            store::Value::Float(number) => Self::Float(number),
            store::Value::Bool(truth) => Self::Bool(truth),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

/// As much of a Java type as it takes to choose a method. Type arguments are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// `Object`, and whatever comes out of a collection: known only at run time.
    Any,
    Boolean,
    Int,
    Long,
    Double,
    Char,
    String,
    StringBuilder,
    Collection,
    Iterator,
    Map,
    Annotation,
    AnnotationSet,
    Node,
    Document,
    DocumentContent,
    Bindings,
    ActionContext,
    Comparator,
    Exception,
}

impl Type {
    /// The type that has this name, without its package.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Object" | "Number" | "var" => Self::Any,
            "boolean" | "Boolean" => Self::Boolean,
            "int" | "Integer" => Self::Int,
            "long" | "Long" => Self::Long,
            "double" | "Double" | "float" | "Float" => Self::Double,
            "char" | "Character" => Self::Char,
            "String" => Self::String,
            "StringBuilder" | "StringBuffer" => Self::StringBuilder,
            "Collection" | "List" | "ArrayList" | "LinkedList" | "Vector" | "Set" | "HashSet"
            | "LinkedHashSet" => Self::Collection,
            "Iterator" => Self::Iterator,
            "FeatureMap" | "Map" | "HashMap" | "LinkedHashMap" => Self::Map,
            "Annotation" => Self::Annotation,
            "AnnotationSet" => Self::AnnotationSet,
            "Node" => Self::Node,
            "Document" => Self::Document,
            "DocumentContent" => Self::DocumentContent,
            "Comparator" | "OffsetComparator" => Self::Comparator,
            _ if name.ends_with("Exception") || name == "Throwable" => Self::Exception,
            _ => return None,
        })
    }

    pub fn of(value: Value) -> Self {
        match value {
            Value::Null => Self::Any,
            Value::Bool(_) => Self::Boolean,
            Value::Integer(_) => Self::Int,
            Value::Float(_) => Self::Double,
            Value::Char(_) => Self::Char,
            Value::Text(_) => Self::String,
            Value::Builder(_) => Self::StringBuilder,
            Value::List(_) | Value::Set(_) => Self::Collection,
            Value::Iterator(_) => Self::Iterator,
            Value::Map(_) => Self::Map,
            Value::Annotation(_) => Self::Annotation,
            Value::Node(_) => Self::Node,
            Value::Live(_) | Value::Selection(_) => Self::AnnotationSet,
            Value::Document => Self::Document,
            Value::Content(_) => Self::DocumentContent,
            Value::Bindings => Self::Bindings,
            Value::Context => Self::ActionContext,
            Value::OffsetComparator => Self::Comparator,
            Value::Exception { .. } => Self::Exception,
        }
    }

    /// Whether something of type `given` may stand where this type is wanted.
    pub fn accepts(self, given: Self) -> bool {
        self == given
            || matches!(
                (self, given),
                (Self::Any, _)
                    | (_, Self::Any)
                    | (Self::Collection, Self::AnnotationSet)
                    | (Self::Long, Self::Int)
                    | (Self::Double, Self::Int | Self::Long)
            )
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Long | Self::Double | Self::Char)
    }
}

/// Why code stopped.
#[derive(Debug)]
pub(super) enum Abort {
    /// An exception's class and message.
    Thrown(Box<(String, String)>),
    /// No `catch` can stop this one.
    OutOfFuel,
}

pub(super) type Result<T = Value> = std::result::Result<T, Abort>;

pub(super) fn exception(class: &str, message: impl ToString) -> Abort {
    Abort::Thrown(Box::new((class.to_owned(), message.to_string())))
}

impl Value {
    /// The exception for using this value as a `wanted`.
    pub fn is_no(self, wanted: Type) -> Abort {
        match self {
            Self::Null => exception("NullPointerException", format!("this {wanted:?} is null")),
            _ => exception("ClassCastException", format!("{:?} is not {wanted:?}", Type::of(self))),
        }
    }

    pub fn truth(self) -> Result<bool> {
        if let Self::Bool(truth) = self { Ok(truth) } else { Err(self.is_no(Type::Boolean)) }
    }

    pub fn integer(self) -> Result<i64> {
        match self {
            Self::Integer(number) => Ok(number),
            Self::Char(unit) => Ok(unit.into()),
            Self::Float(number) => Ok(number as i64),
            _ => Err(self.is_no(Type::Long)),
        }
    }

    pub fn float(self) -> Result<f64> {
        if let Self::Float(number) = self { Ok(number) } else { Ok(self.integer()? as f64) }
    }

    /// As an index that must be less than `limit`.
    pub fn index(self, limit: usize) -> Result<usize> {
        let number = self.integer()?;
        let index = usize::try_from(number).ok().filter(|&index| index < limit);
        index.ok_or_else(|| exception("IndexOutOfBoundsException", format!("index {number}")))
    }

    pub fn symbol(self) -> Result<Symbol> {
        if let Self::Text(symbol) = self { Ok(symbol) } else { Err(self.is_no(Type::String)) }
    }

    pub fn annotation(self) -> Result<AnnotationId> {
        if let Self::Annotation(id) = self { Ok(id) } else { Err(self.is_no(Type::Annotation)) }
    }

    pub fn map(self) -> Result<Map> {
        if let Self::Map(map) = self { Ok(map) } else { Err(self.is_no(Type::Map)) }
    }

    /// As a number of another type. Null stays null, as a box does.
    pub fn convert(self, to: Type) -> Result {
        Ok(match to {
            _ if self == Self::Null => self,
            Type::Double => Self::Float(self.float()?),
            Type::Char => Self::Char(self.integer()? as u16),
            _ => Self::Integer(self.integer()?),
        })
    }
}

//! Literals and template calls.

use super::lexer::Token;
use super::{Parser, Result};
use crate::jape::syntax::{Literal, Property};

/// Templates can build on each other, and so could double in size with each line.
const MAX_TEMPLATE_BYTES: usize = 1 << 20;

impl Parser<'_> {
    pub(super) fn value(&mut self) -> Result<Literal> {
        let names = &mut self.defined.tables.names;
        let literal = match &self.lexer.token {
            Token::Name("true") => Literal::Bool(true),
            Token::Name("false") => Literal::Bool(false),
            Token::Name(text) => Literal::Text(names.intern(text)),
            Token::Quoted(text) => Literal::Text(names.intern(text)),
            Token::Integer(number) => Literal::Integer(*number),
            Token::Float(number) => Literal::Float(number.to_bits()),
            Token::Sign("[") => return self.nested(Self::template_call),
            _ => return Err(self.expected("a value")),
        };
        self.lexer.advance()?;
        Ok(literal)
    }

    pub(super) fn literal_text(&self, literal: Literal) -> String {
        match literal {
            Literal::Text(name) => self.defined.tables.names.word(name).to_owned(),
            Literal::Integer(number) => number.to_string(),
            Literal::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            Literal::Bool(truth) => truth.to_string(),
        }
    }

    /// The name after an `@`.
    pub(super) fn property(&mut self) -> Result<Property> {
        let place = self.lexer.place();
        match self.name("`string`, `cleanString` or `length`")? {
            "string" => Ok(Property::String),
            "cleanString" => Ok(Property::CleanString),
            "length" => Ok(Property::Length),
            name => Err(place
                .diagnose(format!("unknown property `@{name}`"))
                .choices(name, ["string", "cleanString", "length"])),
        }
    }

    fn template_call(&mut self) -> Result<Literal> {
        self.expect("[")?;
        let place = self.lexer.place();
        let name = self.name("a template's name")?;
        let templates = &self.defined.templates;
        let template = *templates.get(name).ok_or_else(|| {
            let error = place.diagnose(format!("no template `{name}` is defined yet"));
            error.choices(name, templates.keys().map(String::as_str))
        })?;
        let text = self.literal_text(template);
        let mut arguments = Vec::new();
        while !self.eat("]")? {
            let place = self.lexer.place();
            let key = self.name("a parameter or `]`")?;
            if !placeholders(&text).any(|(_, known)| known == key) {
                let error = place.diagnose(format!("template `{name}` has no parameter `{key}`"));
                return Err(error.choices(key, placeholders(&text).map(|(_, known)| known)));
            }
            self.expect("=")?;
            let value = self.value()?;
            arguments.push((key, self.literal_text(value)));
            self.eat(",")?;
        }
        if arguments.is_empty() {
            return Ok(template);
        }
        let (mut filled, mut copied) = (String::new(), 0);
        for (at, key) in placeholders(&text) {
            if let Some((_, value)) = arguments.iter().rfind(|argument| argument.0 == key) {
                filled.extend([&text[copied..at], value]);
                copied = at + "${}".len() + key.len();
            }
            if filled.len() > MAX_TEMPLATE_BYTES {
                return Err(place.diagnose("this template grows to more than a megabyte"));
            }
        }
        filled.push_str(&text[copied..]);
        Ok(Literal::Text(self.defined.tables.names.intern(&filled)))
    }
}

/// The offset and key of each `${key}`.
fn placeholders(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices("${").filter_map(|(at, _)| {
        let after = &text[at + 2..];
        let (key, rest) = after.split_at(after.find(['}', '$'])?);
        rest.starts_with('}').then_some((at, key))
    })
}

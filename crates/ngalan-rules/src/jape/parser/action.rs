//! The right-hand side of a rule.

use super::lexer::Token;
use super::{Macro, Parser, Result};
use crate::jape::Place;
use crate::jape::syntax::{Action, Assignment, Bound, CodeRole, Name, Origin};

/// Action macros can use each other, and so could double in size with each line.
const MAX_ACTIONS: usize = 1000;

#[derive(Clone, Default)]
pub(super) struct Actions {
    pub actions: Vec<Action>,
    /// The labels that they use. A macro's can be checked only once it stands in a rule.
    pub labels: Vec<(Name, Place)>,
}

impl Parser<'_> {
    /// Whether the body of a macro begins here with an action rather than a pattern.
    pub(super) fn at_action(&self) -> bool {
        let mut ahead = self.lexer.clone();
        let mut next = || ahead.advance().map_or(Token::End, |()| ahead.token.clone());
        match self.lexer.token {
            Token::Sign(":") => true,
            // A pattern starts `{!`, `{T}`, `{T,`, `{T@`, `{T within` or `{T.f` and an operator.
            Token::Sign("{") => match (next(), next(), next(), next()) {
                (Token::Sign("}"), ..) => true,
                (_, Token::Sign("("), ..) | (_, Token::Name(_), Token::Sign("=" | ";"), _) => true,
                (_, Token::Sign("."), _, after) => {
                    matches!(after, Token::Sign("(" | ".") | Token::Name(_))
                }
                _ => false,
            },
            Token::Name(name) => match self.defined.macros.get(name) {
                Some(body) => matches!(body, Macro::Actions(_)),
                None => matches!(name, "delete" | "retype" | "update"),
            },
            _ => false,
        }
    }

    pub(super) fn actions(&mut self) -> Result<Actions> {
        let mut parsed = Actions::default();
        loop {
            self.action(&mut parsed)?;
            if parsed.actions.len().max(parsed.labels.len()) > MAX_ACTIONS {
                let message = format!("a rule may have at most {MAX_ACTIONS} actions");
                return Err(self.lexer.place().diagnose(message));
            }
            if !self.eat(",")? {
                return Ok(parsed);
            }
        }
    }

    fn action(&mut self, parsed: &mut Actions) -> Result<()> {
        let action = match self.lexer.token {
            Token::Sign("{") => self.code_action(None, parsed)?,
            Token::Sign(":") => self.labelled_action(parsed)?,
            Token::Name(verb @ ("delete" | "retype" | "update"))
                if !self.defined.macros.contains_key(verb) =>
            {
                self.lexer.advance()?;
                Some(self.change(verb, parsed)?)
            }
            Token::Name(name) => {
                let Macro::Actions(body) = self.find_macro(name)? else {
                    let message = format!("macro `{name}` is a pattern, not an action");
                    return Err(self.lexer.place().diagnose(message));
                };
                parsed.actions.extend(body.actions.iter().cloned());
                parsed.labels.extend(body.labels.iter().cloned());
                self.lexer.advance()?;
                None
            }
            _ => {
                let help = "write `:label.Type = {}` to add an annotation, or `{}` to do nothing";
                return Err(self.expected("an action").help(help));
            }
        };
        parsed.actions.extend(action);
        Ok(())
    }

    fn labelled_action(&mut self, parsed: &mut Actions) -> Result<Option<Action>> {
        let label = self.used_label(parsed)?;
        if self.at("{") {
            return self.code_action(Some(label), parsed);
        }
        self.expect(".")?;
        let kind = self.kind()?;
        self.expect("=")?;
        Ok(Some(Action::Create { label, kind, features: self.assignments(parsed)? }))
    }

    fn code_action(&mut self, label: Option<Name>, parsed: &Actions) -> Result<Option<Action>> {
        let names = &self.defined.tables.names;
        let labels = parsed.labels.iter().map(|used| names.word(used.0).to_owned()).collect();
        Ok(self.code(CodeRole::Action(labels))?.map(|block| Action::Code { label, block }))
    }

    /// What follows `delete`, `retype` or `update`.
    fn change(&mut self, verb: &str, parsed: &mut Actions) -> Result<Action> {
        if verb == "delete" && !self.at(":") {
            let kind = self.kind()?;
            self.expect_word("within", "delete Type within :label")?;
            return Ok(Action::DeleteWithin { label: self.used_label(parsed)?, kind });
        }
        let bound = self.bound(parsed)?;
        Ok(match verb {
            "delete" => Action::Delete(bound),
            "retype" => {
                self.expect_word("as", "retype :label.Old as New")?;
                let kind = self.kind()?;
                let features = if self.eat("=")? { self.assignments(parsed)? } else { Vec::new() };
                Action::Retype { bound, kind, features }
            }
            _ => {
                self.expect("=")?;
                Action::Update { bound, features: self.assignments(parsed)? }
            }
        })
    }

    fn expect_word(&mut self, word: &'static str, form: &str) -> Result<()> {
        match self.eat_token(Token::Name(word))? {
            true => Ok(()),
            false => Err(self.expected(&format!("`{word}`")).help(format!("the form is `{form}`"))),
        }
    }

    fn used_label(&mut self, parsed: &mut Actions) -> Result<Name> {
        self.expect(":")?;
        let place = self.lexer.place();
        let label = self.label()?;
        parsed.labels.push((label, place));
        Ok(label)
    }

    /// `:label` or `:label.Type`.
    fn bound(&mut self, parsed: &mut Actions) -> Result<Bound> {
        let label = self.used_label(parsed)?;
        Ok(Bound { label, kind: if self.eat(".")? { Some(self.kind()?) } else { None } })
    }

    fn assignments(&mut self, parsed: &mut Actions) -> Result<Vec<Assignment>> {
        let mut assignments = Vec::new();
        self.expect("{")?;
        while !self.eat("}")? {
            assignments.push(match self.lexer.token {
                Token::Sign(":") => Assignment::CopyAll(self.bound(parsed)?),
                Token::Name(_) | Token::Quoted(_) => {
                    let feature = self.feature()?;
                    self.expect("=")?;
                    let mut origins = vec![self.origin(parsed)?];
                    while self.eat_token(Token::Name("else"))? {
                        origins.push(self.origin(parsed)?);
                    }
                    Assignment::Set(feature, origins)
                }
                _ => return Err(self.expected("`feature = value` or `}`")),
            });
            // GATE needs no comma between features.
            self.eat(",")?;
        }
        Ok(assignments)
    }

    fn origin(&mut self, parsed: &mut Actions) -> Result<Origin> {
        if !self.at(":") {
            return self.value().map(Origin::Literal);
        }
        let bound = self.bound(parsed)?;
        if self.eat("@")? {
            Ok(Origin::Text(bound, self.property()?))
        } else if self.eat(".")? {
            Ok(Origin::Feature(bound, self.feature()?))
        } else {
            let help = "copy with `:label.Type.feature`, `:label.Type@string` or `:label@string`";
            Err(self.expected("`.` or `@`").help(help))
        }
    }
}

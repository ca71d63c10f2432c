//! Lets texts that a grammar cannot tell apart share one value.

use std::sync::Arc;

use foldhash::HashMap;

use super::operand::{Operand, holds};
use crate::jape::Grammar;
use crate::jape::syntax::{Action, Assignment, Check, Literal, Name, Origin};
use crate::store::{Store, Value};

/// The values of one feature, for one grammar and one epoch of a store.
///
/// If each token holds its own spelling, each new word needs a feature map of its own, and memory
/// and time grow with the vocabulary. Yet a grammar asks only a few questions of a spelling, so the
/// first one to give some answers can stand in for all that give the same.
#[derive(Debug)]
pub struct StandIns {
    grammar: Arc<Grammar>,
    /// What the grammar asks, apart from equality. `None` if its actions may read the feature.
    checks: Option<Vec<Check>>,
    by_answers: HashMap<u64, Value>,
}

impl StandIns {
    /// Stand-ins for the values of `feature`, in a store that only `grammar` reads it from.
    pub fn new(grammar: Arc<Grammar>, feature: &str) -> Self {
        let feature = grammar.tables.names.get(feature);
        let atoms = grammar.tables.atoms.items.iter().filter(|atom| Some(atom.feature) == feature);
        let checks = atoms.map(|atom| atom.check);
        let checks: Vec<_> =
            checks.filter(|c| !matches!(c, Check::Equal(Literal::Text(_)))).collect();
        let rules = grammar.phases.iter().flat_map(|phase| &phase.rules);
        let is_read = rules.flat_map(|rule| &rule.actions).any(|action| may_read(action, feature));
        let checks = (!is_read && checks.len() <= u64::BITS as usize).then_some(checks);
        Self { grammar, checks, by_answers: HashMap::default() }
    }

    /// A value that the grammar treats just as it would `text`.
    pub fn of(&mut self, text: &str, store: &mut Store) -> Value {
        match self.answers(text) {
            Some(answers) => *self.by_answers.entry(answers).or_insert_with(|| store.text(text)),
            None => store.text(text),
        }
    }

    /// A bit for each check, unless the text must stand for itself.
    fn answers(&self, text: &str) -> Option<u64> {
        let (tables, operand) = (&self.grammar.tables, Operand::Text(text.into()));
        let mut checks = self.checks.as_ref().filter(|_| tables.names.get(text).is_none())?.iter();
        checks.try_fold(0, |bits, &check| {
            Some(bits << 1 | u64::from(holds(check, Some(&operand), tables).ok()?))
        })
    }
}

fn may_read(action: &Action, feature: Option<Name>) -> bool {
    let reads = |assignment: &Assignment| match assignment {
        Assignment::CopyAll(_) => true,
        Assignment::Set(_, origins) => origins
            .iter()
            .any(|origin| matches!(origin, &Origin::Feature(_, read) if Some(read) == feature)),
    };
    match action {
        Action::Code { .. } => true,
        Action::Delete(_) | Action::DeleteWithin { .. } => false,
        Action::Create { features, .. }
        | Action::Retype { features, .. }
        | Action::Update { features, .. } => features.iter().any(reads),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each word, the word that stands in for it.
    fn stand_ins(action: &str, words: &str) -> String {
        let source = format!(
            r#"Phase: P Input: Token Rule: R
            ({{Token.string == of}} | {{Token.string =~ "^Mc"}}):m --> :m.Name = {{{action}}}"#
        );
        let mut stand_ins =
            StandIns::new(Grammar::parse("p.jape", &source).unwrap().into(), "string");
        let mut store = Store::default();
        let words = words.split(' ').map(|word| match stand_ins.of(word, &mut store) {
            Value::Text(symbol) => store.name(symbol).to_owned(),
            other => panic!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn words_share_a_value_only_if_the_grammar_cannot_tell_them_apart() {
        let words = "Ana of McCoy Cebu McKay";
        assert_eq!(stand_ins("label = PER", words), "Ana of McCoy Ana McCoy");
        assert_eq!(stand_ins("label = :m.Token.string", words), words);
        assert_eq!(stand_ins(":m.Token", words), words);
    }
}

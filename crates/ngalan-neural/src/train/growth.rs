//! Fitting a model, trained or not, to new data: more symbols and word parts, other labels.

use std::cmp::Reverse;

use foldhash::HashMap;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::examples::Examples;
use crate::Model;
use crate::layers::{Kind, Layout, Parameter};
use crate::math::Matrix;
use crate::network::{OUTPUT, TRANSITIONS};
use crate::tags::Tag;

/// A rarer symbol gets no identity, so that training meets symbols that have none.
const FEWEST_SYMBOL_USES: u32 = 3;

/// A new label starts out unlikely.
const NEW_LABEL_BIAS: f32 = -2.0;

/// Gives the corpora's common symbols a place in the model's alphabets.
pub(super) fn grow_alphabets(model: &mut Model, corpora: &[Examples]) {
    for (kind, alphabet) in model.manifest.alphabets.iter_mut().enumerate() {
        let mut uses: HashMap<u64, u32> = HashMap::default();
        for &symbol in corpora.iter().flat_map(|corpus| &corpus.words.symbols[kind].items) {
            *uses.entry(symbol).or_default() += 1;
        }
        for known in alphabet.iter() {
            uses.remove(known);
        }
        let known = alphabet.len();
        alphabet.extend(
            uses.into_iter()
                .filter(|&(_, uses)| uses >= FEWEST_SYMBOL_USES)
                .map(|(symbol, _)| symbol),
        );
        alphabet[known..].sort_unstable();
    }
}

/// Gives the corpora's commonest new words and parts a row of zeros, and returns how often the
/// corpora use each row in an epoch.
pub(super) fn grow_parts(model: &mut Model, corpora: &[Examples], limit: usize) -> Vec<f32> {
    let mut uses: HashMap<u32, f32> = HashMap::default();
    for corpus in corpora {
        for (keys, count) in corpus.words.parts.iter().zip(corpus.word_counts()) {
            keys.iter()
                .for_each(|&key| *uses.entry(key).or_default() += count as f32 * corpus.share);
        }
    }
    let mut new: Vec<u32> =
        uses.keys().copied().filter(|&key| model.parts.row(key).is_none()).collect();
    new.sort_by_cached_key(|key| (Reverse(uses[key].to_bits()), *key));
    new.truncate(limit);
    model.parts.grow(&new, model.manifest.architecture.word_width);
    let mut by_row = vec![0.0; model.parts.rows.height()];
    for (key, uses) in uses {
        if let Some(row) = model.parts.row(key) {
            by_row[row as usize] = uses;
        }
    }
    by_row
}

/// The first weights for `layout`: those of `start` wherever it has them, and otherwise new ones.
pub(super) fn first_weights(
    layout: &Layout,
    labels: &[String],
    start: &Model,
    random: &mut Pcg64Mcg,
) -> Vec<f32> {
    let old_tags = old_tags(labels, start.labels());
    let mut values = vec![0.0; layout.size()];
    for (name, kind, parameter) in &layout.entries {
        let values = &mut values[parameter.range()];
        match start.weights.get(name) {
            Some(old) => carry_over(name, *parameter, old, &old_tags, values),
            None => {
                let bound = match kind {
                    Kind::Factor => (6.0 / (parameter.rows + parameter.columns) as f32).sqrt(),
                    Kind::Table => 0.3,
                    Kind::Offset => continue,
                };
                values.fill_with(|| random.random_range(-bound..bound));
            }
        }
    }
    values
}

/// For each new tag, and then for the sentence's edge, its index among the old.
fn old_tags(labels: &[String], old_labels: &[String]) -> Vec<Option<usize>> {
    let mut tags = vec![Some(Tag::Outside.index())];
    for label in labels {
        let old = old_labels.iter().position(|old| old == label);
        tags.extend([Tag::Begin, Tag::Inside].map(|tag| old.map(|old| tag(old).index())));
    }
    tags.push(Some(Tag::count(old_labels.len())));
    tags
}

/// Copies what `old` has. Rows that it lacks stay zero, so new inputs change nothing at first.
fn carry_over(
    name: &str,
    parameter: Parameter,
    old: &Matrix,
    old_tags: &[Option<usize>],
    values: &mut [f32],
) {
    let (rows_are_tags, is_output) = (name == TRANSITIONS, name.starts_with(OUTPUT));
    for (at, value) in values.iter_mut().enumerate() {
        let (row, column) = (at / parameter.columns, at % parameter.columns);
        let row =
            if rows_are_tags { old_tags[row] } else { Some(row).filter(|&row| row < old.height()) };
        let column = if rows_are_tags || is_output { old_tags[column] } else { Some(column) };
        *value = match (row, column) {
            (Some(row), Some(column)) => old.row(row)[column],
            _ if is_output && name.ends_with("bias") => NEW_LABEL_BIAS,
            _ => 0.0,
        };
    }
}

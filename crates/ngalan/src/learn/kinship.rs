//! What a corpus calls the kinds of name that the rules and the starter know.

use std::collections::BTreeMap;
use std::sync::Arc;

use ngalan_neural::Model;

use super::training::Texts;
use crate::pipeline::RuleLabels;
use crate::{Engine, Pipeline, Result};

/// The least share of a rule label's finds that a corpus label must cover to be the same kind.
const SAME_KIND: f32 = 0.25;

/// The rules find people, places, organisations and dates.
const KINDS: usize = 4;

/// Once a corpus has given so many finds of each kind, the rest of it is not read.
const AMPLE_FINDS: usize = 100;

/// Finds which of the corpora's labels the rules' `PER`, `LOC` and so on mostly fall on, be it
/// `PERSON`, `GPE` or `NEP`, and has `model` call them that.
pub(super) fn adopt_labels(model: &mut Model, corpora: &[Texts]) -> Result<()> {
    let mut finds: BTreeMap<Arc<str>, (usize, BTreeMap<&str, usize>)> = BTreeMap::new();
    for Texts { pack, documents, .. } in corpora {
        let builder = Pipeline::builder(pack.language()).with_pack(pack.clone());
        let mut worker = builder.engine(Engine::Rules).build()?.worker();
        let mut own_finds = BTreeMap::new();
        for labelled in documents {
            if own_finds.values().filter(|&&count| count >= AMPLE_FINDS).count() >= KINDS {
                break;
            }
            let mut tagged = [labelled.clone()];
            worker.tag(&mut tagged)?;
            for find in &tagged[0].entities {
                let (all, by_label) = finds.entry(find.label.clone()).or_default();
                *all += 1;
                *own_finds.entry(find.label.clone()).or_insert(0) += 1;
                if let Some(name) = labelled.entity_at(find.span) {
                    *by_label.entry(&name.label).or_default() += 1;
                }
            }
        }
    }

    let is_rule_label = |label: &str| finds.contains_key(label);
    let renamed = finds.iter().filter_map(|(label, (all, by_label))| {
        let (&commonest, &count) =
            by_label.iter().max_by_key(|&(own, count)| (count, *own == &**label))?;
        let is_same_kind = !is_rule_label(commonest) && count as f32 >= SAME_KIND * *all as f32;
        is_same_kind.then(|| (label.to_string(), commonest.to_owned()))
    });
    let (earlier, labels) = (RuleLabels::of(model), RuleLabels::from_iter(renamed));
    for label in finds.keys() {
        model.rename_label(earlier.translate(label), labels.translate(label));
    }
    labels.store(model);
    Ok(())
}

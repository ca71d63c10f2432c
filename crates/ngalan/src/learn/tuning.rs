//! How far a newly trained model should listen to the rules.

use ngalan_formats::score::evaluate;
use ngalan_neural::Model;

use super::training::Texts;
use crate::{Blend, Pipeline, Result};

/// With this many labelled names, a tagger needs the rules half as much as with none.
const NAMES_THAT_HALVE_THE_RULES: f32 = 800.0;

/// A tagger that has learned from the rules' labels needs their votes this much as before.
const NEED_AFTER_SELF_TRAINING: f32 = 0.5;

/// The shares of the rules' full weight that are tried on dev data. Smaller steps would fit its noise.
const SHARES: [f32; 3] = [0.25, 0.0, 0.6];

/// The blend for a model that learned from this many labelled names.
pub(super) fn blend_after_labels(names: usize) -> Blend {
    Blend::heeding_rules(NAMES_THAT_HALVE_THE_RULES / (NAMES_THAT_HALVE_THE_RULES + names as f32))
}

/// The blend for a model that taught itself, with no labels, from `earlier` on.
pub(super) fn blend_after_adapting(earlier: Blend) -> Blend {
    let adapted = Blend::heeding_rules(NEED_AFTER_SELF_TRAINING);
    if earlier.rules < adapted.rules { earlier } else { adapted }
}

/// Stores in `model` the blend that scores best on `dev`.
pub(super) fn tune_blend(model: &mut Model, dev: &[Texts]) -> Result<()> {
    let mut best = (0.0, Blend::of(model));
    for share in SHARES {
        let blend = Blend::heeding_rules(share);
        blend.store(model);
        let mut found = Vec::new();
        for Texts { pack, documents, .. } in dev {
            let builder = Pipeline::builder(pack.language())
                .with_pack(pack.clone())
                .with_model(model.clone());
            let mut tagged = documents.clone();
            builder.build()?.worker().tag(&mut tagged)?;
            found.append(&mut tagged);
        }
        let f1 = evaluate(dev.iter().flat_map(|texts| &texts.documents), &found)
            .map_or(0.0, |evaluation| evaluation.overall().strict().f1);
        if f1 > best.0 {
            best = (f1, blend);
        }
    }
    best.1.store(model);
    Ok(())
}

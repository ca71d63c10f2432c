//! How far a newly trained model should listen to the rules.

use ngalan_formats::score::evaluate;
use ngalan_neural::Model;

use super::training::Texts;
use crate::{Blend, Pipeline, Result};

/// With this many labelled names, a tagger needs the rules half as much as with none.
const NAMES_THAT_HALVE_THE_RULES: f32 = 1000.0;

/// The weights of the rules that are tried on dev data.
const RULE_WEIGHTS: [f32; 4] = [0.0, 0.5, 1.0, 2.0];

/// The blend for a model that learned from this many labelled names.
pub(super) fn blend_after(names: usize) -> Blend {
    let untaught = Blend::default();
    let need = NAMES_THAT_HALVE_THE_RULES / (NAMES_THAT_HALVE_THE_RULES + names as f32);
    Blend { rules: untaught.rules * need, boldness: 0.0, ..untaught }
}

/// Stores in `model` the blend that scores best on `dev`.
pub(super) fn tune_blend(model: &mut Model, dev: &[Texts]) -> Result<()> {
    let mut best = (0.0, Blend::of(model));
    for rules in RULE_WEIGHTS {
        let blend = Blend { rules, ..best.1 };
        blend.store(model);
        let mut found = Vec::new();
        for Texts { pack, documents, .. } in dev {
            let builder = Pipeline::builder(pack.language())
                .with_pack(pack.clone())
                .with_model(model.clone());
            let mut tagged = documents.clone();
            builder.build()?.worker().tag(&mut tagged);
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

//! Every layer's gradient against finite differences, through the loss that training uses.

use ngalan_sound::Transcriber;
use ngalan_text::{Document, Entity, Language, Source};

use crate::train::batch::SentenceId;
use crate::train::shard::Shard;
use crate::train::trainer::Trainer;
use crate::vectors::WordVectors;
use crate::{
    Architecture, CharacterSizes, Corpus, Model, TrainingSettings, VectorTable, WordReader,
};

const STEP: f32 = 0.01;

fn document() -> Document {
    let mut document = Document::default();
    for sentence in ["Si Ana Lim miadto sa Cebu .", "Cebu ang balay ni Ana", "Oo"] {
        document.push_sentence(sentence.split(' '));
    }
    for (tokens, label) in [(1..3, "PER"), (5..6, "LOC"), (11..12, "PER")] {
        let span = document.span_of(tokens);
        document.entities.push(Entity {
            span,
            label: label.into(),
            score: 1.0,
            source: Source::Input,
        });
    }
    document.unknown.push(document.span_of(7..9));
    document
}

fn loss(trainer: &mut Trainer<'_>) -> f32 {
    // A fresh shard draws the same dropout masks each time.
    trainer.shards[0] = Shard::new(7);
    trainer.learn(&[0, 1, 2].map(|sentence| SentenceId { corpus: 0, sentence }))
}

fn assert_slope(name: &str, analytic: f32, mut loss_after: impl FnMut(f32) -> f32) {
    let numeric = (loss_after(STEP) - loss_after(-STEP)) / (2.0 * STEP);
    let tolerance = 0.002 + 0.02 * analytic.abs();
    assert!(
        (numeric - analytic).abs() < tolerance,
        "{name}: {analytic} computed, {numeric} measured"
    );
}

fn check_gradients(architecture: Architecture) {
    let language: Language = "ceb".parse().unwrap();
    let mut model = Model::new(architecture);
    let mut vectors = WordVectors::new(2);
    vectors.push("cebu", &[1.0, -0.5]);
    model.add_vectors(VectorTable::new(&vectors, language));
    let documents = [document()];
    let reader = WordReader::new(language, &Transcriber::for_language(language))
        .with_clues(|word| word.len() as u64);
    let settings = TrainingSettings::default();
    let mut trainer =
        Trainer::new(&model, vec![Corpus::new(reader, &documents)], vec![], &settings).unwrap();
    // Biases, peepholes and word vectors start at zero, which would hide faults in their use.
    for (at, value) in
        trainer.weights.values.iter_mut().chain(trainer.parts.values.iter_mut()).enumerate()
    {
        *value += 0.2 * (at as f32).sin();
    }

    loss(&mut trainer);
    let gradient = trainer.shards[0].gradient.clone();
    let (words, d_features) =
        (&trainer.shards[0].batch.words, &trainer.shards[0].encoder.d_features);
    let part = words.parts.items[0];
    let d_part: f32 = (words.parts.iter().zip(d_features.rows()))
        .map(|(parts, d)| {
            parts.iter().filter(|&&own| own == part).count() as f32
                * d[trainer.network.columns.parts.start]
        })
        .sum();
    assert_slope("a learned word vector", d_part, |step| {
        let before = trainer.parts.row(part as usize)[0];
        trainer.parts.row_mut(part as usize)[0] += step;
        let loss = loss(&mut trainer);
        trainer.parts.row_mut(part as usize)[0] = before;
        loss
    });

    for (name, _, parameter) in trainer.network.layout.entries.clone() {
        let mut places: Vec<usize> = parameter.range().collect();
        places.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        assert!(gradient[places[0]] != 0.0, "{name} gets no gradient");
        for place in
            [0, 1, places.len() / 4, places.len() / 2, places.len() - 1].map(|rank| places[rank])
        {
            assert_slope(&name, gradient[place], |step| {
                let before = trainer.weights.values[place];
                trainer.weights.values[place] += step;
                let loss = loss(&mut trainer);
                trainer.weights.values[place] = before;
                loss
            });
        }
    }
}

#[test]
fn gradients_of_both_character_layers_with_attention() {
    let layer = |hidden| CharacterSizes { hidden, identity: 3, attention: true };
    let architecture = Architecture {
        sounds: layer(5),
        spelling: layer(4),
        word_width: 4,
        hidden: 19,
        ..Architecture::paper()
    };
    check_gradients(architecture);
}

#[test]
fn gradients_of_the_default_layers() {
    let architecture =
        Architecture { word_width: 4, trait_width: 3, hidden: 7, ..Architecture::default() };
    check_gradients(architecture);
}

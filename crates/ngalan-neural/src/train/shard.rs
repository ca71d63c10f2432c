use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::batch::{Batch, Noise, SentenceId};
use super::examples::{Examples, Target};
use crate::Decoding;
use crate::layers::{Dropout, Lattice, Transitions, Weights};
use crate::math::Matrix;
use crate::network::{ContextTrace, EncoderTrace, Network};
use crate::tags::Tag;

/// The network as it stands at one step.
pub(crate) struct Snapshot<'a> {
    network: &'a Network,
    weights: &'a Weights,
    transitions: Transitions,
    parts: &'a Matrix,
}

impl<'a> Snapshot<'a> {
    pub fn new(network: &'a Network, weights: &'a Weights, parts: &'a Matrix) -> Self {
        Self { network, transitions: network.crf(weights), weights, parts }
    }
}

/// Counts of names, from which F1 follows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub right: usize,
    pub labelled_or_found: usize,
}

/// One thread's share of a batch, with its buffers and its results.
#[derive(Debug)]
pub(crate) struct Shard {
    pub ids: Vec<SentenceId>,
    pub batch: Batch,
    pub encoder: EncoderTrace,
    pub gradient: Vec<f32>,
    pub loss: f32,
    pub tally: Tally,
    context: ContextTrace,
    lattice: Lattice,
    random: Pcg64Mcg,
}

impl Shard {
    pub fn new(seed: u64) -> Self {
        let (ids, batch, encoder, gradient, loss, tally, context, lattice) = Default::default();
        Self {
            ids,
            batch,
            encoder,
            gradient,
            loss,
            tally,
            context,
            lattice,
            random: Pcg64Mcg::seed_from_u64(seed),
        }
    }

    fn forward(&mut self, snapshot: &Snapshot<'_>, dropouts: [Option<Dropout>; 2]) {
        let Snapshot { network, weights, parts, .. } = snapshot;
        network.encode(weights, *parts, &self.batch.words, dropouts[0], &mut self.encoder);
        let memories = self.encoder.characters.each_ref().map(|trace| &trace.states);
        network.score(
            weights,
            &self.encoder.gates,
            memories,
            &self.batch.sentences,
            dropouts[1],
            &mut self.context,
        );
    }

    /// Sets `loss` and `gradient` for its sentences: the negative of equation 2, summed.
    pub fn learn(&mut self, snapshot: &Snapshot<'_>, corpora: &[Examples], noise: Noise<'_>) {
        let Snapshot { network, weights, transitions, .. } = snapshot;
        self.gradient.clear();
        self.gradient.resize(network.layout.size(), 0.0);
        self.loss = 0.0;
        self.batch.fill(corpora, &self.ids, Some(noise), &mut self.random);
        if self.ids.is_empty() {
            return;
        }
        let rates = [noise.settings.dropout, noise.settings.output_dropout];
        let dropouts = rates.map(|rate| Dropout { rate, seed: self.random.random() });
        self.forward(snapshot, dropouts.map(Some));

        let Self { ids, batch, encoder, gradient, loss, context, lattice, .. } = self;
        context.d_scores.reset(batch.sentences.items.len(), network.tags);
        for (id, place) in ids.iter().zip(batch.sentences.ranges()) {
            let (corpus, targets) = labels_of(corpora, id);
            let d_scores = context.d_scores.block_mut(place.start, place.len());
            let mut add_paths = |lattice: &mut Lattice, sign: f32| {
                lattice.sum_paths(transitions);
                lattice.add_expectations(
                    transitions,
                    sign,
                    d_scores,
                    &mut gradient[network.transitions.range()],
                );
                *loss += sign * lattice.log_total();
            };
            lattice.set_scores(transitions, context.scores.block(place.start, place.len()));
            add_paths(lattice, 1.0);
            lattice.restrict(|token, tag| corpus.allows(targets[token], Tag::from_index(tag)));
            add_paths(lattice, -1.0);
        }
        network.score_backward(weights, &batch.sentences, dropouts[1], context, encoder, gradient);
        network.encode_backward(weights, &batch.words, dropouts[0], encoder, gradient);
    }

    /// Tags its sentences and adds to `tally`. Finds that the labels cannot judge are not counted.
    pub fn examine(&mut self, snapshot: &Snapshot<'_>, corpora: &[Examples], decoding: Decoding) {
        if self.ids.is_empty() {
            return;
        }
        self.batch.fill(corpora, &self.ids, None, &mut self.random);
        self.forward(snapshot, [None; 2]);
        let mut found = Vec::new();
        for (id, place) in self.ids.iter().zip(self.batch.sentences.ranges()) {
            let (corpus, targets) = labels_of(corpora, id);
            self.lattice.set_scores(
                &snapshot.transitions,
                self.context.scores.block(place.start, place.len()),
            );
            self.lattice.sum_paths(&snapshot.transitions);
            self.lattice.decode(&snapshot.transitions, decoding, &mut found);
            let opens = |target: &Target| matches!(target, Target::Begin(_) | Target::Within(_));
            self.tally.labelled_or_found += targets.iter().filter(|target| opens(target)).count();
            for name in &found {
                let (own, after) = (&targets[name.tokens.clone()], targets.get(name.tokens.end));
                let agrees = own
                    .iter()
                    .enumerate()
                    .all(|(at, &target)| corpus.allows(target, Tag::within(name.label, at)))
                    && !matches!(after, Some(Target::Inside(_)));
                let is_right = agrees && own.iter().any(opens);
                self.tally.right += usize::from(is_right);
                self.tally.labelled_or_found += usize::from(is_right || !agrees);
            }
        }
    }
}

fn labels_of<'a>(corpora: &'a [Examples], id: &SentenceId) -> (&'a Examples, &'a [Target]) {
    let corpus = &corpora[id.corpus as usize];
    (corpus, &corpus.targets[corpus.sentences.range(id.sentence as usize)])
}

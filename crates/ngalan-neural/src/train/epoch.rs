use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::batch::SentenceId;
use super::examples::Examples;
use crate::math::Ragged;

/// Batches whose sentences are sorted by length together. More would step faster and mix less.
const POOL_BATCHES: usize = 16;

pub(super) fn length(corpora: &[Examples], id: &SentenceId) -> usize {
    corpora[id.corpus as usize].sentences.range(id.sentence as usize).len()
}

/// One pass over each corpus's share of sentences, in batches of about `batch_words`.
pub(super) fn draw_batches(
    corpora: &[Examples],
    batch_words: usize,
    random: &mut Pcg64Mcg,
) -> Vec<Vec<SentenceId>> {
    let mut ids = Vec::new();
    for (corpus, examples) in (0..).zip(corpora) {
        for sentence in 0..examples.sentences.len() as u32 {
            let copies = examples.share as usize
                + usize::from(random.random::<f32>() < examples.share.fract());
            ids.extend(std::iter::repeat_n(SentenceId { corpus, sentence }, copies));
        }
    }
    ids.shuffle(random);
    let mut batches = Vec::new();
    for pool in cut(corpora, &ids, batch_words * POOL_BATCHES).iter() {
        let mut pool = pool.to_vec();
        pool.sort_by_key(|id| length(corpora, id));
        batches.extend(cut(corpora, &pool, batch_words).iter().map(<[_]>::to_vec));
    }
    batches.shuffle(random);
    batches
}

/// Cuts sentences, in order, into groups of equal size that is at most about `words`.
fn cut(corpora: &[Examples], ids: &[SentenceId], words: usize) -> Ragged<SentenceId> {
    let total: usize = ids.iter().map(|id| length(corpora, id)).sum();
    let count = ((total + words / 2) / words).max(1);
    let (mut groups, mut so_far) = (Ragged::default(), 0);
    for id in ids {
        groups.items.push(*id);
        so_far += length(corpora, id);
        if so_far * count >= total * (groups.len() + 1) || so_far == total {
            groups.close();
        }
    }
    groups
}

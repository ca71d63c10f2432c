use std::ops::Range;

use ngalan_text::{Document, WordTable};

use super::Prepared;
use crate::features::{Form, Vocabulary, Words};
use crate::math::{Matrix, Precision, QuantizedRows, Ragged};
use crate::network::{ContextTrace, EncoderTrace};
use crate::{Clues, WordReader};

/// What a word takes in the cache of the default model. A larger model gets room for fewer words.
const WORD_BYTES: usize = 640;

/// What a word takes in the vocabulary, beside its text.
const ENTRY_BYTES: usize = 48;

/// Words encoded together: enough to fill the matrix kernels, few enough to stay in the L2 cache.
const BATCH_WORDS: usize = 96;

const NO_ROW: u32 = u32::MAX;

/// The encodings of the distinct words met so far.
///
/// Every word is scored from its cached row, even the first time, so a result cannot depend on what
/// the cache held.
pub(super) struct WordCache {
    /// In words of the default model.
    pub capacity: usize,
    reader: WordReader,
    vocabulary: Vocabulary,
    row_of_form: Vec<u32>,
    rows: u32,
    int8_gates: QuantizedRows,
    f32_gates: Matrix,
    memories: [Ragged<f32>; 2],
    forms: Vec<Form>,
    pending: Words,
    trace: EncoderTrace,
}

impl WordCache {
    pub fn new(reader: WordReader) -> Self {
        let (vocabulary, row_of_form, rows, int8_gates, f32_gates, memories, forms, pending, trace) =
            Default::default();
        Self {
            capacity: WordTable::CACHED_WORDS,
            reader,
            vocabulary,
            row_of_form,
            rows,
            int8_gates,
            f32_gates,
            memories,
            forms,
            pending,
            trace,
        }
    }

    pub fn is_full(&self) -> bool {
        let memories = self.memories.iter().map(|memory| memory.items.len()).sum::<usize>();
        let encodings = self.int8_gates.bytes.len()
            + (self.f32_gates.values.len() + memories) * size_of::<f32>();
        let words = &self.vocabulary.words;
        encodings + words.text_len() + words.len() * ENTRY_BYTES > self.capacity * WORD_BYTES
    }

    /// Forgets every word. Rows given out before mean nothing.
    pub fn clear(&mut self) {
        self.vocabulary.clear();
        self.row_of_form.clear();
        self.rows = 0;
        self.int8_gates.bytes.clear();
        self.f32_gates.values.clear();
        self.memories.iter_mut().for_each(Ragged::clear);
    }

    /// Appends the row of each token of a sentence.
    pub fn look_up(
        &mut self,
        tagger: &Prepared,
        document: &Document,
        tokens: Range<usize>,
        mut clues: Option<&mut Clues<'_>>,
        rows: &mut Vec<u32>,
    ) {
        self.forms.clear();
        self.vocabulary.read(document, tokens, tagger.model.architecture().shape, &mut self.forms);
        self.row_of_form.resize(self.vocabulary.forms(), NO_ROW);
        for at in 0..self.forms.len() {
            let form = self.forms[at];
            if self.row_of_form[form.index()] == NO_ROW {
                self.admit(tagger, form, clues.as_deref_mut());
            }
            rows.push(self.row_of_form[form.index()]);
        }
    }

    fn admit(&mut self, tagger: &Prepared, form: Form, clues: Option<&mut Clues<'_>>) {
        let word = self.vocabulary.words.word(form.word());
        self.reader.read(word, &tagger.model, clues, &mut self.pending);
        if form.is_case_hidden() {
            self.pending.hide_case();
        }
        self.row_of_form[form.index()] = self.rows;
        self.rows += 1;
        if self.pending.len() == BATCH_WORDS {
            self.encode_pending(tagger);
        }
    }

    fn encode_pending(&mut self, tagger: &Prepared) {
        if self.pending.len() == 0 {
            return;
        }
        let parts = &tagger.model.parts;
        self.pending.parts.filter_map(|&key| parts.row(key));
        tagger.network.encode(&tagger.weights, &parts.rows, &self.pending, None, &mut self.trace);
        self.pending.clear();
        match tagger.precision {
            Precision::Int8 => self.int8_gates.extend(&self.trace.gates),
            Precision::F32 => {
                self.f32_gates.columns = self.trace.gates.columns;
                self.f32_gates.values.extend_from_slice(&self.trace.gates.values);
            }
        }
        for (memory, characters) in self.memories.iter_mut().zip(&self.trace.characters) {
            characters.states.iter().for_each(|states| memory.push(states.iter().copied()));
        }
    }

    /// Fills `trace.scores` for sentences made of this cache's rows.
    pub fn score(&mut self, tagger: &Prepared, sentences: &Ragged<u32>, trace: &mut ContextTrace) {
        self.encode_pending(tagger);
        let (Prepared { network, weights, .. }, memories) = (tagger, self.memories.each_ref());
        match tagger.precision {
            Precision::Int8 => {
                network.score(weights, &self.int8_gates, memories, sentences, None, trace)
            }
            Precision::F32 => {
                network.score(weights, &self.f32_gates, memories, sentences, None, trace)
            }
        }
    }
}

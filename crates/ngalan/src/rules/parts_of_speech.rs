//! Parts of speech from a pack's lexicon, whose phrases become one token (Maynard et al., 3.2).

use ngalan_rules::store::{Features, Store};
use ngalan_text::Document;

use crate::pack::Pack;

/// The tags of one document.
#[derive(Default)]
pub struct PartsOfSpeech {
    /// The document with its phrases joined. The caller's keeps its own tokens.
    joined: Document,
    /// The first joined token that is not yet in the store.
    next: usize,
}

impl PartsOfSpeech {
    pub fn tag(&mut self, document: &Document, pack: &Pack) {
        self.joined.text.clone_from(&document.text);
        self.joined.tokens.clone_from(&document.tokens);
        self.joined.sentences.clone_from(&document.sentences);
        pack.add_parts_of_speech(&mut self.joined);
        self.next = 0;
    }

    /// Adds the `Token` that begins at the document's token `index`, unless that is inside a phrase.
    /// `features` are those of the word alone.
    pub fn add(
        &mut self,
        document: &Document,
        index: usize,
        mut features: Features,
        store: &mut Store,
    ) {
        let word = document.tokens[index];
        let Some(&span) = self.joined.tokens.get(self.next).filter(|s| s.start == word.start)
        else {
            return;
        };
        let category = ("category", &*self.joined.parts_of_speech[self.next]);
        let phrase = [("string", document.slice(span)), ("orth", "multi")];
        for (name, value) in phrase.into_iter().filter(|_| span != word).chain([category]) {
            let (name, value) = (store.symbol(name), store.text(value));
            features = store.with_feature(features, name, value);
        }
        let kind = store.symbol("Token");
        store.add(kind, span, features);
        self.next += 1;
    }
}

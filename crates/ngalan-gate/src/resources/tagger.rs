//! The ANNIE POS Tagger: gives each token a `category`.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use ngalan_rules::lexicon::{Lexicon, PosTagger, Tag};
use ngalan_rules::store::{AnnotationId, Features, Placement, Set, Store, Symbol};

use super::{Processor, Resource, add, by_offset, set_named, text_feature};
use crate::LoadError;
use crate::error::Result;
use crate::saved::Parameters;

pub(super) struct Tagger {
    tagger: PosTagger,
    /// Whether tokens outside every sentence are tagged too.
    tags_all: bool,
    input: String,
    output: String,
    token: String,
    sentence: String,
    /// The type that gets the category.
    tagged: String,
}

impl Tagger {
    /// By default its files are `lexicon` and `ruleset` in `folder` of `plugin`.
    pub fn configure(
        p: &mut Parameters,
        plugin: &str,
        folder: &str,
        separator: char,
    ) -> Result<Self> {
        let files = p.files()?;
        let separator = p.separator("lexiconSeparator", separator)?.unwrap_or(' ');
        let lexicon_file = p.file("lexiconURL", Some((plugin, &format!("{folder}/lexicon"))))?;
        let rules_file = p.file("rulesURL", Some((plugin, &format!("{folder}/ruleset"))))?;
        let faulty = |path: &Path, reason| LoadError::Lexicon { path: path.to_owned(), reason };
        let lexicon = Lexicon::parse(&files.text(&lexicon_file)?, separator);
        let lexicon = lexicon.map_err(|reason| faulty(&lexicon_file, reason))?;
        let tagger = PosTagger::new(lexicon, &files.text(&rules_file)?);
        Ok(Self {
            tagger: tagger.map_err(|reason| faulty(&rules_file, reason))?,
            tags_all: p.parsed("posTagAllTokens", true)?,
            input: p.set("inputASName")?,
            output: p.set("outputASName")?,
            token: p.text("baseTokenAnnotationType", "Token")?,
            sentence: p.text("baseSentenceAnnotationType", "Sentence")?,
            tagged: p.text("outputAnnotationType", "Token")?,
        })
    }

    /// The tokens to tag, in the groups that the tagger takes as sentences.
    fn sentences(&self, store: &Store, set: Set, kinds: [Symbol; 2]) -> Vec<Vec<AnnotationId>> {
        let [tokens, sentences] = kinds.map(|kind| by_offset(store, set, kind));
        let (mut groups, mut rest) = (Vec::new(), tokens.as_slice());
        for sentence in sentences.iter().map(|&id| store[id].span) {
            let ended = rest.iter().take_while(|&&id| store[id].span.end <= sentence.end).count();
            let is_tagged = |&id: &_| self.tags_all || sentence.contains(store[id].span);
            groups.push(rest[..ended].iter().copied().filter(is_tagged).collect());
            rest = &rest[ended..];
        }
        groups.extend((self.tags_all && !sentences.is_empty()).then(|| rest.to_vec()));
        groups
    }
}

impl Resource for Tagger {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let (input, output) = (set_named(store, &self.input), set_named(store, &self.output));
        let [token, sentence, tagged, string, category] =
            [&self.token, &self.sentence, &self.tagged, "string", "category"]
                .map(|name| store.symbol(name));
        let mut with_category = HashMap::<(Features, Tag), Features>::default();
        let mut tags = Vec::new();
        Box::new(move |subject| {
            let store = &mut *subject.store;
            for tokens in self.sentences(store, input, [token, sentence]) {
                let word = |&id| text_feature(store, id, string).unwrap_or_default();
                self.tagger.tag(&tokens.iter().map(word).collect::<Vec<_>>(), &mut tags);
                for (mut id, &tag) in tokens.into_iter().zip(&tags) {
                    if (input, token) != (output, tagged) {
                        let span = store[id].span;
                        let same = |&other: &_| store[other].span == span;
                        let twin = store.find(output, tagged, Placement::Inside, span).find(same);
                        id = twin
                            .unwrap_or_else(|| add(store, output, tagged, span, Features::NONE));
                    }
                    let before = store[id].features;
                    let features = *with_category.entry((before, tag)).or_insert_with(|| {
                        let name = store.text(self.tagger.name(tag));
                        store.with_feature(before, category, name)
                    });
                    store.set_features(id, features);
                }
            }
            Ok(())
        })
    }
}

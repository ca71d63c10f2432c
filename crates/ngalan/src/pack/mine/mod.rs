//! Starting a pack from raw text, as Maynard et al. did by hand (their section 3.3).
//!
//! The world lists find a few names in any language. The words that keep standing beside those are
//! clue words, which find more names, and the names that are found again and again become lists.

mod affixes;
mod clue_words;
mod dictionary;
mod draft;
mod names;
mod words;

use std::collections::BTreeMap;
use std::path::Path;

use ngalan_formats::DictionaryRow;
use ngalan_text::{Document, Kind, Language, Shape};

use super::copy::PendingFolder;
use super::error::Fault;
use super::{BASE, Credit, EXAMPLES, Folder, LEXICON, Manifest, Pack, embedded};
use crate::Result;
use crate::rules::{Casing, Rules, WordClues};
use draft::Draft;

const EXAMPLES_HEADER: &str = "\
# Sentences that `ngalan pack check` tests the pack against, one a line, with their names marked:
# Si Gov. [PER Ana Reyes] miadto sa [LOC Cebu] [DATE kagahapon].
";

/// What a new pack is made from.
#[derive(Clone, Debug)]
pub struct Mining {
    /// The language of the pack.
    pub language: Language,
    /// Raw text in that language.
    pub text: Vec<Document>,
    /// English news about the same region, whose names are likely to recur.
    pub english: Vec<Document>,
    /// Rows of headword, English translation and part of speech, which may be empty.
    pub dictionary: Vec<DictionaryRow>,
    /// The shipped pack to add to. Without one it is the language's own, or else the base pack.
    pub extends: Option<String>,
}

/// How many entries each list of a new pack has, by the list's type.
pub type Mined = BTreeMap<String, usize>;

/// A document as the rules see it.
struct Reading {
    document: Document,
    casings: Vec<Casing>,
}

impl Mining {
    /// Mines the pack, and writes it to a new folder.
    ///
    /// # Errors
    /// If the text has no words, or the folder holds anything already or cannot be written.
    pub fn write_pack(self, target: &Path) -> Result<Mined> {
        let folder = PendingFolder::new(target)?;
        folder.write(Manifest::FILE, &self.manifest()?.to_toml())?;
        folder.write(EXAMPLES, EXAMPLES_HEADER)?;
        let mut draft = Draft::default();
        let english = Pack::shipped("eng".parse().expect("it is a code"))?;
        dictionary::mine(&self.dictionary, &english, &mut draft);

        // Each round reads the text with all that the earlier ones found.
        let open = |draft: &Draft| {
            draft.write(&folder)?;
            Pack::open(folder.path(), self.language)
        };
        let pack = open(&draft)?;
        let mut clues = WordClues::new(&pack);
        let text = read(self.text, &pack)?;
        if !text.iter().any(Reading::has_words) {
            return Err(Fault::NoText.into());
        }
        let counts = words::Counts::of(&text);
        counts.mine(&mut clues, &mut draft);
        affixes::mine(&text, &counts, &mut clues, &mut draft);

        let text = read(text.into_iter().map(|text| text.document), &open(&draft)?)?;
        clue_words::mine(&text, &counts, &mut clues, &mut draft);

        let text = read(text.into_iter().map(|text| text.document), &open(&draft)?)?;
        names::mine(&text, &counts, &mut clues, &mut draft);
        names::mine(&read(self.english, &english)?, &counts, &mut clues, &mut draft);

        draft.write(&folder)?;
        if !self.dictionary.is_empty() {
            folder.write(LEXICON, &dictionary::lexicon(&self.dictionary))?;
        }
        folder.finish()?;
        Ok(draft.sizes())
    }

    fn manifest(&self) -> Result<Manifest> {
        let shipped = embedded::pack_for(self.language).unwrap_or(BASE);
        let parent = Folder::shipped(self.extends.as_deref().unwrap_or(shipped))?;
        let credit = Credit {
            source: "Mined by `ngalan pack new`".to_owned(),
            licence: "That of the texts and dictionary that it was mined from".to_owned(),
        };
        Ok(Manifest {
            name: self.language.name().to_owned(),
            language: Some(self.language.to_string()),
            extends: vec![parent.path().display().to_string()],
            note: Some("Mined from text. No speaker has checked this pack.".to_owned()),
            sources: [("./".to_owned(), credit)].into(),
        })
    }
}

fn read(documents: impl IntoIterator<Item = Document>, pack: &Pack) -> Result<Vec<Reading>> {
    let mut worker = Rules::new(pack)?.worker();
    let read = |mut document| {
        pack.tokenizer().tokenize(&mut document);
        worker.propose(&mut document)?;
        Ok(Reading { document, casings: worker.casings().to_vec() })
    };
    documents.into_iter().map(read).collect()
}

impl Reading {
    /// The token, if it exists and is a word.
    fn word(&self, token: usize) -> Option<&str> {
        let word = self.document.slice(*self.document.tokens.get(token)?);
        (Shape::of(word).kind == Kind::Word).then_some(word)
    }

    fn has_words(&self) -> bool {
        (0..self.casings.len()).any(|token| self.word(token).is_some())
    }
}

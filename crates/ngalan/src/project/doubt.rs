//! Decides which of the words outside every span are unknown, and which are ordinary.

use foldhash::HashSet;
use ngalan_text::Case;

use super::bitext::{Bitext, Role};
use super::evidence::{LineEvidence, Ordinary};
use super::spans::Placement;
use super::text::Token;

/// A token that seems to belong to a mention this far, yet is outside its span, is unknown.
const DOUBTFUL_BELONGING: f32 = 0.25;

/// An echo that scores this much, yet is in no span, is unknown.
const DOUBTFUL_ECHO: f32 = 6.0;

/// A span that translates less of its mention may be missing a word at either end.
const WHOLE_COVERAGE: f32 = 0.72;

/// A stem that is labelled in this share of its occurrences is unknown in the rest.
const NAME_SHARE: f32 = 0.34;

/// A line whose words link this much less often than the text's is no translation of its source.
const STRAY_LINE_SHARE: f32 = 0.3;

/// How the whole translation uses each word.
pub struct Usage<'a> {
    bitext: &'a Bitext,
    /// For each stem, its occurrences in labelled spans.
    named_stems: Vec<u32>,
    /// The forms of each labelled span.
    names: HashSet<Vec<u32>>,
    /// For each stem, its occurrences in small letters or as a sure translation of an ordinary word.
    ordinary_stems: Vec<u32>,
    /// Whether ordinary words take capitals, as nouns do in German.
    capitalises_words: bool,
    /// The share of all tokens that are surely ordinary or in a span.
    linked_share: f32,
}

impl<'a> Usage<'a> {
    pub fn learn(
        bitext: &'a Bitext,
        evidence: &[LineEvidence],
        placements: &[Vec<Placement>],
    ) -> Self {
        let target = &bitext.target;
        let mut named_stems = vec![0; target.stems.len()];
        let mut names = HashSet::default();
        let mut ordinary_stems = vec![0; target.stems.len()];
        let (mut plain, mut marked, mut linked) = (0, 0, 0);
        for (index, line) in target.lines.iter().enumerate() {
            for (mention, placement) in bitext.mentions[index].iter().zip(&placements[index]) {
                if let (Role::Labelled(_), Some(tokens)) = (mention.role, &placement.tokens) {
                    let words = line[tokens.clone()].iter().map(|&token| target.word(token));
                    words.clone().for_each(|word| named_stems[word.stem as usize] += 1);
                    names.insert(words.map(|word| word.form).collect());
                }
            }
            for (&token, ordinary) in line.iter().zip(&evidence[index].ordinary) {
                let word = target.word(token);
                ordinary_stems[word.stem as usize] +=
                    u32::from(word.shape.case == Case::Lower || ordinary.is_sure());
                if ordinary.is_sure() && !ordinary.capital {
                    plain += 1;
                    marked += usize::from(target.is_marked(token));
                }
            }
            linked += linked_tokens(&evidence[index], &placements[index]);
        }
        Self {
            bitext,
            named_stems,
            names,
            ordinary_stems,
            capitalises_words: marked * 10 > plain,
            linked_share: linked as f32 / target.token_count as f32,
        }
    }

    /// For each token of the line, whether it is unknown unless a labelled span holds it.
    pub fn doubts(
        &self,
        line: usize,
        evidence: &LineEvidence,
        placements: &[Placement],
    ) -> Vec<bool> {
        let target = &self.bitext.target;
        let tokens = &target.lines[line];
        let expected = self.linked_share * tokens.len() as f32;
        let stray =
            (linked_tokens(evidence, placements) as f32 + 1.0) < STRAY_LINE_SHARE * expected;
        let mut doubts: Vec<_> = (tokens.iter().zip(&evidence.ordinary))
            .map(|(&token, &ordinary)| {
                self.looks_like_name(token, ordinary) || (stray && self.is_free(token, ordinary))
            })
            .collect();

        let mentions = || self.bitext.mentions[line].iter().zip(placements);
        for (mention, placement) in mentions() {
            let span = placement.tokens.clone().unwrap_or_default();
            doubts[span.clone()].fill(mention.role == Role::Unknown);
            if mention.role == Role::Dropped {
                self.doubt_names_within(&tokens[span.clone()], &mut doubts[span]);
            }
        }

        let placed = |j: usize| placements.iter().any(|other| other.holds(j));
        for (mention, placement) in mentions().filter(|(mention, _)| mention.role != Role::Dropped)
        {
            // A translator may give a name twice: spelt out, and in brackets as it was.
            for echo in mention.echoes.iter().flatten().filter(|echo| echo.score > DOUBTFUL_ECHO) {
                if !echo.tokens.clone().any(placed) {
                    doubts[echo.tokens.clone()].fill(true);
                }
            }

            let belongs = |j: usize| {
                placement.holds(j) || (placement.belonging[j] > DOUBTFUL_BELONGING && !placed(j))
            };
            let lost = placement.tokens.is_none() && placement.belonging.iter().all(|&b| b < 0.6);
            let incomplete = placement.tokens.is_none() || placement.coverage < WHOLE_COVERAGE;
            for j in (0..tokens.len()).filter(|&j| !placed(j)) {
                let before = j > 0 && belongs(j - 1);
                let after = j + 1 < tokens.len() && belongs(j + 1);
                let word = target.word(tokens[j]);
                let small = placement.capitalised && word.shape.case == Case::Lower;
                let free = self.is_free(tokens[j], evidence.ordinary[j]);
                doubts[j] |= belongs(j)
                    || (before && after && !word.is_punctuation())
                    || (free && lost && !small)
                    || (free && incomplete && (before || after));
            }
        }

        // A word between two unknown capitals may be the `of` in a name.
        for j in 1..tokens.len().saturating_sub(1) {
            let is_name = |j: usize| doubts[j] && target.is_marked(tokens[j]);
            doubts[j] |=
                is_name(j - 1) && is_name(j + 1) && !target.word(tokens[j]).is_punctuation();
        }
        doubts
    }

    /// Whether nothing accounts for the token.
    fn is_free(&self, token: Token, ordinary: Ordinary) -> bool {
        let target = &self.bitext.target;
        !(ordinary.is_sure()
            || target.is_function_word(token)
            || target.word(token).is_punctuation())
    }

    fn looks_like_name(&self, token: Token, ordinary: Ordinary) -> bool {
        let target = &self.bitext.target;
        let word = target.word(token);
        let count = target.count(token) as f32;
        let named = self.named_stems[word.stem as usize] as f32;
        if named >= NAME_SHARE * count && !word.is_punctuation() {
            return !(ordinary.is_sure() && named < 0.6 * count);
        }
        let usually_ordinary = 2.0 * self.ordinary_stems[word.stem as usize] as f32 >= count;
        let explained = ordinary.is_sure()
            || (ordinary.strength > 0.4 && (ordinary.capital || self.capitalises_words));
        target.is_marked(token) && !usually_ordinary && !explained
    }

    /// Many languages say `of China` for `Chinese`, and there the word is a place after all.
    fn doubt_names_within(&self, tokens: &[Token], doubts: &mut [bool]) {
        let target = &self.bitext.target;
        let forms: Vec<_> = tokens.iter().map(|&token| target.word(token).form).collect();
        for (start, &token) in tokens.iter().enumerate() {
            for end in
                (start + 1..=forms.len()).filter(|&end| self.names.contains(&forms[start..end]))
            {
                doubts[start..end].fill(true);
            }
            // A capital shows an affixed name apart from an adjective; otherwise nothing does.
            let word = target.word(token);
            doubts[start] |= !matches!(word.shape.case, Case::UpperInitial | Case::Lower)
                && self.named_stems[word.stem as usize] as f32 >= 0.15 * target.count(token) as f32;
        }
    }
}

fn linked_tokens(evidence: &LineEvidence, placements: &[Placement]) -> usize {
    let spans = placements.iter().filter_map(|placement| placement.tokens.clone());
    evidence.ordinary.iter().filter(|ordinary| ordinary.is_sure()).count()
        + spans.map(|span| span.len()).sum::<usize>()
}

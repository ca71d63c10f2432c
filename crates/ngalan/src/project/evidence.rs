//! What one line's links and echoes say about each token of its translation.

use std::ops::Range;

use super::align::Link;
use super::bitext::{Bitext, Mention};
use super::text::overlap;
use super::transliteration::Echo;

/// The echo score at which a spelling is as likely as not, where alignment has no opinion.
const EVEN_SCORE: f32 = 6.0;

/// What full support from the alignment adds to an echo's score.
const ALIGNMENT_BONUS: f32 = 4.0;

/// What speaks for a target token being part of one mention's translation.
#[derive(Clone, Copy, Default)]
pub struct Support {
    /// From 0 to 1.
    pub strength: f32,
    /// Whether it sounds like one of the mention's words.
    pub heard: bool,
}

pub struct MentionEvidence {
    /// For each target token.
    pub support: Vec<Support>,
    /// For each of the mention's content words, how strongly each target token translates it.
    pub words: Vec<Vec<f32>>,
}

impl MentionEvidence {
    /// Whether the token is the likeliest translation of one of the mention's words.
    pub fn is_needed(&self, token: usize) -> bool {
        let is_best = |word: &Vec<f32>| word.iter().all(|&other| other <= word[token]);
        self.words.iter().any(|word| word[token] > 0.12 && is_best(word))
    }

    /// The share of the mention that `tokens` translate.
    pub fn coverage(&self, tokens: Range<usize>) -> f32 {
        let covered = |word: &Vec<f32>| word[tokens.clone()].iter().sum::<f32>().min(1.0);
        self.words.iter().map(covered).sum::<f32>() / self.words.len().max(1) as f32
    }
}

/// What speaks for a target token translating a word outside every mention.
#[derive(Clone, Copy, Default)]
pub struct Ordinary {
    /// The strongest such link.
    pub strength: f32,
    /// Whether more than position speaks for that link.
    pub attested: bool,
    /// Whether its source word has a capital.
    pub capital: bool,
}

impl Ordinary {
    pub fn is_sure(self) -> bool {
        self.attested && self.strength > 0.5
    }
}

pub struct LineEvidence {
    pub mentions: Vec<MentionEvidence>,
    /// For each target token.
    pub ordinary: Vec<Ordinary>,
    /// For each source token, the target token that surely translates it.
    pub translations: Vec<Option<usize>>,
}

impl LineEvidence {
    pub fn gather(bitext: &Bitext, line: usize, links: &[Vec<Link>]) -> Self {
        let mentions = &bitext.mentions[line];
        let mut ordinary = vec![Ordinary::default(); bitext.target.lines[line].len()];
        for (i, (row, &token)) in links.iter().zip(&bitext.source.lines[line]).enumerate() {
            if mentions.iter().any(|mention| mention.tokens.contains(&i)) {
                continue;
            }
            let capital = bitext.source.word(token).has_capital();
            for (best, link) in ordinary.iter_mut().zip(row) {
                if link.strength() > best.strength {
                    *best =
                        Ordinary { strength: link.strength(), attested: link.attested, capital };
                }
            }
        }
        let gather = |mention| gather_mention(bitext, line, mention, links);
        let sure =
            |row: &Vec<Link>| row.iter().position(|link| link.attested && link.from_target > 0.5);
        Self {
            mentions: mentions.iter().map(gather).collect(),
            ordinary,
            translations: links.iter().map(sure).collect(),
        }
    }
}

fn gather_mention(
    bitext: &Bitext,
    line: usize,
    mention: &Mention,
    links: &[Vec<Link>],
) -> MentionEvidence {
    let Bitext { source, target, .. } = bitext;
    let target_line = &target.lines[line];
    let mut support = vec![Support::default(); target_line.len()];
    let mut words = Vec::new();
    for (i, echoes) in mention.tokens.clone().zip(&mention.echoes) {
        let (token, row) = (source.lines[line][i], &links[i]);
        let echo = best_echo(echoes, row);
        // A word that is spelt out has no other translation: its further links are to titles.
        let unheard = echo.map_or(1.0, |(_, belief)| 1.0 - belief);
        // Position alone says little, and less for a word whose translations are known.
        let unattested =
            if source.count(token) > 3 && mention.tokens.len() == 1 { 0.5 } else { 0.7 };
        let mut strengths: Vec<_> = (row.iter().zip(target_line))
            .map(|(link, &token)| {
                let plausible = link.attested || target.is_marked(token);
                unheard * link.strength() * if plausible { 1.0 } else { unattested }
            })
            .collect();
        if let Some((echo, belief)) = echo {
            let best = score(echo, row);
            let overlaps = |other: &&Echo| overlap(&other.tokens, &echo.tokens);
            // Where it is unclear which syllable ends the name, the readings share the belief.
            let share = |other: &Echo| (0.5 * (score(other, row) - best)).exp();
            let total: f32 = echoes.iter().filter(overlaps).map(share).sum();
            for other in echoes {
                for j in other.tokens.clone() {
                    if overlaps(&other) {
                        strengths[j] += belief * share(other) / total;
                    } else if other.score >= echo.score {
                        // A second copy, in case another mention of the name takes the best.
                        strengths[j] = strengths[j].max(0.65 * belief);
                    }
                }
            }
            support[echo.tokens.clone()].iter_mut().for_each(|s| s.heard |= belief > 0.5);
        }
        for (support, strength) in support.iter_mut().zip(&strengths) {
            support.strength = (support.strength + strength).min(1.0);
        }
        let minor = source.word(token).is_punctuation() || source.is_function_word(token);
        if !minor || (words.is_empty() && i + 1 == mention.tokens.end) {
            words.push(strengths);
        }
    }
    MentionEvidence { support, words }
}

/// The echo that sound and alignment together prefer, and the belief in it.
fn best_echo<'a>(echoes: &'a [Echo], row: &[Link]) -> Option<(&'a Echo, f32)> {
    let echo = echoes.iter().max_by(|a, b| score(a, row).total_cmp(&score(b, row)))?;
    Some((echo, 1.0 / (1.0 + (EVEN_SCORE - score(echo, row)).exp())))
}

fn score(echo: &Echo, row: &[Link]) -> f32 {
    let aligned: f32 = row[echo.tokens.clone()].iter().map(|link| link.from_target).sum();
    echo.score + ALIGNMENT_BONUS * aligned
}

//! Chooses the stretch of the translation that each mention's label goes to.

use std::ops::Range;

use foldhash::HashMap;
use ngalan_text::Case;

use super::bitext::{Bitext, Mention, Role};
use super::evidence::{LineEvidence, MentionEvidence};
use super::text::Token;

/// The support at which a token is as likely inside a span as outside.
const EVEN_SUPPORT: f32 = 0.42;

/// How much of a mention a span must translate to get its label.
const MIN_COVERAGE: f32 = 0.56;

/// A stem that belongs to a label less often than this cannot begin or end a span of it.
const MIN_AFFINITY: f32 = 0.12;

/// A longer token is several words that were typed without spaces.
const MAX_WORD_LETTERS: usize = 30;

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f32,
    count: f32,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += value;
        self.count += 1.0;
    }

    fn get(self) -> f32 {
        self.sum / self.count.max(1.0)
    }
}

/// Where a mention went.
pub struct Placement {
    /// Its span, if one is convincing.
    pub tokens: Option<Range<usize>>,
    /// The share of the mention that the span translates.
    pub coverage: f32,
    /// For each target token, from 0 to 1, how far it seems to belong to the mention.
    pub belonging: Vec<f32>,
    /// Whether the translation writes mentions of this role with capitals.
    pub capitalised: bool,
}

impl Placement {
    /// Makes the tokens unknown, unless a span holds them.
    pub fn doubt(&mut self, tokens: Range<usize>) {
        self.belonging[tokens].fill(1.0);
    }

    /// Gives up the span, whose words become unknown.
    pub fn withdraw(&mut self) {
        let span = self.tokens.take().unwrap_or_default();
        self.doubt(span);
    }

    pub fn holds(&self, token: usize) -> bool {
        self.tokens.as_ref().is_some_and(|span| span.contains(&token))
    }
}

/// What the whole text shows about how names are translated.
pub struct Habits<'a> {
    bitext: &'a Bitext,
    /// The support of a stem for a name, in the lines that have both.
    renderings: HashMap<(u32, u32), Mean>,
    /// The total support of a stem for the mentions of a role.
    affinities: HashMap<(Role, u32), f32>,
    /// How often the well supported tokens of a role have a capital.
    capitals: HashMap<Role, Mean>,
}

impl<'a> Habits<'a> {
    pub fn learn(bitext: &'a Bitext, evidence: &[LineEvidence]) -> Self {
        let (renderings, affinities, capitals) = Default::default();
        let mut habits = Self { bitext, renderings, affinities, capitals };
        for ((mentions, evidence), line) in
            bitext.mentions.iter().zip(evidence).zip(&bitext.target.lines)
        {
            for (mention, evidence) in mentions.iter().zip(&evidence.mentions) {
                for (&token, support) in line.iter().zip(&evidence.support) {
                    let word = bitext.target.word(token);
                    habits
                        .renderings
                        .entry((mention.name, word.stem))
                        .or_default()
                        .add(support.strength);
                    *habits.affinities.entry((mention.role, word.stem)).or_default() +=
                        support.strength;
                    if support.strength > 0.7 && !word.letters.is_empty() {
                        habits
                            .capitals
                            .entry(mention.role)
                            .or_default()
                            .add(word.has_capital().into());
                    }
                }
            }
        }
        habits
    }

    /// A placement for each mention of the line. The surest choose first, and none overlap.
    pub fn place(&self, line: usize, evidence: &LineEvidence) -> Vec<Placement> {
        let mentions = &self.bitext.mentions[line];
        let (mut placements, mut weights): (Vec<_>, Vec<_>) =
            (mentions.iter().zip(&evidence.mentions))
                .map(|(mention, own)| self.weigh(line, mention, own, evidence))
                .unzip();
        let sureness: Vec<_> =
            (weights.iter()).map(|weights| weights.iter().copied().fold(0.0, f32::max)).collect();
        let mut order: Vec<_> = (0..mentions.len()).collect();
        order.sort_by(|&a, &b| sureness[b].total_cmp(&sureness[a]));
        for index in order {
            let Some(tokens) = best_span(&weights[index]) else { continue };
            let placement = &mut placements[index];
            placement.coverage = evidence.mentions[index].coverage(tokens.clone());
            if placement.coverage >= MIN_COVERAGE {
                weights.iter_mut().for_each(|other| other[tokens.clone()].fill(f32::NEG_INFINITY));
                placement.tokens = Some(tokens);
            }
        }
        placements
    }

    /// An empty placement, and what each token would add to the mention's span.
    fn weigh(
        &self,
        line: usize,
        mention: &Mention,
        own: &MentionEvidence,
        evidence: &LineEvidence,
    ) -> (Placement, Vec<f32>) {
        let Bitext { source, target, mentions, .. } = self.bitext;
        let source_tokens = &source.lines[line][mention.tokens.clone()];
        // A translator who writes even people in small letters gives capitals no meaning.
        let capitalised = self.capitals.values().any(|share| share.get() > 0.9)
            && self.capitals.get(&mention.role).is_some_and(|share| share.get() > 0.6)
            && source_tokens.iter().any(|&token| source.word(token).shape.case != Case::Lower);
        let punctuated = source_tokens.iter().any(|&token| source.word(token).is_punctuation());
        // Whether some of the mention is translated, and yet capitalised.
        let has_capitals =
            (target.lines[line].iter().zip(&own.support)).any(|(&token, support)| {
                target.is_marked(token) && !support.heard && support.strength > 0.3
            });
        // What a token already is to the line's other names.
        let rival = |j: usize| {
            let others = mentions[line].iter().zip(&evidence.mentions);
            let others = others.filter(|(other, _)| other.name != mention.name);
            others.map(|(_, other)| other.support[j].strength).fold(0.0, f32::max)
        };

        let weigh = |(j, &token): (usize, &Token)| {
            let (word, support) = (target.word(token), own.support[j]);
            if word.letters.len() > MAX_WORD_LETTERS {
                return (support.strength, f32::NEG_INFINITY);
            }
            if word.is_punctuation() {
                let joins = punctuated
                    || (!token.spaced
                        && target.lines[line].get(j + 1).is_some_and(|next| !next.spaced));
                return (0.0, if joins { -0.1 } else { -0.7 });
            }
            let usual = self.renderings[&(mention.name, word.stem)].get();
            let mut belonging = support.strength.max(0.5 * (support.strength + usual));
            let marked = capitalised && target.is_marked(token);
            if !support.heard {
                let affinity =
                    self.affinities[&(mention.role, word.stem)] / target.count(token) as f32;
                let needed = own.is_needed(j);
                if needed && own.words.len() > 1 {
                    belonging += 0.25;
                }
                if marked {
                    belonging = (1.6 * belonging).min(1.0);
                } else if affinity < MIN_AFFINITY && !needed {
                    belonging *= affinity / MIN_AFFINITY * 0.5;
                } else if capitalised && word.shape.case == Case::Lower {
                    belonging *= if needed && !has_capitals {
                        0.9
                    } else if needed {
                        0.7
                    } else {
                        0.5
                    };
                }
            }
            // The cost of bridging a token is less if nothing else wants it.
            let taken = evidence.ordinary[j].is_sure() || rival(j) > 0.6;
            let floor = match (target.is_function_word(token), taken) {
                (true, false) => -0.1,
                (true, true) => -0.2,
                (false, false) if marked && has_capitals => 0.02,
                (false, false) => {
                    if marked {
                        -0.05
                    } else {
                        -0.2
                    }
                }
                (false, true) => -0.6,
            };
            let outbid = rival(j) > support.strength + 0.2;
            let weight = belonging - EVEN_SUPPORT;
            (belonging, if weight > 0.0 && !outbid { weight } else { floor })
        };
        let (belonging, weights) = target.lines[line].iter().enumerate().map(weigh).unzip();
        (Placement { tokens: None, coverage: 0.0, belonging, capitalised }, weights)
    }
}

/// The run of weights with the greatest sum, if any is positive.
fn best_span(weights: &[f32]) -> Option<Range<usize>> {
    let (mut best, mut best_sum) = (None, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (index, weight) in weights.iter().enumerate() {
        if sum <= 0.0 {
            (start, sum) = (index, 0.0);
        }
        sum += weight;
        if sum > best_sum {
            (best, best_sum) = (Some(start..index + 1), sum);
        }
    }
    best
}

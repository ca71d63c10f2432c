//! The distinct spellings of a collection's names, and which differ only by affixes.

use std::collections::BTreeMap;

use foldhash::HashMap;
use ngalan::pack::Pack;
use ngalan::rules::{Clues, WordClues};
use ngalan_rules::names::Name;

use crate::spelling::{self, key, tidy};

/// The most letters that affixes add at one end of a name.
const LONGEST_AFFIX: usize = 7;

/// All the mentions that have one label and one [`key`].
pub struct Form {
    pub key: String,
    pub label: String,
    /// Its best spelling.
    pub text: String,
    /// Its mentions, and once affixes are joined those of its affixed forms too.
    pub count: usize,
    pub name: Name,
    /// What the lists say of it, if it is one word.
    pub clues: Clues,
    /// The form that it is without affixes: itself, unless another.
    pub stem: usize,
}

/// The forms of `mentions`, which are texts with their labels, and the form of each mention.
///
/// `may_join` can keep an affixed form from its stem.
pub fn forms_of<'a>(
    mentions: impl Iterator<Item = (&'a str, &'a str)>,
    pack: &Pack,
    may_join: impl Fn(&Form, &Form) -> bool,
) -> (Vec<Form>, Vec<usize>) {
    let (mut numbers, mut spellings) =
        (HashMap::default(), Vec::<(&str, BTreeMap<_, usize>)>::new());
    let form_of = Vec::from_iter(mentions.map(|(text, label)| {
        let number = *numbers.entry((key(text), label)).or_insert(spellings.len());
        if number == spellings.len() {
            spellings.push((label, BTreeMap::new()));
        }
        *spellings[number].1.entry(tidy(text)).or_default() += 1;
        number
    }));
    let (mut matcher, mut clues) = (pack.name_matcher(), WordClues::new(pack));
    let mut forms = Vec::from_iter(spellings.iter().enumerate().map(|(stem, (label, counts))| {
        let text = spelling::best(counts.iter().map(|(text, &count)| (text.as_str(), count)));
        Form {
            key: key(text),
            label: (*label).to_owned(),
            text: text.to_owned(),
            count: counts.values().sum(),
            name: matcher.name(text),
            clues: if text.contains(' ') { Clues::empty() } else { clues.of(text) },
            stem,
        }
    }));
    join_affixed(&mut forms, &may_join);
    (forms, form_of)
}

impl Form {
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.split_whitespace()
    }

    /// A listed name has no affix: `በርሊን` is Berlin.
    fn is_listed(&self) -> bool {
        let people = Clues::GIVEN_NAME | Clues::SURNAME;
        self.clues.intersects(people | Clues::COUNTRY | Clues::MAJOR_PLACE | Clues::MINOR_PLACE)
    }

    /// Whether `stem`, which the name matcher offers, is this form without affixes.
    fn has_stem(&self, stem: &str) -> bool {
        let Some((prefix, suffix)) = self.text.split_once(stem) else {
            return self.key.contains(&key(stem))
                && self.words().count() == stem.split(' ').count();
        };
        // `McDonald` and `O'Brien` are not `Donald` and `Brien`; `UZuma` is `Zuma`.
        let is_part_of_name = prefix.starts_with(char::is_uppercase) && prefix.chars().count() > 1;
        let shortest = if stem.contains(char::is_lowercase) { 4 } else { 3 };
        let is_set_off = suffix.starts_with(['\'', '’']);
        !is_part_of_name
            && (stem.chars().count() >= shortest || is_set_off)
            && !prefix.contains(' ')
            && !suffix.contains(' ')
    }
}

/// Points each form at the longest stem that occurs bare, or else at others that share a stem.
fn join_affixed(forms: &mut [Form], may_join: &impl Fn(&Form, &Form) -> bool) {
    let mut sharing: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    let mut bare: HashMap<u64, Vec<usize>> = HashMap::default();
    for (at, form) in forms.iter().enumerate() {
        form.name.keys().take(1).for_each(|key| bare.entry(key).or_default().push(at));
    }
    let mut by_length = Vec::from_iter(0..forms.len());
    by_length.sort_by_key(|&at| (forms[at].key.len(), usize::MAX - forms[at].count));
    for &at in &by_length {
        let form = &forms[at];
        if form.is_listed() {
            continue;
        }
        let candidates = form.name.keys().skip(1).filter_map(|key| bare.get(&key)).flatten();
        let fits = |&&other: &&usize| {
            let stem = &forms[other];
            // A rare slip such as `ሱዳ` is not the stem of a common name.
            let is_slip = stem.count == 1 && form.count > 5 && form.text.starts_with(&stem.text);
            stem.label == form.label
                && stem.key.len() < form.key.len()
                && !is_slip
                && form.has_stem(&stem.text)
                && may_join(form, stem)
                && may_join(form, &forms[stem.stem])
        };
        match candidates.filter(fits).max_by_key(|&&other| forms[other].key.len()) {
            Some(&other) => forms[at].stem = forms[other].stem,
            None => {
                form.name.keys().skip(1).for_each(|key| sharing.entry(key).or_default().push(at))
            }
        }
    }
    let mut groups = Vec::from_iter(sharing.into_values().filter(|group| group.len() > 1));
    groups.sort_by_key(|group| usize::MAX - group.len());
    let mut is_taken = vec![false; forms.len()];
    for mut group in groups {
        group.retain(|&at| !is_taken[at]);
        let Some(&head) = group.first() else { continue };
        group.retain(|&at| {
            forms[at].label == forms[head].label && may_join(&forms[at], &forms[head])
        });
        let Some(stem) = shared_stem(forms, &group).filter(|_| group.len() > 1) else { continue };
        for &at in &group {
            (forms[at].stem, is_taken[at]) = (head, true);
        }
        forms[head].text = stem;
    }
    for at in 0..forms.len() {
        let stem = forms[forms[at].stem].stem;
        forms[at].stem = stem;
        forms[stem].count += if stem == at { 0 } else { forms[at].count };
    }
}

/// The longest text that is a stem of each of the forms.
fn shared_stem(forms: &[Form], group: &[usize]) -> Option<String> {
    let text = &forms[*group.first()?].text;
    let cuts = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let ends = || cuts().rev().take(LONGEST_AFFIX + 1);
    let stems = cuts()
        .take(LONGEST_AFFIX + 1)
        .flat_map(|start| ends().filter_map(move |end| text.get(start..end)));
    let stems = stems.map(|stem| stem.trim_matches(['\'', '’', '-']));
    let is_shared = |stem: &&str| {
        group.iter().all(|&at| forms[at].text.contains(*stem) && forms[at].has_stem(stem))
    };
    stems.filter(is_shared).max_by_key(|stem| stem.len()).map(str::to_owned)
}

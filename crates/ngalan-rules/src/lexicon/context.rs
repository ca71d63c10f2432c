//! Rules that change a word's default tag because of its neighbours.

use ngalan_text::WordTable;

use super::Tag;
use super::error::Fault;

/// The word and tag of the places beyond a sentence's ends.
pub(super) const PADDING: &str = "STAART";

/// What one argument of a template is compared with: the words or tags at any of these offsets.
#[derive(Clone, Copy, Debug)]
enum Slot {
    Words(&'static [isize]),
    Tags(&'static [isize]),
}

use Slot::{Tags, Words};

const TEMPLATES: [(&str, &[Slot]); 28] = [
    ("CURWD", &[Words(&[0])]),
    ("PREVWD", &[Words(&[-1])]),
    ("NEXTWD", &[Words(&[1])]),
    ("PREV2WD", &[Words(&[-2])]),
    ("NEXT2WD", &[Words(&[2])]),
    ("PREVTAG", &[Tags(&[-1])]),
    ("NEXTTAG", &[Tags(&[1])]),
    ("PREV2TAG", &[Tags(&[-2])]),
    ("NEXT2TAG", &[Tags(&[2])]),
    ("PREV1OR2WD", &[Words(&[-1, -2])]),
    ("NEXT1OR2WD", &[Words(&[1, 2])]),
    ("PREV1OR2TAG", &[Tags(&[-1, -2])]),
    ("NEXT1OR2TAG", &[Tags(&[1, 2])]),
    ("PREV1OR2OR3TAG", &[Tags(&[-1, -2, -3])]),
    ("NEXT1OR2OR3TAG", &[Tags(&[1, 2, 3])]),
    ("PREVBIGRAM", &[Tags(&[-2]), Tags(&[-1])]),
    ("NEXTBIGRAM", &[Tags(&[1]), Tags(&[2])]),
    ("SURROUNDTAG", &[Tags(&[-1]), Tags(&[1])]),
    ("LBIGRAM", &[Words(&[-1]), Words(&[0])]),
    ("RBIGRAM", &[Words(&[0]), Words(&[1])]),
    ("WDPREVTAG", &[Tags(&[-1]), Words(&[0])]),
    ("WDNEXTTAG", &[Words(&[0]), Tags(&[1])]),
    ("WDAND2BFR", &[Words(&[-2]), Words(&[0])]),
    ("WDAND2AFT", &[Words(&[0]), Words(&[2])]),
    ("WDAND2TAGBFR", &[Tags(&[-2]), Words(&[0])]),
    ("WDAND2TAGAFT", &[Words(&[0]), Tags(&[2])]),
    ("UNRESTRICTED", &[]),
    // No place is tested, so it never fits.
    ("UNKNOWN", &[Tags(&[])]),
];

#[derive(Clone, Debug)]
enum Test {
    Word(&'static [isize], Box<str>),
    Tag(&'static [isize], Tag),
}

/// A line such as `NN VB PREVTAG TO`.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub from: Tag,
    pub to: Tag,
    tests: Vec<Test>,
}

/// A sentence with its default tags. Rules never see corrected ones.
pub(super) struct Context<'a> {
    pub words: &'a [&'a str],
    pub tags: &'a [Tag],
    pub padding: Tag,
}

impl Rule {
    pub fn parse(line: &str, tag_names: &mut WordTable) -> Result<Self, Fault> {
        let mut fields: Vec<&str> = line.split_whitespace().collect();
        if fields.get(2) == Some(&"UNKNOWN") {
            fields.resize(4, PADDING);
        }
        let [from, to, template, arguments @ ..] = &fields[..] else {
            return Err(Fault::ShortRule);
        };
        let Some((_, slots)) = TEMPLATES.iter().find(|(name, _)| name == template) else {
            let choices = TEMPLATES.map(|(name, _)| name).join(", ");
            return Err(Fault::Template { name: (*template).to_owned(), choices });
        };
        if arguments.len() < slots.len() {
            let (expected, found) = (slots.len(), arguments.len());
            return Err(Fault::Arguments { template: (*template).to_owned(), expected, found });
        }
        let mut tag = |name: &str| Tag(tag_names.intern(name));
        let (from, to) = (tag(from), tag(to));
        let tests = slots.iter().zip(arguments).map(|(slot, &argument)| match slot {
            Words(offsets) => Test::Word(offsets, argument.into()),
            Tags(offsets) => Test::Tag(offsets, tag(argument)),
        });
        Ok(Self { from, to, tests: tests.collect() })
    }

    pub fn fits(&self, context: &Context, at: usize) -> bool {
        // A place before the start wraps round to one far past the end.
        let place = |&offset: &isize| at.wrapping_add_signed(offset);
        self.tests.iter().all(|test| match test {
            Test::Word(offsets, word) => (offsets.iter().map(place))
                .any(|at| context.words.get(at).unwrap_or(&PADDING) == &&**word),
            Test::Tag(offsets, tag) => (offsets.iter().map(place))
                .any(|at| context.tags.get(at).unwrap_or(&context.padding) == tag),
        })
    }
}

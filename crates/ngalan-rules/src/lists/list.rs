use ngalan_text::Language;

/// Ends a record of compiled lists, which is a name and then the names and values of features.
pub(super) const RECORD_END: char = '\u{1E}';
const FIELD_END: char = '\u{1F}';

/// What all the entries of one list have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    /// The name that is given as the reason for a match.
    pub name: String,
    /// The broad type, such as `location`.
    pub major: String,
    /// The narrow type, such as `city`. It may be empty.
    pub minor: String,
    /// The language in which the entries are spelt, if they share one.
    pub language: Option<Language>,
    /// Whether the entries can also be found by their sound.
    pub by_sound: bool,
}

/// The number of a list within its builder, or among all the lists of a matcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListId(pub(super) u32);

impl ListId {
    /// The position of the list, from zero.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An entry of a list, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a>(pub(super) &'a str);

impl<'a> Entry<'a> {
    /// The text of the entry.
    pub fn name(self) -> &'a str {
        self.0.split(FIELD_END).next().unwrap_or_default()
    }

    /// The names and values of its features.
    pub fn features(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut fields = self.0.split(FIELD_END).skip(1);
        std::iter::from_fn(move || fields.next().zip(fields.next()))
    }

    /// The value of one feature.
    pub fn feature(self, name: &str) -> Option<&'a str> {
        self.features().find(|feature| feature.0 == name).map(|feature| feature.1)
    }
}

/// Appends the record that an [`Entry`] reads.
pub(super) fn push_record(name: &str, features: &[(&str, &str)], records: &mut String) {
    let fields = features.iter().flat_map(|&(name, value)| [name, value]);
    for field in std::iter::once(name).chain(fields) {
        records.extend(field.split([FIELD_END, RECORD_END]));
        records.push(FIELD_END);
    }
    records.pop();
    records.push(RECORD_END);
}

impl List {
    pub(super) fn push_record(&self, records: &mut String) {
        let language = self.language.map(|language| language.to_string()).unwrap_or_default();
        let features = [
            ("major", self.major.as_str()),
            ("minor", &self.minor),
            ("language", &language),
            ("by_sound", if self.by_sound { "yes" } else { "no" }),
        ];
        push_record(&self.name, &features, records);
    }

    pub(super) fn from_record(record: &str) -> Option<Self> {
        let record = Entry(record);
        Some(Self {
            name: record.name().to_owned(),
            major: record.feature("major")?.to_owned(),
            minor: record.feature("minor")?.to_owned(),
            language: record.feature("language")?.parse().ok(),
            by_sound: record.feature("by_sound")? == "yes",
        })
    }
}

//! Where the built-in weights and lists come from, and on what terms.

/// The sources of the starter model and the lists, as Markdown.
///
/// A program that links this crate holds their data. Whoever passes that program on must pass these
/// credits on with it, and the [`LICENCES`].
pub const CREDITS: &str = include_str!("../CREDITS.md");

/// The notices that must accompany the built-in data: what each covers, and its text.
pub const LICENCES: &[(&str, &str)] = &[
    ("Unicode CLDR", include_str!("../licences/Unicode.txt")),
    ("SCOWL", include_str!("../licences/SCOWL.txt")),
    ("WordNet", include_str!("../licences/WordNet.txt")),
    ("Data under the MIT licence", include_str!("../licences/MIT.txt")),
];

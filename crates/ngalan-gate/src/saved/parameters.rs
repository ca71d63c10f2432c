//! The class and parameters of one processing resource.

use std::path::PathBuf;

use encoding_rs::Encoding;
use ngalan_rules::jape::{Diagnostic, Place, unescape};

use super::Files;
use super::plugins::{Locator, url_of};
use super::xml::Element;

type Result<T> = std::result::Result<T, Diagnostic>;

/// Parameters that say nothing about the result.
const IRRELEVANT: [&str; 4] =
    ["document", "corpus", "enableDebugging", "failOnMissingInputAnnotations"];

/// Each parameter is taken once, so that [`finish`](Self::finish) can refuse those left over.
pub(crate) struct Parameters<'a> {
    /// The name of the resource's Java class.
    pub class: Place,
    /// Name and value.
    untaken: Vec<(Element<'a>, Element<'a>)>,
    locator: &'a Locator,
}

impl<'a> Parameters<'a> {
    pub(super) fn new(resource: Element<'a>, locator: &'a Locator) -> Result<Self> {
        let mut untaken = Vec::new();
        for list in ["initParams", "runtimeParams"] {
            for entry in resource.items(list, "localMap")? {
                let [name, value] = entry.children()?[..] else {
                    return Err(entry.place().diagnose("an entry is a name and a value"));
                };
                untaken.push((name, value));
            }
        }
        Ok(Self { class: resource.required("resourceType")?.place(), untaken, locator })
    }

    fn take_even_null(&mut self, name: &str) -> Option<Element<'a>> {
        let at = self.untaken.iter().position(|entry| entry.0.place().text() == name)?;
        Some(self.untaken.remove(at).1)
    }

    fn take(&mut self, name: &str) -> Option<Element<'a>> {
        self.take_even_null(name).filter(|value| value.name() != "null")
    }

    pub fn text(&mut self, name: &str, default: &str) -> Result<String> {
        self.take(name).map_or_else(|| Ok(default.to_owned()), Element::text)
    }

    /// The name of an annotation set: empty for the default one.
    pub fn set(&mut self, name: &str) -> Result<String> {
        self.text(name, "")
    }

    pub fn parsed<T: std::str::FromStr>(&mut self, name: &str, default: T) -> Result<T> {
        let Some(value) = self.take(name) else { return Ok(default) };
        let faulty = |_| value.place().diagnose(format!("`{name}` cannot have this value"));
        value.text()?.trim().parse().map_err(faulty)
    }

    /// One character, perhaps written as an escape. It is `None` if it was set to nothing.
    pub fn separator(&mut self, name: &str, default: char) -> Result<Option<char>> {
        let Some(value) = self.take_even_null(name) else { return Ok(Some(default)) };
        let text = value.text()?;
        let escaped = unescape(&text).filter(|_| text.starts_with('\\'));
        match escaped.or_else(|| text.chars().next().map(|first| (first, first.len_utf8()))) {
            Some((_, length)) if length < text.len() => {
                Err(value.place().diagnose(format!("`{name}` must be one character")))
            }
            separator => Ok(separator.map(|separator| separator.0)),
        }
    }

    pub fn list(&mut self, name: &str, default: &[&str]) -> Result<Vec<String>> {
        match self.take_even_null(name) {
            Some(list) => members(list)?.into_iter().map(Element::text).collect(),
            None => Ok(default.iter().map(|&member| member.to_owned()).collect()),
        }
    }

    /// The reader for files in the resource's `encoding`.
    pub fn files(&mut self) -> Result<Files> {
        let Some(value) = self.take("encoding") else { return Ok(Files::default()) };
        let label = value.text()?;
        // Java also writes `ISO8859_1`.
        let known = [label.replace('_', "-"), label]
            .into_iter()
            .find_map(|l| Encoding::for_label(l.as_bytes()));
        known.map(Files).ok_or_else(|| {
            value
                .place()
                .diagnose("unknown encoding")
                .help("convert the files to `UTF-8`, and name that")
        })
    }

    /// The file that a parameter names, or else `default`: a plugin and a file of its `resources`.
    pub fn file(&mut self, name: &str, default: Option<(&str, &str)>) -> Result<PathBuf> {
        let (path, place) = match (self.take(name), default) {
            (Some(value), _) => {
                let url = url_of(value)?.unwrap_or(value);
                (self.locator.resolve(&url.text()?, &url.place())?, url.place())
            }
            (None, Some((plugin, file))) => {
                let file = format!("resources/{file}");
                (self.locator.in_plugin(plugin, &file, &self.class)?, self.class.clone())
            }
            (None, None) => return Err(self.class.diagnose(format!("`{name}` is not set"))),
        };
        let missing = || place.diagnose(format!("there is no file {}", path.display()));
        if path.is_file() { Ok(path) } else { Err(missing()) }
    }

    /// Refuses any parameter that has a value and was not taken.
    pub fn finish(self) -> Result<()> {
        for (name, value) in self.untaken {
            let (name, is_list) = (name.place(), value.child("localList")?.is_some());
            let is_unset = value.name() == "null" || is_list && members(value)?.is_empty();
            if !is_unset && !IRRELEVANT.contains(&name.text()) {
                let error =
                    name.diagnose(format!("the parameter `{}` is not supported", name.text()));
                return Err(error.help("unset it in GATE, and save the application again"));
            }
        }
        Ok(())
    }
}

fn members(list: Element) -> Result<Vec<Element>> {
    list.child("localList")?.unwrap_or(list).children()
}

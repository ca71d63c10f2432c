//! Finds the files that an application names by URL or by plugin.

use std::fs;
use std::path::{self, Path, PathBuf};

use ngalan_rules::jape::{Diagnostic, Place, sibling};

use super::xml::Element;
use crate::LoadError;

/// Plugins are known by name, and these also by a file that only they have.
const LANDMARKS: [(&str, &str); 2] =
    [("annie", "resources/sentenceSplitter"), ("lang-cebuano", "resources/postag/lexicon")];

/// Where a plugin's source keeps what its jar has at the top.
const SOURCE_LAYOUT: &str = "src/main/resources";

const REMEDY: &str =
    "name the folder that holds it with `--gate-plugins`; unzip a plugin's jar first";

pub(super) struct Locator {
    application: PathBuf,
    given: Vec<PathBuf>,
    /// The folders of plugins that the application names by path.
    named: Vec<PathBuf>,
}

impl Locator {
    pub fn new(application: &Path, folders: &[PathBuf]) -> Result<Self, LoadError> {
        for path in folders {
            fs::read_dir(path)
                .map_err(|reason| LoadError::Unreadable { path: path.clone(), reason })?;
        }
        Ok(Self { application: application.to_owned(), given: folders.to_vec(), named: Vec::new() })
    }

    /// Notes a plugin that the application loads. It need not exist unless something in it is used.
    pub fn add_plugin(&mut self, plugin: Element) -> Result<(), Diagnostic> {
        if let Some(url) = url_of(plugin.child("baseURL")?.unwrap_or(plugin))? {
            self.named.extend(self.resolve(&url.text()?, &url.place()).ok());
        }
        Ok(())
    }

    /// The file that a URL in the application stands for.
    pub fn resolve(&self, url: &str, place: &Place) -> Result<PathBuf, Diagnostic> {
        let url = percent_decoded(url);
        if let Some(rest) = url.strip_prefix("creole://") {
            let (coordinates, file) = rest.split_once('/').unwrap_or((rest, ""));
            return self.in_plugin(
                coordinates.split(';').nth(1).unwrap_or(coordinates),
                file,
                place,
            );
        }
        if let Some(rest) =
            url.strip_prefix("$gateplugins$").or(url.strip_prefix("$gatehome$plugins/"))
        {
            let (plugin, file) = rest.split_once('/').unwrap_or((rest, ""));
            return self.in_plugin(plugin, file, place);
        }
        if let Some(rest) = url.strip_prefix("$gatehome$").or(url.strip_prefix("$resourceshome$")) {
            let found =
                self.given.iter().map(|folder| folder.join(rest)).find(|path| path.exists());
            return found.ok_or_else(|| place.diagnose(format!("cannot find {rest}")).help(REMEDY));
        }
        let path = match url.strip_prefix("$relpath$") {
            Some(relative) => sibling(&self.application, relative),
            None => local_path(&url).ok_or_else(|| {
                let error = place.diagnose("only files on this computer can be read");
                error.help("save the file beside the application, and write `$relpath$name`")
            })?,
        };
        // An application from another computer has paths into the GATE that was installed there.
        let moved = url.rsplit_once("plugins/").and_then(|(_, rest)| rest.split_once('/'));
        let moved = moved.filter(|_| !path.exists());
        Ok(moved
            .and_then(|(plugin, file)| self.in_plugin(plugin, file, place).ok())
            .unwrap_or(path))
    }

    /// A file of the plugin that has this name.
    pub fn in_plugin(
        &self,
        plugin: &str,
        file: &str,
        place: &Place,
    ) -> Result<PathBuf, Diagnostic> {
        let wanted = plain_name(plugin);
        let landmark = LANDMARKS.iter().find(|known| plain_name(known.0) == wanted);
        let root_in = |folder: PathBuf| {
            let name = folder.file_name().map(|name| plain_name(&name.to_string_lossy()));
            let roots = [folder.join(SOURCE_LAYOUT), folder];
            roots.into_iter().find(|root| match landmark {
                _ if name.as_ref() == Some(&wanted) => root.join("resources").is_dir(),
                Some((_, landmark)) => root.join(landmark).exists(),
                None => false,
            })
        };
        let root = self.candidates().find_map(root_in);
        let missing = || place.diagnose(format!("cannot find the plugin `{plugin}`")).help(REMEDY);
        Ok(root.ok_or_else(missing)?.join(file))
    }

    /// The folders that may be plugins, the user's first.
    fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        let with_children = |folder: PathBuf| {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let mut children: Vec<_> = entries.map(|entry| entry.path()).collect();
            children.sort();
            [folder].into_iter().chain(children)
        };
        let given = self.given.iter().flat_map(|folder| [folder.clone(), folder.join("plugins")]);
        // A plugin's own application is in its top folder, or in its `resources`.
        let application = path::absolute(&self.application).unwrap_or_default();
        let around: Vec<_> = application.ancestors().skip(1).take(2).map(Path::to_owned).collect();
        given.flat_map(with_children).chain(self.named.iter().cloned()).chain(around)
    }
}

/// The element that has the text of a saved URL, if `value` is one.
pub(super) fn url_of(value: Element) -> Result<Option<Element>, Diagnostic> {
    Ok(value.child("urlString")?.or(value.child("uriString")?))
}

/// What `lang-cebuano`, `Lang_Cebuano` and `gateplugin-Lang_Cebuano-8.6` share.
fn plain_name(plugin: &str) -> String {
    let letters: String = plugin.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    letters.trim_start_matches("gateplugin").trim_end_matches("snapshot").to_owned()
}

fn local_path(url: &str) -> Option<PathBuf> {
    let path = url.strip_prefix("file:")?;
    let path = path.strip_prefix("//").unwrap_or(path);
    // What is left of `file://host/` names another computer; `/C:/` is a drive of this one.
    let rest = path.strip_prefix('/').filter(|rest| !rest.starts_with(['/', '\\']))?;
    Some(if rest.get(1..2) == Some(":") { rest } else { path }.into())
}

fn percent_decoded(url: &str) -> String {
    let mut parts = url.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&part.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

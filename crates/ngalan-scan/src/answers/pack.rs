//! A first pack for a language that has none, from the months and titles that a speaker typed.

use ngalan::pack::Pack;

use super::Answers;
use crate::Result;
use crate::folder::Folder;

impl Answers {
    /// `pack` itself, or, if it is only the fallback, one in the folder that adds the speaker's words.
    pub fn extend(&self, pack: Pack, folder: &Folder) -> Result<Pack> {
        if !pack.is_fallback() || self.months.is_empty() && self.titles.is_empty() {
            return Ok(pack);
        }
        let language = pack.language();
        let manifest = format!(
            "name = \"From a speaker's answers\"\nlanguage = \"{language}\"\nextends = [\"base\"]\n"
        );
        let months = Vec::from_iter(self.months.iter().map(|(_, name)| name.as_str()));
        let lists = format!(
            "# Each scan writes this file afresh.\n[month]\n{}\n\n[title]\n{}\n",
            months.join("\n"),
            self.titles.join("\n")
        );
        folder.write_bytes("pack/pack.toml", manifest)?;
        folder.write_bytes("pack/lists/answers.lst", lists)?;
        Ok(Pack::open(folder.path("pack"), language)?)
    }
}

//! Embeds the shipped packs, and compiles their large lists so that a run need not.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use ngalan_text::Language;

#[path = "src/pack/list_file.rs"]
mod list_file;

use list_file::Compiler;

/// Lists with fewer bytes than this are compiled when they are used, in about a millisecond.
const LARGE: u64 = 24_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=packs");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("packs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let [mut files, mut parts, mut compiled] = [const { String::new() }; 3];
    let name_of =
        |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_string_lossy().replace('\\', "/");

    for folder in sorted_entries(&root)? {
        let paths = files_under(&folder)?;
        for path in &paths {
            writeln!(files, "({:?}, include_str!({path:?})),", name_of(path))?;
        }
        // The lists in `lists/` are one part. Any other is a part of its own, for one language.
        let lists = paths.into_iter().filter(|path| path.extension() == Some("lst".as_ref()));
        let (alone, together): (Vec<_>, _) = lists.partition(|path| path.parent() == Some(&folder));
        let alone = alone.into_iter().map(|path| (path.clone(), vec![path]));
        for (part, sources) in alone.chain([(folder.clone(), together)]) {
            let name = name_of(&part);
            let language = part.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            if let Some(language) = language.as_ref().map(Language::code) {
                writeln!(parts, "({language:?}, {name:?}),")?;
            }
            let target = out.join(name.replace(['/', '.'], "-"));
            if compile(&sources, language, &target)? {
                let words = target.with_extension("words");
                writeln!(
                    compiled,
                    "({name:?}, include_bytes!({target:?}), include_str!({words:?})),"
                )?;
            }
        }
    }
    let tables = format!(
        "static FILES: &[(&str, &str)] = &[{files}];
         static LANGUAGE_PARTS: &[(&str, &str)] = &[{parts}];
         static COMPILED: &[(&str, &[u8], &str)] = &[{compiled}];"
    );
    Ok(fs::write(out.join("packs.rs"), tables)?)
}

/// Compiles `sources` into `target` if they are large, and says whether they are.
fn compile(sources: &[PathBuf], language: Option<Language>, target: &Path) -> Result<bool> {
    let (mut bytes, mut changed) = (0, env::current_exe()?.metadata()?.modified()?);
    for source in sources {
        bytes += source.metadata()?.len();
        // The folder's time tells of a list that was removed.
        for path in source.ancestors().take(2) {
            changed = changed.max(path.metadata()?.modified()?);
        }
    }
    let is_fresh = target.metadata().and_then(|file| file.modified()).is_ok_and(|at| at > changed);
    if bytes >= LARGE && !is_fresh {
        let mut compiler = Compiler::default();
        for source in sources {
            let added = compiler.add(&fs::read_to_string(source)?, source, language);
            added.map_err(|error| error.to_string())?;
        }
        let (lists, words) = compiler.finish();
        fs::write(target.with_extension("words"), words)?;
        fs::write(target, lists.to_bytes())?;
    }
    Ok(bytes >= LARGE)
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] != b'.'));
    paths.sort();
    Ok(paths)
}

fn files_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let nested = sorted_entries(path)?.into_iter().map(|entry| files_under(&entry));
    Ok(nested.collect::<io::Result<Vec<_>>>()?.concat())
}

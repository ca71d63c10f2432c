//! Lists the files of `tables/`, so that adding a language needs no code.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, iter};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("tables");
    let extends = fs::read_to_string(folder.join("extends.tsv"))?;
    let bases: BTreeMap<_, _> = extends.lines().filter_map(|row| row.split_once('\t')).collect();
    let mut names: BTreeSet<_> = bases.keys().map(|&name| name.to_owned()).collect();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".csv").map(str::to_owned));
    }

    let mut code = format!("static SHIPPED: [Shipped; {}] = [\n", names.len());
    for name in &names {
        let (language, script) =
            name.split_once('-').ok_or(format!("name the table {name} like tur-Latn"))?;
        let [map, pre, post, strip] = ["csv", "pre", "post", "strip"].map(|extension| {
            iter::successors(Some(name.as_str()), |name| bases.get(name).copied())
                .take(names.len())
                .map(|name| folder.join(name).with_extension(extension))
                .find(|path| path.exists())
                .map_or(r#""""#.to_owned(), |path| format!("include_str!({path:?})"))
        });
        writeln!(code, "Shipped::new({language:?}, {script:?}, [{map}, {pre}, {post}, {strip}]),")?;
    }
    code.push_str("];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shipped.rs"), code)?)
}

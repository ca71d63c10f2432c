//! Lists the files of `tables/`, so that adding a language needs no code.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("tables");
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".csv").map(str::to_owned));
    }

    let mut code = format!("static SHIPPED: [Shipped; {}] = [\n", names.len());
    for name in names {
        let (language, script) =
            name.split_once('-').ok_or(format!("name {name}.csv like tur-Latn.csv"))?;
        let [map, pre, post, strip] = ["csv", "pre", "post", "strip"].map(|extension| {
            let file = format!("{name}.{extension}");
            if folder.join(&file).exists() {
                format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tables/{file}"))"#)
            } else {
                r#""""#.to_owned()
            }
        });
        writeln!(code, "Shipped::new({language:?}, {script:?}, [{map}, {pre}, {post}, {strip}]),")?;
    }
    code.push_str("];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shipped.rs"), code)?)
}

use std::fs;

use ngalan_sound::{TableError, Transcriber};
use tempfile::TempDir;

/// Saves the files, and loads the first.
fn load(files: &[(&str, &[u8])]) -> Result<Transcriber, TableError> {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    Transcriber::load(folder.path().join(files[0].0))
}

fn ipa(files: &[(&str, &[u8])], word: &str) -> String {
    load(files).unwrap().worker().ipa(word).to_owned()
}

#[test]
fn rules_are_found_beside_the_map_or_in_epitrans_folders() {
    for [map, pre, post, strip] in [
        ["x.csv", "x.pre", "x.post", "x.strip"],
        ["map/x.csv", "pre/x.txt", "post/x.txt", "strip/x.csv"],
    ] {
        let files = [
            (map, "Orth,Phon\na,a˥\nn,n\nng,ŋ\np,p\nh,\n".as_bytes()),
            (pre, b"x -> k / _"),
            (post, b"n -> m / _ p"),
            (strip, "\u{301}\n".as_bytes()),
        ];
        assert_eq!(ipa(&files, "Ngánhpax"), "ŋampak");
    }
}

#[test]
fn a_map_may_be_saved_as_spreadsheets_save_it() {
    for map in [
        "\u{FEFF}Orth,Phon\r\nc,ʃ\r\n\r\na,ɑ",
        "orth;phon\rc;ʃ\r;\ra;ɑ\r",
        "\n\"Orth\"\t\"Phon\"\n\"c\"\t\"ʃ\"\na\tɑ\n",
        "sep=;\nMy table, by Ana\n\nOrth;Phon\nc;ʃ\na;ɑ",
        ",Phon,Note,Orth\n,ʃ,as in ship,c\n,ɑ,,a\n",
        "Orth, Phon,\nc, ʃ,\na ,ɑ,\n",
    ] {
        assert_eq!(ipa(&[("x.csv", map.as_bytes())], "ca"), "ʃɑ", "{map:?}");
    }
}

#[test]
fn a_tables_own_letters_escape_the_fold_and_its_name_sets_the_case() {
    assert_eq!(ipa(&[("x.csv", "Orth,Phon\nk,k\nkʼ,q".as_bytes())], "Kʼ"), "q");
    assert_eq!(ipa(&[("tur-Latn.csv", "Orth,Phon\ni,i\nı,ɯ".as_bytes())], "Iİ"), "ɯi");
}

#[test]
fn what_a_table_lacks_comes_from_the_script_and_is_reported() {
    let mut worker = load(&[("x.csv", b"Orth,Phon\na,a\nc,k")]).unwrap().worker();
    assert_eq!(worker.ipa("čamда"), "t͡ʃamda");
    assert_eq!(Vec::from_iter(worker.gaps().into_iter().map(|gap| gap.letter)), ["m", "č"]);
}

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    for (map, rules, expected) in [
        (&b""[..], "", "x.csv:1: a map must begin"),
        (b"Letter,Sound\na,a", "", "x.csv:1: a map must begin"),
        (b"Orth,Phon\r\na,a\r\n\r\na,b", "", "x.csv:4: `a` already has a sound on line 2"),
        (b"Orth,Phon\na", "", "x.csv:2: the row has 1 field"),
        (b"Orth,Phon\n,a", "", "x.csv:2: the row has a sound and no spelling"),
        (b"Orth,Phon\n\",a\nb,b\nc,c", "", "x.csv:2: a quoted field"),
        (b"Orth,Phon\na,a\n\xE9,e", "", "x.csv:3: the text is not UTF-8"),
        (b"Orth,Phon\n", "% note\na -> b", "x.post:2: this is not a rule"),
        (b"Orth,Phon\n", "a -> b / ::v:: _", "x.post:1: ::v:: is not defined"),
        (b"Orth,Phon\n", "(a -> b / _", "x.post:1: `(a` is not a valid regular expression"),
    ] {
        let error = load(&[("x.csv", map), ("x.post", rules.as_bytes())]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

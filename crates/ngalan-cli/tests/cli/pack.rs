use crate::sandbox::Sandbox;

const MANIFEST: &str = "name = 'Test'\nlanguage = 'ilo'\n";

/// The names that a pack finds in `text`, as `LABEL name`.
fn names(sandbox: &Sandbox, options: &str, text: &str) -> Vec<String> {
    let output =
        sandbox.run_on(&format!("tag --engine rules --to conll {options}"), text).success();
    let mut names = Vec::<String>::new();
    for (word, tag) in output.lines().filter_map(|line| line.split_once('\t')) {
        match (tag.split_once('-'), names.last_mut()) {
            (Some(("I", _)), Some(name)) => name.extend([" ", word]),
            (Some((_, label)), _) => names.push(format!("{label} {word}")),
            (None, _) => {}
        }
    }
    names
}

#[test]
fn lists_packs_and_credits() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("pack list").success().contains("Cebuano. No native speaker"));
    assert!(sandbox.run("pack list world").success().contains("places.lst\tCC BY 4.0\tGeoNames"));
    sandbox.run("pack list klingon").fails(1, &["no pack called `klingon`", "ceb"]);
}

#[test]
fn a_copy_can_be_edited_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("pack copy ceb --grammar -o packs/mine").success();
    let outcome = sandbox.run("pack check packs/mine");
    assert_eq!(outcome.stderr, "");
    outcome.success();

    sandbox.write("packs/mine/lists/organization.lst", "\u{FEFF}Tabangay\rKaabag\r\n");
    let found = names(&sandbox, "--lang ceb --pack packs/mine", "Mitabang ang Tabangay.");
    assert_eq!(found, ["ORG Tabangay"]);
    sandbox.run("pack copy tgl -o packs/mine").fails(1, &["not empty"]);
}

#[test]
fn check_shows_what_was_found_and_why() {
    let sandbox = Sandbox::new();
    sandbox.write("p/pack.toml", MANIFEST).write("p/lists/clues.lst", "[titles]\nApo\n");
    sandbox.write("p/examples.txt", "# a comment\nNapan idiay [ORG Kenya].\n");
    let outcome = sandbox.run("pack check p");
    outcome.fails(1, &["`titles`; is it misspelt?", "no source and licence"]);
    for phrase in ["line 2", "Napan idiay [LOC Kenya].", "rule:Country", "0 of 1"] {
        assert!(outcome.stdout.contains(phrase), "{}", outcome.stdout);
    }
}

#[test]
fn faulty_files_are_named() {
    let faults: [(&str, &[u8], &[&str]); 6] = [
        ("pack.toml", b"name = 'Test'\nextend = []", &["pack.toml", "line 2", "extends"]),
        ("pack.toml", b"name = 'Test'\nextends = ['nope']", &["no pack called `nope`"]),
        ("lists/a.lst", b"[title]\nApo\n[title", &["a.lst: line 3", "not a heading"]),
        ("lists/a.lst", b"[title]\nSe\xF1or", &["a.lst", "UTF-8"]),
        ("examples.txt", b"Ni [PER Ana", &["examples.txt: line 1"]),
        ("grammar/dates.jape", b"Phase: D\nRule: R\n({Token}", &["dates.jape"]),
    ];
    for (file, text, phrases) in faults {
        let sandbox = Sandbox::new();
        sandbox.write("p/pack.toml", MANIFEST).write(&format!("p/{file}"), text);
        sandbox.run("pack check p").fails(1, phrases);
    }
    Sandbox::new().write("p/notes.txt", "").run("pack check p").fails(1, &["not a pack"]);
}

#[test]
fn a_pack_can_extend_a_folder_read_gate_lists_and_add_a_phase() {
    let sandbox = Sandbox::new();
    sandbox.write("a/pack.toml", "name = 'A'\nextends = ['../b', 'base']");
    sandbox.write("a/lists/lists.def", "boats.lst:boat\n").write("a/lists/boats.lst", "bangka\n");
    sandbox.write("b/pack.toml", "name = 'B'\nextends = ['../a']");
    sandbox.write("b/lexicon.txt", "ngadto sa#IN\n");
    sandbox.write("b/grammar/main.jape", "MultiPhase: B\nPhases: dates names boats");
    sandbox.write(
        "b/grammar/boats.jape",
        "Phase: Boats\nInput: Token Lookup\nRule: Boat\n\
         {Token.category == IN, Token.orth == multi} ({Lookup.majorType == boat}):boat\n\
         --> :boat.Name = {label = BOAT}",
    );
    let found = names(&sandbox, "--lang ceb --pack a", "Gikan sa Peru ngadto sa bangka.");
    assert_eq!(found, ["LOC Peru", "BOAT bangka"]);
}

/// News in an invented language: `zomo` is a title, `vek` means "in", and `-ssu` is a case ending.
fn invented_news() -> String {
    let people = ["Maria Santos", "John Okello", "Peter Banda", "Grace Mensah", "David Kamau"];
    let places = ["Kenya", "Uganda", "Brazil", "Norway", "Canada"];
    let lines = people.iter().zip(places).map(|(person, place)| {
        format!("Tulu zomo {person} lani vek {place}. Lani tulu {place}ssu ja Abo. Rorik tulu.\n")
    });
    lines.collect::<String>() + "Tulu lani vek Quorvath. Lani ja tulu vek Quorvath.\n"
}

#[test]
fn mining_finds_clues_names_affixes_and_abbreviations() {
    let sandbox = Sandbox::new();
    sandbox
        .write("news.txt", invented_news())
        .write("words.tsv", "pirpir\tMonday\nlani\twalk\tv\n");
    sandbox.write("english.txt", "Floods hit the town of Xalmuni. The mayor, Mr Vrenzo, resigned.");
    sandbox
        .run("pack new news.txt --lang tlh --english english.txt --dictionary words.tsv -o p")
        .success();
    let clues = sandbox.read("p/lists/clues.lst");
    for list in ["[title]\nzomo", "[suffix]\nssu", "[abbreviation]\nAbo", "[weekday]\npirpir"] {
        assert!(clues.contains(list), "{clues}");
    }
    assert!(sandbox.read("p/lexicon.txt").contains("lani#VB"));
    sandbox.run("pack check p").success();
    let found =
        names(&sandbox, "--lang tlh --pack p", "Quorvath ja Xalmuni tulu pirpir. Vrenzo lani.");
    assert_eq!(found, ["LOC Quorvath", "LOC Xalmuni", "DATE pirpir", "PER Vrenzo"]);
}

#[test]
fn mining_nothing_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.txt", "1, 2, 3")
        .run("pack new empty.txt --lang ilo -o p")
        .fails(1, &["no words"]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_is_never_read_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("p/pack.toml", "name = \"P\"").write("p/lists/towns.lst.txt", "Dalaguete");
    let said = sandbox.write("p/grammar/mine.jape", "Phase: Mine").run("pack check p").stderr;
    assert!(said.contains("towns.lst.txt: it is not read"), "{said}");
    assert!(said.contains("mine.jape: it never runs"), "{said}");
}

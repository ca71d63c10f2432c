use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

const PLAN: &str = r#"
shares = [0, 0.5, 1]
labels = ["PER", "LOC"]
rename = { GPE = "LOC" }
target = { language = "kaz", train = "kaz.conll", test = "kaz.conll" }
sources = [{ language = "tur", train = "tur.conll", test = "tur.conll" }]

[defaults]
seeds = [1, 2]
architecture = { hidden = 8, word_width = 8, sounds.hidden = 8 }
training = { epochs = 20, batch_words = 40, learning_rate = 0.02 }

[[systems]]
name = "fine-tuned"

[[systems]]
name = "joint"
transfer = "joint"

[[systems]]
name = "alone"
sources = []
published = [nan, nan, 1.5, 2.5]
"#;

/// Every person goes to every town.
fn corpus(people: [&str; 4], towns: [&str; 4], [today, went]: [&str; 2]) -> String {
    let sentence =
        |person, town| format!("{today} B-DATE\n{person} B-PER\n{town} B-GPE\n{went} O\n\n");
    people.into_iter().flat_map(|person| towns.map(|town| sentence(person, town))).collect()
}

fn project(plan: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let turkish = [["Ali", "Murat", "Aslan", "Dana"], ["Astana", "Ankara", "Taraz", "Van"]];
    let kazakh = [["Али", "Мурат", "Аслан", "Дана"], ["Астана", "Анкара", "Тараз", "Ван"]];
    sandbox.write("data/tur.conll", corpus(turkish[0], turkish[1], ["bugün", "vardı"]));
    sandbox.write("data/kaz.conll", corpus(kazakh[0], kazakh[1], ["бүгін", "барды"]));
    sandbox.write("plan.toml", plan);
    sandbox
}

const RUN: &str = "experiment plan.toml --data data";

#[test]
fn writes_tables_and_a_curve_and_warns() {
    let sandbox = project(PLAN);
    let markdown = sandbox.run(RUN).success();
    assert_eq!(markdown.trim_end(), sandbox.read("results/plan.md").trim_end());
    for expected in [
        "| system | on tur | 0% | 50% (8 sentences) | 100% (16 sentences) |",
        "| alone | – | – | ",
        "| *published* | – | – | *1.5* | *2.5* |",
        "kaz: the test set has only 32 names",
        "kaz: 100% of the test sentences are in kaz's training set",
    ] {
        assert!(markdown.contains(expected), "no `{expected}` in {markdown}");
    }
    let csv = sandbox.read("results/plan.csv");
    for system in ["fine-tuned", "joint", "alone"] {
        assert!(csv.contains(&format!("{system},kaz,1,16,2,100.00,100.00,100.00,")), "{csv}");
    }
    assert_eq!(sandbox.read("results/plan.runs.csv").lines().count(), 1 + 20);
    assert_eq!(sandbox.read("results/plan.svg").matches("<circle").count(), 8);
}

#[test]
fn resumes_with_the_same_scores_and_notices_changed_data() {
    // Too little training to reach 100, so that equal scores mean equal models.
    let sandbox = project(&PLAN.replace("epochs = 20", "epochs = 2"));
    let whole = sandbox.run(&format!("{RUN} --threads 3")).success();
    let saved = fs::read_dir(sandbox.path("results/cache")).unwrap();
    saved.step_by(2).for_each(|entry| fs::write(entry.unwrap().path(), "cut sh").unwrap());
    let resumed = sandbox.run(&format!("{RUN} --threads 1"));
    assert!((8..20).contains(&resumed.stderr.matches("| seed").count()), "{resumed:?}");
    assert_eq!(resumed.success(), whole);

    let done = || sandbox.run(&format!("{RUN} --dry-run")).stderr;
    assert!(done().contains("20 of 20"));
    sandbox.write("data/tur.conll", sandbox.read("data/tur.conll").replace("Van", "Muş"));
    assert!(done().contains(" 4 of 20"));
}

#[test]
fn trains_and_aligns_vectors_once() {
    let vectors = r#"
        [vectors]
        training = { dimensions = 4, epochs = 2 }
        languages = [
            { language = "kaz", text = ["kaz.txt"], dictionary = "pairs.tsv" },
            { language = "tur", text = ["tur.txt"] },
        ]"#;
    let plan = format!("{}{vectors}", PLAN.replace("epochs = 20", "epochs = 1"));
    let sandbox = project(&plan);
    let lines = |line: fn(usize) -> String| (0..30).map(line).collect::<String>();
    sandbox.write("data/kaz.txt", lines(|n| format!("{n} бар\n")));
    sandbox.write("data/tur.txt", lines(|n| format!("{n} var\n")));
    sandbox.write("data/pairs.tsv", lines(|n| format!("{n}\t{n}\n")));
    let first = sandbox.run(RUN);
    assert!(first.stderr.contains("Learning vectors for Kazakh"), "{first:?}");
    assert!(first.success().contains("- kaz: 30 pairs; on 3 held-out words"));

    sandbox.write("plan.toml", plan.replace("[1, 2]", "[1, 2, 3]"));
    let second = sandbox.run(RUN);
    assert!(second.stderr.contains("20 of 30") && !second.stderr.contains("Learning"));
    assert!(second.success().contains("- kaz: 30 pairs"));
}

#[test]
fn warns_of_letters_with_no_sound_and_labels_that_no_source_has() {
    let sandbox = project(PLAN);
    sandbox.write("data/tur.conll", "Ali B-PER\n𓀀𐘀 O\n");
    let outcome = sandbox.run(&format!("{RUN} --dry-run"));
    outcome.fails(0, &["tur: letters ", "U+10600", "kaz: no source has the labels LOC"]);
    assert!(!sandbox.path("results").exists());
}

#[test]
fn explains_mistakes() {
    for (from, to, phrases) in [
        ("shares", "share", &["plan.toml", "line 2", "unknown field `share`"][..]),
        ("0.5, 1]", "50, 100]", &["`shares` must rise from 0 to 1"]),
        ("\"tur.conll\"", "\"tr.conll\"", &["tr.conll", "--data"]),
        ("\"PER\", \"LOC\"", "\"per\"", &["kaz.conll", "no names"]),
        ("\"kaz\",", "\"kaz\", drop_overlap = true,", &["kaz.conll", "no names"]),
        ("{ hidden = 8", "{ hidden = 0", &["fine-tuned", "`hidden` is 0"]),
    ] {
        project(&PLAN.replace(from, to)).run(RUN).fails(1, phrases);
    }
}

/// Without their data they can only be checked up to the first corpus, which is read last.
#[test]
fn the_shipped_experiments_are_well_formed() {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments");
    let files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!files.is_empty());
    for file in files.iter().filter(|file| file.extension() == Some("toml".as_ref())) {
        sandbox.write("plan.toml", fs::read(file).unwrap());
        sandbox.run(RUN).fails(1, &["train.conll: there is no such file"]);
    }
}

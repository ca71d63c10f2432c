use crate::sandbox::Sandbox;

const ENGLISH: &str = "\
Floods O\nhit O\nIndonesia B-LOC\n\n\
Nothing O\n\n\
Christine B-PER\nFord I-PER\nspeaks O\nItalian B-MISC\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("eng.conll", ENGLISH);
    sandbox
}

#[test]
fn labels_a_translation_with_a_blank_line_and_windows_endings() {
    let sandbox = sandbox();
    sandbox.write(
        "ru.txt",
        "\u{FEFF}Наводнение. В Индонезии\r\n\r\nКристин Форд знает итальянский\r\n",
    );
    let outcome = sandbox.run("project eng=eng.conll --onto ru.txt --lang ru --drop MISC");
    assert!(
        outcome.stderr.starts_with("note: carried LOC 1 of 1, PER 1 of 1;"),
        "{}",
        outcome.stderr
    );
    let conll = outcome.success();
    assert!(conll.contains("Индонезии\tB-LOC\n\nКристин\tB-PER\nФорд\tI-PER\n"), "{conll}");
    assert_eq!(conll.matches("\n\n").count(), 2);
    assert!(!conll.contains("MISC"));
}

#[test]
fn keeps_the_tokens_of_a_conll_translation() {
    let sandbox = sandbox();
    sandbox.write("swa.conll", "Indonesia, O\n\nHakuna O\n\nChristine O\nFord O\n");
    let conll = sandbox.run("project eng=eng.conll --onto swa.conll --lang swa").success();
    assert!(conll.starts_with("Indonesia,\tB-LOC\n\n"), "{conll}");
}

#[test]
fn translates_through_a_dictionary() {
    let sandbox = sandbox();
    sandbox.write("swa-eng.tsv", "gharika\tfloods\nmafuriko\tfloods\nkivuko\tford\n");
    sandbox.write("swa.txt", "Mafuriko makubwa.");
    let command = "project eng=eng.conll --dictionary swa-eng.tsv --text swa.txt --lang swa";
    let conll = sandbox.run(command).success();
    assert!(conll.starts_with("Mafuriko\tO\nhit\t?\nIndonesia\tB-LOC\n\n"), "{conll}");
    assert!(conll.contains("Ford\tI-PER\n"), "{conll}");
}

#[test]
fn explains_what_is_wrong() {
    let sandbox = sandbox();
    sandbox.write("short.txt", "moja\nmbili\n");
    let onto = "project eng=eng.conll --onto short.txt --lang swa";
    sandbox.run(onto).fails(1, &["3 sentences", "2 lines"]);
    sandbox.run(&format!("{onto} --drop MISK")).fails(1, &["`MISK`", "LOC, MISC, PER"]);
    sandbox.run("project eng=eng.conll --lang swa").fails(2, &["--onto", "--dictionary"]);
}

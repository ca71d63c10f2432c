//! A file in a legacy encoding is refused with the option that reads it, and the option works.

use crate::sandbox::Sandbox;

#[test]
fn each_command_takes_the_option_that_it_advises() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", b"Si Ni\xF1o miadto sa Pe\xF1a.\n".repeat(9));
    sandbox
        .write("old.conll", b"Si\tO\nNi\xF1o\tB-PER\n")
        .write("new.conll", "boy\tO\nAna\tB-PER\n");
    sandbox.write("names.csv", b"name,label\nPe\xF1a,LOC\n").write("new.txt", "Sa Peña.");
    sandbox.write("words.csv", b"ni\xF1o,boy\n");
    for (arguments, option, expected) in [
        ("tag old.txt -l ceb --engine rules --to text", "--encoding", "[PER Niño]"),
        ("convert old.conll --to conll", "--encoding", "Niño\tB-PER"),
        ("eval old.conll old.conll", "--encoding", "100.00"),
        ("ipa old.txt -l spa", "--encoding", "niɲo"),
        ("pack new old.txt -l ilo -o a", "--encoding", "common"),
        ("project eng=new.conll --onto old.conll -l ceb", "--encoding", "Niño"),
        ("scan old.txt -l ceb --engine rules -o b", "--encoding", "Found 2 names"),
        ("vectors train old.txt -l ceb", "--encoding", "niño"),
        (
            "tag new.txt -l ceb --engine names --names names.csv --to text",
            "--names-encoding",
            "[LOC Peña]",
        ),
        ("scan new.txt -l ceb --engine names --names names.csv -o c", "--names-encoding", "1 LOC"),
        ("project eng=new.conll --dictionary words.csv -l ceb", "--dictionary-encoding", "niño\tO"),
        ("pack new new.txt --dictionary words.csv -l ilo -o d", "--dictionary-encoding", "common"),
    ] {
        let advice = format!("{option} windows-1252");
        sandbox.run(arguments).fails(1, &["is not UTF-8", &format!("`{advice}`")]);
        let printed = sandbox.run(&format!("{arguments} {advice}")).success();
        assert!(printed.contains(expected), "{arguments}: {printed}");
    }
}

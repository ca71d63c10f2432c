//! A closed pipe, a full disk and a killed process.

use std::io;
use std::process::Stdio;

use crate::sandbox::Sandbox;

const CORPUS: &str = "Si\tO\nAna\tB-PER\nsa\tO\nCebu\tB-LOC\n\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.conll", CORPUS).write("a.txt", "Miabot si Ana Reyes sa Cebu.\n".repeat(9));
    sandbox
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = sandbox();
    sandbox.write("d.tsv", "si\tthe\n").write("a.vec", "a 1 0\nb 0 1\n");
    for arguments in [
        "--help",
        "completions bash",
        "convert a.conll --to jsonl",
        "convert a.conll --to label-studio",
        "convert a.conll --to gate",
        "eval a.conll a.conll",
        "ipa a.txt --lang nav",
        "pack check ceb",
        "pack list",
        "project ceb=a.conll --dictionary d.tsv --lang eng",
        "scan a.txt --lang ceb --engine rules -o out",
        "review out",
        "tag a.txt --lang ceb --engine rules",
        "train ceb=a.conll --init none --epochs 1 -o m",
        "vectors nearest a.vec a",
        "vectors train a.txt --lang ceb",
    ] {
        let output = sandbox.command(arguments).stdout(closed_pipe()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("error"), "{arguments}: {said}");
        let mut both = sandbox.command(arguments);
        let status = both.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert!(status.success(), "{arguments}");
    }
}

/// A limit on the size of files stands for the full disk. Unless the signal for it is ignored, it
/// kills the command in the middle of a write.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_output_and_no_growing_litter() {
    use std::process::Command;

    let sandbox = sandbox();
    sandbox.write("long.txt", "Miabot si Leo Pairat sa Ormoc.\n".repeat(500));
    for (earlier, later) in [
        ("scan a.txt -l ceb --engine rules -o out", "scan long.txt -l ceb --engine rules -o out"),
        ("tag a.txt -l ceb --engine rules -o out/a", "tag long.txt -l ceb --engine rules -o out/a"),
        (
            "train ceb=a.conll --init none --epochs 1 -o out/m",
            "adapt a.txt -l ceb -m out/m -o out/m",
        ),
    ] {
        let limited = |first: &str| {
            let script = format!("{first}; ulimit -c 0; ulimit -f 32; exec \"$0\" {later}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_ngalan")]).current_dir(sandbox.path(""));
            shell.output().unwrap()
        };
        sandbox.run(earlier).success();
        let before = sandbox.files("out");

        let full = limited("trap '' XFSZ");
        let said = String::from_utf8_lossy(&full.stderr);
        assert!(full.status.code() == Some(1) && said.contains("cannot write out/"), "{said}");
        assert!(sandbox.files("out") == before, "{later}");

        let files_after_kill = || {
            assert_eq!(limited(":").status.code(), None);
            let files = sandbox.files("out");
            assert!(before.iter().all(|(name, bytes)| files[name] == *bytes), "{later}");
            files.len()
        };
        assert_eq!(files_after_kill(), files_after_kill());
        sandbox.run(later).success();
        assert!(sandbox.files("out").keys().eq(before.keys()), "{later}");
    }
}

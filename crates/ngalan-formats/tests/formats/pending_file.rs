use std::fs;
use std::io::Write;

use ngalan_formats::{PendingFile, write_by_rename};

#[test]
fn only_abandoned_files_are_tidied_away() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let mut alive = PendingFile::create(&path("first")).unwrap();
    alive.write_all(b"first").unwrap();
    let alive = alive.finish().unwrap();
    fs::write(path(".ngalan-killed.partial"), "half").unwrap();
    fs::write(path(".ngalan-notes"), "the user's").unwrap();

    write_by_rename(&path("second"), "second").unwrap();
    alive.commit().unwrap();
    let mut names =
        Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, [".ngalan-notes", "first", "second"]);
    assert_eq!(fs::read_to_string(path("first")).unwrap(), "first");
}

//! The file of `--svg`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Run, capture};

fn quod_in(folder: &Path, line: &str) -> Run {
    capture(Command::new(BINARY).current_dir(folder).args(line.split_whitespace()), b"")
}

#[test]
fn an_unwritable_path_is_found_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    // The work would end in a time-out, with the exit code 3.
    for path in ["missing/q.svg", "."] {
        quod_in(folder.path(), &format!("place queen 19 n --timeout 5 --svg {path}"))
            .refused(2, "cannot write the picture");
    }
}

#[test]
fn a_refused_job_leaves_the_path_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.svg"), "old").unwrap();
    for path in ["old.svg", "new.svg"] {
        quod_in(folder.path(), &format!("hunt bomb cycle:2 --svg {path}")).refused(2, "");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.svg")).unwrap(), "old");
    assert!(!folder.path().join("new.svg").exists());
}

#[test]
fn svg_is_not_written_under_the_name_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    quod_in(folder.path(), "hunt bomb 3 --svg plan.PNG").refused(2, "plan.svg");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_input_is_never_overwritten() {
    const GRID: &str = "1 2 3\n4 5 6\n";
    let folder = tempfile::tempdir().unwrap();
    let (folder, grid) = (folder.path(), folder.path().join("grid.txt"));
    fs::write(&grid, GRID).unwrap();
    fs::hard_link(&grid, folder.join("link.svg")).unwrap();
    for line in [
        "game grid grid.txt --svg ./grid.txt",
        "game grid grid.txt --svg link.svg",
        "hunt check bomb 6 grid.txt --svg grid.txt",
        "place king 5 total --checkpoint run --svg ./run",
    ] {
        quod_in(folder, line).refused(2, "would overwrite an input");
    }
    let redirected = Command::new(BINARY)
        .current_dir(folder)
        .args(["game", "grid", "-", "--svg", "grid.txt"])
        .stdin(File::open(&grid).unwrap())
        .output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&grid).unwrap(), GRID);
}

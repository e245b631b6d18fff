//! Every command in the README and the docs is run.
//!
//! A `console` block runs here, in a copy of `examples/`, and must print what it shows; `...`
//! stands for any lines and `[..]` for any characters. Each line of an `sh` block must stand in
//! a script under `.ci/`, which runs it.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::shell;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

/// `QUOD_DOCS=place` picks the pages with that word in their path.
fn pages() -> impl Iterator<Item = PathBuf> {
    let wanted = std::env::var("QUOD_DOCS").unwrap_or_default();
    files_in("docs").chain([root().join("README.md")]).filter(move |page| {
        page.extension() == Some("md".as_ref())
            && page.file_name().unwrap().to_string_lossy().contains(&wanted)
    })
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let opening = format!("```{language}\n");
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn console_blocks_print_what_they_show() {
    let mut commands = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("examples")).unwrap();
        for file in files_in("examples") {
            fs::copy(&file, folder.path().join("examples").join(file.file_name().unwrap()))
                .unwrap();
        }
        for block in blocks(&page, "console") {
            for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = shell(&format!("exec 2>&1; {command}"), folder.path()).stdout;
                println!("{}: $ {command}", page.display());
                snapbox::assert_data_eq!(printed.trim_end(), shown);
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

#[test]
fn shell_blocks_are_run_by_ci() {
    let scripts: String =
        files_in(".ci").map(|script| fs::read_to_string(script).unwrap()).collect();
    for page in pages() {
        for line in blocks(&page, "sh").iter().flat_map(|block| block.lines()) {
            let command = line.split(" #").next().unwrap().trim();
            assert!(
                scripts.contains(command),
                "{}: no script in .ci runs `{command}`",
                page.display()
            );
        }
    }
}

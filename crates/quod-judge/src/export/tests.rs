//! The exported validator against our own, on drawn inputs and damaged copies of them.

use std::fmt::Write;
use std::process::Command;

use quod::Budget;

use super::validator;
use crate::testing::FORMATS;
use crate::{Format, Size, generate};

/// The input itself, and copies with one word changed, dropped, doubled or moved.
fn damaged(input: &str, seed: usize) -> Vec<String> {
    let words: Vec<&str> = input.split_inclusive([' ', '\n']).collect();
    let mut copies = vec![input.to_owned(), format!("{input}\n"), input.trim_end().to_owned()];
    for turn in 0..12 {
        let (index, other) =
            ((seed + 7 * turn) % words.len(), (3 * seed + 5 * turn + 1) % words.len());
        let (word, end) = words[index].split_at(words[index].len() - 1);
        let shifted = word
            .parse::<i128>()
            .map_or(format!("{word}a"), |value| (value + [1, -1][turn % 2]).to_string());
        let changes = [
            &shifted,
            words[other].trim_end(),
            &format!("0{word}"),
            &shifted,
            &format!("-{word}"),
            "",
        ];
        copies
            .push(words[..index].concat() + changes[turn % 6] + end + &words[index + 1..].concat());
    }
    copies
}

/// One program holds all the validators, so that the compiler runs once.
#[test]
fn the_exported_validator_accepts_what_ours_does() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), &Budget::new());
    let mut program =
        validator::RUNTIME.replace("int main()", "int unused()") + "void read_input() {}\n";
    let (mut calls, mut inputs, mut cases) = (String::new(), String::new(), Vec::new());
    for (index, text) in FORMATS.iter().enumerate() {
        let format: Format = text.parse().unwrap();
        let source = validator::source(&format, "");
        writeln!(program, "namespace format{index} {{{}}}", &source[validator::RUNTIME.len()..])
            .unwrap();
        write!(calls, "format{index}::read_input, ").unwrap();
        for seed in 0..6 {
            for input in
                damaged(&generate(&format, Size::Small, seed, budget).unwrap(), seed as usize)
            {
                write!(inputs, "{index} {}:{input}", input.len()).unwrap();
                cases.push((text, format.validate(&input, budget).is_ok(), input));
            }
        }
    }
    program += &format!(
        "int main() {{ void (*formats[])() = {{{calls}}};
            for (size_t index, length; scanf(\"%zu %zu:\", &index, &length) == 2;) {{
                text.resize(length), at = 0;
                if (fread(&text[0], 1, length, stdin) != length) return 1;
                try {{ formats[index](); putchar('0' + (at == length)); }} catch (const Invalid&) {{ putchar('0'); }}
            }} }}"
    );
    std::fs::write(folder.path().join("all.cpp"), program).unwrap();
    std::fs::write(folder.path().join("inputs"), inputs).unwrap();
    let run = Command::new("sh")
        .args(["-c", "g++ all.cpp -o all && ./all < inputs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(run.stdout.len(), cases.len(), "{}", String::from_utf8_lossy(&run.stderr));
    for ((format, is_valid, input), verdict) in cases.iter().zip(run.stdout) {
        assert_eq!(verdict == b'1', *is_valid, "{format}\n{input}");
    }
    assert!(cases.iter().filter(|case| !case.1).count() > cases.len() / 3);
}

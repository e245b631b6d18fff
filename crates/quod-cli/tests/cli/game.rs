//! `quod game`.

use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Run, capture, quod, quod_with_input};

const HOUSE: &str = include_str!("../../../../examples/house.txt");

#[test]
fn a_grid_gives_its_value_and_every_winning_move() {
    let grid = "0 1\n3 2\n";
    let all = quod_with_input("game grid - --take 3 --all-moves", grid).answered();
    let moves =
        "move: 2,1 -> 1,1 (2 stones)\nmove: 2,2 -> 1,2 (2 stones)\nmove: 2,2 -> 2,1 (2 stones)\n";
    assert_eq!(all, format!("first\nvalue: 2\n{moves}"));
    let json = quod_with_input("game grid - --take 3 --json", grid).json();
    assert_eq!((&json["answer"], &json["value"]), (&json!("first"), &json!(2)));
    assert_eq!(json["move"], json!({"from": [2, 1], "to": [1, 1], "stones": "2"}));
}

#[test]
fn bad_grids_are_refused_with_their_place() {
    quod_with_input("game grid -", "1 2 3\n4 5 6\n7 8\n").refused(2, ":3:");
    quod_with_input("game grid -", "1 2 3\n4 -5 6\n").refused(2, ":2:3: `-5`");
    quod_with_input("game grid -", "3 2\n1 2 3\n4 5 6\n7 8 9").refused(2, "judge solve arc219-d");
    quod_with_input("game grid -", "[".repeat(1_000_000)).refused(2, "brackets");
    quod_with_input("game grid - --take 0", "1").refused(2, "--take");
    quod_with_input("game grid - --take -3", "1").refused(2, "too small");
}

#[test]
fn heaps_in_text_and_json() {
    assert_eq!(quod("game heaps nim 3 4 5").answered(), "first\nvalue: 2\nmove: heap 1, 3 -> 1\n");
    assert_eq!(quod("game heaps nim 2 2").answered(), "second\nvalue: 0\n");
    quod("game heaps nim 1,000 5").refused(2, "not a number");
    assert_eq!(
        quod("game heaps grundy 3 --json").json()["move"],
        json!({"heap": 1, "leaves": ["1", "2"]})
    );
    assert_eq!(
        quod("game heaps wythoff 2 3 --json --misere").json()["move"],
        json!({"leaves": ["2", "2"]})
    );
    assert_eq!(
        quod("game heaps nim 1 1 1 --json --all-moves").json()["moves"].as_array().unwrap().len(),
        3
    );
    assert_eq!(quod("game heaps nim 0 --misere").answered(), "first\n");
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    for (line, code, cause) in [
        ("heaps 0.8 3", 2, "octal"),
        ("heaps nim -3", 2, "too small"),
        ("heaps wythoff 1 2 3", 2, "two heaps"),
        ("heaps nim 3 --method sparse", 2, "formula, plain, search"),
        ("heaps kayles 1e18 --misere", 3, "too large"),
        ("heaps take:squares 1e18", 3, "period"),
        ("heaps officers 1e18 --up-to 500", 3, "--up-to"),
        ("heaps kayles 2^63", 3, "2^62"),
        ("values kayles -3", 2, "too small"),
        ("values kayles 9 --misere", 2, "no Grundy values"),
        ("values wythoff 9", 2, "pair"),
        ("values take:squares 1e9 --summary --max-memory 1M", 3, "--max-memory"),
        ("values 0.007 1e7 --summary --timeout 0.05", 3, "--timeout"),
        ("heaps nim 1 --play --json", 2, "dialogue"),
        ("grid - --play", 2, "in a file"),
    ] {
        quod(&format!("game {line}")).refused(code, cause);
    }
}

#[test]
fn tables_in_text_and_json() {
    assert_eq!(quod("game values kayles 2").answered(), "0 0\n1 1\n2 2\n");
    assert_eq!(quod("game values kayles 1 --json").json()["answer"], json!([["0", 0], ["1", 1]]));
    assert_eq!(
        quod("game values take:1..2 1e18 --summary").answered(),
        "1\nlargest: 2\nzeros: 333333333333333334\n"
    );
    assert_eq!(quod("game losing take:1..3 9 --misere").answered(), "1\n5\n9\n");
    assert_eq!(quod("game losing nim 0 --misere --json").json()["answer"], json!([]));
}

#[test]
fn a_period_is_proven_or_unknown() {
    assert_eq!(quod("game period kayles").answered(), "12\npreperiod: 71\n");
    let run = quod("game period 0.4 --up-to 2");
    assert_eq!((run.code, run.stdout.as_str()), (Some(3), "unknown\nsearched: 2\n"));
    let json = quod("game period 0.4 --up-to 2 --json").json();
    assert_eq!((&json["answer"], &json["proven"]), (&json!(null), &json!(false)));
}

#[test]
fn tokens_may_draw() {
    let answer = |tokens: &str| quod_with_input(&format!("game graph - --tokens {tokens}"), HOUSE);
    assert_eq!(answer("kitchen").answered(), "first\nvalue: 2\nmove: kitchen -> garden\n");
    assert_eq!(answer("roof").answered(), "draw\n");
    assert_eq!(
        answer("roof,cellar --json").json()["move"],
        json!({"from": "roof", "to": "cellar"})
    );
    answer("porch").refused(2, "`porch`");
    let numbered = quod_with_input("game graph - --tokens 7 --json", "7 30\n40 7\n").json();
    assert_eq!(numbered["move"], json!({"from": 7, "to": 30}));
}

#[test]
fn play_asks_again_after_an_illegal_move() {
    let typed = "1 9\nnonsense\n3 0\n->\nhint\nheap 1, 5 -> 4\n1 0\n";
    let dialogue = quod_with_input("game heaps take:1..3 5 --play", typed).answered();
    assert_eq!(dialogue.matches("no legal move").count(), 4, "{dialogue}");
    assert!(
        dialogue.contains("This wins: heap 1, 5 -> 4") && dialogue.ends_with("you win.\n"),
        "{dialogue}"
    );
    assert!(quod("game heaps nim 2 1 --play --second").answered().ends_with("unfinished.\n"));
    assert!(
        quod_with_input("game heaps wythoff 1 2 --play", "1 1\n")
            .answered()
            .ends_with("quod wins.\n")
    );
}

fn quod_with_file(line: &str, file: &std::path::Path, input: &str) -> Run {
    capture(Command::new(BINARY).args(line.split_whitespace()).arg(file), input.as_bytes())
}

#[test]
fn a_checkpoint_resumes_only_its_own_rule() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let run = |line: &str| quod_with_file(&format!("game {line} --checkpoint"), &file, "");
    run("values officers 3000 --summary").answered();
    assert_eq!(run("values 0.6 5000").answered(), quod("game values officers 5000").answered());
    let saved = std::fs::read(&file).unwrap();
    run("period kayles").refused(2, "belongs to");
    assert_eq!(std::fs::read(&file).unwrap(), saved);
}

#[test]
fn every_answer_is_explained_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    let wide = format!("{}\n", "7 ".repeat(40)).repeat(39) + &"8 ".repeat(40);
    for (line, input, said, drawn) in [
        ("grid - --take 2", "3 8\n4 2", "2 xor 1 = 3", "modulo 3"),
        ("grid - --take 4", &wide, "…", "part of the 40 x 40"),
        ("grid - --misere", "0 1 1", "played out", "last move loses"),
        ("heaps kayles 1e18 7", "", "period 12", "value"),
        ("heaps lasker 3 0", "", "4k + 3", "lasker"),
        ("heaps nim 1 1 --misere", "", "misère nim", "nim"),
        ("heaps wythoff 4 9", "", "golden", "wythoff"),
        ("graph - --tokens <a>,b", "<a> b\nb b\nb c", "infinite", "&lt;a&gt;"),
        ("values dawson 200", "", "A heap of 12", "period 34"),
        ("values take:5 0 --summary", "", "no move", "take:5"),
        ("losing take:squares 1000", "", "one bit", "up to 299"),
        ("period kayles", "", "heap 70 has the value 6", "period 12"),
        ("period take:1e18", "", "closed form", "up to 1500"),
    ] {
        let output =
            quod_with_file(&format!("game {line} --explain --svg"), &file, input).answered();
        assert!(output.replace('\n', " ").contains(said), "{line}: {output}");
        assert!(output.rsplit("\n\n").next().unwrap().lines().count() <= 25, "{line}: {output}");
        assert!(std::fs::read_to_string(&file).unwrap().contains(drawn), "{line}");
    }
}

#[test]
fn a_long_list_of_moves_keeps_to_the_limits() {
    let grid = "0 1 ".repeat(100) + "\n";
    let grid = grid.repeat(200) + &"0 ".repeat(199) + "1\n";
    let run = |options: &str| {
        quod_with_input(&format!("game grid - --take 1 --all-moves {options}"), &grid)
    };
    let json = run("--json --explain --max-memory 4M").json();
    let listed = run("").answered().matches("move:").count();
    assert!(listed > 30_000 && json["explanation"].is_string());
    assert_eq!(json["moves"].as_array().unwrap().len(), listed);
    run("--json --max-memory 1M").refused(3, "list of moves");
}

#[test]
fn control_characters_in_labels_are_escaped() {
    let edges = "a b\u{1b}c\nb\u{1b}c d\u{7}\nd\u{7} e\n";
    let line = "game graph - --tokens b\u{1b}c,d\u{7} --all-moves --explain";
    let output = quod_with_input(line, edges).answered();
    assert!(output.contains("b\\u{1b}c -> d") && !output.contains(['\u{1b}', '\u{7}']), "{output}");
}

#[test]
fn a_saved_table_resumes_under_any_method() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    for (last, method) in [(700, "--method dense"), (900, ""), (1100, "--method sparse")] {
        let line = format!("game values officers {last}");
        let resumed = quod_with_file(&format!("{line} {method} --checkpoint"), &file, "");
        assert_eq!(resumed.answered(), quod(&line).answered());
    }
}

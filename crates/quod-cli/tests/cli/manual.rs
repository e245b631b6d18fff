//! Completions and the manual page.

use crate::support::quod;

#[test]
fn every_shell_gets_the_options_of_nested_commands() {
    for shell in ["bash", "zsh", "Fish", "powershell", "elvish"] {
        assert!(quod(&format!("completions {shell}")).answered().contains("may-stay"), "{shell}");
    }
    quod("completions dos").refused(2, "bash");
    quod("completions bash --json").refused(2, "leave out --json");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command() {
    let ask = "COMP_WORDS=(quod hunt ra); COMP_CWORD=2; _quod quod ra hunt; echo ${COMPREPLY[@]}";
    let script = quod("completions bash").answered() + ask;
    let run = crate::support::capture(&mut std::process::Command::new("bash"), script.as_bytes());
    assert_eq!(run.answered(), "rabbit\n");
}

#[test]
fn the_manual_has_every_command_with_its_options() {
    let page = quod("man").answered();
    for part in [".TH quod 1", r"max\-memory", ".SH \"QUOD HUNT RABBIT\"", r"\-\-may\-stay"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_command_without_its_first_word_suggests_it() {
    quod("stress").refused(2, "`quod judge stress`");
    quod("bishops 8 6").refused(2, "`quod place bishops 8 6`");
    quod("nim 3 4 5").refused(2, "`quod game heaps nim 3 4 5`");
    quod("bomb 3").refused(2, "`quod hunt bomb 3`");
}

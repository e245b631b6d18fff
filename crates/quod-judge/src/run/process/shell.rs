//! Commands as the user's shell splits and quotes them. No shell ever runs.

use std::ffi::OsStr;
use std::path::Path;

use quod::{Error, Result};

pub(super) fn split(line: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) { split_for_windows(line) } else { shell_words::split(line).ok() };
    words.ok_or_else(|| Error::input("a quote in this command is never closed"))
}

/// There a backslash is part of a path, and escapes nothing.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    // Private characters stand in for those that the shell's rules would take for their own.
    const BACKSLASH: &str = "\u{f8ff}";
    let words = shell_words::split(&line.replace('\\', BACKSLASH)).ok()?;
    Some(words.iter().map(|word| word.replace(BACKSLASH, "\\")).collect())
}

fn quote_for_windows(word: &str) -> String {
    let is_plain = !word.is_empty()
        && !word.contains(|c: char| c.is_whitespace() || "\"&|<>^()%;,=".contains(c));
    if is_plain { word.into() } else { format!("\"{}\"", word.replace('"', "\"\"")) }
}

pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    if cfg!(windows) { quote_for_windows(&word) } else { shell_words::quote(&word).into() }
}

pub(super) fn join<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> String {
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A line that runs `command` on a file. With `is_deep`, it has the stack that the test gave.
pub fn redirected(command: &str, file: &Path, is_deep: bool) -> String {
    let line = format!("{command} < {}", quote(file));
    match super::stack::kibibytes() {
        // PowerShell has no `<`, and this form suits both it and the command prompt.
        _ if cfg!(windows) => format!("cmd /c \"{line}\""),
        Some(stack) if is_deep => format!("(ulimit -s {stack}; {line})"),
        _ => line,
    }
}

/// A line that pipes a short text into `command`, in a shell that can print it exactly.
pub fn piped(command: &str, input: &[u8]) -> Option<String> {
    let text = str::from_utf8(input).ok().filter(|_| !cfg!(windows))?;
    if text.contains(|c: char| c.is_control() && c != '\n' && c != '\r') {
        return None;
    }
    let is_plain = |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    if let Some(line) = text.strip_suffix('\n').filter(is_plain) {
        return Some(format!("echo {} | {command}", quote(line)));
    }
    let escaped =
        text.replace('\\', "\\\\").replace('%', "%%").replace('\n', "\\n").replace('\r', "\\r");
    Some(format!(
        "printf {}{} | {command}",
        if text.starts_with('-') { "-- " } else { "" },
        quote(escaped)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_survive_on_windows() {
        let words = split_for_windows(r#"python C:\new\gen.py "D:\my tests\" {seed}"#).unwrap();
        assert_eq!(words, ["python", r"C:\new\gen.py", r"D:\my tests\", "{seed}"]);
        assert_eq!(quote_for_windows(&words[1]), r"C:\new\gen.py");
        assert_eq!(quote_for_windows("a&b c"), "\"a&b c\"");
    }
}

//! Runs the binary and captures what it does.

use std::io::Write;
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_quod");

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `quod` with the words of `line`.
pub fn quod(line: &str) -> Run {
    quod_with_input(line, "")
}

/// Runs `quod` with `input` as the file `-`.
pub fn quod_with_input(line: &str, input: impl AsRef<[u8]>) -> Run {
    capture(Command::new(BINARY).args(line.split_whitespace()), input.as_ref())
}

/// Runs a script in `folder`, with `quod` on the path.
#[cfg(unix)]
pub fn shell(script: &str, folder: &std::path::Path) -> Run {
    let programs = std::path::Path::new(BINARY).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    capture(Command::new("sh").args(["-c", script]).current_dir(folder).env("PATH", path), b"")
}

pub fn capture(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command may end without reading its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// Standard output of a run that answered.
    #[track_caller]
    pub fn answered(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{self:?}");
        self.stdout
    }

    /// Standard output as one JSON value, whatever the exit code.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Asserts a refusal: this exit code, no output, and a message that contains `cause`.
    #[track_caller]
    pub fn refused(self, code: i32, cause: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:?}");
        assert!(self.stderr.contains(cause), "expected {cause:?} in {self:?}");
    }
}

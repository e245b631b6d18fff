//! Every way a command ends without exit code 0.

use std::io::{self, Write};

use quod::{Error, ErrorKind};

const FAULT_FOUND: u8 = 1;
pub const BAD_INPUT: u8 = 2;
const OVER_LIMIT: u8 = 3;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// A check found a fault, which standard output already describes.
    Fault,
    /// Bad input or a limit, with the file that it concerns.
    Refused { error: Error, file: Option<String> },
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// Bad usage or input; the message gives the cause and the remedy.
    pub fn usage(message: impl Into<String>) -> Self {
        Error::input(message).into()
    }

    pub fn in_file(file: impl ToString, error: Error) -> Self {
        Self::Refused { error, file: Some(file.to_string()) }
    }

    /// Prints the message, and returns the exit code.
    pub fn report(self) -> u8 {
        let (error, file) = match self {
            Self::Fault => return FAULT_FOUND,
            Self::ClosedPipe => return 0,
            Self::Refused { error, file } => (error, file),
        };
        let cause = error.message_with_flags();
        let message = match (file, error.location()) {
            (Some(file), Some(at)) => format!("{file}:{}:{}: {cause}", at.line, at.column),
            (Some(file), None) => format!("{file}: {cause}"),
            (None, Some(at)) => format!("line {}, column {}: {cause}", at.line, at.column),
            (None, None) => cause.into(),
        };
        // There is nowhere left to report a failure to print.
        let _ = writeln!(io::stderr(), "error: {message}");
        if error.kind() == ErrorKind::Input { BAD_INPUT } else { OVER_LIMIT }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused { error, file: None }
    }
}

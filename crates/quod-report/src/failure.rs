//! Every way a report ends without a proven, faultless answer.

use quod::Error;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// A check found a fault, which the output already describes.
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

    /// For a front end that has neither files nor exit codes.
    pub fn into_error(self) -> Error {
        match self {
            Self::Refused { error, .. } => error,
            Self::Fault => Error::input("the check found a fault"),
            Self::ClosedPipe => Error::limit("the rest of the answer was not wanted"),
        }
    }

    pub fn in_file(file: impl ToString, error: Error) -> Self {
        Self::Refused { error, file: Some(file.to_string()) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused { error, file: None }
    }
}

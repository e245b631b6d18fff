//! BOARD: a built-in form or a file.

use std::path::Path;

use quod::place::Board;
use quod_report::place::forms::{Boards, built_in};

use crate::context::Context;
use crate::failure::{Failure, Result};

/// A built-in form wins over a file of the same name.
pub fn read(word: &Path, walls: Option<&str>, context: &Context) -> Result<Boards> {
    let text = word.to_string_lossy();
    let numeric = |mark: char| mark.is_ascii_digit() || "xX×.^+-_eEnN ".contains(mark);
    let meant_built_in = text.chars().all(numeric) || text.contains(':');
    match built_in(&text) {
        Ok(_) if walls.is_some() => {
            Err(Failure::usage("--walls needs a board file; write ./NAME for one like this"))
        }
        Ok(boards) => Ok(boards),
        Err(error) if meant_built_in && text != "-" && !word.exists() => Err(error.into()),
        Err(_) => {
            let parse = |text: &str| Board::parse(text, walls.unwrap_or(""), context.header());
            context.read(word, parse).map(Boards::One)
        }
    }
}

//! The built-in forms of boards.

use std::str::FromStr;

use super::Board;
use crate::text::{Reader, names, number};
use crate::{Error, Header, Result};

/// A form such as `8`, `4x6`, `3x3x3`, `hexagon:4` or `ferrers:1,2,4`, or a drawing of several lines.
///
/// ```
/// assert_eq!("..\n.#".parse::<quod::place::Board>()?.free_squares(), 3);
/// # Ok::<(), quod::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().contains('\n') {
            return Self::parse(text, "", Header::Detect);
        }
        let side = |text: &str| number::parse(text.trim());
        if let Some((name, sizes)) = text.split_once(':') {
            return match names::choose("kind of board", name, &["ferrers", "triangle", "hexagon"])?
            {
                "triangle" => Self::triangle(side(sizes)?),
                "hexagon" => Self::hexagon(side(sizes)?),
                _ => Self::ferrers(Reader::words(sizes).map(side).collect::<Result<Vec<_>>>()?),
            };
        }
        match text.splitn(3, ['x', 'X', '×']).collect::<Vec<_>>()[..] {
            [a, b, c] => Self::solid(side(a)?, side(b)?, side(c)?),
            [rows, columns] => Self::rectangle(side(rows)?, side(columns)?),
            _ => Self::square(side(text)?),
        }
    }
}

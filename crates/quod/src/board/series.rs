//! Boards with a side that varies: `n`, `3xn`, `2x2xn`, `triangle:n`, and ranges such as `3x1..20`.

use std::ops::RangeInclusive;

use super::Board;
use crate::text::{names, number, quote};
use crate::{Error, Result};

/// A board for each n. A side that is `None` is n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Series {
    Rectangle(Option<u64>, Option<u64>),
    Solid([Option<u64>; 3]),
    Triangle,
    Hexagon,
}

fn varies(side: &str) -> bool {
    side.contains("..") || side.trim().eq_ignore_ascii_case("n")
}

impl Series {
    pub fn at(self, n: u64) -> Result<Board> {
        match self {
            Self::Rectangle(rows, columns) => {
                Board::rectangle(rows.unwrap_or(n), columns.unwrap_or(n))
            }
            Self::Solid([a, b, c]) => Board::solid(a.unwrap_or(n), b.unwrap_or(n), c.unwrap_or(n)),
            Self::Triangle => Board::triangle(n),
            Self::Hexagon => Board::hexagon(n),
        }
    }

    /// The one side that varies, if the boards are a strip.
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Rectangle(None, Some(_)) | Self::Solid([None, Some(_), Some(_)]) => Some(0),
            Self::Rectangle(Some(_), None) | Self::Solid([Some(_), None, Some(_)]) => Some(1),
            Self::Solid([Some(_), Some(_), None]) => Some(2),
            _ => None,
        }
    }

    /// The series that `text` names, with its range unless it has the letter n; `None` if no side
    /// varies.
    pub fn parse(text: &str) -> Result<Option<(Self, Option<RangeInclusive<u64>>)>> {
        let (kind, sides) = text.split_once(':').unwrap_or(("", text));
        let sides: Vec<&str> = sides.splitn(3, ['x', 'X', '×']).collect();
        let Some(&varying) = sides.iter().find(|side| varies(side)) else { return Ok(None) };
        if sides.iter().any(|&side| varies(side) && side != varying) {
            return Err(Error::input("only one side may vary; write a range like 3x1..20"));
        }
        let fixed = |side: &str| (!varies(side)).then(|| number::parse(side)).transpose();
        let series = match sides[..] {
            [_] if names::matches(kind, "triangle") => Self::Triangle,
            [_] if names::matches(kind, "hexagon") => Self::Hexagon,
            _ if text.contains(':') => return Ok(None),
            [a, b, c] => Self::Solid([fixed(a)?, fixed(b)?, fixed(c)?]),
            [rows, columns] => Self::Rectangle(fixed(rows)?, fixed(columns)?),
            _ => Self::Rectangle(None, None),
        };
        let Some((first, last)) = varying.split_once("..") else { return Ok(Some((series, None))) };
        let (first, last) = (number::parse(first)?, number::parse(last.trim_start_matches('='))?);
        if first > last {
            let range = quote(varying);
            return Err(Error::input(format!(
                "the range {range} is empty; put the smaller end first"
            )));
        }
        series.at(last)?;
        Ok(Some((series, Some(first..=last))))
    }
}

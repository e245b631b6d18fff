//! The families that count placements. Only here are they known together.

use std::str::FromStr;

use crate::count::{Family, Share};
use crate::{Error, Result, place};

const FAMILIES: &[&Family] = &[&place::FAMILY];

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, FAMILIES)
    }
}

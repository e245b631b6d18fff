//! Bytes to text: UTF-8, or UTF-16 with a byte order mark.

use std::borrow::Cow;

use super::{location_after, signature};
use crate::{Error, Result};

/// The text of a file, without its byte order mark. Plain UTF-8 is not copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // A NUL marks a binary file, or UTF-16 that lost its byte order mark.
    if !malformed && memchr::memchr(0, text.as_bytes()).is_none() {
        return Ok(text);
    }
    if let Some(remedy) = signature::binary(bytes) {
        return Err(Error::input(remedy));
    }
    let at = text.find(['\0', char::REPLACEMENT_CHARACTER]).unwrap_or(0);
    let cause = "this is not UTF-8 text, nor UTF-16 with a byte order mark; save the file as UTF-8";
    Err(Error::input(cause).at(location_after(&text[..at])))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let marked = "\u{feff}1 é\n";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.into(), "1 é\n".into(), little, big] {
            assert_eq!(decode(&bytes).unwrap(), "1 é\n");
        }
    }

    #[test]
    fn other_bytes_are_located() {
        for bytes in [&b"1\r\n2 \xe9"[..], b"1\r2 \0", b"\xff\xfe1\0\n\x002\0 \0x"] {
            let place = decode(bytes).unwrap_err().location().unwrap();
            assert_eq!((place.line, place.column), (2, 3));
        }
    }
}

//! Encodings, numbers and sizes.
#![no_main]

use quod::text::{Reader, decode, number, size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let _ = (size::parse(&text), text.parse::<quod::Modulus>(), text.parse::<quod::Count>());
    if let Ok(plain) = text.parse::<u64>() {
        assert_eq!(number::parse(&text), Ok(plain));
    }
    let _ = number::parse::<i128>(&text);
    let mut reader = Reader::new(&text).with_comments();
    while let Ok(Some(_)) = reader.next_integer::<i64>() {}
});

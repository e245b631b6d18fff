//! The FORMAT language. What follows a `@` is an input to validate.
#![no_main]

use quod::ErrorKind;
use quod_judge::{Format, Size, generate};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (format, input) = text.split_once('@').unwrap_or((text, ""));
    let Ok(format) = format.parse::<Format>() else { return };
    let budget = quod_fuzz::budget();
    let _ = (format.layout(), format.limits(), format.validate(input, &budget));
    for size in [Size::Small, Size::Edge, Size::Random, Size::Max] {
        if let Ok(drawn) = generate(&format, size, text.len() as u64, &budget)
            && let Err(error) = format.validate(&drawn, &budget)
        {
            assert!(error.kind() != ErrorKind::Input, "{drawn}{error}");
        }
    }
});

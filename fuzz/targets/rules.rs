//! Rules of heap games, which must read back from their own display, and whose moves must replay.
#![no_main]

use quod::Header;
use quod::game::{Game, Heaps, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Heaps::parse(Rule::nim(), text, Header::Detect);
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse::<Rule>().unwrap().to_string(), rule.to_string());
    let sizes: Vec<u64> = [7, 30].into_iter().flat_map(|size| vec![size; rule.numbers()]).collect();
    for misere in [false, true] {
        let Ok(heaps) = Heaps::new(rule.clone(), &sizes[..]) else { return };
        let heaps = heaps.misere(misere);
        if let Ok(solved) = heaps.solve(&quod_fuzz::budget()) {
            assert!(solved.answer.winning_move.is_none_or(|chosen| heaps.play(&chosen).is_ok()));
        }
    }
});

//! Arithmetic periods, and the moves that they give in huge heaps.

use proptest::prelude::*;

use super::{general_codes, rule, sequence, values};
use crate::Budget;
use crate::game::{Game, Heaps, Period, Winner};
use crate::testing::seeded;

fn period(text: &str, up_to: u64) -> Option<Period> {
    let search = sequence(text).arithmetic(true).up_to(up_to).period(&Budget::new()).unwrap();
    Some(search.proven().ok()?.answer)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_proven_period_is_the_least_and_gives_legal_moves(
        text in prop_oneof![general_codes(), "take:([1-9],){1,3}1[0-9]\\.\\."],
        sizes in [0..1_u64 << 62, 0..1_u64 << 40, 0..500_u64],
        twins: bool,
    ) {
        let Some(Period { length, preperiod, saltus, .. }) = period(&text, 250) else { return Ok(()) };
        let budget = Budget::new();
        let computed = if rule(&text).range().is_some() { "plain" } else { "sets" };
        let all = values(&sequence(&text).method(computed).unwrap(), 600, &budget);
        let holds = |length: u64, start: u64| {
            let gains = all[start as usize..].iter().zip(&all[(start + length) as usize..]);
            let gains: Vec<_> = gains.map(|(a, b)| b.wrapping_sub(*a)).collect();
            gains.iter().all(|&gain| gain == gains[0]).then_some(gains[0])
        };
        prop_assert_eq!(holds(length, preperiod), Some(saltus));
        prop_assert!(preperiod == 0 || holds(length, preperiod - 1).is_none());
        prop_assert!((1..length).all(|shorter| holds(shorter, 300).is_none()));
        let summary = sequence(&text).summary(600, &budget).unwrap().answer;
        prop_assert_eq!((summary.last, Some(&summary.largest)), (all[600], all.iter().max()));

        // Heaps that are nearly equal need a move to a value just below a heap's own.
        let sizes = if twins { vec![sizes[0], sizes[0] - sizes[0] % 23] } else { sizes.to_vec() };
        let game = Heaps::new(rule(&text), sizes).unwrap();
        let verdict = game.solve(&budget).unwrap().answer;
        prop_assert_eq!(verdict.winning_move.is_some(), verdict.winner == Winner::First);
        if let Some(chosen) = verdict.winning_move {
            prop_assert_eq!(game.play(&chosen).unwrap().solve(&budget).unwrap().answer.value, Some(0));
        }
    }
}

/// Each was found by computing the values from the definition.
#[test]
fn each_theorem_proves_a_known_period() {
    for (text, expected) in [
        ("0.B3", (4, 1, 0)),
        ("0.8", (3, 1, 1)),
        ("0.8B", (7, 7, 4)),
        ("0.9C", (36, 28, 16)),
        ("0.[30]", (2, 0, 0)),
        ("take:1,4,6..", (18, 0, 6)),
        ("take:1,4,6,8..", (10, 2, 3)),
        ("4.[3]", (4, 1, 4)),
        ("lasker", (4, 1, 4)),
        ("take:3..", (3, 0, 1)),
        ("take:powers:4", (5, 0, 0)),
    ] {
        let Period { length, preperiod, saltus, .. } = period(text, 5000).unwrap();
        assert_eq!((length, preperiod, saltus), expected, "{text}");
    }
}

/// The values of 0.F6 seem to have the period 43 until heap 1929.
#[test]
fn a_run_that_breaks_later_is_no_period() {
    assert_eq!(period("0.F6", 1900), None);
    let without_saltus = sequence("0.8").period(&Budget::new()).unwrap().proven();
    assert!(without_saltus.unwrap_err().message().contains("`arithmetic`"));
}

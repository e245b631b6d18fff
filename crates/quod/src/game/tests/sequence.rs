use proptest::prelude::*;

use super::{least_absent, octal_codes, options, rules, sequence, values};
use crate::Budget;
use crate::game::{PeriodSearch, Sequence};
use crate::testing::seeded;

fn losing(sequence: &Sequence, last: u64) -> Vec<u64> {
    sequence.losing(last, &Budget::new()).unwrap().map(Result::unwrap).collect()
}

fn period(sequence: &Sequence) -> Option<(u64, u64)> {
    let proven = sequence.period(&Budget::new()).unwrap().proven().ok()?.answer;
    Some((proven.length, proven.preperiod))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn values_follow_the_definition(text in rules(), last in 0..60_u64) {
        let mut expected: Vec<u64> = Vec::new();
        for heap in 0..=last {
            let value = |leaves: Vec<u64>| leaves.iter().fold(0, |xor, &left| xor ^ expected[left as usize]);
            expected.push(least_absent(&options(&text, heap).into_iter().map(value).collect()));
        }
        let (sequence, budget) = (sequence(&text), Budget::new());
        prop_assert_eq!(&values(&sequence, last, &budget), &expected);
        let zeros: Vec<u64> = (0..=last).filter(|&heap| expected[heap as usize] == 0).collect();
        prop_assert_eq!(&losing(&sequence, last), &zeros);
        let summary = sequence.summary(last, &budget).unwrap().answer;
        prop_assert_eq!(
            (summary.last, Some(&summary.largest), summary.zeros),
            (expected[last as usize], expected.iter().max(), zeros.len() as u64)
        );
    }

    #[test]
    fn losing_heaps_match_the_search(
        text in "take:[1-9][0-9]?(,1?[1-9]?[1-9]){0,4}|take:(half|squares|primes|fibonacci|powers:[2-5]|3\\.\\.7|4\\.\\.|1,4,6\\.\\.)|nim|0\\.0{0,70}[0-3]{1,4}",
        misere: bool,
    ) {
        let sequence = sequence(&text).misere(misere);
        prop_assert_eq!(losing(&sequence, 400), losing(&sequence.method("search").unwrap(), 400));
    }

    #[test]
    fn a_proven_period_is_the_least_and_lasts(text in prop_oneof![octal_codes(), "take:[1-9](,1?[1-9]){1,3}"]) {
        let Ok(proven) = sequence(&text).up_to(400).period(&Budget::new()).unwrap().proven() else {
            return Ok(());
        };
        let (length, start) = (proven.answer.length as usize, proven.answer.preperiod as usize);
        let all = values(&sequence(&text).method("plain").unwrap(), 1200, &Budget::new());
        let holds = |length: usize, start: usize| all[start..].iter().zip(&all[start + length..]).all(|(a, b)| a == b);
        prop_assert!(holds(length, start) && (start == 0 || !holds(length, start - 1)));
        prop_assert!((1..length).all(|shorter| !holds(shorter, 600)));
        // The proof needs every value that it says it needs, and no more.
        if let Some(fewer) = proven.answer.proven_at.checked_sub(1) {
            prop_assert_eq!(period(&sequence(&text).up_to(fewer)), None);
            prop_assert!(period(&sequence(&text).up_to(fewer + 1)).is_some());
        }
    }
}

/// The octal games are from OEIS A002186, A002187 and A071472.
#[test]
fn published_periods() {
    for (text, length) in [("take:1,2", 3), ("take:1,3", 2), ("take:1,2,5", 3), ("take:2,5,7", 22)]
    {
        assert_eq!(period(&sequence(text)).unwrap().0, length);
    }
    for (text, expected) in
        [("kayles", (12, 71)), ("dawson", (34, 52)), ("0.4", (34, 54)), ("0.156", (349, 3479))]
    {
        assert_eq!(period(&sequence(text)), Some(expected));
    }
}

#[test]
fn an_observed_period_is_not_proven() {
    for (text, up_to) in [("0.4", 2), ("grundy", 2000), ("0.00004", 6)] {
        let search = sequence(text).up_to(up_to).period(&Budget::new()).unwrap();
        assert!(matches!(search, PeriodSearch::Unproven { searched, .. } if searched == up_to));
    }
    for text in ["nim", "lasker", "take:half", "take:squares"] {
        assert_eq!(period(&sequence(text)), None);
    }
}

#[test]
fn lookalike_games_part_at_heap_519() {
    let [first, second] =
        ["0.161", "0.36"].map(|text| values(&sequence(text), 519, &Budget::new()));
    assert_eq!((&first[..519], first[519], second[519]), (&second[..519], 2, 4));
}

#[test]
fn a_period_answers_for_any_heap() {
    let summary = sequence("take:1,3,4").summary(7 << 56, &Budget::new()).unwrap().answer;
    assert_eq!((summary.last, summary.largest, summary.zeros), (0, 3, (2 << 56) + 1));
    assert_eq!(losing(&sequence("kayles"), 1 << 60), [0]);
}

/// OEIS A025043.
#[test]
fn the_losing_heaps_of_the_primes() {
    assert_eq!(losing(&sequence("take:primes"), 60), [0, 1, 9, 10, 25, 34, 35, 49, 55]);
}

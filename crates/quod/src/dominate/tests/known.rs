//! Published values, each with its entry in the OEIS.

use super::problem;
use crate::dominate::Kind;
use crate::{Budget, Result};

#[test]
fn the_fewest_pieces_are_the_published_ones() -> Result<()> {
    let rows = [
        ("queen", "8", Kind::Plain, 5, 4860u64), // A075458, A002564
        ("knight", "10", Kind::Plain, 16, 4),    // A006075, A103315
    ];
    for (piece, board, kind, pieces, count) in rows {
        let min = problem(piece, board, kind).min(&Budget::new())?.answer.unwrap();
        assert_eq!((min.pieces, min.count), (pieces, count.into()), "{piece}");
    }
    // A002563
    let classes = problem("queen", "8", Kind::Plain).distinct(true).min(&Budget::new())?;
    assert_eq!(classes.answer.unwrap().count, 638);
    Ok(())
}

#[test]
fn totals_are_the_published_ones() -> Result<()> {
    let rows = [
        ("queen", "7", Kind::Plain, "562919610049517"), // A287070
        ("wazir", "12", Kind::Plain, "260351257812272076026660518356378279922077"), // A133515
    ];
    for (piece, board, kind, total) in rows {
        assert_eq!(problem(piece, board, kind).total(&Budget::new())?.answer.to_string(), total);
    }
    Ok(())
}

#[test]
fn easy_questions_on_large_boards_are_answered() -> Result<()> {
    let budget = &Budget::new();
    let least = |piece, board| problem(piece, board, Kind::Plain).least(budget)?.proven();
    // A king for each block of 3 by 3, and a rook for each row.
    assert_eq!(least("king", "100")?.answer.pieces, Some(34 * 34));
    assert_eq!(least("rook", "1e9x2e9")?.answer.pieces, Some(1_000_000_000));
    assert_eq!(problem("queen", "40", Kind::Plain).count(3, budget)?.answer, 0);
    Ok(())
}

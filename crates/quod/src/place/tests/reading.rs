//! Pieces, boards and placements as text.

use crate::Header;
use crate::place::{Board, Cell, Piece, parse_placement};

#[test]
fn pieces_have_one_name() {
    let names = [
        ("Bishops + rook", "queen"),
        ("rider:1,0+wazir", "rook"),
        ("leaper:2,1+rider:4,2", "knight+rider:2,4"),
        ("ferzes+wazir", "king"),
    ];
    for (typed, name) in names {
        assert_eq!(typed.parse::<Piece>().unwrap().to_string(), name);
    }
    for typed in ["", "rook+", "leaper", "leaper:0,0", "rider:1,-2", "rider:1,2e9", "rook:1,2"] {
        assert!(typed.parse::<Piece>().is_err(), "{typed}");
    }
}

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    let rows = [[Cell::Free, Cell::Free, Cell::Hole], [Cell::Wall, Cell::Free, Cell::Free]];
    let texts = [
        "..x\n#..",
        "2 3\r\n1 1 0\r\n# 1 1\r\n",
        "My board\n2x3\n\n.,.,*\n#,.,.",
        "[[1, 1, 0], ['#', 1, 1]]",
        "a,b,c\n1.0,1.0,0.0\nW,1.000e+00,1E0",
    ];
    for text in texts {
        assert_eq!(Board::parse(text, "W", Header::Detect), Board::from_rows(rows), "{text}");
    }
}

#[test]
fn a_faulty_board_is_located() {
    let faults = [
        ("...\n..\n...", (2, 1), "this row has 2 squares"),
        ("...\n.q.", (2, 2), "`q` is not a square"),
        (".q.\n...", (1, 2), "`q` is not a square"),
        ("about 1,1,0\n1,1,1", (1, 1), "`a` is not a square"),
        ("ooo\n...", (1, 1), "`o` is not a square"),
        ("3 3\n...\n...", (1, 1), "the size 3x3"),
        ("1\n1", (1, 1), "--header"),
    ];
    for (text, place, cause) in faults {
        let error = Board::parse(text, "", Header::Detect).unwrap_err();
        assert_eq!(error.location().map(|at| (at.line, at.column)), Some(place), "{text}");
        assert!(error.message_with_flags().contains(cause), "{error}");
    }
}

#[test]
fn placements_are_pairs_from_one() {
    for text in ["1,2 3,4", "row,column\n1,2\n3,4\n", "[[1, 2], [3, 4]]", "(1, 2) (3, 4)"] {
        assert_eq!(parse_placement(text, Header::Detect), Ok(vec![(0, 1), (2, 3)]), "{text}");
    }
    for text in ["0,1", "1,2 3", "1,2\n3\n4"] {
        assert!(parse_placement(text, Header::Detect).is_err(), "{text}");
    }
}

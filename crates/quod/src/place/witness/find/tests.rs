//! `find` checks its own placements, so these tests are about its verdicts.

use std::collections::BTreeSet;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::Budget;
use crate::place::tests::{brute_force, problem, problems};
use crate::place::{Problem, Question};
use crate::testing::seeded;

fn found(problem: &Problem, question: Question) -> (Option<usize>, &'static str) {
    let solved = problem.find(question, &Budget::new()).unwrap().proven().unwrap();
    (solved.answer.map(|placement| placement.len()), solved.method)
}

#[test]
fn a_placement_is_found_exactly_where_the_brute_force_has_one() {
    let used = Mutex::new(BTreeSet::new());
    let cases = (problems(), prop::collection::vec((0..5u64, 0..5u64), 0..3));
    let outcome = TestRunner::new(seeded(300)).run(&cases, |(mut problem, required)| {
        for square in required {
            problem = problem.clone().require(square).unwrap_or(problem);
        }
        let mut all = brute_force(problem.piece(), problem.board());
        all.retain(|placement| problem.required().iter().all(|at| placement.contains(at)));
        let most = all.iter().map(Vec::len).max();
        prop_assert_eq!(found(&problem, Question::Max).0, most);
        for pieces in 0..most.unwrap_or(0) + 3 {
            let (size, method) = found(&problem, Question::Exactly(pieces as u64));
            prop_assert_eq!(size, all.iter().map(Vec::len).find(|&size| size == pieces));
            used.lock().unwrap().insert(method);
        }
        Ok(())
    });
    outcome.unwrap();
    let used: Vec<_> = used.into_inner().unwrap().into_iter().collect();
    assert_eq!(used, ["bound", "branch", "greedy", "lines", "matching", "required", "swaps"]);
}

#[test]
fn boards_far_beyond_a_count() {
    for (piece, board, pieces, exists) in [
        ("queen", "3000", 3000, true),
        ("queen", "1e18", 50, true),
        ("queen", "1e9", 1_000_000_001, false),
        ("amazon", "40x41", 40, true),
        ("amazon", "9", 9, false),
        ("queen+rider:2,4", "300", 300, true),
        ("queen", "101 torus", 101, true),
        ("queen", "102 torus", 102, false),
        ("queen", "12 torus", 11, false),
        ("king", "200", 10_000, true),
        ("king", "1e9", 250_000_000_000_000_001, false),
        ("knight", "101", 5101, true),
        ("knight", "1e18", 1000, true),
        ("bishop", "5000", 9998, true),
        ("nightrider", "12", 32, true),
    ] {
        let (size, _) = found(&problem(piece, board), Question::Exactly(pieces));
        assert_eq!(size, exists.then_some(pieces as usize), "{piece} {board}");
    }
}

#[test]
fn one_required_square_costs_nothing() {
    let torus = problem("queen", "101 torus").require((40, 7)).unwrap();
    assert_eq!(found(&torus, Question::Exactly(101)).0, Some(101));
    let queens = problem("queen", "400").require((0, 0)).unwrap();
    assert_eq!(found(&queens, Question::Most).0, Some(400));
}

#[test]
fn half_a_solution_is_completed() {
    let (queens, question) = (problem("queen", "100"), Question::Exactly(100));
    let whole = queens.find(question, &Budget::new()).unwrap().proven().unwrap().answer.unwrap();
    let half = whole.into_iter().step_by(2).try_fold(queens, Problem::require).unwrap();
    assert_eq!(found(&half, question).0, Some(100));
}

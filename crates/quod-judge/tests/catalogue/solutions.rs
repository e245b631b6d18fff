//! Each problem solved by brute force, and compared with the catalogue on generated inputs.

use std::collections::HashSet;
use std::str::SplitWhitespace;

use quod_judge::{CATALOGUE, Size, Verdict};

use crate::brute::*;
use crate::{bounded, check, generate, solve};

struct Input<'a>(SplitWhitespace<'a>);

impl<'a> Input<'a> {
    fn number(&mut self) -> u64 {
        self.0.next().unwrap().parse().unwrap()
    }

    fn numbers(&mut self, count: u64) -> Vec<u64> {
        (0..count).map(|_| self.number()).collect()
    }

    fn list(&mut self) -> Vec<u64> {
        let count = self.number();
        self.numbers(count)
    }

    fn strings(&mut self) -> (Vec<&'a str>, u64) {
        let (count, length) = (self.number(), self.number());
        (self.0.by_ref().take(count as usize).collect(), length)
    }

    fn counted(&mut self, mut case: impl FnMut(&mut Self, u64) -> String) -> String {
        (1..=self.number()).map(|number| case(self, number)).collect::<Vec<_>>().join("\n")
    }

    fn until_zeros(&mut self, case: impl Fn(&mut Self) -> String) -> String {
        let mut lines = Vec::new();
        while self.0.clone().next() != Some("0") {
            lines.push(case(self));
        }
        lines.join("\n")
    }

    fn placements(&mut self, piece: &str) -> String {
        let (side, pieces) = (self.number(), self.number());
        placements(piece, &board(&vec![side; side as usize]), pieces).to_string()
    }

    fn hunt(&mut self, first: u64) -> Option<Vec<u64>> {
        let (vertices, edges) = (self.number(), self.number());
        let (ends, all) = (self.numbers(2 * edges), first..first + vertices);
        shortest_plan(all_of(all.clone()), all, |places, shot| after_shot(&ends, places, shot))
    }
}

pub fn spaced(values: &[u64]) -> String {
    values.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

fn either(first_wins: bool, first: &str, second: &str) -> String {
    if first_wins { first } else { second }.into()
}

/// Bounds within the brute force's reach, and the brute force.
fn brute_force(name: &str) -> (&'static str, fn(&mut Input<'_>) -> String) {
    match name {
        "bishops" | "sgu-220" | "sgu-221" | "cses-2176" => {
            ("n=5", |input| input.placements("bishop"))
        }
        "uva-861" | "uva-10237" => {
            ("n=4 cases=5", |input| input.until_zeros(|input| input.placements("bishop")))
        }
        "sgu-222" => ("n=6", |input| input.placements("rook")),
        "sgu-223" | "luogu-p1896" => ("n=5", |input| input.placements("king")),
        "sgu-224" => ("n=7", |input| input.placements("queen")),
        "sgu-225" => ("n=4", |input| input.placements("knight")),
        "lightoj-1005" => ("n=5 T=5", |input| {
            input.counted(|input, case| format!("Case {case}: {}", input.placements("rook")))
        }),
        "sgu-269" => ("n=5 k=5 b=6", |input| {
            let (rows, rooks) = (input.number(), input.number());
            placements("rook", &board(&input.numbers(rows)), rooks).to_string()
        }),
        "cses-1072" => ("n=12", |input| {
            let count =
                |side| placements("knight", &board(&vec![side; side as usize]), 2).to_string();
            (1..=input.number()).map(count).collect::<Vec<_>>().join("\n")
        }),
        "cses-1624" => ("", |input| {
            let rows: Vec<&[u8]> = input.0.by_ref().map(str::as_bytes).collect();
            let mut squares = board(&[8; 8]);
            squares.retain(|&(row, column)| rows[row as usize][column as usize] == b'.');
            placements("queen", &squares, 8).to_string()
        }),
        "arc219-a" => ("N=20 M=5", |input| {
            let (given, length) = input.strings();
            let works = |string: &String| given.iter().all(|other| agreement(string, other) > 0);
            binary_strings(length)
                .into_iter()
                .rfind(works)
                .map_or("No".into(), |string| format!("Yes\n{string}"))
        }),
        "kattis-distinctivecharacter" => ("n=12 k=7", |input| {
            let (given, length) = input.strings();
            let worst = |string: &String| given.iter().map(|other| agreement(string, other)).max();
            binary_strings(length).into_iter().min_by_key(worst).unwrap()
        }),
        "arc219-b" => ("N=5 T=3", |input| {
            input.counted(|input, _| {
                let goal = input.list();
                let length = goal.len() as u64;
                let is_preimage = |start: &&Vec<u64>| {
                    goal.iter().all(|value| start.contains(value)) && best_reversal(start) == goal
                };
                sequences(1..length + 1, length).iter().filter(is_preimage).count().to_string()
            })
        }),
        "cf-1638a" => {
            ("n=9 t=4", |input| input.counted(|input, _| spaced(&best_reversal(&input.list()))))
        }
        "arc219-d" => ("N=3 K=3 A=1 T=2", grid_game),
        "cf-877c" => ("N=7", |input| {
            let last = input.number();
            let all = 1..last + 1;
            let plan = shortest_plan(all_of(all.clone()), all, |targets, bomb| {
                after_bomb(last, targets, bomb)
            })
            .unwrap();
            format!("{}\n{}", plan.len(), spaced(&plan))
        }),
        "cses-1730" => ("t=3 n=4 x=5", |input| {
            input.counted(|input, _| {
                either(wins_by_taking(&input.list(), |_| true), "first", "second")
            })
        }),
        "cses-1098" => ("t=3 n=3 x=9", |input| {
            input.counted(|input, _| {
                either(wins_by_taking(&input.list(), |amount| amount <= 3), "first", "second")
            })
        }),
        "cses-1099" => ("t=3 n=5 x=2", |input| {
            let moves = |stairs: &[u64]| {
                shifts(stairs, |_| true, |from| from.checked_sub(1).into_iter().map(Some).collect())
            };
            input.counted(|input, _| either(wins(&input.list(), &moves), "first", "second"))
        }),
        "cses-2207" => ("t=4 n=23", |input| {
            input.counted(|input, _| {
                either(wins(&[input.number()], &unequal_splits), "first", "second")
            })
        }),
        "cses-1729" => ("n=40 k=5", |input| {
            let (last, moves) = (input.number(), input.list());
            (1..=last)
                .map(|heap| {
                    either(wins_by_taking(&[heap], |amount| moves.contains(&amount)), "W", "L")
                })
                .collect()
        }),
        "dp-k" => ("N=4 K=100", |input| {
            let (count, heap) = (input.number(), input.number());
            let moves = input.numbers(count);
            either(wins_by_taking(&[heap], |amount| moves.contains(&amount)), "First", "Second")
        }),
        "abc297-g" => ("N=3 L=4 R=6 A=12", |input| {
            let (count, allowed) = (input.number(), input.number()..=input.number());
            either(
                wins_by_taking(&input.numbers(count), |amount| allowed.contains(&amount)),
                "First",
                "Second",
            )
        }),
        "poj-1704" => ("T=3 N=5 P=11", |input| {
            input.counted(|input, _| {
                either(wins(&input.list(), &slides), "Georgia will win", "Bob will win")
            })
        }),
        "la-4959" => ("n=12 cases=4", |input| {
            input.until_zeros(|input| {
                input.hunt(0).map_or("Impossible".into(), |plan| {
                    format!("{}: {}", plan.len(), spaced(&plan))
                })
            })
        }),
        "ceoi2021-newspapers" => ("N=14", |input| {
            input
                .hunt(1)
                .map_or("NO".into(), |plan| format!("YES\n{}\n{}", plan.len(), spaced(&plan)))
        }),
        _ => panic!("{name} needs a brute force"),
    }
}

fn grid_game(input: &mut Input<'_>) -> String {
    input.counted(|input, _| {
        let (side, most) = (input.number() as usize, input.number());
        let up_or_left = |cell: usize| {
            let neighbours =
                [cell.checked_sub(side), (!cell.is_multiple_of(side)).then(|| cell - 1)];
            neighbours.into_iter().filter(Option::is_some).collect()
        };
        let moves = |cells: &[u64]| shifts(cells, |amount| amount <= most, up_or_left);
        either(wins(&input.numbers((side * side) as u64), &moves), "Alice", "Bob")
    })
}

fn compare(name: &str, bounds: &str, brute_force: fn(&mut Input<'_>) -> String) {
    let has_many_answers =
        ["arc219-a", "cf-877c", "ceoi2021-newspapers", "kattis-distinctivecharacter"]
            .contains(&name);
    let format = bounded(name, bounds).unwrap();
    let (mut inputs, mut answers) = (HashSet::new(), HashSet::new());
    for size in [Size::Small, Size::Edge, Size::Random, Size::Max] {
        inputs.extend((0..20).map(|seed| generate(&format, size, seed)));
    }
    for input in inputs {
        let expected = brute_force(&mut Input(input.split_whitespace())) + "\n";
        let ours = solve(name, &input).unwrap();
        assert!(
            has_many_answers || ours == expected,
            "{name}:\n{input}gives\n{ours}not\n{expected}"
        );
        for output in [&ours, &expected] {
            assert_eq!(check(name, &input, output), Verdict::Right, "{name}:\n{input}{output}");
            let truncated =
                output.trim_end().rsplit_once([' ', '\n']).map_or("", |(start, _)| start);
            for spoiled in
                [truncated.to_owned(), format!("{output}1\n"), format!("{}7", output.trim_end())]
            {
                assert_ne!(
                    check(name, &input, &spoiled),
                    Verdict::Right,
                    "{name}:\n{input}{spoiled}"
                );
            }
        }
        answers.insert(expected);
    }
    assert!(answers.len() > 1, "{name}: the generated inputs all have one answer");
}

#[test]
fn every_problem_agrees_with_its_brute_force() {
    for problem in CATALOGUE {
        let (bounds, brute_force) = brute_force(problem.name);
        compare(problem.name, bounds, brute_force);
    }
}

#[test]
fn grids_with_more_stones_than_a_turn_moves() {
    compare("arc219-d", "N=2 K=4 A=7 T=2", grid_game);
}

#[test]
fn solve_goes_beyond_the_contests_limits() {
    for (name, input, answer) in [
        ("bishops", "16 15", "19996779637600237056\n"),
        ("sgu-220", "16 15", "19996779637600237056\n"),
        ("bishops", "3 1000000", "0\n"),
        ("cf-877c", "1", "2\n1 1\n"),
        ("arc219-a", "2 1\n0\n0\n", "Yes\n0\n"),
        ("arc219-d", "1\n2 18446744073709551615\n0 18446744073709551615\n0 0\n", "Alice\n"),
        ("cses-1729", "5 1\n2\n", "LWWLL\n"),
        ("ceoi2021-newspapers", "1 0\n", "YES\n1\n1\n"),
    ] {
        assert_eq!(solve(name, input).as_deref(), Ok(answer), "{name}");
    }
}

#[test]
fn preimages_beyond_32_bits_are_reduced() {
    let length = 100_000u64;
    let input = format!("1\n{length}\n{}\n", spaced(&Vec::from_iter(1..=length)));
    let count = (length * (length - 1) / 2 + 1) % 998_244_353;
    assert_eq!(solve("arc219-b", &input), Ok(format!("{count}\n")));
}

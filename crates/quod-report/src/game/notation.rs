//! How each game's positions and moves are written, and how a typed move is read.

use quod::game::{Game, Grid, GridMove, HeapMove, Heaps, TokenMove, Tokens, Verdict};
use quod::text::{Reader, number, plural, printable};
use quod::{Budget, Error, Result, Solved};
use serde_json::{Value, json};

use super::{explain, picture};
use crate::Picture;
use crate::numbers::spaced;

pub trait Notation: Game {
    fn write_position(&self) -> String;

    fn write_move(&self, chosen: &Self::Move) -> String;

    fn move_json(&self, chosen: &Self::Move) -> Value;

    /// Tells a player how to type a move.
    fn instructions(&self) -> &'static str;

    /// Reads the short form of the instructions, or a move as it is written. It may be illegal.
    fn read_move(&self, line: &str) -> Result<Self::Move>;

    fn explain(&self, solved: &Solved<Verdict<Self::Move>>, budget: &Budget) -> Result<String>;

    fn picture(&self, verdict: &Verdict<Self::Move>, budget: &Budget) -> Result<Picture>;
}

/// The words of a typed move, without those that only dress it up.
fn words(line: &str) -> Vec<&str> {
    let is_filler = |word: &&str| ["heap", "heaps", "stone", "stones", "+"].contains(word);
    line.split("->").flat_map(Reader::words).filter(|word| !is_filler(word)).collect()
}

/// A position that counts from 1, as an index.
fn index(word: &str) -> Result<usize> {
    number::parse::<usize>(word)?
        .checked_sub(1)
        .ok_or_else(|| Error::input("positions count from 1"))
}

impl Notation for Grid {
    fn write_position(&self) -> String {
        let width = self.rows().flatten().max().map_or(1, |most| most.to_string().len());
        let row = |cells: &[u64]| {
            cells.iter().map(|stones| format!(" {stones:>width$}")).collect::<String>()
        };
        self.rows().map(row).collect::<Vec<_>>().join("\n")
    }

    fn write_move(&self, &GridMove { from, to, stones }: &GridMove) -> String {
        format!(
            "{},{} -> {},{} ({})",
            from.0 + 1,
            from.1 + 1,
            to.0 + 1,
            to.1 + 1,
            plural(stones, "stone")
        )
    }

    fn move_json(&self, &GridMove { from, to, stones }: &GridMove) -> Value {
        json!({"from": [from.0 + 1, from.1 + 1], "to": [to.0 + 1, to.1 + 1], "stones": stones.to_string()})
    }

    fn instructions(&self) -> &'static str {
        "type a row, a column, `up` or `left`, and how many stones, as in `2 3 left 1`"
    }

    fn read_move(&self, line: &str) -> Result<GridMove> {
        let words = words(line);
        let [row, column, ref way @ .., stones] = words[..] else {
            return Err(Error::input(self.instructions()));
        };
        let from = (index(row)?, index(column)?);
        // A step off the edge wraps to a cell that `play` refuses.
        let to = match *way {
            [row, column] => (index(row)?, index(column)?),
            [way] if "up".starts_with(&way.to_lowercase()) => (from.0.wrapping_sub(1), from.1),
            [way] if "left".starts_with(&way.to_lowercase()) => (from.0, from.1.wrapping_sub(1)),
            _ => return Err(Error::input(self.instructions())),
        };
        Ok(GridMove { from, to, stones: number::parse(stones)? })
    }

    fn explain(&self, solved: &Solved<Verdict<GridMove>>, _: &Budget) -> Result<String> {
        Ok(explain::grid(self, solved))
    }

    fn picture(&self, verdict: &Verdict<GridMove>, _: &Budget) -> Result<Picture> {
        Ok(picture::grid(self, verdict))
    }
}

impl Notation for Heaps {
    fn write_position(&self) -> String {
        format!("heaps: {}", spaced(self.sizes().iter().copied()))
    }

    fn write_move(&self, chosen: &HeapMove) -> String {
        let leaves = spaced(chosen.leaves.iter().copied());
        match chosen.heap {
            Some(heap) if leaves.is_empty() => {
                format!("heap {}, {} -> 0", heap + 1, self.sizes()[heap])
            }
            Some(heap) => format!(
                "heap {}, {} -> {}",
                heap + 1,
                self.sizes()[heap],
                leaves.replace(' ', " + ")
            ),
            None => format!("heaps {} -> {leaves}", spaced(self.sizes().iter().copied())),
        }
    }

    fn move_json(&self, chosen: &HeapMove) -> Value {
        let leaves: Vec<String> = chosen.leaves.iter().map(u64::to_string).collect();
        match chosen.heap {
            Some(heap) => json!({"heap": heap + 1, "leaves": leaves}),
            None => json!({"leaves": leaves}),
        }
    }

    fn instructions(&self) -> &'static str {
        if self.rule().is_wythoff() {
            "type what is left of both heaps, as in `3 5`"
        } else {
            "type a heap's number and what is left of it, as in `2 5`, or `2 1 3` for a split"
        }
    }

    fn read_move(&self, line: &str) -> Result<HeapMove> {
        let mut words = words(line);
        let is_wythoff = self.rule().is_wythoff();
        // The written form repeats the sizes before its arrow.
        if let Some((before, _)) = line.split_once("->") {
            let repeated = self::words(before).len();
            words.drain(usize::from(!is_wythoff).min(repeated)..repeated);
        }
        match words[..] {
            [a, b] if is_wythoff => Ok(HeapMove::both([number::parse(a)?, number::parse(b)?])),
            [heap, _, ..] if !is_wythoff => {
                let leaves = words[1..]
                    .iter()
                    .map(|left| number::parse(left))
                    .collect::<Result<Vec<_>>>()?;
                Ok(HeapMove::new(index(heap)?, leaves))
            }
            _ => Err(Error::input(self.instructions())),
        }
    }

    fn explain(&self, solved: &Solved<Verdict<HeapMove>>, budget: &Budget) -> Result<String> {
        explain::heaps(self, solved, budget)
    }

    fn picture(&self, verdict: &Verdict<HeapMove>, _: &Budget) -> Result<Picture> {
        Ok(picture::heaps(self, verdict))
    }
}

impl Notation for Tokens {
    fn write_position(&self) -> String {
        let labels: Vec<_> =
            self.tokens().iter().map(|&vertex| printable(&self.graph().label(vertex))).collect();
        let moves: Vec<_> = self.moves().flatten().map(|chosen| self.write_move(&chosen)).collect();
        format!(
            "tokens: {}\nmoves: {}",
            labels.join(", "),
            explain::abridged(moves.into_iter(), ", ")
        )
    }

    fn write_move(&self, chosen: &TokenMove) -> String {
        let label = |vertex| printable(&self.graph().label(vertex));
        format!("{} -> {}", label(chosen.from), label(chosen.to))
    }

    fn move_json(&self, chosen: &TokenMove) -> Value {
        let graph = self.graph();
        let label = |vertex| {
            graph.label_number(vertex).map_or_else(|| json!(graph.label(vertex)), Value::from)
        };
        json!({"from": label(chosen.from), "to": label(chosen.to)})
    }

    fn instructions(&self) -> &'static str {
        "type where a token stands and where it goes, as in `1 2` or `hall -> attic`"
    }

    fn read_move(&self, line: &str) -> Result<TokenMove> {
        let ends: Vec<_> = match line.split_once("->") {
            Some((from, to)) => vec![from.trim(), to.trim()],
            None => Reader::words(line).collect(),
        };
        let [from, to] = ends[..] else {
            return Err(Error::input(self.instructions()));
        };
        Ok(TokenMove { from: self.graph().vertex(from)?, to: self.graph().vertex(to)? })
    }

    fn explain(&self, solved: &Solved<Verdict<TokenMove>>, budget: &Budget) -> Result<String> {
        explain::tokens(self, solved, budget)
    }

    fn picture(&self, verdict: &Verdict<TokenMove>, budget: &Budget) -> Result<Picture> {
        picture::tokens(self, verdict, budget)
    }
}

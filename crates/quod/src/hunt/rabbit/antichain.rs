//! The fewest rounds by a search over the sets of vertices that can be made clear of the rabbit.
//!
//! Only sets that no other contains are kept. Since a plan also works backwards, two such sets
//! that leave at most one round's shots between them join into a win, which halves the depth.
//! Up to 256 vertices; fast when there are barely enough hunters, and exponential at worst.

use rustc_hash::FxHashMap;

use super::plan::Rounds;
use super::{Moves, bounds};
use crate::graph::bits::Bits;
use crate::{Allowance, Result};

pub(super) const MAX_VERTICES: usize = 256;

/// The shortest plan of fewer than `below` rounds. `lower` rises as lengths are ruled out.
pub(super) fn plan(
    moves: Moves<'_>,
    hunters: usize,
    below: usize,
    lower: &mut usize,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Rounds>> {
    match moves.vertices() {
        ..=64 => Antichains::<1>::new(moves, hunters).run(below, lower, allowance),
        65..=128 => Antichains::<2>::new(moves, hunters).run(below, lower, allowance),
        _ => Antichains::<4>::new(moves, hunters).run(below, lower, allowance),
    }
}

/// A set that is clear before some round's shots, and the index of the one a round earlier.
type State<const WORDS: usize> = (Bits<WORDS>, usize);

struct Antichains<const WORDS: usize> {
    moves: Vec<Bits<WORDS>>,
    hunters: usize,
    states: Vec<State<WORDS>>,
}

/// Sets stored by member, so that one word tests 64 of them for containing a given set.
struct Supersets {
    vertices: usize,
    count: usize,
    /// For each block of sets and each vertex, which of the sets hold it.
    holders: Vec<[u64; 4]>,
}

impl Supersets {
    const BLOCK: usize = 256;

    fn insert(&mut self, members: &[usize]) {
        let (block, slot) = (self.count / Self::BLOCK, self.count % Self::BLOCK);
        self.holders.resize((block + 1) * self.vertices, [0; 4]);
        for &member in members {
            self.holders[block * self.vertices + member][slot / 64] |= 1 << (slot % 64);
        }
        self.count += 1;
    }

    fn cover(&self, members: &[usize], allowance: &mut Allowance<'_>) -> Result<bool> {
        for block in self.holders.chunks_exact(self.vertices) {
            let mut common = [u64::MAX; 4];
            let mut chunks = members.chunks(4);
            while common != [0; 4] {
                let Some(chunk) = chunks.next() else { return Ok(true) };
                for &member in chunk {
                    common = std::array::from_fn(|word| common[word] & block[member][word]);
                }
            }
            allowance.spend(4)?;
        }
        Ok(false)
    }
}

impl<const WORDS: usize> Antichains<WORDS> {
    fn new(moves: Moves<'_>, hunters: usize) -> Self {
        Self { moves: moves.as_bits(), hunters, states: vec![(Bits::EMPTY, 0)] }
    }

    fn run(
        mut self,
        below: usize,
        lower: &mut usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<Rounds>> {
        // The sets that no other contains, largest first, and those of them that are new.
        let (mut kept, mut fresh) = (vec![0], vec![0]);
        for rounds in 1..below {
            let meeting = if rounds % 2 == 1 {
                self.meet(&fresh, &fresh, allowance)?
            } else {
                let (first_new, older) = (self.states.len(), kept);
                kept = self.next_level(&older, &fresh, allowance)?;
                fresh = kept.iter().copied().filter(|&state| state >= first_new).collect();
                self.meet(&fresh, &older, allowance)?
            };
            if meeting.is_some() || fresh.is_empty() {
                return Ok(meeting.map(|(forward, backward)| self.join(forward, backward)));
            }
            bounds::rule_out(rounds, lower, below, allowance.meter.budget);
        }
        Ok(None)
    }

    /// Two sets that leave no more vertices than hunters. Both lists have the largest first.
    fn meet(
        &self,
        ones: &[usize],
        others: &[usize],
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<(usize, usize)>> {
        let needed = self.moves.len().saturating_sub(self.hunters);
        let sets: Vec<_> = others.iter().map(|&other| self.states[other].0).collect();
        let simd = allowance.meter.budget.simd();
        for &one in ones {
            let clear = self.states[one].0;
            let large = &sets[..sets.partition_point(|set| set.len() + clear.len() >= needed)];
            let found = simd.vectorize(
                #[inline(always)]
                || large.iter().position(|&set| (set | clear).len() >= needed),
            );
            if let Some(index) = found {
                return Ok(Some((one, others[index])));
            }
            allowance.spend(8 + large.len() * WORDS / 2)?;
        }
        Ok(None)
    }

    fn next_level(
        &mut self,
        kept: &[usize],
        fresh: &[usize],
        allowance: &mut Allowance<'_>,
    ) -> Result<Vec<usize>> {
        let mut reached = FxHashMap::default();
        let mut needs = Vec::new();
        for &parent in fresh {
            needs.clear();
            needs.extend(self.moves.iter().map(|&moves| moves - self.states[parent].0).zip(0..));
            let clear = needs
                .iter()
                .filter(|(need, _)| *need == Bits::EMPTY)
                .map(|&(_, vertex)| vertex)
                .collect();
            needs.retain(|(need, _)| (1..=self.hunters).contains(&need.len()));
            let (budget, stored) = (allowance.meter.budget, self.states.len());
            let mut keep = |clear| {
                if reached.len() == reached.capacity() {
                    let bytes = (8 * reached.len() + 2 * stored) * size_of::<State<WORDS>>();
                    budget.reserve(bytes as f64, "this search")?;
                }
                reached.entry(clear).or_insert(parent);
                Ok(())
            };
            allowance.spend(self.moves.len() * WORDS)?;
            volleys(&mut needs, 0, 0, self.hunters, clear, &mut keep, allowance)?;
        }
        // An old set wins a tie with its new copy, by its lower index.
        let first_new = self.states.len();
        let mut candidates: Vec<_> =
            kept.iter().map(|&old| (self.states[old].0, None, old)).collect();
        candidates
            .extend(reached.into_iter().map(|(clear, parent)| (clear, Some(parent), first_new)));
        let mut by_size = vec![Vec::new(); self.moves.len() + 1];
        candidates.into_iter().for_each(|candidate| by_size[candidate.0.len()].push(candidate));

        let mut supersets = Supersets { vertices: self.moves.len(), count: 0, holders: Vec::new() };
        let (mut kept, mut members) = (Vec::new(), Vec::new());
        for (clear, parent, old) in by_size.into_iter().rev().flatten() {
            members.clear();
            members.extend(clear.members());
            allowance.spend(16 + 2 * members.len())?;
            if !supersets.cover(&members, allowance)? {
                supersets.insert(&members);
                kept.push(if parent.is_some() { self.states.len() } else { old });
                self.states.extend(parent.map(|parent| (clear, parent)));
            }
        }
        Ok(kept)
    }

    /// The shots that led to a state, last round first.
    fn history(&self, state: usize) -> Vec<Bits<WORDS>> {
        let ancestors = std::iter::successors(Some(state), |&state| Some(self.states[state].1));
        let shots = |state: usize| {
            let (clear, parent) = self.states[state];
            clear.members().fold(Bits::EMPTY, |all, vertex| all | self.moves[vertex])
                - self.states[parent].0
        };
        ancestors.take_while(|&state| state > 0).map(shots).collect()
    }

    fn join(&self, forward: usize, backward: usize) -> Rounds {
        let everywhere: Bits<WORDS> = (0..self.moves.len()).collect();
        let middle = everywhere - self.states[forward].0 - self.states[backward].0;
        let mut rounds = Rounds::default();
        for shots in
            self.history(forward).into_iter().rev().chain([middle]).chain(self.history(backward))
        {
            rounds.push(shots.members());
        }
        rounds
    }
}

/// Shows `keep` each set that one more round can clear and that no further shots can enlarge.
///
/// `needs[start..]` holds the shots that each further vertex would take to be clear; those before
/// `open` were tried already, so a volley that clears one of them is a repeat.
fn volleys<const WORDS: usize>(
    needs: &mut Vec<(Bits<WORDS>, usize)>,
    start: usize,
    open: usize,
    idle: usize,
    clear: Bits<WORDS>,
    keep: &mut impl FnMut(Bits<WORDS>) -> Result<()>,
    allowance: &mut Allowance<'_>,
) -> Result<()> {
    let end = needs.len();
    if start == end {
        allowance.spend(16)?;
        return keep(clear);
    }
    'choices: for choice in open..end {
        needs.truncate(end);
        allowance.spend((end - start) * WORDS)?;
        let shots = needs[choice].0;
        let (idle, mut clear, mut open) = (idle - shots.len(), clear, end);
        for index in start..end {
            let (need, vertex) = (needs[index].0 - shots, needs[index].1);
            if need == Bits::EMPTY {
                if index < choice {
                    continue 'choices;
                }
                clear.insert(vertex);
            } else if idle > 0 && need.len() <= idle {
                needs.push((need, vertex));
                open += usize::from(index < choice);
            }
        }
        volleys(needs, end, open, idle, clear, keep, allowance)?;
    }
    Ok(())
}

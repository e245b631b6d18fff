//! A placement in the making, whose decisions can be taken back.

use crate::dominate::cover::Cover;

/// One decision about a candidate.
#[derive(Clone, Copy, Debug)]
pub(in crate::dominate) enum Decision {
    Take(u32),
    Ban(u32),
}

/// Each candidate is taken, banned or still open.
#[derive(Clone, Debug)]
pub(in crate::dominate) struct Partial {
    pub(super) is_open: Vec<bool>,
    /// For each target, how many taken candidates cover it, and how many open ones.
    covered: Vec<u32>,
    options: Vec<u32>,
    pub(in crate::dominate) taken: Vec<u32>,
    pub(in crate::dominate) pieces: u64,
    /// The pieces that the open candidates stand for.
    pub(super) open_pieces: u64,
    /// How many targets are not covered.
    pub(super) missing: usize,
    /// Taking a candidate is recorded after banning it.
    trail: Vec<Decision>,
}

impl Partial {
    pub(super) fn new(cover: &Cover) -> Self {
        Self {
            is_open: vec![true; cover.candidates()],
            covered: vec![0; cover.targets()],
            options: (0..cover.targets()).map(|at| cover.coverers.degree(at) as u32).collect(),
            taken: Vec::new(),
            pieces: 0,
            open_pieces: cover.total_weight(),
            missing: cover.targets(),
            trail: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn is_missing(&self, target: u32) -> bool {
        self.covered[target as usize] == 0
    }

    pub(in crate::dominate) fn open(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.is_open).filter_map(|(candidate, &is_open)| is_open.then_some(candidate))
    }

    pub(in crate::dominate) fn missing_targets(&self) -> impl Iterator<Item = u32> {
        (0..self.covered.len() as u32).filter(|&target| self.is_missing(target))
    }

    /// The missing target with the fewest open coverers, and their number.
    pub(super) fn tightest(&self) -> Option<(u32, u32)> {
        let mut best = None;
        for target in self.missing_targets() {
            let options = self.options[target as usize];
            if best.is_none_or(|(_, fewest)| options < fewest) {
                best = Some((target, options));
            }
        }
        best
    }

    pub(super) fn open_coverers(&self, cover: &Cover, target: u32) -> impl Iterator<Item = u32> {
        cover.coverers_of(target).iter().copied().filter(|&at| self.is_open[at as usize])
    }

    /// How many missing targets a candidate covers.
    pub(super) fn gain(&self, cover: &Cover, candidate: u32) -> usize {
        cover.covered_by(candidate).iter().filter(|&&target| self.is_missing(target)).count()
    }

    /// Only an open candidate may be taken.
    pub(super) fn decide(&mut self, cover: &Cover, decision: Decision) {
        match decision {
            Decision::Ban(candidate) => self.ban(cover, candidate),
            Decision::Take(candidate) => {
                self.ban(cover, candidate);
                cover.rivals(candidate).iter().for_each(|&rival| self.ban(cover, rival));
                for &target in cover.covered_by(candidate) {
                    self.missing -= usize::from(self.is_missing(target));
                    self.covered[target as usize] += 1;
                }
                self.taken.push(candidate);
                self.pieces += cover.weight(candidate);
                self.trail.push(decision);
            }
        }
    }

    fn ban(&mut self, cover: &Cover, candidate: u32) {
        if std::mem::take(&mut self.is_open[candidate as usize]) {
            cover.covered_by(candidate).iter().for_each(|&at| self.options[at as usize] -= 1);
            self.open_pieces -= cover.weight(candidate);
            self.trail.push(Decision::Ban(candidate));
        }
    }

    /// A point to come back to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, cover: &Cover, mark: usize) {
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(Decision::Ban(candidate)) => {
                    self.is_open[candidate as usize] = true;
                    self.open_pieces += cover.weight(candidate);
                    cover
                        .covered_by(candidate)
                        .iter()
                        .for_each(|&at| self.options[at as usize] += 1);
                }
                Some(Decision::Take(candidate)) => {
                    for &target in cover.covered_by(candidate) {
                        self.covered[target as usize] -= 1;
                        self.missing += usize::from(self.is_missing(target));
                    }
                    self.taken.pop();
                    self.pieces -= cover.weight(candidate);
                }
                None => {}
            }
        }
    }
}

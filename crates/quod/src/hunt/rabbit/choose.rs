//! Picks among the methods: the theorem for one hunter, then bounds and a sweep, then a search.

use super::plan::Rounds;
use super::sweep::Sweeps;
use super::{Method, Moves, Rabbit, RabbitPlan, antichain, bounds, lexicographic, subsets, tree};
use crate::text::plural;
use crate::{Allowance, Budget, Error, ErrorKind, Outcome, Result, Solved, Unproven};

/// Up to here a search runs until it ends; beyond, it is likely hopeless unless it ends soon.
const PATIENT_VERTICES: usize = 40;
/// A second or two.
const SHORT_SEARCH: u64 = 1 << 29;

const GAVE_UP: &str =
    "a short search did not settle this graph; --method search goes on for as long as it takes";

type Answer = Outcome<Option<RabbitPlan>>;

fn proven(rounds: Option<Rounds>, hunters: usize, method: Method) -> Answer {
    let plan = rounds.map(|rounds| RabbitPlan::new(rounds, hunters, hunters));
    Outcome::Proven(Solved::new(plan, method.name()))
}

pub(super) fn solve(hunt: &Rabbit, moves: Moves<'_>, budget: &Budget) -> Result<Answer> {
    if hunt.lexicographic {
        return smallest(hunt, moves, budget);
    }
    let (mut fewest, mut alone) = (1, None);
    if matches!(hunt.method, None | Some(Method::Tree)) {
        alone = tree::plan(moves, budget)?.ok();
        if hunt.hunters.map_or(alone.is_some(), |hunters| hunters == 1) {
            return Ok(proven(alone, 1, Method::Tree));
        }
        fewest = 2;
    }
    let most = match hunt.method {
        Some(Method::Tree) => {
            return Err(Method::Tree.refusal(Method::FOR_SEVERAL_HUNTERS));
        }
        Some(Method::Search) => antichain::MAX_VERTICES,
        Some(Method::Subsets) => subsets::MAX_VERTICES,
        _ => usize::MAX,
    };
    if moves.vertices() > most {
        return Err(Error::limit(format!(
            "this method takes at most {most} vertices; leave out --method"
        )));
    }
    let chooser = Chooser { hunt, moves, alone, sweeps: Sweeps::new(moves, budget)?, budget };
    if chooser.trusts_bounds() {
        fewest = fewest.max(bounds::hunters(moves, hunt.graph.shape(), budget)?);
    }
    match hunt.hunters {
        Some(hunters) if hunters < fewest => Ok(proven(None, hunters, Method::Sweep)),
        Some(hunters) => chooser.with_hunters(hunters),
        None => chooser.with_fewest(fewest),
    }
}

fn smallest(hunt: &Rabbit, moves: Moves<'_>, budget: &Budget) -> Result<Answer> {
    if hunt.hunters != Some(1) || hunt.method.is_some_and(|method| method != Method::Search) {
        return Err(Error::input(
            "the lexicographically smallest plan is for one hunter, by search",
        ));
    }
    if tree::plan(moves, budget)?.is_err() {
        return Ok(proven(None, 1, Method::Tree));
    }
    if moves.vertices() > lexicographic::MAX_VERTICES {
        return Err(Error::limit(format!(
            "the lexicographically smallest plan is found on at most {} vertices; ask for any shortest plan",
            lexicographic::MAX_VERTICES
        )));
    }
    Ok(proven(lexicographic::plan(moves, budget)?, 1, Method::Search))
}

struct Chooser<'a> {
    hunt: &'a Rabbit,
    moves: Moves<'a>,
    /// One hunter's plan, which serves more of them too.
    alone: Option<Rounds>,
    sweeps: Sweeps,
    budget: &'a Budget,
}

impl Chooser<'_> {
    /// A search that is asked for by name is a cross-check, so it leans on nothing else.
    fn trusts_bounds(&self) -> bool {
        matches!(self.hunt.method, None | Some(Method::Sweep))
    }

    fn fewest_rounds(&self, hunters: usize) -> usize {
        if self.trusts_bounds() {
            bounds::rounds(self.moves, self.hunt.graph.shape(), hunters)
        } else {
            1
        }
    }

    fn with_fewest(&self, mut hunters: usize) -> Result<Answer> {
        loop {
            match self.with_hunters(hunters) {
                Ok(Outcome::Proven(Solved { answer: None, .. })) => hunters += 1,
                Err(limit) if limit.kind() == ErrorKind::Limit => {
                    let enough = self.sweeps.hunters();
                    let Some(rounds) = self.sweeps.plan(enough) else { return Err(limit) };
                    let plan = RabbitPlan::new(rounds, enough, hunters);
                    return Ok(unproven(plan, self.fewest_rounds(enough), limit));
                }
                answer => return answer,
            }
        }
    }

    fn with_hunters(&self, hunters: usize) -> Result<Answer> {
        let sweep =
            self.sweeps.plan(hunters).into_iter().chain(self.alone.clone()).min_by_key(Rounds::len);
        let mut lower = self.fewest_rounds(hunters);
        let below = sweep.as_ref().filter(|_| self.trusts_bounds()).map_or(usize::MAX, Rounds::len);
        if lower >= below {
            return Ok(proven(sweep, hunters, Method::Sweep));
        }
        bounds::rule_out(0, &mut lower, below, self.budget);
        match (self.search(hunters, below, &mut lower), sweep) {
            (Ok((found, method)), sweep) => Ok(proven(found.or(sweep), hunters, method)),
            (Err(limit), Some(sweep)) if limit.kind() == ErrorKind::Limit => {
                Ok(unproven(RabbitPlan::new(sweep, hunters, hunters), lower, limit))
            }
            (Err(limit), None) if limit.kind() == ErrorKind::Limit => Err(Error::limit(format!(
                "{} are enough, but it is not settled whether {} can win: {}",
                plural(self.sweeps.hunters(), "hunter"),
                hunters,
                limit.message_with_flags()
            ))),
            (Err(error), _) => Err(error),
        }
    }

    fn search(
        &self,
        hunters: usize,
        below: usize,
        lower: &mut usize,
    ) -> Result<(Option<Rounds>, Method)> {
        let Self { hunt, moves, budget, .. } = *self;
        let n = moves.vertices();
        if hunt.method == Some(Method::Sweep) {
            return Err(Error::limit(
                "a sweep is not proven to be the best here; leave out --method",
            ));
        }
        if n > antichain::MAX_VERTICES {
            return Err(Error::limit(format!(
                "the search for more than one hunter takes at most {} vertices; a smaller graph can be settled",
                antichain::MAX_VERTICES
            )));
        }
        if hunt.method != Some(Method::Subsets) {
            let has_tables = hunt.method.is_none()
                && n <= subsets::MAX_VERTICES
                && budget.affords(2f64.powi(n as i32));
            let allowance = match hunt.method {
                // About what the tables will cost.
                None if has_tables => 1 << n,
                None if n > PATIENT_VERTICES => SHORT_SEARCH,
                _ => u64::MAX,
            };
            match antichain::plan(
                moves,
                hunters,
                below,
                lower,
                &mut Allowance::new(budget, allowance, GAVE_UP),
            ) {
                Err(_) if has_tables => budget.check()?,
                found => return Ok((found?, Method::Search)),
            }
        }
        Ok((subsets::plan(moves, hunters, below, lower, budget)?, Method::Subsets))
    }
}

fn unproven(plan: RabbitPlan, lower: usize, limit: Error) -> Answer {
    let (lower, upper) = (lower as u64, plan.rounds() as u64);
    Outcome::Unproven(Unproven {
        best: Some(plan),
        lower,
        upper,
        method: Method::Sweep.name(),
        limit,
    })
}

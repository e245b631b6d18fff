//! Hunts.

use pyo3::prelude::*;
use quod::hunt::{self, Escape, RabbitPlan};
use quod_report::hunt::{explain, picture};

use crate::convert::{Ending, OrRaise, Whole, ending, given};
use crate::drawing::Drawing;
use crate::graph::Graph;
use crate::job::{Job, admit_list};

/// How a target survives, in words and as a walk; and the picture of the check.
type Checked = (Option<(String, Vec<usize>)>, Drawing);

/// The shots of each round, the hunters, and the picture.
type Rounds = (Vec<Vec<usize>>, usize, Drawing);

fn survivor(escape: Option<&Escape>) -> Option<(String, Vec<usize>)> {
    escape.map(|escape| (escape.to_string(), escape.walk().to_vec()))
}

fn shots(plan: &RabbitPlan, budget: &quod::Budget) -> quod::Result<Vec<Vec<usize>>> {
    // A list of its own for each round weighs about as much as three shots.
    admit_list(budget, plan.slices().map(|shots| 3.0 + shots.len() as f64).sum())?;
    Ok(plan.shots().collect())
}

#[pyclass(frozen, module = "quod._quod")]
pub struct Bombs(hunt::Bombs);

#[pymethods]
impl Bombs {
    #[new]
    fn new(graph: &Graph, hits: Whole<u64>, method: Option<String>) -> PyResult<Self> {
        let hunt = hunt::Bombs::new(graph.0.clone()).and_then(|hunt| hunt.hits(hits.0));
        given(hunt.or_raise()?, method.as_deref(), hunt::Bombs::method).map(Self)
    }

    fn solve(&self, py: Python<'_>, limits: Job) -> PyResult<(Vec<usize>, Drawing, Ending)> {
        limits.run(py, |budget| {
            let outcome = self.0.solve(budget)?;
            let (plan, ending) = (outcome.best(), ending(&outcome));
            admit_list(budget, plan.bombs() as f64)?;
            let order = plan.order().collect();
            let drawing = Drawing::of(
                (self.0.clone(), outcome),
                |(hunt, outcome), _| picture::bomb_plan(hunt, outcome.best()),
                |(hunt, outcome), _| explain::bombs(hunt, outcome),
            );
            Ok((order, drawing, ending))
        })
    }

    fn check(&self, py: Python<'_>, order: Vec<usize>, limits: Job) -> PyResult<Checked> {
        let (hunt, escape) =
            (self.0.clone(), limits.run(py, |budget| self.0.verify(&order, budget))?);
        let survivor = survivor(escape.as_ref());
        let drawing = Drawing::of(
            (hunt, order, escape),
            |(hunt, order, escape), _| picture::bombs(hunt, order, escape.as_ref()),
            |(hunt, order, _), _| explain::checked_bombs(hunt, order),
        );
        Ok((survivor, drawing))
    }
}

#[pyclass(frozen, module = "quod._quod")]
pub struct Rabbit(hunt::Rabbit);

#[pymethods]
impl Rabbit {
    /// Without `hunters`, the fewest that can win.
    #[new]
    fn new(
        graph: &Graph,
        hunters: Option<Whole<usize>>,
        may_stay: bool,
        method: Option<String>,
    ) -> PyResult<Self> {
        let hunt = hunt::Rabbit::new(graph.0.clone()).or_raise()?.may_stay(may_stay);
        let hunt = match hunters {
            Some(Whole(hunters)) => hunt.hunters(hunters).or_raise()?,
            None => hunt.fewest_hunters(),
        };
        given(hunt, method.as_deref(), hunt::Rabbit::method).map(Self)
    }

    fn solve(&self, py: Python<'_>, limits: Job) -> PyResult<(Option<Rounds>, Ending)> {
        limits.run(py, |budget| {
            let outcome = self.0.solve(budget)?;
            let (plan, ending) = (outcome.best(), ending(&outcome));
            let Some(plan) = plan else { return Ok((None, ending)) };
            let (shots, hunters) = (shots(plan, budget)?, plan.hunters());
            let drawing = Drawing::of(
                (self.0.clone(), outcome),
                |(hunt, outcome), _| picture::rabbit_plan(hunt, outcome.best().as_ref()),
                |(hunt, outcome), _| explain::rabbit(hunt, outcome),
            );
            Ok((Some((shots, hunters, drawing)), ending))
        })
    }

    fn hunter_number(&self, py: Python<'_>, limits: Job) -> PyResult<(Rounds, Ending)> {
        limits.run(py, |budget| {
            let outcome = self.0.hunter_number(budget)?;
            let (plan, ending) = (outcome.best(), ending(&outcome));
            let (shots, hunters) = (shots(plan, budget)?, plan.hunters());
            let drawing = Drawing::of(
                (self.0.clone(), outcome),
                |(hunt, outcome), _| picture::rabbit_plan(hunt, Some(outcome.best())),
                |(hunt, outcome), _| explain::hunters(hunt, outcome),
            );
            Ok(((shots, hunters, drawing), ending))
        })
    }

    fn check(&self, py: Python<'_>, shots: Vec<Vec<usize>>, limits: Job) -> PyResult<Checked> {
        let (hunt, escape) =
            (self.0.clone(), limits.run(py, |budget| self.0.verify(&shots, budget))?);
        let survivor = survivor(escape.as_ref());
        let drawing = Drawing::of(
            (hunt, shots, escape),
            |(hunt, shots, escape), _| picture::rounds(hunt, shots, escape.as_ref()),
            |(hunt, shots, _), _| explain::checked_rounds(hunt, shots),
        );
        Ok((survivor, drawing))
    }
}

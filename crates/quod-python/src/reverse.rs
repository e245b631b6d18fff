//! Permutation reversals.

use pyo3::prelude::*;
use quod::reverse::{self, Apply, Preimages, Segment, Sort};
use quod_report::reverse::{explain, picture};

use crate::convert::{Ending, Int, OrRaise, Whole, ending, given, modulus, pair, wholes};
use crate::drawing::{Drawing, flawed};
use crate::items::Items;
use crate::job::Job;

/// The first and last position of each reversal, and their picture.
type Steps = (Vec<(usize, usize)>, Drawing);

#[pyclass(frozen, module = "quod._quod")]
pub struct Permutation(reverse::Permutation);

#[pymethods]
impl Permutation {
    #[new]
    fn new(values: &Bound<'_, PyAny>, signed: bool) -> PyResult<Self> {
        let permutation = reverse::Permutation::new(wholes(values)?).or_raise()?;
        Ok(Self(if signed { permutation.signed().or_raise()? } else { permutation }))
    }

    #[getter]
    fn values(&self) -> Vec<i32> {
        self.0.values().to_vec()
    }

    fn apply(
        &self,
        py: Python<'_>,
        steps: Whole<u64>,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<(Vec<i32>, Steps, &'static str)> {
        let problem = Apply::new(self.0.clone()).steps(steps.0);
        let problem = given(problem, method.as_deref(), Apply::method)?;
        let solved = limits.run(py, |budget| problem.solve(budget))?;
        let values = solved.answer.permutation.values().to_vec();
        let ends = ends(&solved.answer.segments);
        let drawing = Drawing::of(
            (problem, solved.answer.segments, solved.method),
            |(problem, segments, _), _| Ok(picture::steps(problem.permutation(), segments)),
            |(problem, segments, method), _| Ok(explain::apply(problem, segments, method)),
        );
        Ok((values, (ends, drawing), solved.method))
    }

    fn count_preimages(
        &self,
        py: Python<'_>,
        steps: Whole<u64>,
        modulo: Option<Whole<i128>>,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Int> {
        let mut problem = Preimages::new(self.0.clone()).steps(steps.0);
        if let Some(value) = modulo {
            problem = problem.modulo(modulus(value)?);
        }
        let problem = given(problem, method.as_deref(), Preimages::method)?;
        Ok(Int(limits.run(py, |budget| problem.count(budget))?.answer))
    }

    fn preimages(&self, py: Python<'_>, steps: Whole<u64>, limits: Job) -> PyResult<Items> {
        let problem = Preimages::new(self.0.clone()).steps(steps.0);
        let preimages = limits.run(py, |budget| problem.list(budget))?;
        Ok(Items::new(limits, preimages.map(|found| Ok(found?.values().to_vec()))))
    }

    /// The distance, and the reversals unless only the distance is wanted.
    fn sort(
        &self,
        py: Python<'_>,
        goal: Option<&Self>,
        distance_only: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<(usize, Option<Steps>, Ending)> {
        let problem = self.towards(goal)?.distance_only(distance_only);
        let problem = given(problem, method.as_deref(), Sort::method)?;
        let outcome = limits.run(py, |budget| problem.solve(budget))?;
        let (distance, ending) = (outcome.best().distance, ending(&outcome));
        let ends = outcome.best().segments.as_deref().map(ends);
        let drawing = Drawing::of(
            (problem, outcome),
            |(problem, outcome), _| {
                let segments = outcome.best().segments.as_deref().unwrap_or_default();
                Ok(picture::steps(problem.permutation(), segments))
            },
            |(problem, outcome), _| Ok(explain::sort(problem, outcome)),
        );
        Ok((distance, ends.map(|ends| (ends, drawing)), ending))
    }

    /// What is wrong with these reversals, if anything, and a picture of those that can be made.
    fn check(
        &self,
        py: Python<'_>,
        goal: Option<&Self>,
        segments: Vec<Bound<'_, PyAny>>,
        limits: Job,
    ) -> PyResult<(Option<String>, Drawing)> {
        let read = |ends| pair(ends).map(|(first, last)| Segment { first, last });
        let segments = segments.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        let problem = self.towards(goal)?;
        let flaw = limits.run(py, |budget| problem.verify(&segments, budget))?;
        let fits = |at: &Segment| at.first <= at.last && at.last < self.0.values().len();
        let made: Vec<_> = segments.into_iter().take_while(fits).collect();
        let reason = flaw.map(|flaw| flaw.to_string());
        let drawing = Drawing::of(
            (problem, made, reason.clone()),
            |(problem, made, flaw), _| {
                Ok(flawed(picture::steps(problem.permutation(), made), flaw.as_deref()))
            },
            |(problem, made, _), _| Ok(explain::checked(problem.permutation(), made)),
        );
        Ok((reason, drawing))
    }
}

impl Permutation {
    fn towards(&self, goal: Option<&Self>) -> PyResult<Sort> {
        given(Sort::new(self.0.clone()), goal.map(|goal| goal.0.clone()), Sort::to)
    }
}

fn ends(segments: &[Segment]) -> Vec<(usize, usize)> {
    segments.iter().map(|segment| (segment.first, segment.last)).collect()
}

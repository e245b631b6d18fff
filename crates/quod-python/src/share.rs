//! Shares of a count, for `quod.cluster`.

use pyo3::prelude::*;
use quod::place;
use quod_report::{Collector, Wanted};

use crate::convert::{OrRaise, Whole};
use crate::job::Job;
use crate::place::{Problem, answer};

/// A share that is known to be of some problem.
#[pyclass(frozen, module = "quod._quod")]
pub struct Share(place::Share);

#[pymethods]
impl Share {
    /// Reads the line of a share, and refuses one that is of another job.
    #[new]
    fn new(problem: &Problem, line: String) -> PyResult<Self> {
        let share: place::Share = line.parse().or_raise()?;
        problem.problem.require_share(&share, problem.question).or_raise()?;
        Ok(Self(share))
    }

    #[getter]
    fn index(&self) -> u64 {
        self.0.index()
    }

    #[getter]
    fn parts(&self) -> u64 {
        self.0.parts()
    }

    #[getter]
    fn method(&self) -> Option<&'static str> {
        self.0.method()
    }

    #[staticmethod]
    fn quickest_method(
        py: Python<'_>,
        problem: &Problem,
        limits: Job,
    ) -> PyResult<Option<(&'static str, f64)>> {
        limits.run(py, |budget| problem.problem.quickest_split(problem.question, budget))
    }

    /// Does a share, and returns what `quod place … --part I/N --json` prints.
    #[staticmethod]
    fn compute(
        py: Python<'_>,
        problem: &Problem,
        index: u64,
        parts: Whole<u64>,
        limits: Job,
    ) -> PyResult<String> {
        limits.run(py, |budget| {
            let output = Collector::new(Wanted { json: true, ..Wanted::default() }, budget.clone());
            let part = (index + 1, parts.0);
            quod_report::place::part(&output, &problem.problem, problem.question, part, budget)
                .map_err(quod_report::Failure::into_error)?;
            Ok(output.finish().text)
        })
    }

    #[staticmethod]
    fn merge(py: Python<'_>, shares: Vec<PyRef<'_, Self>>) -> PyResult<Py<PyAny>> {
        let shares: Vec<_> = shares.iter().map(|known| known.0.clone()).collect();
        answer(py, py.detach(|| place::Share::merge(&shares)).or_raise()?.answer)
    }
}

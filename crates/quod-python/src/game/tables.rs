//! What is known of all positions of a rule, or of all vertices of a graph.

use pyo3::prelude::*;
use quod::game::{self, Tokens};
use quod_report::game::{explain, picture};

use super::read_rule;
use crate::convert::{OrRaise, Whole, given, wholes};
use crate::drawing::Drawing;
use crate::graph::Graph;
use crate::items::Items;
use crate::job::{Job, admit_list};

/// The fields of `quod.Quotient`.
type Quotient = (Drawing, usize, usize, Option<u64>, Option<u64>, &'static str);

/// The heaps 0, 1, 2, … under one rule.
#[pyclass(frozen, module = "quod._quod")]
pub struct Sequence {
    sequence: game::Sequence,
    job: Job,
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(
        rule: &Bound<'_, PyAny>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let sequence = game::Sequence::new(read_rule(rule, &limits)?).or_raise()?.misere(misere);
        let sequence = given(sequence, method.as_deref(), game::Sequence::method)?;
        Ok(Self { sequence, job: limits })
    }

    fn values(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<Vec<u64>> {
        self.job.run(py, |budget| {
            admit_list(budget, last.0 as f64)?;
            self.sequence.values(last.0, budget)?.collect()
        })
    }

    fn summary(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<(u64, u64, u64)> {
        let summary = self.job.run(py, |budget| self.sequence.summary(last.0, budget))?.answer;
        Ok((summary.last, summary.largest, summary.zeros))
    }

    fn losing(&self, py: Python<'_>, last: Whole<u64>) -> PyResult<Items> {
        let losing = self.job.run(py, |budget| self.sequence.losing(last.0, budget))?;
        Ok(Items::new(self.job.clone(), losing))
    }

    fn period(
        &self,
        py: Python<'_>,
        up_to: Option<Whole<u64>>,
        arithmetic: bool,
    ) -> PyResult<([u64; 3], &'static str, Drawing)> {
        let sequence = given(self.sequence.clone().arithmetic(arithmetic), up_to, |all, heap| {
            Ok(all.up_to(heap.0))
        })?;
        let solved = self.job.run(py, |budget| sequence.period(budget)?.proven())?;
        let period = solved.answer;
        let method = solved.method;
        let drawing = Drawing::of(
            (sequence, solved),
            |(sequence, solved), budget| picture::period(sequence, &solved.answer, budget),
            |(sequence, solved), budget| explain::period(sequence, solved, budget),
        );
        Ok(([period.length, period.preperiod, period.saltus], method, drawing))
    }

    fn quotient(&self, py: Python<'_>, up_to: Option<Whole<u64>>) -> PyResult<Quotient> {
        let is_whole = up_to.is_none();
        let sequence = given(self.sequence.clone(), up_to, |all, heap| Ok(all.up_to(heap.0)))?;
        let solved = self.job.run(py, |budget| sequence.quotient(budget)?.proven())?;
        let (order, losing) = (solved.answer.order(), solved.answer.losing().count());
        let period = solved.answer.period().filter(|_| is_whole);
        let period = period.map(|period| (period.length, period.preperiod)).unzip();
        let drawing = Drawing::of(
            (sequence.rule().clone(), solved.answer),
            |(rule, quotient), _| Ok(picture::quotient(rule, quotient)),
            |(rule, quotient), _| Ok(explain::quotient(rule, quotient)),
        );
        Ok((drawing, order, losing, period.0, period.1, solved.method))
    }
}

/// The positions of several numbers under one rule.
#[pyclass(frozen, module = "quod._quod")]
pub struct PositionTable {
    table: game::PositionTable,
    job: Job,
}

#[pymethods]
impl PositionTable {
    #[new]
    fn new(
        rule: &str,
        last: &Bound<'_, PyAny>,
        misere: bool,
        method: Option<String>,
        limits: Job,
    ) -> PyResult<Self> {
        let table =
            game::PositionTable::new(rule.parse().or_raise()?, wholes::<u64>(last)?).or_raise()?;
        let table = given(table.misere(misere), method.as_deref(), game::PositionTable::method)?;
        Ok(Self { table, job: limits })
    }

    fn values(&self, py: Python<'_>) -> PyResult<Vec<(Vec<u64>, u64)>> {
        let last = self.table.last();
        let positions: f64 = last.iter().map(|&number| number as f64 + 1.0).product();
        self.job.run(py, |budget| {
            admit_list(budget, positions * (last.len() + 4) as f64)?;
            self.table.values(budget)?.answer.collect()
        })
    }

    fn losing(&self, py: Python<'_>) -> PyResult<Items> {
        let losing = self.job.run(py, |budget| self.table.losing(budget))?;
        Ok(Items::new(self.job.clone(), losing.answer))
    }
}

/// The value of each vertex, or `None` for an infinite one.
#[pyfunction]
pub fn vertex_values(py: Python<'_>, graph: &Graph, limits: Job) -> PyResult<Vec<Option<u64>>> {
    limits.run(py, |budget| Tokens::new(graph.0.clone(), [])?.values(budget))
}

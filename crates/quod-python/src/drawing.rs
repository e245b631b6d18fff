//! Pictures that are drawn only when someone looks.

use pyo3::prelude::*;
use pyo3::types::PyType;
use quod::Budget;
use quod_report::Picture;

use crate::job::Job;

type Draw = dyn Fn(&Budget) -> quod::Result<String> + Send + Sync;

/// It pickles as its SVG text.
#[pyclass(frozen, module = "quod._quod")]
pub struct Drawing(Box<Draw>);

impl Drawing {
    pub fn of<P: ToString>(
        draw: impl Fn(&Budget) -> quod::Result<P> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |budget| draw(budget).map(|picture| picture.to_string())))
    }
}

/// The picture of a check, which says so if the check failed.
pub fn flawed(mut picture: Picture, flaw: Option<&str>) -> Picture {
    flaw.into_iter().for_each(|flaw| picture.note(format!("Wrong: {flaw}.")));
    picture
}

#[pymethods]
impl Drawing {
    #[new]
    fn new(svg: String) -> Self {
        Self::of(move |_| Ok(svg.clone()))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        Job::new(Budget::new()).run(py, &self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (self.svg(py)?,)))
    }
}

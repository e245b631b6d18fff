//! Hunts for hidden targets on a graph: the shortest plans that are sure to succeed.
//!
//! In both hunts a loop lets a target stay where it is, and so does a vertex without neighbours.
//! On a directed graph a target follows edges forwards only, and stays where none leads on.
//!
//! ```
//! use quod::hunt::Bombs;
//! use quod::{Budget, Graph};
//!
//! let (row, budget) = (Bombs::new(Graph::path(3)?)?, Budget::new());
//! let order: Vec<usize> = row.solve(&budget)?.proven()?.answer.order().collect();
//! assert_eq!(order, [1, 0, 2, 1]);
//! assert!(row.verify(&order, &budget)?.is_none());
//! assert!(row.verify(&order[..3], &budget)?.is_some());
//! # Ok::<(), quod::Error>(())
//! ```

mod bomb;
mod escape;
mod one_way;
mod plan_text;
mod rabbit;

#[doc(hidden)]
pub use bomb::Method as BombMethod;
pub use bomb::{BombPlan, Bombs};
pub use escape::Escape;
#[doc(hidden)]
pub use rabbit::Method as RabbitMethod;
#[doc(hidden)]
pub use rabbit::Refuge;
pub use rabbit::{Rabbit, RabbitPlan};

use crate::{Error, Graph, Result};

/// Refuses a plan that names a vertex outside the graph.
fn within<'a>(graph: &Graph, shots: impl IntoIterator<Item = &'a usize>) -> Result<()> {
    match shots.into_iter().find(|&&vertex| vertex >= graph.vertices()) {
        Some(vertex) => Err(Error::input(format!(
            "the plan names vertex {vertex}, but the vertices are 0 to {}",
            graph.vertices() - 1
        ))),
        None => Ok(()),
    }
}

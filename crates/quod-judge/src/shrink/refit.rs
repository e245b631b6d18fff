//! An edited input as the source of a walk. It gives each value as nearly as the format allows,
//! cuts what is too long, and fills what is too short with the simplest values.

use std::ops::Range;

use quod::Budget;

use crate::format::{
    Content, Domain, Draft, Field, Format, Graph, Keep, List, ListKind, Node, Place, Repeat, Scope,
    Slot, Source, Step, dead_end, walk,
};

pub(super) fn refit(format: &Format, nodes: &[Node], budget: &Budget) -> Option<Draft> {
    walk(format, &mut Refit { block: nodes, outer: Vec::new() }, Keep::Everything, budget).ok()
}

struct Refit<'a> {
    block: &'a [Node],
    /// For each open `repeat`, the block around it and its own repetitions.
    outer: Vec<(&'a [Node], &'a [Vec<Node>])>,
}

impl<'a> Refit<'a> {
    fn find(&self, slot: Slot) -> Option<&'a Content> {
        self.block.iter().find(|node| node.slot == slot).map(|node| &node.content)
    }
}

/// An edit may add far fewer values than this. More would only waste time.
const MOST_ADDED: usize = 1000;

impl Source for Refit<'_> {
    fn number(&mut self, field: Field, domain: &Domain, _: Place<'_, '_>) -> Step<i128> {
        Ok(domain.nearest(if let Some(&Content::Number(value, _)) = self.find(field.slot) {
            value
        } else {
            0
        }))
    }

    fn list(
        &mut self,
        list: &List,
        length: usize,
        domain: &Domain,
        _: &mut Scope<'_>,
    ) -> Step<Vec<i128>> {
        let old = if let Some(Content::List(values, _)) = self.find(list.field.slot) {
            &values[..]
        } else {
            &[]
        };
        if length > old.len() + MOST_ADDED {
            return Err(dead_end(""));
        }
        let padded = old.iter().copied().chain(std::iter::repeat(0)).take(length);
        let rules = list.rules;
        let mut values: Vec<i128> = match rules.kind {
            ListKind::Permutation => padded.collect(),
            ListKind::Parents => {
                padded.zip(1..).map(|(parent, below)| parent.clamp(1, below)).collect()
            }
            _ => padded.map(|value| domain.nearest(value)).collect(),
        };
        if rules.is_sorted {
            values.sort_unstable();
        }
        if rules.is_distinct {
            let mut order: Vec<usize> = (0..length).collect();
            order.sort_by_key(|&index| values[index]);
            let mut least = 0;
            for (place, index) in (0..).zip(order) {
                // Equal values move apart, and leave room for those above them.
                let most = domain.last() - (length as i128 - 1 - place);
                if least > most {
                    return Err(dead_end(""));
                }
                let fitted = domain.index_of(values[index]).clamp(least, most);
                (values[index], least) = (domain.at(fitted), fitted + 1);
            }
        }
        Ok(values)
    }

    fn edges(
        &mut self,
        graph: &Graph,
        vertices: i128,
        count: usize,
        weights: &[Domain],
    ) -> Step<Vec<i128>> {
        let (width, rules) = (2 + weights.len(), graph.rules);
        let old = if let Some(Content::Edges { cells, .. }) = self.find(graph.slot) {
            &cells[..]
        } else {
            &[]
        };
        let mut cells = old.get(..count * width).ok_or_else(|| dead_end(""))?.to_vec();
        for edge in cells.chunks_exact_mut(width) {
            let (ends, values) = edge.split_at_mut(2);
            ends.iter_mut().for_each(|end| *end = (*end).clamp(0, vertices - 1));
            if rules.is_ordered && !rules.is_directed {
                ends.sort_unstable();
            }
            values
                .iter_mut()
                .zip(weights)
                .for_each(|(value, domain)| *value = domain.nearest(*value));
        }
        Ok(cells)
    }

    fn forms(&mut self, slot: Slot, count: usize) -> Range<usize> {
        let form =
            if let Some(&Content::Form(form)) = self.find(slot) { form.min(count - 1) } else { 0 };
        form..form + 1
    }

    fn enter(&mut self, repeat: &Repeat, count: i128, _: Place<'_, '_>) -> Step {
        let old = if let Some(Content::Repeat(repetitions)) = self.find(repeat.slot) {
            &repetitions[..]
        } else {
            &[]
        };
        if count > (old.len() + MOST_ADDED) as i128 {
            return Err(dead_end(""));
        }
        self.outer.push((self.block, old));
        Ok(())
    }

    fn begin(&mut self, index: i128, _: &Scope<'_>) -> Step {
        let repetition =
            self.outer.last().and_then(|(_, repetitions)| repetitions.get(index as usize));
        self.block = repetition.map_or(&[], Vec::as_slice);
        Ok(())
    }

    fn leave(&mut self) {
        self.block = self.outer.pop().map_or(&[], |(block, _)| block);
    }
}

//! Recognises the outline in a format. Every format of the catalogue has one, which its tests show.

use quod::text::expression::{Binary, Expression};

use super::{Body, Cases, Extent, Outline, Tie};
use crate::format::{Field, Format, Formula, Item, List, ListKind, Statement, slots};

const IRREGULAR: &str = "a catalogue format is a run of cases, each a line of numbers and one body";

/// The fields of a line that holds only single numbers.
fn head_of(statement: &Statement) -> Option<Vec<Field>> {
    let Statement::Line(_, forms) = statement else { return None };
    forms[0].iter().map(|item| item.field().filter(|_| matches!(item, Item::Number(_)))).collect()
}

fn list_of(statement: &Statement) -> &List {
    let Statement::Line(_, forms) = statement else { panic!("{IRREGULAR}") };
    let [Item::List(list)] = &forms[0][..] else { panic!("{IRREGULAR}") };
    list
}

impl Outline {
    pub fn of(format: &Format) -> Self {
        let uncounted = Heading { format, head: Vec::new() };
        let (cases, statements) = match &format.root.statements[..] {
            [Statement::Repeat(repeat), _] => {
                let count = repeat.open.as_ref().expect(IRREGULAR).count;
                (Cases::UntilZeros(uncounted.extent(count)), &repeat.body.statements[..])
            }
            [first, Statement::Repeat(repeat)] if head_of(&repeat.body.statements[0]).is_some() => {
                let count = head_of(first).expect(IRREGULAR)[0];
                (Cases::Counted(uncounted.extent(count)), &repeat.body.statements[..])
            }
            statements => (Cases::One, statements),
        };
        let heading = Heading { format, head: head_of(&statements[0]).unwrap_or_default() };
        let body = statements.get(usize::from(!heading.head.is_empty()));
        Self {
            cases,
            fields: heading.head.iter().map(|&field| heading.extent(field)).collect(),
            body: body.map_or(Body::None, |statement| heading.body(statement)),
            total: format.sums.first().and_then(|sum| sum.limit.constant()).map(narrow),
            promise: format.promise,
            blank_line_after_case: statements
                .iter()
                .any(|statement| matches!(statement, Statement::Blank)),
        }
    }
}

fn narrow(value: i128) -> u64 {
    value.clamp(0, u64::MAX.into()) as u64
}

struct Heading<'a> {
    format: &'a Format,
    head: Vec<Field>,
}

impl Heading<'_> {
    /// The index of the field that a formula reads.
    fn index(&self, formula: &Formula) -> usize {
        let slot = slots(formula).next();
        self.head.iter().position(|field| Some(field.slot) == slot).expect(IRREGULAR)
    }

    fn extent(&self, field: Field) -> Extent {
        let limit = &self.format.limits[field.limit];
        let tie = match (&limit.lower, &limit.upper) {
            (None, None) => None,
            (Some(lower), None) => Some((Tie::AtLeast, lower)),
            (Some(lower), Some(_)) => Some((Tie::EdgesOn, lower)),
            (None, Some(upper @ Expression::Binary(Binary::Power, ..))) => {
                Some((Tie::SquaresOf, upper))
            }
            (None, Some(upper)) => Some((Tie::AtMost, upper)),
        };
        Extent {
            name: limit.name.clone(),
            least: limit.least.map_or(0, narrow),
            most: limit.most.map_or(u64::MAX, narrow),
            tie: tie.map(|(tie, formula)| (tie, self.index(formula))),
        }
    }

    fn body(&self, statement: &Statement) -> Body {
        match statement {
            Statement::Line(..) => {
                let List { field, length, rules } = list_of(statement);
                let count = self.index(length);
                match rules.kind {
                    ListKind::Permutation => Body::Permutation { count },
                    _ => Body::List { count, value: self.extent(*field), rules: *rules },
                }
            }
            Statement::Repeat(repeat) => {
                let row = list_of(&repeat.body.statements[0]);
                match (repeat.count.constant(), row.rules.kind) {
                    (Some(side), _) => Body::Board { side: narrow(side) },
                    (None, ListKind::Word) => Body::Strings {
                        count: self.index(&repeat.count),
                        length: self.index(&row.length),
                        distinct: repeat.is_distinct,
                    },
                    (None, _) => Body::Grid {
                        side: self.index(&repeat.count),
                        value: self.extent(row.field),
                    },
                }
            }
            Statement::Graph(graph) => Body::Edges {
                vertices: self.index(&graph.vertices),
                count: self.index(&graph.edges),
                first: narrow(graph.rules.first),
            },
            Statement::Blank | Statement::Require(_) | Statement::Promise(_) => Body::None,
        }
    }
}

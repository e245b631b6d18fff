//! Dice as the source of a walk. [`sizes`](super::sizes) chooses the numbers that weigh on an input.

use std::ops::Range;

use quod::Budget;

use super::dice::Dice;
use super::habit::{Focus, Habit, Order, Recent, scaled};
use super::sizes::Frame;
use super::style::{Split, Style};
use super::{Drawn, Recipe, graphs, lists};
use crate::format::{
    Domain, Field, Format, Graph, Keep, List, MOST_VALUES, Place, Repeat, Scope, Slot, Source,
    Step, Stop, dead_end, too_many_values, walk,
};

/// A format yields nothing once so many tries, or so many values in all, have met dead ends.
const MOST_TRIES: u64 = 3000;
const MOST_WASTED_STEPS: u64 = 1 << 27;
/// How often one value is drawn before the conditions on it are given up.
const REDRAWS: usize = 40;

pub(super) fn draw(format: &Format, recipe: Recipe, budget: &Budget) -> Step<Drawn> {
    let mut dice = recipe.dice(budget);
    let style = Style::of(recipe, !format.sums.is_empty(), &mut dice);
    let mut drawer = Drawer {
        style,
        allowance: recipe.allowance,
        dice,
        habits: vec![None; format.variables.len()],
        recent: Recent::default(),
        frames: Vec::new(),
        failures: 0,
        fuel: 0,
    };
    let mut tries = 0;
    loop {
        drawer.fuel = 200;
        let flaw = match walk(format, &mut drawer, Keep::Text, budget) {
            Ok(draft) => return Ok(Drawn { text: draft.text, values: draft.rank.values }),
            Err(Stop::DeadEnd(flaw)) => flaw,
            Err(refusal) => return Err(refusal),
        };
        tries += 1;
        if tries == MOST_TRIES || (tries > 60 && drawer.dice.meter.spent() > MOST_WASTED_STEPS) {
            return Err(dead_end(format!(
                "the format yields no input in {tries} tries; in the last, {}. Narrow its ranges to what is valid, or write a generator for --gen",
                flaw.cause
            )));
        }
        drawer.style = style.loosened(tries, &mut drawer.dice);
        drawer.habits.fill(None);
        drawer.failures = 0;
    }
}

pub(super) struct Drawer<'a> {
    pub style: Style,
    pub allowance: Option<i128>,
    pub dice: Dice<'a>,
    habits: Vec<Option<Habit>>,
    recent: Recent,
    /// One for each `repeat` that is under way.
    pub frames: Vec<Frame>,
    /// The dead ends that this repetition has met.
    pub failures: u64,
    /// How many more repetitions may be drawn again.
    fuel: u64,
}

impl Drawer<'_> {
    /// A habit that has led to dead ends gives way to others.
    #[inline]
    fn habit(&mut self, slot: Slot, is_stuck: bool) -> Habit {
        let (style, dice) = (self.style, &mut self.dice);
        if is_stuck || self.failures > 2 {
            let focus = match style.focus {
                Some(Focus::Simple(width)) if !dice.one_in(8) => {
                    Focus::Simple(width << (self.failures / 2).min(40))
                }
                _ if dice.one_in(2) => Focus::Uniform,
                _ => Focus::any(dice),
            };
            return Habit::new(focus, Order::any(dice), dice);
        }
        *self.habits[slot].get_or_insert_with(|| {
            let focus = style.focus.unwrap_or_else(|| Focus::any(dice));
            Habit::new(focus, style.order.unwrap_or_else(|| Order::any(dice)), dice)
        })
    }

    /// A number that sets no size. Over the lines of a `repeat` it may rise or fall like a list.
    #[inline]
    pub fn value(&mut self, slot: Slot, domain: &Domain, is_stuck: bool) -> i128 {
        let habit = self.habit(slot, is_stuck);
        let index = match (habit.focus, habit.order, self.frames.last()) {
            (Focus::Uniform, Order::Rising | Order::Falling, Some(&Frame { index, count, .. })) => {
                let step = u64::MAX / count as u64;
                let place = step * index as u64 + self.dice.between(0, step - 1);
                scaled(if habit.order == Order::Rising { place } else { !place }, domain.last())
            }
            _ => habit.index(domain, &self.recent, &mut self.dice),
        };
        domain.at(index)
    }

    fn values(
        &mut self,
        list: &List,
        length: usize,
        domain: &Domain,
        is_stuck: bool,
    ) -> Step<Vec<i128>> {
        let habit = self.habit(list.field.slot, is_stuck);
        let values = lists::draw(list.rules, length, domain, &habit, &self.recent, &mut self.dice)?;
        values.iter().step_by(length / 8 + 1).for_each(|&value| self.recent.push(value));
        Ok(values)
    }
}

impl Source for Drawer<'_> {
    const IS_TRUSTED: bool = true;

    #[inline]
    fn number(
        &mut self,
        Field { slot, .. }: Field,
        domain: &Domain,
        mut place: Place<'_, '_>,
    ) -> Step<i128> {
        let variable = &place.scope.format.variables[slot];
        let weighs = variable.is_size || variable.is_summed || variable.caps_size;
        self.dice.tick()?;
        if !weighs && variable.guards.is_empty() {
            let value = self.value(slot, domain, false);
            self.recent.push(value);
            return Ok(value);
        }
        for redraw in 0..REDRAWS {
            let value = match weighs {
                true => self.weighty(slot, domain, redraw, &mut place)?,
                false => self.value(slot, domain, redraw > 2),
            };
            // A prime or an even number lies close to any other.
            let neighbours =
                if redraw % 4 == 1 { value.saturating_sub(50).max(domain.least) } else { value };
            for value in (neighbours..=value).rev().filter(|&value| domain.contains(value)) {
                place.scope.numbers[slot] = value;
                if place.scope.keeps_guards(slot) {
                    self.recent.push(value);
                    return Ok(value);
                }
            }
            self.dice.meter.spend(64)?;
        }
        let condition =
            variable.guards.iter().find(|guard| matches!(guard.evaluate(place.scope), Ok(0)));
        let condition = condition.map(|guard| place.scope.format.spell(guard)).unwrap_or_default();
        Err(dead_end(format!("the condition {condition} does not hold")))
    }

    fn list(
        &mut self,
        list: &List,
        length: usize,
        domain: &Domain,
        scope: &mut Scope<'_>,
    ) -> Step<Vec<i128>> {
        /// Long lists are drawn again less often.
        const MOST_REDRAWN_VALUES: usize = 200_000;
        let slot = list.field.slot;
        let mut values = self.values(list, length, domain, false)?;
        if scope.format.variables[slot].guards.is_empty() {
            return Ok(values);
        }
        for _ in 0..(MOST_REDRAWN_VALUES / (length + 1)).clamp(2, REDRAWS) {
            scope.set_list(slot, values);
            if scope.keeps_guards(slot) {
                return Ok(std::mem::take(&mut scope.lists[slot]));
            }
            values = self.values(list, length, domain, true)?;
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
        let order = self.habit(graph.slot, false).order;
        let habits: Vec<Habit> =
            graph.weights.iter().map(|weight| self.habit(weight.slot, false)).collect();
        let mut cells = Vec::with_capacity(count * (2 + weights.len()));
        for ends in graphs::edges(graph.rules, vertices, count, order, &mut self.dice)? {
            self.dice.tick()?;
            cells.extend(ends);
            for (habit, domain) in habits.iter().zip(weights) {
                cells.push(domain.at(habit.index(domain, &self.recent, &mut self.dice)));
            }
        }
        Ok(cells)
    }

    /// The forms are mixed, evenly or not, or come in turns.
    fn forms(&mut self, slot: Slot, count: usize) -> Range<usize> {
        let habit = self.habit(slot, self.failures > 0);
        let form = match (habit.focus, habit.order, self.frames.last()) {
            (Focus::Mostly(_), ..) => {
                habit.index(&Domain::between(0, count as i128 - 1), &self.recent, &mut self.dice)
            }
            (_, Order::NearlyRising | Order::Runs, Some(frame)) => {
                frame.index * count as i128 / frame.count
            }
            (_, Order::Alternating, Some(frame)) => frame.index % count as i128,
            _ => self.dice.up_to(count as i128 - 1),
        } as usize;
        form..form + 1
    }

    fn enter(
        &mut self,
        repeat: &Repeat,
        count: i128,
        Place { scope, rest }: Place<'_, '_>,
    ) -> Step {
        let (each, after) = (scope.cost_of_block(&repeat.body), scope.cost_of(rest.statements));
        if scope.values.saturating_add(each.values.saturating_mul(count)) > MOST_VALUES {
            return Err(too_many_values().into());
        }
        let is_cases = scope.format.variables[repeat.slot].counts_cases;
        let is_lopsided = is_cases && count > 0 && self.style.split == Split::Lopsided;
        let huge = is_lopsided.then(|| self.dice.up_to(count - 1));
        let (is_distinct, start) = (repeat.is_distinct, scope.values);
        self.frames.push(Frame {
            count,
            index: 0,
            each,
            after,
            huge,
            is_cases,
            is_distinct,
            start,
        });
        Ok(())
    }

    #[inline]
    fn begin(&mut self, index: i128, scope: &Scope<'_>) -> Step {
        self.fuel += 8;
        self.failures = 0;
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        frame.index = index;
        // With no sum to share, the other cases will be as large as the first.
        if index == 1
            && self.allowance.is_none()
            && scope.format.sums.is_empty()
            && (scope.values - frame.start) * frame.count > MOST_VALUES
        {
            return Err(too_many_values().into());
        }
        // What one case leaves behind should matter to the next, so cases differ in kind.
        if frame.is_cases && index > 0 && self.dice.one_in(2) {
            self.habits.fill(None);
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.frames.pop();
    }

    fn retries(&mut self, failures: u64) -> bool {
        // The last free line of a full range takes as many tries as there are lines.
        let rivals = self
            .frames
            .last()
            .filter(|frame| frame.is_distinct)
            .map_or(0, |frame| frame.index as u64);
        self.failures = failures;
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0 && failures < 30 + 8 * rivals
    }
}

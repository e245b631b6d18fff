//! The reasoning behind an answer about reversals, in the input's own numbers.

use quod::Outcome;
use quod::reverse::{
    Apply, ApplyMethod, Permutation, Preimages, PreimagesMethod, Proof, Segment, Sort, SortMethod,
    Sorting,
};
use quod::text::plural;

use crate::numbers::spaced;
use crate::prose::modulus_note;

const SHOWN_STEPS: usize = 10;
const SHOWN_VALUES: usize = 20;

/// One line for each step, with its segment in brackets where the values fit.
fn replay(start: &Permutation, segments: &[Segment]) -> String {
    let (mut values, mut text) = (start.values().to_vec(), String::new());
    let short = values.len() <= SHOWN_VALUES;
    for &Segment { first, last } in segments.iter().take(SHOWN_STEPS) {
        text += &if short {
            let [before, inside, after] = [0..first, first..last + 1, last + 1..values.len()]
                .map(|part| spaced(values[part].iter().copied()));
            format!("  {}\n", format!("{before} [{inside}] {after}").trim())
        } else {
            format!(
                "  positions {} to {}, which hold {} … {}\n",
                first + 1,
                last + 1,
                values[first],
                values[last]
            )
        };
        values[first..=last].reverse();
        if start.is_signed() {
            values[first..=last].iter_mut().for_each(|value| *value = -*value);
        }
    }
    if segments.len() > SHOWN_STEPS {
        text += &format!("  and {} more\n", segments.len() - SHOWN_STEPS);
    } else if short {
        text += &format!("  {}\n", spaced(values));
    }
    text
}

pub fn checked(start: &Permutation, segments: &[Segment]) -> String {
    format!("The reversals are made in turn:\n{}", replay(start, segments))
}

pub fn apply(problem: &Apply, segments: &[Segment], method: &str) -> String {
    let (start, idle) = (problem.permutation(), problem.step_count() - segments.len() as u64);
    let mut text = format!(
        "It begins with {} in place. Moving one of those makes it larger, so the \
         best reversal starts at the first misplaced position and ends at the value that belongs there.\n",
        plural(start.in_place(), "value")
    );
    text += &replay(start, segments);
    if idle > 0 {
        text += &format!(
            "Once it is sorted, a step reverses one value and changes nothing: {}.\n",
            plural(idle, "such step")
        );
    }
    text + match ApplyMethod::of(method) {
        // The steps above are that very method.
        ApplyMethod::Array => "",
        ApplyMethod::Runs => {
            "To be quick, whole runs of values were turned round in place of single ones.\n"
        }
    }
}

/// `method` is that of a count; a list has none.
pub fn preimages(problem: &Preimages, method: Option<&str>) -> String {
    let work = match method.map(PreimagesMethod::of) {
        None | Some(PreimagesMethod::Formula) => "",
        Some(PreimagesMethod::Product) => {
            "The factors were multiplied in halves, by fast polynomial products.\n"
        }
        Some(PreimagesMethod::Recurrence) => "The factors were multiplied in one by one.\n",
    };
    undone(problem.permutation(), problem.step_count()) + work + &modulus_note(problem.modulus())
}

fn undone(permutation: &Permutation, steps: u64) -> String {
    if steps == 0 {
        return "With no step, a permutation is its own only preimage.\n".into();
    }
    let (length, in_place) = (permutation.values().len(), permutation.in_place());
    let mut text = format!(
        "A step brings the first misplaced value home, and this permutation begins with {} \
         in place. Undoing a step reverses from one of those to any position on its right:\n",
        plural(in_place, "value")
    );
    let ways: Vec<usize> = (1..=in_place).map(|position| length - position).collect();
    for (value, ways) in permutation.values().iter().zip(&ways).take(SHOWN_STEPS) {
        text += &format!("  {value} can have come from {}\n", plural(ways, "position"));
    }
    if in_place > SHOWN_STEPS {
        text += &format!("  and so on, down to {}\n", length - in_place);
    }
    let sorted = in_place == length;
    if in_place == 0 {
        text += "  there is none, so no step ends here\n";
    } else if steps == 1 {
        let mut terms: Vec<String> = ways.iter().take(SHOWN_STEPS).map(usize::to_string).collect();
        if in_place > SHOWN_STEPS {
            terms.splice(3.., ["…".into(), (length - in_place).to_string()]);
        }
        if sorted {
            text += "It is sorted, so it is also its own preimage, which adds 1.\n";
            terms.push("1".into());
        }
        let total = ways.iter().map(|&ways| ways as u64).sum::<u64>() + u64::from(sorted);
        text += &format!("{} = {total}\n", terms.join(" + "));
    } else {
        text += &format!(
            "Each step works further right than the one before. So {steps} steps choose {steps} of these \
             numbers and multiply them; summed over all choices, that is the coefficient of x^{steps} in \
             the product of (1 + w x) over these numbers w.\n"
        );
        if sorted {
            text += "It is sorted, so fewer steps reach it too, and the lower coefficients are added.\n";
        }
    }
    text
}

pub fn sort(problem: &Sort, outcome: &Outcome<Sorting>) -> String {
    let start = problem.permutation();
    let (sorting, mut text) = (outcome.best(), String::new());
    if problem.goal().is_some() {
        text += "Number the values by their places in the goal; reaching it then means sorting.\n";
    }
    let (signed, terms) = match &sorting.proof {
        Proof::Cycles { signed, terms } => (signed, terms),
        Proof::Gaps { gaps, .. } => {
            text += &format!("A flip closes at most one of the stack's {}.\n", plural(gaps, "gap"));
            return text + &replay(start, sorting.segments.as_deref().unwrap_or_default());
        }
    };
    let chooses_signs = match SortMethod::of(outcome.method()) {
        SortMethod::Hurdles | SortMethod::Gaps => false,
        SortMethod::Cycles => true,
    };
    if chooses_signs {
        text +=
            "Without signs, the distance is the least signed distance over all choices of signs.\n";
        text += &match outcome {
            Outcome::Proven(_) => "Prices on the gaps and pairs bound the cycles; a search within that bound found the best".into(),
            Outcome::Unproven(stopped) => {
                format!("Every choice needs at least {}. The search was stopped, and uses the best so far", stopped.lower)
            }
        };
        text += &match signed.len() {
            ..=SHOWN_VALUES => format!(":\n  {}\n", spaced(signed.iter().copied())),
            _ => format!(
                ", with {}.\n",
                plural(signed.iter().filter(|&&value| value < 0).count(), "minus sign")
            ),
        };
    }
    text += &format!(
        "Count the {} around the values, and link the two where v ends and v + 1 starts. That \
         makes {}; sorted, every gap is a cycle of its own. A reversal adds at most one cycle.\n",
        plural(terms.gaps, "gap"),
        plural(terms.cycles, "cycle")
    );
    let mut sum = format!("{} - {}", terms.gaps, terms.cycles);
    if terms.hurdles > 0 {
        text += &format!(
            "A hurdle is a tangle of cycles that no reversal splits, and costs one more: {} here.\n",
            terms.hurdles
        );
        sum += &format!(" + {}", terms.hurdles);
    }
    if terms.fortress {
        text += "They are odd in number and each shields another tangle: a fortress, which costs 1 more.\n";
        sum += " + 1";
    }
    text += &format!("{sum} = {}\n", plural(sorting.distance, "reversal"));
    text + &sorting.segments.as_ref().map_or(String::new(), |segments| replay(start, segments))
}

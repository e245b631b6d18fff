//! Pictures of reversals: step by step, and the ways to undo one.

use quod::reverse::{Permutation, Segment};
use quod::text::plural;

use crate::Picture;
use crate::canvas::{Anchor, BLUE, INK, MUTED, ORANGE, PALE_BLUE, PALE_ORANGE, PAPER, RULE, SHADE};

const MOST_STEPS: usize = 24;
/// Longer permutations are drawn as bars, one for every few values.
const MOST_NUMBERS: usize = 32;
const MOST_BARS: usize = 160;
const CELL: f64 = 26.0;
const ROW: f64 = 40.0;
const BARS_WIDTH: f64 = 720.0;
const LABEL_WIDTH: f64 = 76.0;

fn value_width(length: usize) -> f64 {
    if length <= MOST_NUMBERS { CELL } else { BARS_WIDTH / length as f64 }
}

/// One row for each step, with the segment that is reversed next. The segments must lie within
/// the permutation, and signs flip if it is signed.
pub fn steps(start: &Permutation, segments: &[Segment]) -> Picture {
    let mut values = start.values().to_vec();
    let (length, shown) = (values.len(), &segments[..segments.len().min(MOST_STEPS)]);
    let width = value_width(length);
    let title = format!("{} of {}", plural(segments.len(), "reversal"), plural(length, "value"));
    let mut picture =
        Picture::new(title, (LABEL_WIDTH + width * length as f64, ROW * shown.len() as f64 + CELL));
    for (step, &Segment { first, last }) in shown.iter().enumerate() {
        let y = ROW * step as f64;
        row(&mut picture, y, &format!("step {}", step + 1), &values, first..last + 1, PALE_ORANGE);
        let ends = [first, last + 1].map(|at| (LABEL_WIDTH + width * at as f64, y + CELL + 6.0));
        if ends[1].0 - ends[0].0 > 16.0 {
            let middle = (ends[0].0.midpoint(ends[1].0), ends[0].1);
            ends.into_iter().for_each(|end| picture.arrow(middle, end, ORANGE, 1.8));
        } else {
            picture.circle((ends[0].0.midpoint(ends[1].0), ends[0].1), 2.5, ORANGE);
        }
        values[first..=last].reverse();
        if start.is_signed() {
            values[first..=last].iter_mut().for_each(|value| *value = -*value);
        }
    }
    let whole = shown.len() == segments.len();
    row(
        &mut picture,
        ROW * shown.len() as f64,
        if whole { "result" } else { "and so on" },
        &values,
        0..0,
        PAPER,
    );
    let signs = if start.is_signed() { ", which also flips its signs" } else { "" };
    picture.note(format!("Orange: the segment that the step reverses{signs}."));
    note_bars(&mut picture, start);
    if !whole {
        picture.note(format!("Only the first {MOST_STEPS} steps are shown."));
    }
    picture
}

/// The leading values in place, each with the number of ways that a step can have put it there.
pub fn preimages(permutation: &Permutation) -> Picture {
    let (values, in_place) = (permutation.values(), permutation.in_place());
    let title = format!("{} in place, of {}", plural(in_place, "leading value"), values.len());
    let size = (LABEL_WIDTH + value_width(values.len()) * values.len() as f64, 2.0 * CELL);
    let mut picture = Picture::new(title, size);
    row(&mut picture, 0.0, "values", values, 0..in_place, PALE_BLUE);
    let y = 1.5 * CELL;
    picture.text((LABEL_WIDTH - 8.0, y), "ways", 12.0, MUTED, Anchor::End);
    if values.len() <= MOST_NUMBERS {
        for at in 0..in_place {
            let ways = (values.len() - 1 - at).to_string();
            picture.text(
                (LABEL_WIDTH + CELL * (at as f64 + 0.5), y),
                &ways,
                13.0,
                BLUE,
                Anchor::Middle,
            );
        }
    } else if in_place > 0 {
        let ways = format!("from {} down to {}", values.len() - 1, values.len() - in_place);
        picture.text((LABEL_WIDTH, y), &ways, 13.0, BLUE, Anchor::Start);
    }
    picture.note("A step can have brought a blue value home from any position to its right.");
    note_bars(&mut picture, permutation);
    picture
}

fn note_bars(picture: &mut Picture, permutation: &Permutation) {
    let length = permutation.values().len();
    if length > MOST_NUMBERS {
        let sampled = if length > MOST_BARS {
            format!(", one in {}", length.div_ceil(MOST_BARS))
        } else {
            String::new()
        };
        let signs = if permutation.is_signed() { "; negative ones hang from the top" } else { "" };
        picture.note(format!("Bars stand for values{sampled}{signs}."));
    }
}

fn row(
    picture: &mut Picture,
    y: f64,
    label: &str,
    values: &[i32],
    marked: std::ops::Range<usize>,
    mark: &str,
) {
    let width = value_width(values.len());
    let x = |at: usize| LABEL_WIDTH + width * at as f64;
    picture.text((LABEL_WIDTH - 8.0, y + CELL / 2.0), label, 12.0, MUTED, Anchor::End);
    if values.len() <= MOST_NUMBERS {
        for (at, value) in values.iter().enumerate() {
            picture.rectangle(
                (x(at), y),
                (CELL, CELL),
                if marked.contains(&at) { mark } else { PAPER },
                RULE,
            );
            let number = value.to_string().replace('-', "−");
            picture.text((x(at) + CELL / 2.0, y + CELL / 2.0), &number, 12.0, INK, Anchor::Middle);
        }
        return;
    }
    picture.rectangle((x(0), y), (BARS_WIDTH, CELL), SHADE, "none");
    picture.rectangle((x(marked.start), y), (width * marked.len() as f64, CELL), mark, "none");
    let every = values.len().div_ceil(MOST_BARS);
    for (at, &value) in values.iter().enumerate().step_by(every) {
        let height = CELL * f64::from(value.abs()) / values.len() as f64;
        let top = if value < 0 { y } else { y + CELL - height };
        picture.rectangle(
            (x(at), top),
            (0.7 * width * every.min(values.len() - at) as f64, height),
            BLUE,
            "none",
        );
    }
}

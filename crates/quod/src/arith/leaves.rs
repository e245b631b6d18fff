//! Schoolbook products of the transform's leaves, one leaf in each lane.

use bytemuck::Zeroable;

use super::lanes::{Lanes, WIDEST};

/// The coefficients of a product of two leaves, each within `WIDTH`·p.
type Terms<L> = [<L as Lanes>::Vector; 2 * WIDEST];

#[inline(always)]
pub(super) fn product<L: Lanes>(
    lanes: L,
    a: &[L::Vector; WIDEST],
    b: &[L::Vector; WIDEST],
) -> Terms<L> {
    let mut terms: Terms<L> = Zeroable::zeroed();
    for i in 0..L::WIDTH {
        for j in 0..L::WIDTH {
            terms[i + j] = lanes.add(terms[i + j], lanes.mul(a[i], b[j]));
        }
    }
    terms
}

#[inline(always)]
pub(super) fn square<L: Lanes>(lanes: L, a: &[L::Vector; WIDEST]) -> Terms<L> {
    let mut terms: Terms<L> = Zeroable::zeroed();
    for i in 0..L::WIDTH {
        for j in 0..L::WIDTH {
            if j < i {
                terms[i + j] = lanes.add(terms[i + j], lanes.mul(a[i], a[j]));
            }
        }
    }
    for i in 0..L::WIDTH {
        terms[2 * i] = lanes.add(lanes.add(terms[2 * i], terms[2 * i]), lanes.mul(a[i], a[i]));
        terms[2 * i + 1] = lanes.add(terms[2 * i + 1], terms[2 * i + 1]);
    }
    terms
}

/// Replaces x^WIDTH by `top_power`.
#[inline(always)]
pub(super) fn fold<L: Lanes>(
    lanes: L,
    terms: &Terms<L>,
    top_power: L::Vector,
) -> [L::Vector; WIDEST] {
    let mut folded: [L::Vector; WIDEST] = Zeroable::zeroed();
    for i in 0..L::WIDTH {
        let wrapped = lanes.mul(lanes.reduce(terms[L::WIDTH + i]), top_power);
        folded[i] = lanes.reduce(lanes.add(terms[i], wrapped));
    }
    folded
}

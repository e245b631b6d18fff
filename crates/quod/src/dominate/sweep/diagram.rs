//! The states of a sweep as a zero-suppressed decision diagram (Minato, 1993).
//!
//! A state is the set of targets that are covered and still have an undecided coverer. A node is a
//! family of states: those without its target, then those with it. So the sizes of the families
//! number the states without a gap, and millions of states take a few hundred nodes.

use rustc_hash::FxHashMap;

/// The number of a node.
pub(super) type Family = u32;

/// The family of no states.
pub(super) const NO_STATES: Family = 0;
/// The family whose one state is empty.
pub(super) const EMPTY_STATE: Family = 1;
/// The target of those two, which comes after all others.
pub(super) const NO_TARGET: u32 = u32::MAX;

/// What one choice for a candidate does to one target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub(super) target: u32,
    /// Whether the choice is open to states without the target, and to those with it.
    pub(super) allows: [bool; 2],
    /// Whether the target is in the state afterwards. If not, it has left the window.
    pub(super) stays: bool,
}

/// The effects of leaving a candidate empty and of taking it, each by rising target.
pub(super) type Choices = [Vec<Effect>; 2];

#[derive(Clone, Copy)]
struct Node {
    target: u32,
    children: [Family; 2],
    size: u64,
}

pub(super) struct Diagram {
    nodes: Vec<Node>,
    unique: FxHashMap<(u32, [Family; 2]), Family>,
    unions: FxHashMap<[Family; 2], Family>,
    images: FxHashMap<(Family, u32), Family>,
    /// The operations on nodes so far.
    pub(super) work: u64,
}

impl Diagram {
    pub(super) fn new() -> Self {
        let end = |size| Node { target: NO_TARGET, children: [NO_STATES; 2], size };
        let (unique, unions, images) = Default::default();
        Self { nodes: vec![end(0), end(1)], unique, unions, images, work: 0 }
    }

    pub(super) fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// How many states there are, or `u64::MAX` for more.
    #[inline]
    pub(super) fn size(&self, family: Family) -> u64 {
        self.nodes[family as usize].size
    }

    /// The first target that is in any of the states.
    #[inline]
    pub(super) fn top(&self, family: Family) -> u32 {
        self.nodes[family as usize].target
    }

    /// The states without and with a target, which must not come after the top one.
    #[inline]
    pub(super) fn split(&self, family: Family, target: u32) -> [Family; 2] {
        let node = &self.nodes[family as usize];
        if node.target == target { node.children } else { [family, NO_STATES] }
    }

    pub(super) fn node(&mut self, target: u32, children: [Family; 2]) -> Family {
        self.work += 1;
        if children[1] == NO_STATES {
            return children[0];
        }
        let size = self.size(children[0]).saturating_add(self.size(children[1]));
        *self.unique.entry((target, children)).or_insert_with(|| {
            self.nodes.push(Node { target, children, size });
            self.nodes.len() as Family - 1
        })
    }

    pub(super) fn union(&mut self, one: Family, other: Family) -> Family {
        let pair = [one.min(other), one.max(other)];
        if pair[0] == NO_STATES || one == other {
            return pair[1];
        }
        if let Some(&known) = self.unions.get(&pair) {
            return known;
        }
        let target = self.top(one).min(self.top(other));
        let (ones, others) = (self.split(one, target), self.split(other, target));
        let children = [self.union(ones[0], others[0]), self.union(ones[1], others[1])];
        let union = self.node(target, children);
        self.unions.insert(pair, union);
        union
    }

    /// The states that any of the choices leads to.
    pub(super) fn successors(&mut self, family: Family, choices: &[Vec<Effect>]) -> Family {
        self.unions.clear();
        choices.iter().fold(NO_STATES, |all, effects| {
            self.images.clear();
            let image = self.image(family, effects);
            self.union(all, image)
        })
    }

    fn image(&mut self, family: Family, effects: &[Effect]) -> Family {
        let Some(effect) = effects.first().filter(|_| family != NO_STATES) else { return family };
        let key = (family, effects.len() as u32);
        if let Some(&known) = self.images.get(&key) {
            return known;
        }
        let target = self.top(family).min(effect.target);
        let children = self.split(family, target);
        let children = if target < effect.target {
            children.map(|child| self.image(child, effects))
        } else {
            let allowed =
                |side: usize| if effect.allows[side] { children[side] } else { NO_STATES };
            let merged = self.union(allowed(0), allowed(1));
            let rest = self.image(merged, &effects[1..]);
            if effect.stays { [NO_STATES, rest] } else { [rest, NO_STATES] }
        };
        let image = self.node(target, children);
        self.images.insert(key, image);
        image
    }

    /// The nodes of a family, children first, each as its target and the places of its children.
    /// The places 0 and 1 are those of the two ends.
    pub(super) fn outline(&self, family: Family) -> Vec<[u32; 3]> {
        let mut places = vec![NO_STATES; self.nodes.len()];
        let mut outline = Vec::new();
        self.append(family, &mut places, &mut outline);
        outline
    }

    fn append(&self, family: Family, places: &mut [u32], outline: &mut Vec<[u32; 3]>) -> u32 {
        if family > EMPTY_STATE && places[family as usize] == NO_STATES {
            let Node { target, children, .. } = self.nodes[family as usize];
            let [without, with] = children.map(|child| self.append(child, places, outline));
            places[family as usize] = outline.len() as u32 + 2;
            outline.push([target, without, with]);
        }
        if family > EMPTY_STATE { places[family as usize] } else { family }
    }

    /// Forgets every node that `family` does not need, and returns its new number.
    pub(super) fn keep_only(&mut self, family: Family) -> Family {
        let outline = self.outline(family);
        self.nodes.truncate(2);
        self.unique.clear();
        outline
            .into_iter()
            .fold(family, |_, [target, without, with]| self.node(target, [without, with]))
    }
}

//! The methods for each question about reversals.

use crate::method::methods;

methods! {
    ApplyMethod {
        Array = "array" for "a few steps",
        Runs = "runs" for "many steps",
    }
}

methods! {
    PreimagesMethod {
        Formula = "formula" for "one step",
        Product = "product" for "any number of steps",
        Recurrence = "recurrence" for "any number of steps",
    }
}

methods! {
    SortMethod {
        Hurdles = "hurdles" for "permutations with signs",
        Cycles = "cycles" for "permutations without signs",
        Gaps = "gaps" for "reversals of a prefix",
    }
}

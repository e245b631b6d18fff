//! The methods for games.

crate::method::methods! {
    Method {
        Formula = "formula" for "games with a closed form",
        Period = "period" for "the values of rules that can prove a period",
        Plain = "plain" for "the values of heaps in normal play",
        Dense = "dense" for "the values of rules that split heaps",
        Sparse = "sparse" for "the values of rules that split heaps",
        Subtraction = "subtraction" for "the values of rules that only take from a heap",
        Sieve = "sieve" for "the losing heaps of rules that split none",
        Smith = "smith" for "tokens on a graph in normal play",
        Search = "search" for "the winners of small positions",
    }
}

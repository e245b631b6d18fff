//! The methods for questions about agreement.

crate::method::methods! {
    Method {
        Complements = "complements" for "agreement in one position, over two letters",
        Cube = "cube" for "2 to 2^40 possible strings",
        Search = "search" for "finding and listing strings",
        Needs = "needs" for "counting strings",
    }
}

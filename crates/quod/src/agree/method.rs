//! The methods for questions about agreement.

crate::method::methods! {
    Method {
        Complements = "complements" for "agreement in one position, over two letters, with none missing",
        Cube = "cube" for "2 to 2^40 possible strings, with few missing letters",
        Search = "search" for "finding and listing strings",
        Needs = "needs" for "counting strings",
    }
}

crate::method::methods! {
    MotifMethod {
        Tuples = "tuples" for "motifs",
    }
}

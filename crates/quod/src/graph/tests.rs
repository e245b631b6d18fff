use proptest::prelude::*;

use super::*;
use crate::ErrorKind;
use crate::testing::seeded;

/// Each vertex with its neighbours, by label.
fn described(graph: &Graph) -> String {
    let adjacency = graph.adjacency(&Budget::new()).unwrap();
    let list = |vertex| {
        let labels = adjacency.neighbours(vertex).iter().map(|&other| graph.label(other as usize));
        format!("{}:{}", graph.label(vertex), labels.collect::<Vec<_>>().join(","))
    };
    (0..graph.vertices()).map(list).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn read(text: &str, header: Header) -> String {
    described(&Graph::parse(text, header).unwrap())
}

#[track_caller]
fn refused(text: &str, header: Header, line: usize, cause: &str) {
    let error = Graph::parse(text, header).unwrap_err();
    assert!(error.message_with_flags().contains(cause), "{text:?}: {error}");
    assert_eq!(error.location().map(|at| at.line), Some(line), "{text:?}: {error}");
}

#[test]
fn built_in_forms_have_their_edges() {
    for (form, edges) in [
        ("1", "1:"),
        ("3", "1:2 2:1,3 3:2"),
        ("Cycles:4", "1:2,4 2:1,3 3:2,4 4:1,3"),
        ("star:3", "1:2,3 2:1 3:1"),
        ("complete:3", "1:2,3 2:1,3 3:1,2"),
        ("grid:2x3", "1:2,4 2:1,3,5 3:2,6 4:1,5 5:2,4,6 6:3,5"),
        ("cube:2", "1:2,3 2:1,4 3:1,4 4:2,3"),
        ("cube:0", "1:"),
    ] {
        let graph: Graph = form.parse().unwrap();
        assert_eq!(described(&graph), edges);
        let entries = graph.adjacency(&Budget::new()).unwrap().entries();
        assert_eq!(entries as u64, 2 * graph.shape().unwrap().edges());
    }
    for form in ["0", "-3", "cycle:2", "grid:3", "grid:0x4", "cylce:5", "path:"] {
        assert_eq!(form.parse::<Graph>().unwrap_err().kind(), ErrorKind::Input, "{form}");
    }
    for form in ["1e18", "cube:99", "grid:1e18x1e18"] {
        assert_eq!(form.parse::<Graph>().unwrap_err().kind(), ErrorKind::Limit, "{form}");
    }
}

#[test]
fn one_path_in_many_spellings() {
    for text in [
        "1 2\n2 3",
        "2,3\r\n1,2\r\n2,1\r\n",
        "[[1, 2], [2, 3]]",
        "[(1, 2),\n (2, 3)]",
        "from,to\n1,2\n2,3",
        "My little graph\nu v\n1.0 2\n2 3 # last",
        "1-2\n2-3",
        "edges = [(1, 2),\n (2, 3)]",
        "1 -- 2\n2 -> 3",
        "1 2 {}\n2 3 {}",
        "3\n1 2\n2 3",
        "c it's a path (short\np edge 3 2\ne 1 2\nc half way\ne 2 3",
        "p td 3 2\n1 2\n2 3",
    ] {
        assert_eq!(read(text, Header::Detect), "1:2 2:1,3 3:2", "{text:?}");
    }
}

#[test]
fn labels_are_the_users_own() {
    assert_eq!(read("70 5\n5 5\n9000000000000", Header::Detect), "5:5,70 70:5 9000000000000:");
    assert_eq!(read("b a\na \"c d\"\nz", Header::Detect), "b:a a:b,c d c d:a z:");
    assert_eq!(read("a A\nA den\nden 'Den'", Header::Detect), "a:A A:a,den den:A,Den Den:den");
    assert_eq!(read("00 01\n01 11", Header::Detect), "00:01 01:00,11 11:01");
    assert_eq!(read("s 1\n1 2\n2 s", Header::Detect), "s:1,2 1:s,2 2:s,1");
    let graph = Graph::parse("70 5", Header::Detect).unwrap();
    assert_eq!(graph.vertex("70"), Ok(1));
    assert!(graph.vertex("6").is_err());
    assert!(graph.clone().with_labels(["a", "a"]).is_err() && graph.with_labels(["a"]).is_err());
}

#[test]
fn a_line_that_fits_both_ways_is_never_guessed() {
    for (text, as_header, as_data) in [
        ("4 2\n1 2\n2 3", "1:2 2:1,3 3:2 4:", "1:2 2:1,3,4 3:2 4:2"),
        ("3 1\n0 1", "0:1 1:0 2:", "0:1 1:0,3 3:1"),
        ("4\n1 2", "1:2 2:1 3: 4:", "1:2 2:1 4:"),
        ("from,to\na,b\nc,d", "a:b b:a c:d d:c", "from:to to:from a:b b:a c:d d:c"),
        ("x y\na b\nc d", "a:b b:a c:d d:c", "x:y y:x a:b b:a c:d d:c"),
        ("Test 1\n1 2", "1:2 2:1", "Test:1 1:Test,2 2:1"),
    ] {
        refused(text, Header::Detect, 1, "--header");
        assert_eq!(read(text, Header::Yes), as_header);
        assert_eq!(read(text, Header::No), as_data);
    }
}

#[test]
fn faults_are_located() {
    refused("1 2\n2 3 7", Header::Detect, 2, "two ends");
    refused("New York,Boston\nBoston,Salem", Header::Detect, 1, "two ends");
    refused("3 3\n1 2\n2 3", Header::Yes, 1, "promises 3 edges");
    refused("2 2\n1 2\n2 3", Header::Yes, 1, "beyond");
    refused("p edge 3 2\ne 1 2", Header::Detect, 1, "promises 2 edges");
    refused("p edge 3 1\ne 1 4", Header::Detect, 2, "no vertex 4");
    refused("DQc\nDQc", Header::Detect, 2, "one graph");
    refused("1 2\n2 3\n3,", Header::Detect, 3, "stands alone");
    refused("1: 2\n2: 3", Header::No, 1, "does not belong");
    refused("graph {\na -- b\n}", Header::Yes, 3, "does not belong");
    refused("\"c d\" e\na b", Header::Detect, 1, "--header");
    refused("hall den\nden Hall", Header::Detect, 2, "looks like `hall`");
    refused("HALL den\nden Hall.", Header::Detect, 2, "looks like `HALL`");
    refused("about 1,2\n2,3", Header::Detect, 1, "--header");
    refused("1,\n2,\n4,", Header::Detect, 1, "no line has two ends");
    refused("from,to", Header::Detect, 1, "no edges follow");
    refused("DQ", Header::Detect, 1, "graph6");
    assert!(Graph::parse(" \n", Header::Detect).is_err());
}

#[test]
fn graph6_reads_the_example_of_its_definition() {
    // From nauty's formats.txt: the edges 0-2, 0-4, 1-3 and 3-4.
    for text in ["DQc", ">>graph6<<DQc\r\n"] {
        assert_eq!(read(text, Header::Detect), "0:2,4 1:3 2:0 3:1,4 4:0,3");
    }
    let long = format!("~??~_{}", "?".repeat(325));
    assert!(read(&long, Header::Detect).starts_with("0:1 1:0 2: "));
}

#[test]
fn a_claimed_size_allocates_nothing() {
    let graph = Graph::parse("p edge 2000000000 0", Header::Detect).unwrap();
    let error = graph.adjacency(&Budget::new().with_max_memory(1 << 30)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lists_hold_exactly_the_given_edges(edges in prop::collection::vec((0..6usize, 0..6usize), 0..20)) {
        let budget = Budget::new();
        let text: String = edges.iter().map(|(from, to)| format!("{from} {to}\n")).collect();
        let text = format!("6 {}\n0\n{text}", edges.len());
        let one_way = Graph::parse_directed(&text, Header::Yes).unwrap();
        let both_ways = Graph::from_edges(6, edges.clone()).unwrap();
        let forward = one_way.adjacency(&budget).unwrap();
        let backward = forward.reversed(&budget).unwrap();
        for from in 0..6 {
            let expected = |joined: &dyn Fn(usize) -> bool| -> Vec<u32> {
                (0..6).filter(|&to| joined(to as usize)).collect()
            };
            prop_assert_eq!(forward.neighbours(from), expected(&|to| edges.contains(&(from, to))));
            prop_assert_eq!(backward.neighbours(from), expected(&|to| edges.contains(&(to, from))));
            prop_assert_eq!(
                both_ways.adjacency(&budget).unwrap().neighbours(from),
                expected(&|to| forward.joins(from, to) || forward.joins(to, from))
            );
        }
    }

    #[test]
    fn no_text_panics(text in "[0-3abpec~? ,\n\"\\[\\]>#-]{0,24}") {
        for header in [Header::Detect, Header::Yes, Header::No] {
            if let Ok(graph) = Graph::parse(&text, header) {
                let last = graph.vertices() - 1;
                prop_assert_eq!(graph.vertex(&graph.label(last)), Ok(last));
            }
        }
    }
}

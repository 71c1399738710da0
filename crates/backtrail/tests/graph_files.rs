//! Graphs in the forms that people have them.

use backtrail::graph::{Graph, Reading};

/// The edges as `a-b` or `a>b`, each with its weight if it has one; or the complaint.
fn outcome(file: &str, flags: &str) -> String {
    let weighted = ["hops", "weighted"].iter().position(|flag| flags == *flag).map(|at| at == 1);
    let graph =
        match Graph::parse(file.as_bytes(), Reading { directed: flags == "directed", weighted }) {
            Ok(graph) => graph,
            Err(error) => return error.to_string(),
        };
    let edge = |(from, to, weight)| {
        let weight = if graph.is_weighted() { format!(":{weight}") } else { String::new() };
        let link = if graph.is_directed() { '>' } else { '-' };
        format!("{}{link}{}{weight}", graph.name(from), graph.name(to))
    };
    graph.edges().map(edge).collect::<Vec<_>>().join(" ")
}

#[test]
fn dialects_of_one_list_agree() {
    let files = [
        "a b\nb c\n",
        "\u{feff}# note\r\n% note\r\n\r\n  a \t b # note\r\nb\tc",
        "https://example.org/data\na b\rb c\r",
        "Friends of mine\na b\nb c\n",
        "a, b\nb, c # note\n,\n",
        "My graph;;\n;;\nSource;Target;\na;b;\nb;c;\n",
        "Exported today\nFrom\tTo\na\tb\nb c\n",
        "id,\"to\",\"from\",note\n1,b,a,\"x, \"\"y\"\"\nz\"\n2,c,b,\n",
        "a|b\nb|c\n",
        "| from | to |\n|:---|---|\n| a | b |\n| b | c |\n",
        "Node A,Node B\na,b\nb,c\n",
        "start end\na b\nb c\n",
        "n,to_id,from_id\n1,b,a\n2,c,b\n",
        "Source,Target\na,b\nSource,Target\nb,c\n",
        "source,target,type\na,b,road\nb,c,Undirected\n",
        "a -- b\nb - c\n",
        "a b {}\nb c {}\n",
    ];
    for file in files {
        assert_eq!(outcome(file, ""), "a-b b-c", "{file:?}");
    }
    assert_eq!(outcome("My graph\n1 2\n2 3\n", "directed"), "1>2 2>3");
    assert_eq!(outcome("node1 node2\nnode3 node4\n", ""), "node1-node2 node3-node4");
    assert_eq!(outcome("start end\nstart a\n", ""), "start-end start-a");
    assert_eq!(outcome("u v\nx y\n", ""), "u-v x-y");
    assert_eq!(outcome("source,target\nsource,a\nsource,target\n", ""), "source-a source-target");
    assert_eq!(outcome("u,v\n1,2\n", ""), "1-2");
    assert_eq!(outcome("x y\n\na b\n", ""), "x-y a-b");
    assert_eq!(outcome("New York,Store #5\nC#,\"a,b\"", ""), "New York-Store #5 C#-a,b");
}

#[test]
fn weights_are_found_or_asked_for() {
    let cases = [
        ("source,target,weight\na,b,1.5\nb,c,2", ""),
        ("from;to;Distance (km)\na;b;1,5\nb;c;2", ""),
        ("Source,Target,Type,Cost\na,b,Undirected,1.5\nb,c,Undirected,2e0", ""),
        ("city,other,length\na,b,\"1,5\"\nb,c,2", ""),
        ("a b {'weight': 1.5, 'kind': 'x'}\nb c {'kind': 'y', 'weight': 2}", ""),
        ("a b 1.5\nb c 2", "weighted"),
        ("a b 1,5\nb c 2,0", "weighted"),
        ("from,to,note,distance_km\na,b,7,1.5\nb,c,7,2", "weighted"),
        ("id,u,v,length\n1,a,b,1.5\n2,b,c,2", ""),
        ("from,to,km\na,b,1.5\nb,c,2", "weighted"),
    ];
    for (file, flags) in cases {
        assert_eq!(outcome(file, flags), "a-b:1.5 b-c:2", "{file:?}");
        assert_eq!(outcome(file, "hops"), "a-b b-c", "{file:?}");
    }
}

#[test]
fn a_row_may_say_that_it_leads_one_way() {
    let gephi = "Source,Target,Type,Weight\na,b,Directed,1\nb,c,Undirected,2\n";
    assert_eq!(outcome(gephi, ""), "a>b:1 b>c:2 c>b:2");
    assert_eq!(outcome(gephi, "directed"), "a>b:1 b>c:2");
    for file in ["from;to;oneway\na;b;yes\nb;c;\n", "a -> b\nb <-> c\n", "a → b\nb c\n"] {
        assert_eq!(outcome(file, ""), "a>b b>c c>b", "{file:?}");
    }
}

#[test]
fn other_forms_are_not_taken_for_edge_lists() {
    let cases = [
        ("0 1 0\n1 0 1\n0 1 0\n", "adjacency matrix"),
        (",a,b\na,0,1\nb,1,0\n", "adjacency matrix"),
        ("a b c\nb c d\nc a\n", "neighbours"),
        ("1 2 3 4\n2 3 4\n3 4\n", "neighbours"),
        ("a: b c\nb: d\n", "neighbours"),
        ("4 3\n1 2\n2 3\n1 4\n", "line 1: \"4 3\" may be an edge"),
        ("digraph G {\na -> b;\n}", "Graphviz"),
        ("graph\n[\nnode [ id 1 ]\n]", "GML"),
        ("*Vertices 2\n1 a\n2 b\n", "Pajek"),
        ("<?xml version='1.0'?>\n<graphml a>", "GraphML"),
        ("{\"a\": [1, 2]}", "JSON"),
    ];
    for (file, words) in cases {
        assert!(outcome(file, "hops").contains(words), "{file:?}: {}", outcome(file, "hops"));
    }
    assert_eq!(outcome("from to\n4 3\n1 2\n2 3\n1 4\n", "").split(' ').count(), 4);
    assert_eq!(outcome("1 2 1\n2 3\n3 1 2\n", "hops"), "1-2 1-3 2-3");
}

#[test]
fn the_lane_for_numbers_reads_as_the_general_reader_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut name = || match rng.u8(..40) {
        0 => format!("0{}", rng.u32(..50)),
        1 => rng.u64(..).to_string(),
        2 => rng.u32(9_999_990..100_000_010).to_string(),
        _ => rng.u32(..3000).to_string(),
    };
    let edges: Vec<_> = (0..4000).map(|_| [name(), name()]).collect();
    let file =
        |form: fn(&str, &str) -> String| edges.iter().map(|[a, b]| form(a, b)).collect::<String>();
    let right = outcome(&file(|a, b| format!("\"{a}\",\"{b}\"\n")), "");
    assert_eq!(right.split(' ').count(), 4000);
    assert_eq!(outcome(&file(|a, b| format!("{a}\t{b}\n")), ""), right);
    assert_eq!(outcome(&file(|a, b| format!("{a},{b}\r\n")), ""), right);
    assert!(outcome(&(file(|a, b| format!("{a} {b}\r\n")) + "1 2 3"), "").starts_with("line 4001"));
}

#[test]
fn dimacs_and_matrix_market_say_their_own_kind() {
    let matrix = |rest: &str| outcome(&format!("%%MatrixMarket matrix {rest}"), "");
    assert_eq!(outcome("c roads\np sp 3 2\na 1 2 7\nc more\na 3 2 0\n", ""), "1>2:7 3>2:0");
    assert_eq!(outcome("a 1 2 7\n", "hops"), "1>2");
    assert_eq!(outcome("p edge 2 1\ne 1 2\n", ""), "1-2");
    assert_eq!(outcome("c d\na b\n", ""), "c-d a-b");
    assert_eq!(matrix("coordinate real general\n% note\n2 2 1\n2 1 .5\n"), "2>1:0.5");
    assert_eq!(matrix("Coordinate Pattern Symmetric\n3 3 2\n2 1\n3 3\n"), "1-2 3-3");
    assert_eq!(matrix("array integer general\n2 2\n0\n4\n0\n0\n"), "2>1:4");
    assert_eq!(matrix("array integer symmetric\n2 2\n0\n4\n0\n"), "1-2:4");
}

#[test]
fn complaints_name_the_cause_and_the_remedy() {
    let banner = "%%MatrixMarket matrix coordinate pattern symmetric\n";
    let cases = [
        ("# nothing\n", "", "no edge"),
        ("source,target\n", "", "no edge"),
        ("a b\nb c 2\n", "", "line 2: the third column has no label; add --weighted"),
        ("a b\nb c 2\n", "weighted", "line 1: this edge has no weight"),
        ("a b\nc\nd e\n", "", "line 2: this edge lacks a vertex"),
        ("from,to,value\na,b,2\n", "", "column 3 may hold weights"),
        ("from,to,cost\na,b,1,5\n", "", "line 2: this row has 4 fields"),
        ("from;to;cost\na;b;1.500\nb;c;2,5\n", "", "1.500 may set off thousands"),
        ("from,to,oneway\na,b,-1\n", "", "line 2: \"-1\" does not say"),
        ("a b {'length': 2}\n", "weighted", "no weights"),
        ("a b -1\n", "weighted", "negative"),
        ("a b nan\n", "weighted", "no usable weight"),
        ("from,to,cost\na,b,\"1,500\"\n", "", "line 2: the weight \"1,500\" is no number"),
        ("from,to,cost,length\na,b,1,2\n", "", "both cost and length"),
        ("a b\n\"c d\n", "", "line 2: a quote is never closed"),
        ("p sp 3 900000000\na 1 2 3\n", "", "line 1: the header promises 900000000 edges"),
        ("p sp 4000000000 1\na 1 2 3\n", "", "too many vertices"),
        ("p sp 2 1\na 1 3 3\n", "", "line 2: there is no vertex \"3\""),
        (&format!("{banner}2 2 1\n0 1\n"), "", "count from 1"),
        (&format!("{banner}2 3 1\n1 1\n"), "", "square"),
        (&format!("{banner}2 2 1\n1 1\n"), "weighted", "no weights"),
        (&format!("{banner}2 2 1\n1 1\n"), "directed", "both ways"),
    ];
    for (file, flags, words) in cases {
        assert!(outcome(file, flags).contains(words), "{file:?}: {}", outcome(file, flags));
    }
}

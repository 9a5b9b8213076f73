//! The terms of a sequence, as programs print them.

use bouton::format::decode;
use bouton::study::Sequence;
use bouton::{Budget, Checked, Field};

use crate::input;

fn read(text: &str, column: Option<&str>) -> Checked<(Sequence, Vec<bouton::Remark>)> {
    Sequence::read(text, column, &Budget::default())
}

#[test]
fn indices_are_not_terms() {
    let file = |name| decode(&input(name)).parse::<Sequence>();
    assert_eq!(
        file("r-console.txt").unwrap(),
        Sequence::new([0, 1, 0, 1, 2].repeat(6))
    );
    let beatty = (1..=30u32).map(|n| (2 * n * n).isqrt());
    assert_eq!(
        file("oeis-internal.seq").unwrap(),
        Sequence::new(beatty).with_offset(1)
    );
    let fault = file("guess-empty-column.csv").unwrap_err().to_string();
    assert!(fault.contains("'count' is empty"), "{fault}");
}

#[test]
fn pairs_and_printed_lists() {
    for (text, offset) in [
        ("[(1, 4), (2, -1), (3, 10)]", 1),
        ("[(1, 4),\n (2, -1),\n (3, 10)]", 1),
        ("{{1, 4}, {2, -1}, {3, 10}}", 1),
        ("{1: 4, 2: -1, 3: 10}", 1),
        ("{1: 4,\n 2: -1,\n 3: 10}", 1),
        ("{1 -> 4, 2 -> -1, 3 -> 10}", 1),
        ("a(1) = 4\na(2) = -1\na(3) = 10", 1),
        ("1: 4\n2: -1\n3: 10", 1),
        ("1. 4\n2. -1\n3. 10", 1),
        (",count\n1,4\n2,-1\n3,10", 1),
        (
            "| n | value |\n|---|---|\n| 1 | 4 |\n| 2 | -1 |\n| 3 | 10 |",
            1,
        ),
        ("A999001 ,4,-1,10,", 0),
        ("A999001: 4, -1, 10", 0),
        ("terms = [4, -1, 1e1]", 0),
        ("array([ 4, -1,\n 10])", 0),
        ("[ 4 -1\n 10]", 0),
        ("[4,\n -1,\n 10]", 0),
        ("[np.int64(4), np.int64(-1), np.int64(10)]", 0),
        ("[1]  4 -1\n[3] 10", 0),
        ("%S A999001 4,1,10\n%V A999001 4,-1,10\n%O A999001 -2,1", -2),
    ] {
        let (sequence, remarks) =
            read(text, None).unwrap_or_else(|fault| panic!("{text}: {fault}"));
        assert_eq!(
            sequence,
            Sequence::new([4, -1, 10]).with_offset(offset),
            "{text}"
        );
        assert!(remarks.is_empty(), "{text}: {remarks:?}");
    }
}

#[test]
fn a_table_needs_its_column() {
    for (text, offset) in [
        ("a,b,c\n0,4,0\n0,-1,1\n1,10,1", 0),
        ("7 4 0\n8 -1 1\n9 10 1", 7),
        ("[(0, 4, 0), (0, -1, 1), (1, 10, 1)]", 0),
        ("a,b\n0,4\n1,-1\n3,10", 0),
    ] {
        let remedy = read(text, None).unwrap_err().remark().remedy.unwrap();
        assert_eq!(remedy.mentions().next().unwrap().field, Field::Column);
        let (sequence, _) = read(text, Some("2")).unwrap();
        assert_eq!(
            sequence,
            Sequence::new([4, -1, 10]).with_offset(offset),
            "{text}"
        );
    }
    let (sequence, _) = read("count,n\n4,7\n0,8", Some("count")).unwrap();
    assert_eq!(sequence, Sequence::new([4, 0]).with_offset(7));
    let table = "heap size,outcome,Grundy value\n1,N,4\n2,P,0";
    let (sequence, _) = read(table, Some("grundy value")).unwrap();
    assert_eq!(sequence, Sequence::new([4, 0]).with_offset(1));
    assert_eq!(
        read(table, Some("4")).unwrap_err().field(),
        Some(Field::Column)
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    for (text, words) in [
        ("1,,3", "missing"),
        ("n,count\n#N/A,1\n2,4\n3,9", "line 2"),
        ("n,count\n1,\n2,5\n3,6", "line 3"),
        ("A999001 1,2,3\nA999002 4,5,6", "second sequence"),
        ("1 sqrt(2) 3", "'sqrt('"),
        ("1 1.23457e+06", "rounded"),
        ("My terms\n1, 2, 3", "line 1 is taken as a title"),
        ("1 2 3 4 5\n6 7 8 9 10", "--column"),
    ] {
        let said = read(text, None).map_or_else(
            |fault| fault.to_string(),
            |(_, remarks)| remarks.iter().map(ToString::to_string).collect(),
        );
        assert!(said.contains(words), "{text:?} gave {said}");
    }
}

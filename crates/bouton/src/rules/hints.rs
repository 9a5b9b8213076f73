//! The right name for a game that was written as papers or other programs write it.

use crate::error::quoted;

/// What others call a game or term. With numbers after it, the name takes them after a colon.
const OTHER_NAMES: [(&str, &[&str]); 8] = [
    ("hypercube", &["q", "cube", "cubegraph", "hypercubegraph"]),
    ("complete", &["k", "clique", "completegraph"]),
    ("cycle", &["c", "ring", "cyclegraph"]),
    ("path", &["p", "line", "pathgraph"]),
    ("grid", &["lattice", "gridgraph"]),
    (
        "bipartite",
        &["completebipartite", "completebipartitegraph"],
    ),
    (
        "subtract",
        &["", "s", "sub", "subtraction", "subtractiongame"],
    ),
    ("octal", &["octalgame"]),
];

/// Games with a name of their own, without spaces and punctuation.
const WHOLE_NAMES: [(&str, &[&str]); 13] = [
    ("hypercube:3", &["cube"]),
    ("hypercube:4", &["tesseract"]),
    ("cycle:3", &["triangle"]),
    ("petersen", &["petersengraph"]),
    (
        "wythoff",
        &["wythoffs", "wythoffsgame", "wythoffnim", "wythoffsnim"],
    ),
    ("grundy", &["grundys", "grundysgame"]),
    ("dawson", &["dawsonschess"]),
    ("octal:0.07", &["dawsonskayles"]),
    ("fibonacci-nim", &["fibonacci"]),
    ("staircase", &["staircasenim"]),
    ("greedy", &["greedynim"]),
    ("take:true+split:true", &["lasker", "laskersnim"]),
    ("take:isqrt(k)**2 == k", &["subtractasquare"]),
];

/// The way out for a term that has no known name, such as "write 'hypercube:3'" for `Q3`.
pub(super) fn hint(text: &str) -> Option<String> {
    const LONGEST: usize = 60;
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    let text = text.to_lowercase().replace(['è', 'é'], "e");
    let Some((before, after)) = text.split_once("misere") else {
        return Some(format!("write {}", quoted(&proper_name(&text)?)));
    };
    let rest = format!("{before}{after}").replace("()", "");
    let rest = rest.trim_matches([' ', '-', '_', ':', ',']);
    Some(match rest {
        "" => "misère play is a setting, and not part of the name".into(),
        _ => format!(
            "write {} and ask for misère play, which is a setting",
            quoted(&proper_name(rest).unwrap_or(rest.into()))
        ),
    })
}

fn proper_name(text: &str) -> Option<String> {
    let letters: String = text.matches(char::is_alphabetic).collect();
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let numbers = Vec::from_iter(numbers.filter(|number| !number.is_empty()));
    let find = |names: &[(&'static str, &[&str])], word: &str| {
        let is_it = |(name, others): &&(&str, &[&str])| *name == word || others.contains(&word);
        names.iter().find(is_it).map(|(name, _)| *name)
    };
    let (Some(first), Some(last)) = (
        text.find(|c: char| c.is_ascii_digit()),
        text.rfind(|c: char| c.is_ascii_digit()),
    ) else {
        return find(&WHOLE_NAMES, &letters).map(String::from);
    };
    // The numbers and what stands between them, as in 3x4, 0.137 and 1..3.
    let sizes = &text[first..=last];
    let word = letters.strip_suffix('x').filter(|_| sizes.contains('x'));
    let is_product = sizes.contains(['x', '×']);
    Some(
        match (find(&OTHER_NAMES, word.unwrap_or(&letters)), &numbers[..]) {
            (Some("complete" | "bipartite"), [m, n]) => format!("bipartite:{m}x{n}"),
            (Some("grid"), [m, n]) => format!("grid:{m}x{n}"),
            (Some("subtract"), [m, n]) if is_product => format!("grid:{m}x{n}"),
            // A bare number is more likely a pile than a set of amounts.
            (Some("subtract"), [_]) if sizes == text => return None,
            (Some("subtract"), _) if sizes.contains("..") || !sizes.contains(['.', '-', 'x']) => {
                let list = sizes.split([',', ';', ' ']).filter(|item| !item.is_empty());
                format!("subtract:{}", Vec::from_iter(list).join(","))
            }
            (Some("octal"), _) if sizes.contains('.') => format!("octal:{sizes}"),
            (Some(name @ ("hypercube" | "complete" | "cycle" | "path")), [size]) => {
                format!("{name}:{size}")
            }
            (None, [rank]) if ["a", "b", "d", "e", "f", "g"].contains(&letters.as_str()) => {
                format!("roots:{}{rank}", letters.to_uppercase())
            }
            _ => return None,
        },
    )
}

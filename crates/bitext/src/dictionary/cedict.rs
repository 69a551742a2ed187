//! CC-CEDICT, whose lines read `TRADITIONAL SIMPLIFIED [pin1 yin1] /gloss/gloss; gloss/`.

/// The two spellings and the glosses of an entry.
fn parts(line: &str) -> Option<([&str; 2], &str)> {
    let (head, glosses) = line.split_once("] /")?;
    let (traditional, simplified) = head.split_once(" [")?.0.split_once(' ')?;
    Some(([traditional, simplified], glosses))
}

pub(super) fn is_entry(line: &str) -> bool {
    parts(line).is_some()
}

/// Each spelling with each gloss that is a translation.
pub(super) fn pairs(line: &str) -> Option<Vec<[String; 2]>> {
    let (spellings, glosses) = parts(line)?;
    let spellings = &spellings[usize::from(spellings[0] == spellings[1])..];
    let mut depth = 0;
    let is_outside_brackets = |c: &char| {
        let before = depth;
        depth = (depth + i32::from(*c == '(') - i32::from(*c == ')')).max(0);
        before + depth == 0
    };
    let glosses: String = glosses.chars().filter(is_outside_brackets).collect();
    // A gloss with pinyin in it refers to another entry: a classifier, a variant or a synonym.
    let glosses = glosses.split(['/', ';']).filter(|gloss| !gloss.contains('[')).map(str::trim);
    let bare = glosses.map(|gloss| {
        ["to ", "surname "].iter().find_map(|it| gloss.strip_prefix(it)).unwrap_or(gloss)
    });
    Some(
        bare.flat_map(|gloss| spellings.iter().map(move |it| [(*it).into(), gloss.into()]))
            .collect(),
    )
}

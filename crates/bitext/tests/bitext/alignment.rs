use std::collections::HashSet;

use termdist_bitext::{Accuracy, Alignment, Dictionary, Error, Method, Options, align};

use crate::language::Language;

fn run(source: &[impl AsRef<str>], target: &[impl AsRef<str>], options: &Options) -> Alignment {
    align(source, target, options, &|_, _| true).unwrap()
}

fn lines(alignment: &Alignment) -> Vec<(usize, usize)> {
    alignment.pairs.iter().map(|pair| (pair.source, pair.target)).collect()
}

/// 300 sentences a side, of which 200 translate each other, the target's in reverse order.
fn comparable(language: &mut Language) -> (Vec<String>, Vec<String>, Vec<(usize, usize)>) {
    let (mut source, mut target) = language.sentences(400);
    source.truncate(300);
    target.reverse();
    target.truncate(300);
    (source, target, (100..300).map(|line| (line, 399 - line)).collect())
}

#[test]
fn a_few_numbers_are_enough_to_learn_a_language() {
    let (source, target, gold) = comparable(&mut Language::new(1));
    let alignment = run(&source, &target, &Options::default());
    assert!(Accuracy::new(lines(&alignment), gold).f1() > 0.95);
    assert!(!alignment.shares_little);
}

#[test]
fn unrelated_texts_give_no_pairs_and_say_so() {
    let (source, target) = Language::new(2).sentences(600);
    let alignment = run(&source[..300], &target[300..], &Options::default());
    assert_eq!(lines(&alignment), []);
    assert!(alignment.shares_little);
}

#[test]
fn a_few_look_alikes_in_one_language_are_no_translations() {
    let (sentences, _) = Language::new(9).sentences(800);
    let (source, mut target) = (&sentences[..400], sentences[400..].to_vec());
    for line in (0..400).step_by(50) {
        let start = |text: &str| Vec::from_iter(text.split(' ').take(4)).join(" ");
        target[line] = format!("{} {}", start(&source[399 - line]), start(&target[line]));
    }
    assert_eq!(lines(&run(source, &target, &Options::default())), []);
}

#[test]
fn order_pairs_sentences_that_share_no_word() {
    let (source, mut target) = Language::new(3).sentences(30);
    assert!(
        Accuracy::new(lines(&run(&source, &target, &Options::default())), (0..30).map(|i| (i, i)))
            .f1()
            > 0.95
    );
    target.remove(12);
    let gold = (0..30).filter(|i| *i != 12).map(|i| (i, i - usize::from(i > 12)));
    assert!(Accuracy::new(lines(&run(&source, &target, &Options::default())), gold).f1() > 0.9);
}

#[test]
fn a_saved_lexicon_has_the_right_words_and_aligns_other_texts() {
    let mut language = Language::new(4);
    let (source, target) = language.sentences(300);
    let options = Options { method: Method::Paired, match_words: true, ..Options::default() };
    let lexicon =
        Dictionary::parse(&run(&source, &target, &options).lexicon().to_string()).unwrap();
    let words: HashSet<_> = language.words().collect();
    assert!(lexicon.entries().take(50).filter(|(a, b, _)| words.contains(&(a, b))).count() >= 45);

    let (source, mut target) = language.sentences(5);
    target.reverse();
    let options = Options { dictionaries: vec![lexicon], ..Options::default() };
    assert_eq!(lines(&run(&source, &target, &options)), [(0, 4), (1, 3), (2, 2), (3, 1), (4, 0)]);
}

#[test]
fn a_reversed_dictionary_gives_the_same_pairs() {
    let mut language = Language::new(5);
    let (source, target, _) = comparable(&mut language);
    let with = |dictionary| {
        run(&source, &target, &Options { dictionaries: vec![dictionary], ..Options::default() })
    };
    let straight = with(language.words().collect());
    let reversed = with(language.words().map(|(a, b)| (b, a)).collect());
    assert_eq!(straight.pairs, reversed.pairs);
    assert!(!straight.coverage[0].reversed && reversed.coverage[0].reversed);
}

#[test]
fn repeats_do_not_drown_the_other_pairs_and_pair_one_to_one() {
    let (mut source, mut target, gold) = comparable(&mut Language::new(6));
    source.extend(vec![source[gold[0].0].to_uppercase(); 500]);
    target.extend(vec![target[gold[0].1].clone(); 300]);
    let often = run(&source, &target, &Options::default());
    let (once, repeats): (Vec<_>, Vec<_>) = lines(&often).into_iter().partition(|it| it.0 < 300);
    assert!(Accuracy::new(once, gold).f1() > 0.95);
    assert!(repeats.into_iter().eq((300..600).map(|i| (i, i))));
}

#[test]
fn a_repeated_line_follows_its_neighbour() {
    let source = ["Marco Polo, 1271.", "(Applause)", "Dante Alighieri, 1321.", "(Applause)"];
    let target =
        ["Dante Alighieri, nel 1321.", "(Applausi)", "Marco Polo, nel 1271.", "(Applausi)"];
    assert_eq!(
        lines(&run(&source, &target, &Options::default())),
        [(0, 2), (1, 3), (2, 0), (3, 1)]
    );
}

#[test]
fn copies_are_marked_unless_a_translation_exists_and_teach_nothing() {
    let (source, mut target, gold) = comparable(&mut Language::new(7));
    target.extend(source[50..150].iter().map(|sentence| format!("{sentence}.")));
    let alignment = run(&source, &target, &Options { match_words: true, ..Options::default() });
    let (copies, translations): (Vec<_>, Vec<_>) =
        alignment.pairs.iter().partition(|pair| pair.copy);
    assert!(copies.iter().all(|pair| pair.target == pair.source + 250 && pair.score == 0.0));
    assert!((48..55).contains(&copies.len()), "{}", copies.len());
    assert!(
        Accuracy::new(translations.iter().map(|pair| (pair.source, pair.target)), gold).f1() > 0.95
    );
    assert!(alignment.lexicon().entries().all(|(a, b, _)| a != b || a.parse::<u32>().is_ok()));
}

#[test]
fn paired_lines_are_scored_in_place() {
    let (mut source, mut target) = Language::new(8).sentences(200);
    target.swap(10, 20);
    target[30] = source[30].clone();
    source[40].clear();
    let options = Options { method: Method::Paired, min_score: Some(0.0), ..Options::default() };
    let pairs = run(&source, &target, &options).pairs;
    assert!(pairs.iter().map(|pair| (pair.source, pair.target)).eq((0..200).map(|i| (i, i))));
    assert!(
        pairs.iter().filter(|pair| pair.score < 0.5).map(|pair| pair.source).eq([10, 20, 30, 40])
    );
    assert!(pairs.iter().filter(|pair| pair.copy).map(|pair| pair.source).eq([30]));
    assert_eq!(
        align(&source, &target[1..], &options, &|_, _| true),
        Err(Error::UnequalLengths(200, 199))
    );
}

#[test]
fn paired_lines_must_be_whole_and_in_the_files_language() {
    let (source, mut target) = Language::new(13).sentences(400);
    let mut expected = Vec::new();
    for line in (0..400).filter(|it| source[*it].len() > 60).take(12) {
        let letters: Vec<char> = target[line].chars().collect();
        target[line] = match expected.len() % 3 {
            0 => letters[..letters.len() / 2].iter().collect(),
            1 => format!("{}。{}", target[line], target[399 - line]),
            _ => source[line].replace(['a', 'e', 'i', 'o', 'u'], "y") + "s",
        };
        expected.push(line);
    }
    let alignment = run(&source, &target, &Options::default().with_method(Method::Paired));
    assert_eq!(alignment.unpaired[0], expected);
}

#[test]
fn a_least_score_equals_filtering_afterwards() {
    let (source, target, _) = comparable(&mut Language::new(9));
    for method in [Method::Learned, Method::PAPER] {
        let from = |least| {
            run(&source, &target, &Options { method, min_score: Some(least), ..Options::default() })
                .pairs
        };
        let mut all = from(0.0);
        let least = all[all.len() / 2].score;
        all.retain(|pair| pair.score >= least);
        assert_eq!(from(least), all);
    }
}

#[test]
fn the_papers_schema_improves_on_a_dictionary_with_gaps() {
    let mut language = Language::new(10);
    let (source, _) = language.sentences(400);
    let translate = |text: &str| text.chars().rev().collect::<String>();
    let target: Vec<String> = source.iter().map(|sentence| translate(sentence)).collect();
    let dictionary: Dictionary =
        language.words().step_by(3).map(|(word, _)| (word, translate(word))).collect();
    let f1 = |pi| {
        let options = Options {
            method: Method::Paper { pi },
            dictionaries: vec![dictionary.clone()],
            ..Options::default()
        };
        Accuracy::new(
            lines(&run(&source[..300], &target[100..], &options)),
            (100..300).map(|i| (i, i - 100)),
        )
        .f1()
    };
    assert!(f1(0) < 0.8 && f1(1) > 0.9 && f1(2) > 0.9, "{:?}", [0, 1, 2].map(f1));
}

#[test]
fn threads_do_not_change_the_result() {
    let (source, target, _) = comparable(&mut Language::new(11));
    let options = Options { min_score: Some(0.0), match_words: true, ..Options::default() };
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&source, &target, &options))
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn every_method_can_be_cancelled() {
    for method in [Method::Learned, Method::Paired, Method::PAPER] {
        let options = Options { method, ..Options::default() };
        assert_eq!(
            align(&["one"], &["uno"], &options, &|_, _| false),
            Err(Error::Cancelled(termdist_bitext::Cancelled))
        );
    }
}

#[test]
fn odd_texts_give_valid_pairs() {
    let (marks, same) = ("? ".repeat(600) + "end", "7 ".repeat(600));
    let pieces = [
        "", " ", "a", "Ab", "7", "1,000", "?", ".", "中", "ー", "\u{301}", "ั", "İ", "ﷺ", "½", "\0",
        "😀",
    ];
    let mut rng = fastrand::Rng::with_seed(12);
    for round in 0..300 {
        let size = rng.usize(..6);
        let mut sentence =
            || (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let [mut source, mut target] =
            [0, 1].map(|_| (0..size).map(|_| sentence()).collect::<Vec<_>>());
        if round < 3 {
            source.extend([marks.clone(), same.clone()]);
            target.extend([same.clone() + "x", marks.clone() + "s"]);
        }
        let options = Options {
            method: [Method::Learned, Method::Paired, Method::PAPER][round % 3],
            dictionaries: vec![(0..round % 4).map(|_| (sentence(), sentence())).collect()],
            min_score: Some(0.0),
            match_words: true,
        };
        let alignment = run(&source, &target, &options);
        assert!(
            alignment.pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.score)),
            "{alignment:?}"
        );
        assert!(alignment.pairs.is_sorted_by(|a, b| a.source < b.source));
        assert_eq!(
            alignment.pairs.iter().map(|pair| pair.target).collect::<HashSet<_>>().len(),
            alignment.pairs.len()
        );
        assert!(Dictionary::parse(&alignment.lexicon().to_string()).is_ok());
    }
}

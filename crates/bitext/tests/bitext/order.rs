use std::collections::HashSet;
use std::ops::Range;

use termdist_bitext::{Alignment, Note, Options, Text, align_sentences, align_texts};

use crate::language::Language;

type Bead = [Range<usize>; 2];

/// A text and its translation, in which sentences were split and merged.
#[derive(Default)]
struct Book {
    sides: [Vec<String>; 2],
    beads: Vec<Bead>,
}

impl Book {
    /// It has no digits, so the two sides share no character.
    fn new(language: &mut Language, beads: usize) -> Self {
        let mut book = Book::default();
        for shape in [[1, 1], [1, 2], [1, 1], [1, 1], [2, 1], [1, 1], [1, 1], [1, 3], [1, 1]]
            .iter()
            .cycle()
            .take(beads)
        {
            let (source, target) = language.sentences(shape[0].max(shape[1]));
            let starts = book.sides.each_ref().map(Vec::len);
            for (side, clauses) in [source, target].into_iter().enumerate() {
                let sentences = if shape[side] == 1 { vec![clauses.join(" ")] } else { clauses };
                book.sides[side]
                    .extend(sentences.iter().map(|it| it.replace(char::is_numeric, "")));
            }
            book.beads.push([0, 1].map(|side| starts[side]..book.sides[side].len()));
        }
        book
    }

    /// The share of the beads that were found, given where the book starts in either text.
    fn recall(&self, alignment: &Alignment, starts: [usize; 2]) -> f64 {
        let found: HashSet<Bead> = alignment.pairs.iter().map(|pair| pair.sides()).collect();
        let moved =
            |bead: &Bead| [0, 1].map(|it| bead[it].start + starts[it]..bead[it].end + starts[it]);
        self.beads.iter().filter(|bead| found.contains(&moved(bead))).count() as f64
            / self.beads.len() as f64
    }
}

fn run(source: &[String], target: &[String]) -> Alignment {
    align_sentences(source, target, &Options::default()).unwrap()
}

#[test]
fn groups_are_found_between_scripts_that_share_nothing() {
    let book = Book::new(&mut Language::new(20), 200);
    let alignment = run(&book.sides[0], &book.sides[1]);
    assert!(alignment.in_order && alignment.notes.is_empty());
    assert!(book.recall(&alignment, [0, 0]) > 0.97);
}

#[test]
fn a_preface_a_missing_chapter_and_swapped_parts_are_survived() {
    let language = &mut Language::new(21);
    let [preface, one, missing, two, three] =
        [60, 150, 80, 150, 100].map(|it| Book::new(language, it));
    let source = [&one, &missing, &two, &three].map(|book| &*book.sides[0]);
    let target = [&preface, &one, &three, &two].map(|book| &*book.sides[1]);
    let alignment = run(&source.concat(), &target.concat());
    let start = |parts: [&[String]; 4], part: usize| parts[..part].concat().len();
    for (book, [a, b]) in [(&one, [0, 1]), (&two, [2, 3]), (&three, [3, 2])] {
        assert!(book.recall(&alignment, [start(source, a), start(target, b)]) > 0.95);
    }
    assert!(alignment.unpaired[0].iter().copied().eq(start(source, 1)..start(source, 2)));
    assert!(alignment.unpaired[1].iter().copied().eq(0..start(target, 1)));
}

#[test]
fn documents_are_paired_by_content_and_the_odd_one_is_named() {
    let language = &mut Language::new(22);
    let books = [90, 100, 110, 8, 95].map(|beads| Book::new(language, beads));
    let folder = |side: usize, order: &[usize]| {
        Text::from_documents(
            order.iter().map(|it| (format!("{it}"), Text::new(&books[*it].sides[side]))),
        )
    };
    let (source, target) = (folder(0, &[0, 1, 2, 3, 4]), folder(1, &[3, 2, 0, 1]));
    let alignment = align_texts(&source, &target, &Options::default()).unwrap();
    for (number, place) in [(0, 2), (1, 3), (2, 1), (3, 0)] {
        let starts =
            [&source.documents()[number], &target.documents()[place]].map(|it| it.sentences.start);
        let recall = books[number].recall(&alignment, starts);
        assert!(recall > 0.95, "document {number}: {recall}, {:?}", alignment.notes);
    }
    assert_eq!(alignment.notes, [Note::DocumentUnpaired("4".into())]);
}

#[test]
fn shuffled_sentences_are_never_grouped() {
    let (source, mut target) = Language::new(23).sentences(300);
    fastrand::Rng::with_seed(1).shuffle(&mut target);
    let alignment = run(&source, &target);
    assert!(!alignment.in_order && alignment.pairs.len() > 290);
    assert!(alignment.pairs.iter().all(|pair| pair.sides().map(|it| it.len()) == [1, 1]));
}

#[test]
fn unrelated_chapters_give_no_pairs() {
    let language = &mut Language::new(24);
    let [one, two] = [150, 150].map(|beads| Book::new(language, beads));
    assert_eq!(run(&one.sides[0], &two.sides[1]).pairs, []);
}

#[test]
fn articles_that_repeat_their_own_terms_start_no_false_lexicon() {
    let mut rng = fastrand::Rng::with_seed(25);
    let (source, target) = Language::new(25).sentences(1200);
    let mut with_terms = |sentences: &[String], letters: std::ops::RangeInclusive<char>| {
        let mut text = Vec::new();
        for article in sentences.chunks(6) {
            let terms =
                [0; 4].map(|_| String::from_iter([0; 5].map(|_| rng.char(letters.clone()))));
            for sentence in article {
                let [a, b] = [0, 2].map(|first| &terms[first + rng.usize(..2)]);
                text.push(format!("{a} {sentence} {b} {}", rng.u32(1900..2300)));
            }
        }
        text
    };
    let alignment =
        run(&with_terms(&source[..600], 'a'..='z'), &with_terms(&target[600..], 'ა'..='ჰ'));
    assert_eq!((alignment.pairs, alignment.notes), (vec![], vec![Note::ChanceMatches]));
}

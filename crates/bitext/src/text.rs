//! One side of an alignment: sentences, and where each came from.

use std::ops::Range;

/// The sentences of one document or of several, numbered together from 0.
///
/// ```
/// use termdist_bitext::Text;
///
/// let book = Text::from_documents([
///     ("one.txt", Text::new(["It rained.", "We stayed in."])),
///     ("two.txt", Text::new(["Then it cleared."])),
/// ]);
/// assert_eq!(book.passage(0..2), "It rained. We stayed in.");
/// assert_eq!((&*book.documents()[book.document_of(2)].name, book.line(2)), ("two.txt", 1));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    sentences: Vec<String>,
    lines: Vec<usize>,
    /// Empty unless some document has ids.
    ids: Vec<String>,
    documents: Vec<Document>,
}

/// A part of a [`Text`], such as one file of a folder. No group of sentences spans two documents.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// Its path, or the name that it was given.
    pub name: String,
    /// Its sentences among those of the text.
    pub sentences: Range<usize>,
}

impl Text {
    /// One document with a sentence a line.
    pub fn new(sentences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::from_lines((1..).zip(sentences))
    }

    /// One document, from each sentence's line and text, as
    /// [`split_sentences`](crate::split_sentences) gives them.
    pub fn from_lines(sentences: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        let (lines, sentences): (Vec<_>, Vec<String>) =
            sentences.into_iter().map(|(line, sentence)| (line, sentence.into())).unzip();
        let documents = vec![Document { name: String::new(), sentences: 0..lines.len() }];
        Text { sentences, lines, ids: Vec::new(), documents }
    }

    /// Several documents, each with a name.
    pub fn from_documents(documents: impl IntoIterator<Item = (impl Into<String>, Text)>) -> Self {
        let mut all = Text { documents: Vec::new(), ..Text::new([""; 0]) };
        for (name, text) in documents {
            let start = all.sentences.len();
            if !text.ids.is_empty() {
                all.ids.resize(start, String::new());
                all.ids.extend(text.ids);
            }
            all.sentences.extend(text.sentences);
            all.lines.extend(text.lines);
            all.documents.push(Document { name: name.into(), sentences: start..all.lines.len() });
        }
        all
    }

    /// Gives the sentences ids, in order.
    #[must_use]
    pub fn with_ids(self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Text { ids: ids.into_iter().map(Into::into).collect(), ..self }
    }

    /// Keeps the first sentences of a single document.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.sentences.truncate(length);
        self.documents.iter_mut().for_each(|it| it.sentences.end = it.sentences.end.min(length));
    }

    /// All sentences. An empty line is an empty sentence.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// The documents, in order.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The index of the document that holds a sentence.
    pub fn document_of(&self, sentence: usize) -> usize {
        self.documents.partition_point(|document| document.sentences.end <= sentence)
    }

    /// The line of its document where a sentence starts, from 1.
    ///
    /// # Panics
    /// If there is no such sentence.
    pub fn line(&self, sentence: usize) -> usize {
        self.lines[sentence]
    }

    /// Whether the sentences have ids.
    pub fn has_ids(&self) -> bool {
        !self.ids.is_empty()
    }

    /// The id of a sentence, if it has one.
    pub fn id(&self, sentence: usize) -> Option<&str> {
        self.ids.get(sentence).map(String::as_str).filter(|id| !id.is_empty())
    }

    /// Some sentences as one string, with a space between them unless the script has none.
    ///
    /// # Panics
    /// If there are no such sentences.
    pub fn passage(&self, sentences: Range<usize>) -> String {
        let mut passage = String::new();
        for sentence in self.sentences[sentences].iter().filter(|sentence| !sentence.is_empty()) {
            let last = passage.trim_end_matches(['”', '’', '"']).chars().next_back();
            if last.is_some_and(|c| !matches!(c, '\u{3000}'..='\u{9FFF}' | '\u{FF00}'..='\u{FF9F}'))
            {
                passage.push(' ');
            }
            passage.push_str(sentence);
        }
        passage
    }
}

//! Documents as a run of small numbers, at about two bytes a value.

/// One step through a document in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    /// A single value, by its number among the store's leaves.
    Leaf(u32),
    /// The start of an object at this path.
    Object(u32),
    /// The start of a list at this path.
    List(u32),
    /// The order of the children of the element that ends next, by its number in the store.
    Order(u32),
    /// The end of the innermost object or list.
    End,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    bytes: Vec<u8>,
    pub tokens: usize,
}

impl Tape {
    pub fn push(&mut self, token: Token) {
        let mut code = match token {
            Token::End => 0,
            Token::Order(order) => (u64::from(order) + 1) << 2,
            Token::Leaf(leaf) => u64::from(leaf) << 2 | 1,
            Token::Object(path) => u64::from(path) << 2 | 2,
            Token::List(path) => u64::from(path) << 2 | 3,
        };
        while code >= 0x80 {
            self.bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        self.bytes.push(code as u8);
        self.tokens += 1;
    }

    pub fn read(&self) -> Reader<'_> {
        Reader(self.bytes.iter())
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    /// The next token, unless it ends the innermost object or list, or the tape.
    #[inline]
    pub fn next(&mut self) -> Option<Token> {
        let (mut code, mut shift) = (0, 0);
        for &byte in &mut self.0 {
            code |= u64::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                break;
            }
        }
        match code & 3 {
            0 => (code >> 2).checked_sub(1).map(|order| Token::Order(order as u32)),
            1 => Some(Token::Leaf((code >> 2) as u32)),
            2 => Some(Token::Object((code >> 2) as u32)),
            _ => Some(Token::List((code >> 2) as u32)),
        }
    }

    /// Passes over the rest of the value that starts with `token`.
    pub fn skip(&mut self, token: Token) {
        if matches!(token, Token::Object(_) | Token::List(_)) {
            while let Some(inner) = self.next() {
                self.skip(inner);
            }
        }
    }
}

//! A schema as versioned JSON, with all that is needed to apply it again.

use serde::{Deserialize, Serialize};

use crate::{Block, Error, Rules, Schema, Unit};

const FORMAT: &str = "termdist-schema";
const VERSION: u64 = 1;

/// A schema of text symbols, the rules that it was found under, and how the texts were split.
///
/// ```
/// use pstring_core::{Block, Rules, SavedSchema, Schema, Unit};
///
/// let rules = Rules::default().constant("=".to_owned());
/// let block = Block { left: vec!["total".to_owned()], right: vec!["sum".to_owned()] };
/// let schema = Schema::new(vec![block], &rules)?;
/// let saved = SavedSchema { schema, rules, units: [Unit::Tokens; 2] };
/// assert_eq!(SavedSchema::from_json(&saved.to_json())?, saved);
/// # Ok::<(), pstring_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedSchema {
    /// The blocks.
    pub schema: Schema<String>,
    /// The rules, whose known matches, identity and constants hold besides the blocks.
    pub rules: Rules<String>,
    /// What a symbol is in the left text and in the right one.
    pub units: [Unit; 2],
}

/// Read first and alone, so that a later version gets a message about that and not its fields.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    format: String,
    version: u64,
    #[serde(default)]
    units: [Unit; 2],
    pi: (usize, usize),
    #[serde(default)]
    identity: bool,
    #[serde(default)]
    constants: Vec<String>,
    #[serde(default)]
    known: Vec<(String, String)>,
    #[serde(default)]
    forbidden: Vec<(String, String)>,
    schema: Vec<Block<String>>,
}

impl SavedSchema {
    /// The contents of a schema file.
    pub fn to_json(&self) -> String {
        let owned = |(left, right): (&String, &String)| (left.clone(), right.clone());
        let file = Version1 {
            format: FORMAT.to_owned(),
            version: VERSION,
            units: self.units,
            pi: self.rules.pi(),
            identity: self.rules.identity(),
            constants: self.rules.constants().cloned().collect(),
            known: self.rules.known().map(owned).collect(),
            forbidden: self.rules.forbidden().map(owned).collect(),
            schema: self.schema.blocks().to_vec(),
        };
        serde_json::to_string_pretty(&file).expect("strings and numbers always serialise") + "\n"
    }

    /// Reads a schema file, and checks the blocks against its rules.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let malformed = |error: serde_json::Error| Error::SchemaFile(error.to_string());
        match serde_json::from_str(json).map_err(malformed)? {
            Header { format, .. } if format.as_deref() != Some(FORMAT) => {
                return Err(Error::SchemaFile(format!("it lacks \"format\": \"{FORMAT}\"")));
            }
            Header { version: Some(version), .. } if version != VERSION => {
                let fault = format!("it has version {version}, and this release reads {VERSION}");
                return Err(Error::SchemaFile(fault));
            }
            Header { .. } => {}
        }
        let file: Version1 = serde_json::from_str(json).map_err(malformed)?;
        let mut rules = Rules::new(file.pi.0, file.pi.1).with_identity(file.identity);
        rules = file.constants.into_iter().fold(rules, Rules::constant);
        rules = file.known.into_iter().fold(rules, |rules, (a, b)| rules.know(a, b));
        rules = file.forbidden.into_iter().fold(rules, |rules, (a, b)| rules.forbid(a, b));
        Ok(Self { schema: Schema::new(file.schema, &rules)?, rules, units: file.units })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{
        "format": "termdist-schema", "version": 1, "units": ["tokens", "graphemes"], "pi": [2, 1],
        "identity": true, "constants": ["."], "known": [["0", "o"]], "forbidden": [["7", "t"]],
        "schema": [{"left": ["12", "31"], "right": ["e"]}]
    }"#;

    #[test]
    fn a_version_1_file_opens() {
        let saved = SavedSchema::from_json(VERSION_1).unwrap();
        let rules = Rules::new(2, 1).with_identity(true).constant(".").know("0", "o");
        assert_eq!(saved.rules, rules.forbid("7", "t").map(|symbol| symbol.to_string()));
        assert_eq!(saved.units, [Unit::Tokens, Unit::Graphemes]);
        assert_eq!(saved.schema.blocks()[0].left, ["12", "31"]);
        assert_eq!(SavedSchema::from_json(&saved.to_json()), Ok(saved));
    }

    #[test]
    fn a_bad_file_says_what_is_wrong() {
        for (from, to, expected) in [
            (r#""version": 1"#, r#""version": 2, "new": 0"#, "version 2"),
            ("termdist-schema", "other", "lacks"),
            ("identity", "identiy", "unknown field `identiy`"),
            ("[2, 1]", "[1, 1]", "more symbols than pi allows"),
            ("}]", "}", "line 5"),
        ] {
            let error = SavedSchema::from_json(&VERSION_1.replace(from, to)).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}

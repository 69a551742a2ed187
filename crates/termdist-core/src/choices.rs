//! The options that have names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// An enum whose variants have the names that the command and Python use.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            /// Every choice.
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$variant),*];

            /// The name that [`FromStr`] reads.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(given: &str) -> Result<Self, Error> {
                let named = |choice: &Self| choice.name().eq_ignore_ascii_case(given);
                Self::ALL.into_iter().find(named).ok_or_else(|| Error::Choice {
                    given: given.to_owned(),
                    choices: [$($text),*].join(", "),
                })
            }
        }
    };
}

choices! {
    /// A distance between terms.
    #[derive(Default)]
    Metric {
        /// The paper's distance: differences weigh by their size and context, and less when they
        /// repeat. It keeps the triangle inequality only within a factor of 4/3.
        #[default]
        Estruch = "estruch",
        /// The same without the discount for repeats, which makes it a true metric.
        Strict = "strict",
        /// Nienhuys-Cheng's distance: differences weigh by their context alone.
        NienhuysCheng = "nienhuys-cheng",
        /// Ramon's distance, a pair that [`Collection::ramon`](crate::Collection::ramon) gives.
        /// Where one number is wanted it is the pair's first. It takes no weights or other options.
        Ramon = "ramon",
    }
}

choices! {
    /// How the items of two lists are paired.
    Lists {
        /// As the paper's cons cells, where each item weighs a sixth of the one before.
        Cons = "cons",
        /// In order, and so that they cost least: one insertion is one difference. Lists that always
        /// have one length, such as coordinates, are paired by position.
        Aligned = "aligned",
        /// By position, all with the same weight.
        Position = "position",
        /// In whichever way costs least.
        Unordered = "unordered",
    }
}

choices! {
    /// How two values of a field are compared.
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    Kind {
        /// Equal or not, like the paper's constants.
        #[default]
        Category = "category",
        /// By their difference, as a share of the field's range.
        Number = "number",
        /// As dates or times, by how far apart they are, as a share of the field's range.
        Time = "time",
        /// By the trigrams of their words, in any order and letter case, on a curve that makes
        /// little of a typo and much of another text.
        Text = "text",
        /// As lists of counts in ordered bins, by the earth mover's distance.
        Histogram = "histogram",
        /// Equal or not, at a thousandth of the weight.
        Id = "id",
    }
}

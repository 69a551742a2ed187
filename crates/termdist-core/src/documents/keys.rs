//! What the name of a field suggests. A name alone never decides a kind.

/// What the last word of a key can stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hint {
    Id,
    /// Digits that are never a quantity.
    Code,
    /// Perhaps a class, and perhaps not, as in `lines_of_code`.
    Class,
    Time,
}

pub(super) fn hint(key: &str) -> Option<Hint> {
    // Tables from R and pandas leave the column of row names without a header.
    if matches!(key, "" | "index" | "Unnamed: 0" | "...1") {
        return Some(Hint::Id);
    }
    match words(key).last()?.as_str() {
        "id" | "ids" | "uid" | "uuid" | "guid" | "key" | "pk" | "idx" | "rowid" | "sku" => {
            Some(Hint::Id)
        }
        "zip" | "zipcode" | "postcode" | "phone" | "isbn" | "ssn" => Some(Hint::Code),
        "code" | "type" | "category" => Some(Hint::Class),
        "timestamp" | "ts" | "time" | "date" | "epoch" | "at" | "created" | "updated" => {
            Some(Hint::Time)
        }
        _ => None,
    }
}

pub(super) fn names_histogram(key: &str) -> bool {
    words(key).iter().any(|word| word == "hist" || word == "histogram")
}

/// The words of `userId`, `user_id` or `@user-id`, in lower case.
fn words(key: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for character in key.chars() {
        if after_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase());
        after_lower = character.is_lowercase();
    }
    let words = spaced.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

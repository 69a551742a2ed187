//! Finds the sentences of two texts that translate each other, with no model.

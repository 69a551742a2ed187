//! A model as versioned JSON.

use serde::{Deserialize, Serialize};

use super::Model;
use crate::streams::Error;
use crate::streams::options::SHORTEST_WINDOW;

const FORMAT: &str = "termdist-streams-model";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<M> {
    format: String,
    version: u32,
    model: M,
}

impl Model {
    /// The model as one line of JSON.
    pub fn to_json(&self) -> String {
        let saved = Saved { format: FORMAT.to_owned(), version: VERSION, model: self };
        serde_json::to_string(&saved).expect("a model has no map, and so no key that JSON lacks")
    }

    /// Reads what [`to_json`](Self::to_json) wrote. The model then gives the very same results.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let refused = |error: serde_json::Error| Error::SavedModel(error.to_string());
        let Saved::<serde::de::IgnoredAny> { format, version, .. } =
            serde_json::from_str(text).map_err(refused)?;
        if (&*format, version) != (FORMAT, VERSION) {
            let found =
                format!("it is version {version} of `{format}`, not {VERSION} of `{FORMAT}`");
            return Err(Error::SavedModel(found));
        }
        let Saved::<Self> { model, .. } = serde_json::from_str(text).map_err(refused)?;
        let damaged = || Error::SavedModel("its parts do not fit together".to_owned());
        Some(model).filter(Self::is_sound).ok_or_else(damaged)
    }

    fn is_sound(&self) -> bool {
        let streams = self.streams.len();
        [self.mates.len(), self.runs.len(), self.noise.len()] == [streams; 3]
            && (SHORTEST_WINDOW..1 << 32).contains(&self.window)
            && self.interval.is_none_or(|interval| interval > 0.0)
            && self.mates.iter().flatten().all(|mate| mate.stream < streams)
            && self.levels.iter().all(|levels| levels.fits(streams))
            && self.pairs.iter().all(|pair| pair.fits(streams))
    }
}

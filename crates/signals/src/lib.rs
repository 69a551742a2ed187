//! Sensor streams and white-matter fibres compared as strings.

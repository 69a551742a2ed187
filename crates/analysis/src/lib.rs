//! Distance matrices, nearest neighbours, classification and clustering for any distance.

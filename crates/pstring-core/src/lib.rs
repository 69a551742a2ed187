//! Edit, Hamming, LCS and Jaccard distance between strings over different alphabets, under the best matching of symbols.

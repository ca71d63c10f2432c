//! Spelling to IPA, articulatory features, sound keys and readable Latin.

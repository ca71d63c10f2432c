use ngalan_neural::{Error, Model, Precision};

use crate::corpus::{TRAINED, corpus, tag};

#[test]
fn a_model_comes_back_from_its_file_unchanged() {
    let bytes = TRAINED.to_bytes();
    let (read, documents) = (Model::from_bytes(bytes.clone(), "a.model").unwrap(), corpus(2, 50));
    assert!(read.to_bytes() == bytes);
    assert_eq!(tag(&read, Precision::Int8, &documents), tag(&TRAINED, Precision::Int8, &documents));
}

#[test]
fn a_file_that_is_cut_or_changed_anywhere_is_refused_by_name() {
    let bytes = TRAINED.to_bytes();
    let manifest = bytes.windows(3).position(|window| window == b"PER").unwrap();
    for at in (0..bytes.len()).step_by(bytes.len() / 40).chain([manifest, bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        for damaged in [changed, bytes[..at].to_vec()] {
            let message = Model::from_bytes(damaged, "a.model").unwrap_err().to_string();
            assert!(
                message.starts_with("a.model: ") && message.contains("ngalan train"),
                "{message}"
            );
        }
    }
}

#[test]
fn a_later_format_asks_for_an_upgrade() {
    let (mut bytes, field) = (TRAINED.to_bytes(), br#"format\":1"#);
    let at = bytes.windows(field.len()).position(|window| window == field).unwrap();
    bytes[at + field.len() - 1] = b'9';
    assert!(matches!(Model::from_bytes(bytes, "a.model"), Err(Error::TooNew { found: 9, .. })));
}

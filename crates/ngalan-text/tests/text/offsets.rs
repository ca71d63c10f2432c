use ngalan_text::{Offsets, Unit};
use proptest::prelude::*;

use crate::{awkward_text, seeded};

#[test]
fn offsets_inside_a_character_or_past_the_end_have_no_byte() {
    let mut offsets = Offsets::new("a😀b", Unit::Utf16);
    assert_eq!([5, 2, 4, 3].map(|at| offsets.byte_of(at)), [None, None, Some(6), Some(5)]);
    assert_eq!(offsets.span_of(3, 1), None);
    assert_eq!(Offsets::new("ab", Unit::CodePoint).byte_of(3), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_cursor_agrees_with_counting(text in awkward_text(), bytes: [u8; 8]) {
        for unit in [Unit::Byte, Unit::CodePoint, Unit::Utf16] {
            let (mut there, mut back) = (Offsets::new(&text, unit), Offsets::new(&text, unit));
            for byte in bytes.map(|byte| text.floor_char_boundary(usize::from(byte) / 3)) {
                let counted = match unit {
                    Unit::Byte => byte,
                    Unit::CodePoint => text[..byte].chars().count(),
                    Unit::Utf16 => text[..byte].encode_utf16().count(),
                };
                prop_assert_eq!(there.offset_of(byte), counted);
                prop_assert_eq!(back.byte_of(counted), Some(byte));
            }
        }
    }
}

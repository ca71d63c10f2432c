//! When two stretches of text are one spelling, and how to show one.

use ngalan_text::{CharClass, push_loose_fold};

/// What spellings share that differ only in case, accents, spaces and punctuation.
pub fn key(text: &str) -> String {
    let (mut key, mut is_parted) = (String::with_capacity(text.len()), false);
    for character in text.chars() {
        let class = CharClass::of(character);
        if class.intersects(CharClass::LETTER | CharClass::DIGIT | CharClass::MARK) {
            // `1-12` is not `11-2`.
            if is_parted && class.contains(CharClass::DIGIT) && key.ends_with(char::is_numeric) {
                key.push(' ');
            }
            push_loose_fold(character, &mut key);
            is_parted = false;
        } else if !class.contains(CharClass::INVISIBLE) {
            is_parted = true;
        }
    }
    key
}

/// The text on one line, without soft hyphens, controls and other characters that do not show.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for character in text.chars() {
        // Joiners shape Persian, Sinhala and emoji.
        let is_joiner = matches!(character, '\u{200C}' | '\u{200D}');
        if character.is_whitespace() || character.is_control() {
            tidy.extend((!tidy.ends_with(' ')).then_some(' '));
        } else if is_joiner || !CharClass::of(character).contains(CharClass::INVISIBLE) {
            tidy.push(character);
        }
    }
    tidy
}

/// Whether the text has two or more capitals and no small letter.
pub fn is_in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.chars().filter(|c| c.is_uppercase()).nth(1).is_some()
}

/// The spelling to show for a name: the commonest, but one from running text over a headline's.
pub fn best<'a>(spellings: impl IntoIterator<Item = (&'a str, usize)>) -> &'a str {
    let weight = |text: &str| match (is_in_capitals(text), text.contains(char::is_uppercase)) {
        (true, _) if text.contains(' ') => 1,
        (true, _) => 300,
        (false, true) => 1000,
        (false, false) => 100,
    };
    let ranked = spellings.into_iter().map(|(text, count)| (weight(text) * count, text));
    ranked.max().map_or("", |(_, text)| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_ignore_all_but_letters_and_numbers() {
        assert_eq!(key("LAPU-LAPU"), key("La\u{AD}pu Lapu"));
        assert_eq!(key("Sto. Niño"), key("Sto Nin\u{303}o"));
        assert_ne!(key("Purok 1-12"), key("Purok 11-2"));
    }

    #[test]
    fn tidying_keeps_joiners() {
        assert_eq!(tidy("Du\u{AD}maguete\r\n  City\u{202E}"), "Dumaguete City");
        assert_eq!(tidy("یک\u{200C}شنبه"), "یک\u{200C}شنبه");
    }

    #[test]
    fn a_headline_does_not_name_a_row() {
        assert_eq!(best([("NEGROS ORIENTAL", 40), ("Negros Oriental", 1)]), "Negros Oriental");
        assert_eq!(best([("DOH", 40), ("Doh", 1)]), "DOH");
    }
}

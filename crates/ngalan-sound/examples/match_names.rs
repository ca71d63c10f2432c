//! Measures [`sound_key`] and [`name_distance`] on rows of `language<TAB>word<TAB>English name`,
//! read from standard input.
//!
//! Each word is compared with every English name in the input. For each language it prints how
//! often the right name has the same key, is the nearest, and is within [`SAME_NAME`], and how many
//! wrong names, for each hundred words, pass the key, the distance, and both.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;

use ngalan_sound::{SAME_NAME, Segment, Transcriber, name_distance, sound_key};

struct Name {
    segments: Vec<Segment>,
    key: String,
}

impl Name {
    fn new(language: &str, word: &str) -> Result<Self, Box<dyn Error>> {
        let segments =
            Transcriber::for_language(language.parse()?).worker().segments(word).to_vec();
        let mut key = String::new();
        sound_key(&segments, &mut key);
        Ok(Self { segments, key })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let rows: Vec<[&str; 3]> =
        input.lines().filter_map(|row| Vec::from_iter(row.split('\t')).try_into().ok()).collect();
    let mut english = BTreeMap::new();
    for [_, _, name] in &rows {
        english.insert(name, Name::new("eng", name)?);
    }

    let mut counts = BTreeMap::<_, (u32, [u32; 7])>::new();
    for [language, word, answer] in &rows {
        let word = Name::new(language, word)?;
        let right = name_distance(&word.segments, &english[answer].segments);
        let (mut found, mut wrong, mut nearest) = ([0; 3], [0; 3], true);
        for (&spelling, name) in &english {
            let distance = name_distance(&word.segments, &name.segments);
            let (same_key, near) = (name.key == word.key, distance <= SAME_NAME);
            let tally = if spelling == answer { &mut found } else { &mut wrong };
            for (count, passed) in tally.iter_mut().zip([same_key, near, same_key && near]) {
                *count += u32::from(passed);
            }
            nearest &= spelling == answer || distance > right;
        }
        for group in [*language, "~all"] {
            let (words, sums) = counts.entry(group).or_default();
            *words += 1;
            let more = [u32::from(nearest)].into_iter().chain(found).chain(wrong);
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
    }

    println!("{} English names", english.len());
    println!("\twords\tnearest\tkey\tnear\tboth\twrong: key, near, both");
    for (language, (words, sums)) in counts {
        let percent = sums.map(|sum| format!("{:.1}", 100.0 * f64::from(sum) / f64::from(words)));
        println!("{language}\t{words}\t{}", percent.join("\t"));
    }
    Ok(())
}

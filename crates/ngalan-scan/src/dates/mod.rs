//! Dates as ISO 8601, as precise as the text is. What could be two dates stays unresolved.

mod calendar;
mod words;

use ngalan_text::Language;

use calendar::Calendar;
pub use calendar::Day;
use words::{Part, Unit, Words};

/// Solar Hijri years that no Gregorian date in the news could have.
const SOLAR_HIJRI_YEARS: std::ops::Range<i32> = 1200..1500;
const YEARS: std::ops::Range<i32> = 1000..2200;

/// Which comes first in a date such as `03/11/2020`.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    DayFirst,
    MonthFirst,
}

pub struct DateReader {
    words: Words,
    /// The calendar of the language's years and months, where they are not named.
    calendar: Calendar,
}

impl DateReader {
    /// `months` are further names of the Gregorian months, each with its number.
    pub fn new(language: Language, months: &[(u8, String)]) -> Self {
        let words = Words::new(language, months);
        Self { calendar: words.own_calendar().unwrap_or(Calendar::Gregorian), words }
    }

    /// The date that `text` means in an item of the day `today`.
    pub fn normalise(&self, text: &str, today: Option<Day>) -> Option<String> {
        let mut parts = self.words.read(text);
        parts.retain(|&part| part != Part::Weekday);
        if let [Part::Relative(unit, count)] = parts[..] {
            return self.relative(unit, count, today?);
        }
        let numbers = numbers(&parts);
        let mut months = parts.iter().filter_map(|part| match *part {
            Part::Month(calendar, month) => Some((calendar, month)),
            _ => None,
        });
        match (months.next(), months.next(), &numbers[..]) {
            (Some(month), None, _) => named(month, &parts, today),
            (None, _, &[(year, 4)]) if YEARS.contains(&year) => {
                self.calendar_of(year, &parts)?.year(year)
            }
            (None, _, &[first, _, last]) => {
                let calendar = self.calendar_of(first.0.max(last.0), &parts)?;
                numeric(&numbers, calendar, None).map(|day| day.to_string())
            }
            _ => None,
        }
    }

    /// The days of a file's items. If any of its dates shows the order of day and month, all have it.
    pub fn days_of_items(&self, cells: &[Option<&str>]) -> Vec<Option<Day>> {
        let parts = Vec::from_iter(
            cells.iter().map(|cell| self.words.read(&without_time(cell.unwrap_or_default()))),
        );
        let fits = |order| {
            parts
                .iter()
                .map(|parts| numbers(parts))
                .filter(|numbers| numeric(numbers, Calendar::Gregorian, Some(order)).is_some())
                .count()
        };
        let order = match fits(Order::DayFirst).cmp(&fits(Order::MonthFirst)) {
            std::cmp::Ordering::Greater => Some(Order::DayFirst),
            std::cmp::Ordering::Less => Some(Order::MonthFirst),
            std::cmp::Ordering::Equal => None,
        };
        let day = |(cell, parts): (&Option<&str>, &Vec<Part>)| {
            let (cell, numbers) = ((*cell)?.trim(), numbers(parts));
            let month = parts.iter().find_map(|part| match *part {
                Part::Month(calendar, month) => Some((calendar, month)),
                _ => None,
            });
            match (month, &numbers[..], cell.len(), cell.parse::<i64>()) {
                (_, _, 10, Ok(seconds)) => Some(Day::from_unix(seconds)),
                (_, _, 13, Ok(milliseconds)) => Some(Day::from_unix(milliseconds / 1000)),
                (
                    Some((calendar, month)),
                    &[(day, 1 | 2), (year, 4)] | &[(year, 4), (day, 1 | 2)],
                    ..,
                ) => calendar.day(year, month, day as u8),
                _ if numbers.iter().any(|number| SOLAR_HIJRI_YEARS.contains(&number.0)) => {
                    numeric(&numbers, Calendar::SolarHijri, order)
                }
                _ => numeric(&numbers, Calendar::Gregorian, order),
            }
        };
        cells.iter().zip(&parts).map(day).collect()
    }

    fn relative(&self, unit: Unit, count: i32, today: Day) -> Option<String> {
        let (year, month, _) = self.calendar.parts(today);
        match unit {
            Unit::Day => Some(today.plus(count.into()).to_string()),
            Unit::Week => Some(today.plus(7 * i64::from(count)).week()),
            Unit::Month => {
                let (year, month) = self.calendar.shift(year, month, count);
                self.calendar.month(year, month)
            }
            Unit::Year => {
                self.calendar.year(Some(year + count).filter(|year| YEARS.contains(year))?)
            }
        }
    }

    /// Whose year a bare number is. In Amharic, 2013 could be either calendar's.
    fn calendar_of(&self, year: i32, parts: &[Part]) -> Option<Calendar> {
        let eras = parts.iter().filter_map(|part| match *part {
            Part::Era(calendar) => Some(calendar),
            _ => None,
        });
        // `እ.ኤ.አ 2020 ዓ.ም` is Gregorian.
        eras.min_by_key(|&era| era != Calendar::Gregorian).or(match self.calendar {
            Calendar::Ethiopian => None,
            Calendar::SolarHijri if SOLAR_HIJRI_YEARS.contains(&year) => Some(Calendar::SolarHijri),
            _ => Some(Calendar::Gregorian),
        })
    }
}

/// Each number, and how many digits it was written with.
fn numbers(parts: &[Part]) -> Vec<(i32, usize)> {
    let numbers = parts.iter().filter_map(|part| match *part {
        Part::Number { value, digits } => Some((value, digits)),
        _ => None,
    });
    numbers.collect()
}

/// A date with the name of its month. A missing year is the one that puts it nearest to `today`.
fn named((calendar, month): (Calendar, u8), parts: &[Part], today: Option<Day>) -> Option<String> {
    let (years, days): (Vec<_>, Vec<_>) =
        numbers(parts).into_iter().partition(|number| number.1 > 2);
    let days = Vec::from_iter(days.iter().map(|day| day.0 as u8));
    let this_year = today.map(|today| calendar.parts(today).0);
    let years_on = parts.iter().find_map(|part| match *part {
        Part::Relative(Unit::Year, count) => Some(count),
        _ => None,
    });
    let year = match (&years[..], years_on, days.first()) {
        (&[(year, 4)], ..) if YEARS.contains(&year) => year,
        ([], Some(count), _) => this_year? + count,
        ([], None, Some(&day))
            if today.is_none() && calendar == Calendar::Gregorian && days.len() == 1 =>
        {
            return calendar.day(2000, month, day).map(|_| format!("--{month:02}-{day:02}"));
        }
        ([], None, Some(&day)) => {
            let (today, this_year) = today.zip(this_year)?;
            let distances = (this_year - 1..=this_year + 1)
                .filter_map(|year| Some((calendar.day(year, month, day)?.distance(today), year)));
            distances.min()?.1
        }
        _ => return None,
    };
    let day = |day| calendar.day(year, month, day);
    match days[..] {
        [] => calendar.month(year, month),
        [only] => day(only).map(|day| day.to_string()),
        [first, last] if first < last => Some(format!("{}/{}", day(first)?, day(last)?)),
        _ => None,
    }
}

/// A date in three numbers. Without an `order`, only one that can be read one way.
fn numeric(numbers: &[(i32, usize)], calendar: Calendar, order: Option<Order>) -> Option<Day> {
    let day = |year, month: i32, day: i32| calendar.day(year, month as u8, day as u8);
    match *numbers {
        [(year, 4), (month, 1 | 2), (own, 1 | 2)] => day(year, month, own),
        [(a, 1 | 2), (b, 1 | 2), (year, 4)] => match (day(year, b, a), day(year, a, b), order) {
            (day, _, Some(Order::DayFirst)) | (_, day, Some(Order::MonthFirst)) => day,
            (Some(one), Some(other), None) => (one == other).then_some(one),
            (one, other, None) => one.or(other),
        },
        _ => None,
    }
}

/// Drops the time of day and its zone: an item is dated by the day where it was written.
fn without_time(cell: &str) -> String {
    let is_iso = cell.get(10..11) == Some("T") && cell.starts_with(|c: char| c.is_ascii_digit());
    let words = if is_iso { &cell[..10] } else { cell }.split_whitespace();
    Vec::from_iter(words.filter(|word| !word.contains(':') && !word.starts_with(['+', '-'])))
        .join(" ")
}

#[cfg(test)]
mod tests;

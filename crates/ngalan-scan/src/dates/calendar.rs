//! Days and periods in three calendars, written as ISO 8601.

use std::fmt;

use calendrical_calculations::rata_die::RataDie;
use calendrical_calculations::{ethiopian, gregorian, persian};

/// A day, whatever the calendar. It displays as `2020-11-03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(RataDie);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calendar {
    Gregorian,
    Ethiopian,
    SolarHijri,
}

impl Day {
    pub fn from_unix(seconds: i64) -> Self {
        Self(gregorian::fixed_from_gregorian(1970, 1, 1)).plus(seconds.div_euclid(24 * 60 * 60))
    }

    pub fn plus(self, days: i64) -> Self {
        Self(self.0.add(days))
    }

    pub fn distance(self, other: Self) -> i64 {
        self.0.since(other.0).abs()
    }

    /// Its week, as `2020-W45`. A week belongs to the year of its Thursday.
    pub fn week(self) -> String {
        // Day 1 was a Monday.
        let thursday = self.plus(3 - (self.0.to_i64_date() - 1).rem_euclid(7));
        let (year, ..) = Calendar::Gregorian.parts(thursday);
        format!("{year:04}-W{:02}", (thursday.0.since(gregorian::day_before_year(year)) + 6) / 7)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = Calendar::Gregorian.parts(*self);
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

impl Calendar {
    fn months(self) -> u8 {
        if self == Self::Ethiopian { 13 } else { 12 }
    }

    /// The day, if the calendar has it.
    pub fn day(self, year: i32, month: u8, day: u8) -> Option<Day> {
        if !(1..=self.months()).contains(&month) || !(1..=31).contains(&day) {
            return None;
        }
        let found = Day(match self {
            Self::Gregorian => gregorian::fixed_from_gregorian(year, month, day),
            Self::Ethiopian => ethiopian::fixed_from_ethiopian(year, month, day),
            Self::SolarHijri => persian::fixed_from_fast_persian(year, month, day),
        });
        (self.parts(found) == (year, month, day)).then_some(found)
    }

    /// The year, month and day.
    pub fn parts(self, Day(day): Day) -> (i32, u8, u8) {
        let parts = match self {
            Self::Gregorian => gregorian::gregorian_from_fixed(day),
            Self::Ethiopian => ethiopian::ethiopian_from_fixed(day),
            Self::SolarHijri => persian::fast_persian_from_fixed(day),
        };
        parts.unwrap_or_default()
    }

    /// The year and month that are `months` after these.
    pub fn shift(self, year: i32, month: u8, months: i32) -> (i32, u8) {
        let (length, index) = (i32::from(self.months()), i32::from(month) - 1 + months);
        (year + index.div_euclid(length), index.rem_euclid(length) as u8 + 1)
    }

    /// A month as `2020-11`, or as its first and last days if it is not Gregorian.
    pub fn month(self, year: i32, month: u8) -> Option<String> {
        let (next_year, next_month) = self.shift(year, month, 1);
        let (first, next) = (self.day(year, month, 1)?, self.day(next_year, next_month, 1)?);
        Some(match self {
            Self::Gregorian => format!("{year:04}-{month:02}"),
            _ => format!("{first}/{}", next.plus(-1)),
        })
    }

    /// A year as `2020`, or as its first and last days if it is not Gregorian.
    pub fn year(self, year: i32) -> Option<String> {
        Some(match self {
            Self::Gregorian => format!("{year:04}"),
            _ => format!("{}/{}", self.day(year, 1, 1)?, self.day(year + 1, 1, 1)?.plus(-1)),
        })
    }
}

use super::*;

fn reader(language: &str) -> DateReader {
    DateReader::new(language.parse().unwrap(), &[])
}

#[test]
fn dates_keep_their_precision_or_stay_unresolved() {
    // The language, the text, and what it means in an item of 4 November 2020.
    let cases = [
        ("ceb", "Martes, Hunyo 27, 2023", "2023-06-27"),
        ("ceb", "Setyembre 2019", "2019-09"),
        ("ceb", "Hunyo 5-7, 2023", "2023-06-05/2023-06-07"),
        ("ceb", "tuig 2018", "2018"),
        ("ceb", "kagahapon", "2020-11-03"),
        ("ceb", "miaging semana", "2020-W44"),
        ("ceb", "Enero 2", "2021-01-02"),
        ("ceb", "Oct. 30", "2020-10-30"),
        ("ceb", "Martes", ""),
        ("ceb", "Mar", ""),
        ("ceb", "Pebrero 30, 2020", ""),
        ("ceb", "25/12/2019", "2019-12-25"),
        ("ceb", "03/11/2020", ""),
        ("eng", "3 days ago", "2020-11-01"),
        ("eng", "3 days", ""),
        ("swa", "Machi mwaka jana", "2019-03"),
        ("swa", "mwaka jana", "2019"),
        ("tur", "3 Kasım 2020'de", "2020-11-03"),
        ("uzb", "2021-yil 5-martda", "2021-03-05"),
        ("hin", "कल", ""),
        ("amh", "ጥቅምት 24 2013", "2020-11-03"),
        ("amh", "በጥቅምት 24 ቀን 2013 ዓ.ም", "2020-11-03"),
        ("amh", "ጳጉሜ 6 2011", "2019-09-11"),
        ("amh", "ጥቅምት 2013", "2020-10-11/2020-11-09"),
        ("amh", "2013 ዓ.ም", "2020-09-11/2021-09-10"),
        ("amh", "እ.ኤ.አ 2013", "2013"),
        ("amh", "2013", ""),
        ("amh", "ትናንት", "2020-11-03"),
        ("fas", "۱۳ آبان ۱۳۹۹", "2020-11-03"),
        ("fas", "1399/08/13", "2020-11-03"),
        ("fas", "سال 2020", "2020"),
        ("pus", "۱ وری ۱۴۰۰", "2021-03-21"),
    ];
    let today = Calendar::Gregorian.day(2020, 11, 4);
    for (language, text, iso) in cases {
        assert_eq!(reader(language).normalise(text, today).unwrap_or_default(), iso, "{text}");
    }
}

#[test]
fn an_undated_item_resolves_nothing_relative() {
    assert_eq!(reader("ceb").normalise("kagahapon", None), None);
    assert_eq!(reader("ceb").normalise("Hunyo 27", None).unwrap(), "--06-27");
}

#[test]
fn a_speakers_months_are_understood() {
    let reader = DateReader::new("tiv".parse().unwrap(), &[(3, "Utar".to_owned())]);
    assert_eq!(reader.normalise("5 Utar 2021", None).unwrap(), "2021-03-05");
}

#[test]
fn a_files_dates_share_their_order() {
    let days = |cells: &[&str]| {
        let days = reader("ceb").days_of_items(&Vec::from_iter(cells.iter().copied().map(Some)));
        Vec::from_iter(days.iter().map(|day| day.map(|day| day.to_string()).unwrap_or_default()))
    };
    assert_eq!(days(&["03/11/2020", "25/11/2020"]), ["2020-11-03", "2020-11-25"]);
    assert_eq!(days(&["03/11/2020 9:30 PM", "3/25/2020"]), ["2020-03-11", "2020-03-25"]);
    assert_eq!(days(&["03/11/2020", "soon"]), ["", ""]);
    let spelt = ["2020-11-03T23:10:00+08:00", "Tue, 03 Nov 2020 10:00:00 -0500", "1604400000"];
    assert_eq!(days(&spelt), ["2020-11-03"; 3]);
}

use ngalan_text::{Case, Kind, Shape};

#[test]
fn tokens_have_the_expected_shapes() {
    for (tokens, kind, case) in [
        ("lungsod 19th ọ̀yọ́", Kind::Word, Case::Lower),
        ("Cebu A J. Lapu-Lapu O'Neil Qoʻqon Ɗan #Kilifi", Kind::Word, Case::UpperInitial),
        ("UN U.S. COVID-19 İZMİR", Kind::Word, Case::AllCaps),
        ("eGoli McCoy taga-Cebu ABD'nin", Kind::Word, Case::Mixed),
        ("ሐረር თბილისი 北京", Kind::Word, Case::Caseless),
        ("7 1,000.5 ۱۴۰۲ ፲፱", Kind::Number, Case::Caseless),
        (". ... « ። ፡፡", Kind::Punctuation, Case::Caseless),
        ("$ + 😀", Kind::Symbol, Case::Caseless),
    ] {
        for token in tokens.split(' ') {
            assert_eq!((Shape::of(token).kind, Shape::of(token).case), (kind, case), "{token}");
        }
    }
    assert!(Shape::of("McCoy").capitalised && !Shape::of("eGoli").capitalised);
}

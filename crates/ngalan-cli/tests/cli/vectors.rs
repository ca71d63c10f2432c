use crate::sandbox::Sandbox;

/// Points on a spiral, which `turn` rotates by a right angle.
fn spiral(word: &str, turn: bool) -> String {
    let line = |n: usize| {
        let (sin, cos) = (n as f32 * 0.125).sin_cos();
        let (x, y) = if turn { (-sin, cos) } else { (cos, sin) };
        format!("{word}{n} {x} {y}\n")
    };
    (0..50).map(line).collect()
}

fn two_languages() -> Sandbox {
    let sandbox = Sandbox::new();
    let pairs: String = (0..49).map(|n| format!("uz{n}\ttr{n}\n")).collect();
    sandbox.write("tur.vec", spiral("tr", false)).write("uzb.vec", spiral("Uz", true));
    sandbox.write("pairs.tsv", pairs);
    sandbox
}

#[test]
fn trains_vectors_that_group_words_by_their_place() {
    let sandbox = Sandbox::new();
    let text = "Miadto si Ana sa Cebu.\nMiadto si Pedro sa Bohol.\nMiadto si Ana sa Bohol.\nMiadto si Pedro sa Cebu.\n";
    sandbox.write("news.txt", text.repeat(50));
    let train = "vectors train news.txt --lang ceb --dimensions 20";
    sandbox.run(&format!("{train} -o ceb.vec")).success();
    assert!(sandbox.read("ceb.vec").starts_with("8 20\nmiadto "));
    assert_eq!(sandbox.run(train).success(), sandbox.read("ceb.vec"));
    let nearest = sandbox.run("vectors nearest ceb.vec Cebu -n 1").success();
    assert!(nearest.starts_with("Cebu\tbohol\t"), "{nearest}");
}

#[test]
fn aligns_a_word_that_the_dictionary_lacks() {
    let sandbox = two_languages();
    let outcome = sandbox.run("vectors align uz=uzb.vec tr=tur.vec -d uz=pairs.tsv -o both.vec");
    assert!(outcome.stderr.contains("5 held-out words, precision is 100.0% at 1"), "{outcome:?}");
    let nearest = sandbox.run("vectors nearest both.vec uz:UZ49 --lang tur -n 1").success();
    assert_eq!(nearest, "uz:UZ49\ttur:tr49\t1.000\n");
    sandbox.run("vectors nearest both.vec uz49").fails(1, &["LANGUAGE:word"]);
}

#[test]
fn explains_what_is_wrong() {
    let sandbox = two_languages();
    sandbox.write("cut.vec", "a 1 2\nb 1\n").write("few.tsv", "uz1\ttr1\n").write("empty.txt", "");
    let align = |rest: &str| sandbox.run(&format!("vectors align tur=tur.vec uzb=uzb.vec {rest}"));
    align("-d uzb=few.tsv").fails(1, &["only 1 words", "`tur`"]);
    align("-d uzb=pairs.tsv -d tur=pairs.tsv").fails(2, &["the pivot"]);
    align("-d kaz=pairs.tsv").fails(2, &["kaz=VECTORS"]);
    sandbox.run("vectors nearest cut.vec a").fails(1, &["cut.vec:2"]);
    sandbox.run("vectors train empty.txt -l ceb").fails(1, &["give more text"]);
    sandbox.run("vectors train empty.txt -l ceb --window 0").fails(2, &["from 1 to 10"]);
}

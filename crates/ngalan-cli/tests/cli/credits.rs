use crate::sandbox::Sandbox;

#[test]
fn credits_the_data_and_prints_the_licences() {
    let sandbox = Sandbox::new();
    let (credits, whole) = (sandbox.run("credits").success(), sandbox.run("credits --licences"));
    let notices = whole.success().strip_prefix(&credits).unwrap().to_owned();
    for source in ngalan::learn::starter().unwrap().credits() {
        let name = source.split(", ").next().unwrap();
        assert!(credits.contains(name), "CREDITS.md lacks {name}");
    }
    for holder in ["Unicode, Inc.", "Kevin Atkinson", "Princeton", "Faraglia", "Tokio"] {
        assert!(notices.contains(holder), "no notice of {holder}");
    }
}

#[test]
fn a_trained_model_keeps_the_starters_credits_beside_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.conll", "sa O\nCebu B-LOC\n");
    sandbox.run("train ceb=a.conll --epochs 1 --credit Fieldnotes -o a.model").success();
    let credits = sandbox.run("credits --model a.model").success();
    assert!(credits.contains("NTREX-128") && credits.ends_with("\nFieldnotes\n"), "{credits}");
}

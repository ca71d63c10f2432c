use crate::sandbox::Sandbox;

/// A tokeniser from a plugin, and a grammar beside the application.
const APPLICATION: &str = "<gate.util.persistence.GateApplication><application>
<resourceType>gate.creole.SerialAnalyserController</resourceType>
<prList><localList>
  <pr><resourceType>gate.creole.tokeniser.SimpleTokeniser</resourceType></pr>
  <pr><resourceType>gate.creole.Transducer</resourceType>
    <initParams><localMap>
      <entry><string>grammarURL</string><url><urlString>$relpath$main.jape</urlString></url></entry>
    </localMap></initParams></pr>
</localList></prList></application></gate.util.persistence.GateApplication>";

const GRAMMAR: &str = r#"Phase: People Input: Token Options: control = appelt
Rule: Marked {Token.string == si} ({Token}):name --> :name {
  gate.Utils.addAnn(outputAS, nameAnnots, "Person", Factory.newFeatureMap());
}
Rule: Faulty {Token.string == sayop} --> { bindings.get("name").size(); }"#;

const CALL: &str = "tag --lang ceb --gapp app.gapp --gate-plugins plugins --from lines";

fn sandbox() -> Sandbox {
    let (sandbox, rules) = (Sandbox::new(), "(UPPERCASE_LETTER|LOWERCASE_LETTER)+ > Token;");
    std::fs::create_dir_all(sandbox.path("plugins/ANNIE/resources/tokeniser")).unwrap();
    sandbox.write("plugins/ANNIE/resources/tokeniser/DefaultTokeniser.rules", rules);
    sandbox.write("app.gapp", APPLICATION).write("main.jape", GRAMMAR);
    sandbox
}

#[test]
fn an_application_takes_the_place_of_the_pack() {
    let output = sandbox().run_on(CALL, "🙏 si Niño sa Cebu").success();
    assert!(output.contains(r#""start":5,"end":9,"text":"Niño","label":"PER""#), "{output}");
    assert!(!output.contains("LOC"), "{output}");
}

#[test]
fn a_failing_action_names_the_document_and_the_line_of_java() {
    let outcome = sandbox().run_on(CALL, "si Ana\nsayop\nsi Leo\n");
    outcome.fails(1, &["line 2", "NullPointerException", "main.jape:5:"]);
}

#[test]
fn wrong_calls_are_explained() {
    sandbox().run_on("tag --lang ceb --gapp app.gapp", "").fails(1, &["--gate-plugins"]);
    sandbox().run_on(&format!("{CALL} --engine rules"), "").fails(2, &["--engine"]);
}

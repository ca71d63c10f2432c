use std::fs;

use ngalan_gate::Application;

use crate::{Project, file, resource, run, text, url};

fn marking(kind: &str) -> String {
    format!("Phase: P Input: Token Rule: R ({{Token}}):x --> :x.{kind} = {{}}")
}

#[test]
fn plugins_are_found_in_the_folders_given() {
    let urls = [
        ("gateplugin-Lang_Hausa/src/main/resources", "creole://g;lang-hausa;1.0/resources/a.jape"),
        ("plugins/Lang_Hausa", "$gatehome$plugins/Lang_Hausa/resources/a.jape"),
        ("lang-hausa-8.6", "$gateplugins$Lang_Hausa/resources/a.jape"),
        ("Lang_Hausa", "file:/C:/GATE/plugins/Lang_Hausa/resources/a.jape"),
    ];
    for (folder, address) in urls {
        let plugins = Project::empty().write(&format!("{folder}/resources/a.jape"), marking("A"));
        let project = Project::new().step("Transducer", &[url("grammarURL", address)]);
        let application = project.load_with(&[plugins.path("")]).unwrap_or_else(|e| panic!("{e}"));
        assert_eq!(run(&application, "a", "A", ""), ["A[a]"], "{address}");
    }
}

#[test]
fn a_conditional_pipeline_with_references() {
    let project = Project::new()
        .write(
            "set.jape",
            "Phase: P Rule: R {Token.string == yes} --> { doc.getFeatures().put(\"go\", \"on\"); }",
        )
        .write("a.jape", marking("A"));
    let transducer = |grammar| resource("Transducer", &[file("grammarURL", grammar)]);
    let condition =
        "<runMode>4</runMode><featureName>go</featureName><featureValue>on</featureValue>";
    let xml = format!(
        "<strategiesList><localList>
          <s><runMode>1</runMode>{}</s> <s><runMode>1</runMode>{}</s>
          <s>{condition}{}</s> <s><runMode>2</runMode>{}</s>
        </localList></strategiesList>
        <prList><localList>
          <p reference='../../../strategiesList/localList/s/pr'/>
          <p reference='../../../strategiesList/localList/s[2]/pr'/>
          <p reference='../../../strategiesList/localList/s[3]/pr'/>
          <p reference='../../../strategiesList/localList/s[4]/pr'/>
        </localList></prList>
        <resourceType>gate.creole.ConditionalSerialAnalyserController</resourceType>",
        project.resources[0],
        transducer("set.jape"),
        transducer("a.jape"),
        resource("SwitchedOff", &[]),
    );
    let application = project.load_xml(&xml, &[]).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(run(&application, "yes", "A", ""), ["A[yes]"]);
    assert_eq!(run(&application, "no", "A", ""), [""; 0]);
}

#[test]
fn what_cannot_be_run_is_refused_at_its_line() {
    let grammar = || file("grammarURL", "a.jape");
    let cases = [
        ("morph.Morph", vec![], "`gate.creole.morph.Morph` cannot be run"),
        ("ANNIETransducer", vec![], "cannot find the plugin `annie`"),
        ("Transducer", vec![], "`grammarURL` is not set"),
        ("Transducer", vec![file("grammarURL", "gone.jape")], "there is no file"),
        (
            "Transducer",
            vec![url("grammarURL", "https://example.invalid/a.jape")],
            "only files on this computer",
        ),
        ("Transducer", vec![grammar(), text("ontology", "x")], "`ontology` is not supported"),
        ("Transducer", vec![grammar(), text("encoding", "x")], "unknown encoding"),
    ];
    for (class, parameters, expected) in cases {
        let message =
            Project::empty().write("a.jape", marking("A")).step(class, &parameters).refusal();
        assert!(message.contains(expected) && message.contains("test.gapp:"), "{message}");
    }
}

#[test]
fn files_that_are_no_application_are_refused() {
    let project = Project::empty();
    let deep = "<a>".repeat(200_000);
    let cases = [
        ("", "not a saved GATE application"),
        ("Phase: P", "not a saved GATE application"),
        ("<GateDocument/>", "not a saved GATE application"),
        ("<a></b>", "not well-formed XML"),
        (&deep, "the file ends before this element"),
    ];
    for (content, expected) in cases {
        fs::write(project.path("bad.gapp"), content).unwrap();
        let message = Application::load(&project.path("bad.gapp"), &[]).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let looped = "<resourceType>gate.creole.SerialController</resourceType>
        <prList><localList><p reference='../../..'/></localList></prList>";
    assert!(project.load_xml(looped, &[]).err().unwrap().to_string().contains("16 deep"));
}

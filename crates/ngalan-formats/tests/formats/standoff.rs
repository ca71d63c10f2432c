//! What GATE, brat, Label Studio and doccano hold beyond plain entities.

use std::fs;

use ngalan_formats::{Format, Loss, ReadOptions, Record, Result, read_records};

use crate::samples::*;

const GATE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<GateDocument version="3">
<GateDocumentFeatures>
<Feature>
  <Name className="java.lang.String">where</Name>
  <Value className="java.net.URL">file:/a&amp;b</Value>
</Feature>
</GateDocumentFeatures>
<TextWithNodes>🙏 <Node id="3"/>Cebu<Node id="7"/> Bank<Node id="12"/>&#13;
&lt;</TextWithNodes>
<AnnotationSet>
<Annotation Id="1" Type="Organization" StartNode="3" EndNode="12">
<Feature>
  <Name className="java.lang.String">matches</Name>
  <Value className="java.util.ArrayList" itemClassName="java.lang.Integer">1;2</Value>
</Feature>
</Annotation>
<Annotation Id="2" Type="Location" StartNode="3" EndNode="7">
</Annotation>
</AnnotationSet>
<AnnotationSet Name="Mine">
<Annotation Id="3" Type="Town" StartNode="3" EndNode="7">
</Annotation>
</AnnotationSet>
<RelationSet>
<Relation Id="4" Type="in" Members="1;2">
<UserData></UserData>
</Relation>
</RelationSet>
</GateDocument>
"#;

#[test]
fn gate_xml_is_written_back_as_it_came() {
    let records = read("a.xml", GATE);
    assert_eq!(texts(&records), ["🙏 Cebu Bank\r\n<"]);
    assert_eq!(entities(&records), ["ORG Cebu Bank"]);
    assert_eq!(write(&records, Format::Gate), GATE);
    assert_eq!(losses(&records, Format::Gate), []);
    assert_eq!(losses(&records, Format::Bdocjs), [(Loss::Relations, 1), (Loss::Features, 1)]);
    assert_eq!(
        losses(&records, Format::Jsonl),
        [(Loss::Overlaps, 1), (Loss::OtherAnnotations, 1), (Loss::Relations, 1)]
    );
    assert!(
        write(&records, Format::Bdocjs)
            .contains(r#""start":2,"end":11,"id":1,"features":{"matches":[1,2]}"#)
    );
}

#[test]
fn a_node_is_where_it_stands_whatever_its_id() {
    let renamed = GATE.replace("\"12\"", "\"end\"").replace("&lt;<", "<![CDATA[<]]><");
    assert_eq!(write(&read("a.xml", renamed), Format::Gate), GATE);
}

#[test]
fn a_set_can_be_chosen() {
    let set =
        |name: &str| ReadOptions { annotation_set: Some(name.into()), ..ReadOptions::default() };
    assert_eq!(entities(&read_with("a.xml", GATE, &set("Mine")).unwrap()), ["Town Cebu"]);
    assert_eq!(entities(&read("a.xml", GATE.replace("Mine", "Key"))), ["Town Cebu"]);
    assert!(read_with("a.xml", GATE, &set("Key")).unwrap_err().to_string().contains("`Mine`"));
}

#[test]
fn faulty_xml_is_refused_and_entities_are_not_expanded() {
    let declared = GATE.replace(
        "<GateDocument ",
        "<!DOCTYPE GateDocument [<!ENTITY e SYSTEM \"e.txt\">]><GateDocument ",
    );
    refused(
        "a.xml",
        declared.replace("Bank", "&e;"),
        "line 9: the XML is faulty: the entity `e` is not expanded",
    );
    refused(
        "a.xml",
        GATE.replace("EndNode=\"12\"", "EndNode=\"13\""),
        "line 12: the XML is faulty: the text has no node `13`",
    );
    refused("a.xml", &GATE[..GATE.find("<RelationSet").unwrap()], "ends early");
    refused("a.xml", "<rss/>", "the root element is `rss`");
}

fn read_brat(text: &str, annotations: &str) -> Result<Vec<Record>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), text).unwrap();
    fs::write(folder.path().join("a.ann"), annotations).unwrap();
    read_records(folder.path(), &ReadOptions::default())
}

#[test]
fn brat_keeps_fragments_attributes_notes_relations_and_events() {
    let annotations = "T1\tPER 2 5;6 11\tAna Reyes\nA2\tSure T1\n#3\tAnnotatorNotes T1\tthe mayor\n\
        T2\tLOC 15 20;30 34\tNorth Cebu\nT3\tLOC 24 34\tSouth Cebu\n\
        R1\tLivesIn Arg1:T1 Arg2:T3\nN1\tReference T3 Geo:1\tCebu\n";
    let records = read_brat("🙏 Ana\nReyes sa North ug South Cebu", annotations).unwrap();
    assert_eq!(entities(&records), ["PER Ana\nReyes", "LOC North ug South Cebu"]);
    assert_eq!(write(&records, Format::Brat), annotations);
    assert_eq!(losses(&records, Format::Brat), []);

    for (format, name) in
        [(Format::LabelStudio, "a.json"), (Format::Gate, "a.xml"), (Format::Doccano, "a.jsonl")]
    {
        let back = write(&read(name, write(&records, format)), Format::Brat);
        assert!(
            back.contains("\tLivesIn Arg1:T1 Arg2:T3\n")
                && back.contains("T3\tLOC 24 34\tSouth Cebu\n"),
            "{back}"
        );
        assert_eq!(back.contains("LOC 15 20;30 34"), format != Format::Doccano, "{format}");
    }
}

#[test]
fn brat_offsets_are_checked_against_their_text() {
    let fault = |annotations| read_brat("Si Ana\r\nsa Cebu", annotations).unwrap_err().to_string();
    assert!(
        fault("T1\tPER 3 6\tAna\nT2\tLOC 10 14\tCebu\n")
            .contains("a.ann: line 2: offsets 10 to 14 hold ` Ceb`")
    );
    assert!(fault("T1 PER 3 6 Ana\n").contains("not a brat annotation"));
}

#[test]
fn a_label_studio_task_that_nobody_labelled_is_unknown() {
    let result = r#"[{"type":"labels","value":{"start":3,"end":12,"text":"Ana\\nReyes","labels":["PER"]}},{"type":"choices"}]"#;
    let tasks = format!(
        r#"[{{"id":1,"data":{{"text":"Si Ana\nReyes"}},"annotations":[{{"was_cancelled":true,"result":[]}},{{"result":{result}}},{{"result":[]}}]}},
            {{"id":2,"data":{{"text":"Sa Cebu"}},"annotations":[]}}]"#
    );
    let records = read("a.json", tasks);
    assert_eq!(entities(&records), ["PER Ana\nReyes"]);
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.document.unknown.len())), [0, 1]);
    assert_eq!(
        losses(&records, Format::LabelStudio),
        [(Loss::OtherAnnotations, 1), (Loss::OtherAnswers, 1)]
    );
}

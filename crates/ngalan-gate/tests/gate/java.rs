use ngalan_gate::RunError;

use crate::Project;

const TEXT: &str = "🙏 Ana  Niño 42";

/// A project whose one rule matches `Ana  Niño` as `name`, and then runs `code`.
fn acting(code: &str) -> Project {
    Project::new().grammar(&format!(
        "Imports: {{ import static gate.Utils.*; }}
        Phase: P Input: Token Options: control = appelt
        Rule: Named ({{Token.orth == lowercase}})?:title ({{Token.orth == upperInitial}})+:name -->
        :name {{\n{code}\n}}"
    ))
}

/// What `result` is after `code`, as Java would print it.
fn result_of(code: &str) -> String {
    let code = format!(
        "Object result = null; {code}
        addAnn(outputAS, nameAnnots, \"Out\", featureMap(\"result\", \"\" + result));"
    );
    acting(&code).run(TEXT, "Out", "result").concat().replace("Out[Ana  Niño] ", "")
}

fn failure(code: &str) -> RunError {
    acting(code).load().runner().annotate(TEXT, |_| {}).expect_err(code)
}

#[test]
fn expressions() {
    let cases = [
        ("1 + 2 * 3 - 7 / 2 % 2", "6"),
        ("\"a\" + 1 + 2 + (1 + 2) + 'c' + null + 1.5f", "a123cnull1.5"),
        ("new Double((double) 20) / 8", "2.5"),
        ("(int) 2.9 + (char) ('a' + 1) + \"\"", "100"),
        ("!(1 >= 2) && (false | true) || 1 / 0 == 0", "true"),
        ("-1 < 0 ? \"\\u00f1\\\"\" : \"no\"", "ñ\""),
        (
            "\"🙏añb\".substring(2, 4).toUpperCase() + \"🙏b\".indexOf('b') + \"🙏\".length()",
            "AÑ22",
        ),
        ("\"a-1\".replaceAll(\"(\\\\d)\", \"<$1>\") + \"ab\".matches(\"a\")", "a-<1>false"),
        ("Integer.parseInt(\"41\") + Math.max(1, 0L)", "42"),
        ("new StringBuilder(\"a\").append(1).append('b').toString().equals(\"a1b\")", "true"),
        ("org.apache.commons.lang.StringUtils.capitalize(\"date\")", "Date"),
        ("bindings.get(\"title\") == null", "true"),
        ("start(nameAnnots) + \"-\" + nameAnnots.lastNode().getOffset()", "3-12"),
        ("gate.Utils.cleanStringFor(doc, nameAnnots)", "Ana Niño"),
        ("doc.getContent().getContent(8L, doc.getContent().size())", "Niño 42"),
        ("nameAnnots.iterator().next().getFeatures().get(TOKEN_STRING_FEATURE_NAME)", "Ana"),
        (
            "inputAS.get(\"Token\", 4L, 9L).size() + \"\" + inputAS.getContained(4L, 9L).size()",
            "22",
        ),
        ("stringFor(doc, inputAS.get(4L)) + \"|\" + inputAS.get(99L).isEmpty()", " |true"),
        ("stringFor(doc, inputAS.get(\"Token\", featureMap(\"kind\", \"number\")))", "42"),
        ("inputAS.get(\"Token\", Collections.singleton(\"orth\")).size()", "2"),
        ("inputAS.get(inDocumentOrder(nameAnnots).get(1).getId()).getType()", "Token"),
    ];
    for (expression, expected) in cases {
        assert_eq!(result_of(&format!("result = {expression};")), expected, "{expression}");
    }
}

#[test]
fn statements() {
    let cases = [
        (
            "int n = 0, i;
            for (i = 0; i < 9; i++) { if (i == 1) continue; if (i > 3) break; n += i; }
            result = n;",
            "5",
        ),
        ("int n = 5; do { n--; } while (n > 9); result = n++ + \"\" + ++n;", "46"),
        ("double d = 1; d /= 2; result = d;", "0.5"),
        (
            "String s = \"\"; for (Annotation a : nameAnnots) s += stringFor(doc, a); result = s;",
            "AnaNiño",
        ),
        (
            "java.util.List<gate.Annotation> all = new ArrayList<Annotation>(nameAnnots);
            Collections.reverse(all); Collections.sort(all, new gate.util.OffsetComparator());
            Iterator it = all.iterator(); /* } */ // }
            while (it.hasNext()) result = ((Annotation) it.next()).getFeatures().get(\"length\");",
            "4",
        ),
        (
            "Set<String> s = new HashSet<>();
            s.add(\"a\"); s.add(\"b\"); s.add(\"a\"); result = s;",
            "[a, b]",
        ),
        (
            "try { outputAS.add(5L, 4L, \"X\", Factory.newFeatureMap()); }
            catch (RuntimeException e) { result = 1; }
            catch (InvalidOffsetException e) { result = 2; } finally { result = result + \"!\"; }",
            "2!",
        ),
        (
            "try { throw new GateRuntimeException(\"no\"); }
            catch (Exception e) { result = e.getMessage(); }",
            "no",
        ),
    ];
    for (code, expected) in cases {
        assert_eq!(result_of(code), expected, "{code}");
    }
}

#[test]
fn annotations_are_added_changed_and_removed() {
    let project = acting(
        "gate.FeatureMap features = Factory.newFeatureMap();
        Annotation first = nameAnnots.iterator().next();
        features.putAll(first.getFeatures());
        features.put(\"orth\", null);
        outputAS.add(nameAnnots.firstNode(), nameAnnots.lastNode(), \"Person\", features);
        features.put(\"late\", 1);
        first.getFeatures().remove(\"string\");
        doc.getAnnotations(\"Kept\").add(first);
        outputAS.removeAll(nameAnnots);",
    );
    assert_eq!(
        project.run(TEXT, "Token Person", "string orth late"),
        [
            "Token[🙏] 🙏",
            "Kept:Token[Ana] upperInitial",
            "Person[Ana  Niño] Ana Integer(1)",
            "Token[42] 42"
        ]
    );
}

#[test]
fn return_ends_the_rule_and_end_phase_the_phase() {
    let project = Project::new().grammar(
        "Phase: P Input: Token Options: control = appelt Rule: R ({Token}):x -->
        :x { String word = gate.Utils.stringFor(doc, xAnnots);
             if (word.equals(\"b\")) return; if (word.equals(\"c\")) ctx.endPhase(); },
        :x.X = {}",
    );
    assert_eq!(project.run("a b c d", "X", ""), ["X[a]", "X[c]"]);
}

#[test]
fn what_is_outside_the_subset_is_refused_at_its_line() {
    let cases = [
        ("new java.io.FileWriter(\"notes.txt\");", "the type `java.io.FileWriter`"),
        ("Runtime.getRuntime();", "`Runtime.getRuntime()`"),
        ("new java.net.URL(\"x\");", "the type `java.net.URL`"),
        ("if (false) System.exit(1);", "`System.exit(Int)`"),
        ("doc.getClass();", "`Document.getClass()`"),
        ("nameAnnots.firstnode();", "did you mean `firstNode`?"),
        ("\"a\".substring(1, 2, 3);", "`String.substring(Int, Int, Int)`"),
        ("titleAnnots.size();", "no variable `titleAnnots`"),
        ("{ int inner = 1; } inner++;", "assigning to `inner`"),
        ("String[] parts = null;", "the type `String[]`"),
        ("switch (1) { default: }", "switch"),
        ("Object f = () -> 1;", "lambda"),
        ("Object c = new Comparator() { };", "an anonymous class"),
        ("int x = 1 << 2;", "`<<` on numbers"),
        ("int x = 1", "expected `;`"),
        (&format!("int x = {}1{};", "(".repeat(5000), ")".repeat(5000)), "nesting"),
    ];
    for (code, expected) in cases {
        let message = acting(code).refusal();
        assert!(message.contains(expected) && message.contains("grammar1.jape:5:"), "{message}");
    }
    let controlled = Project::new().grammar("ControllerStarted: { int n; } Phase: P");
    assert!(controlled.refusal().contains("a controller block"));
}

#[test]
fn printing_is_discarded_with_a_warning() {
    let application = acting("System.out.println(\"hello\");").load();
    assert!(application.warnings()[0].message().contains("discarded"));
}

#[test]
fn an_uncaught_exception_names_its_line() {
    let message = failure("int fine = 1;\nbindings.get(\"title\").size();").to_string();
    assert!(message.contains("rule `Named` threw NullPointerException"), "{message}");
    assert!(message.contains("grammar1.jape:6:"), "{message}");
}

#[test]
fn an_endless_loop_is_stopped() {
    for code in [
        "try { while (true) { nameAnnots.get(\"Token\"); } } catch (Throwable e) { }",
        "String s = \"x\"; for (;;) s += s;",
    ] {
        let message = failure(code).to_string();
        assert!(message.contains("does not end") && message.contains(".jape:5:"), "{message}");
    }
}

use super::Sample;

fn act(actions: &str) -> Vec<String> {
    let pattern = "(({Title})?:title ({Name})+:name):all";
    Sample::new("Dr Ana Cruz")
        .with("Name", "Ana", &[("gender", "f")])
        .with("Name", "Cruz", &[("gender", "x"), ("family", "yes")])
        .with("Note", "Cruz", &[])
        .run(&format!(
            "Phase: P Input: Title Name Options: control = appelt Rule: R {pattern} --> {actions}"
        ))
}

fn created(features: &str) -> String {
    act(&format!(":title.Never = {{}}, :all.P = {{ {features} }}")).split_off(3).concat()
}

#[test]
fn features_are_set_in_order() {
    assert_eq!(
        created("a = 1 b = 2.5, c = true, d = x, d = \"\\u00f1\","),
        "P[Ana Cruz] a=Integer(1) b=Float(2.5) c=Bool(true) d=ñ"
    );
    assert_eq!(created("gender = m, :name.Name, :title"), "P[Ana Cruz] gender=f");
}

#[test]
fn features_are_copied_if_present() {
    assert_eq!(created("g = :name.Name.gender, f = :name.Name.family"), "P[Ana Cruz] f=yes g=f");
    assert_eq!(created("g = :title.Title.gender, t = :title@string"), "P[Ana Cruz]");
    assert_eq!(
        created("g = :title.Title.gender else :name.Name.gender else none"),
        "P[Ana Cruz] g=f"
    );
    assert_eq!(created("g = :name.Name.age else none"), "P[Ana Cruz] g=none");
    assert_eq!(
        created("s = :name.Name@string, n = :name@length"),
        "P[Ana Cruz] n=Integer(8) s=Ana"
    );
}

#[test]
fn delete() {
    assert_eq!(act("delete :all"), ["Note[Cruz]"]);
    assert_eq!(act("delete :all.Title").len(), 3);
    assert_eq!(act("delete Note within :name, delete :name.Name"), [""; 0]);
}

#[test]
fn retype_and_update() {
    assert_eq!(
        act("retype :name.Name as Person = { gender = unknown }"),
        ["Note[Cruz]", "Person[Ana] gender=unknown", "Person[Cruz] family=yes gender=unknown"]
    );
    assert_eq!(act("update :name = { of = :all@string }")[0], "Name[Ana] gender=f of=Ana Cruz");
    assert_eq!(act("retype :name as A, retype :name as B").len(), 3);
}

#[test]
fn an_annotation_keeps_the_rule_that_made_it() {
    let mut sample = Sample::new("a");
    let grammar = "Phase: P Rule: Maker ({Token}):x --> :x.Temp = {}
        Phase: Q Input: Temp Rule: Renamer ({Temp}):x --> retype :x as Final";
    sample.try_run(grammar).unwrap();
    let (kind, maker) = (sample.store.symbol("Final"), sample.store.symbol("Maker"));
    let rules: Vec<_> = sample.store.of_kind(kind).map(|id| sample.store[id].rule).collect();
    assert_eq!(rules, [Some(maker)]);
}

use crate::sandbox::Sandbox;

#[test]
fn a_wrong_call_exits_with_2() {
    Sandbox::new().run("").fails(2, &["Usage"]);
    Sandbox::new().run("completion").fails(2, &["completions"]);
    Sandbox::new().run("train ceb=a -o m --threads 1025").fails(2, &["--threads", "1024"]);
}

#[test]
fn every_command_has_examples_and_completions() {
    let sandbox = Sandbox::new();
    sandbox.write("ngalan.bash", sandbox.run("completions bash").success());
    let help = sandbox.run("--help").success();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"completions"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(sandbox.run(&format!("{command} --help")).success().contains("Example"));
        assert!(sandbox.read("ngalan.bash").contains(command));
    }
    for action in ["pack new", "pack copy", "pack check", "pack list", "vectors align"] {
        assert!(sandbox.run(&format!("{action} --help")).success().contains("Example"));
    }
}

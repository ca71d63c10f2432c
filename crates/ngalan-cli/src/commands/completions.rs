use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, output};

/// Print a script that completes commands and options in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  ngalan completions bash > ~/.local/share/bash-completion/completions/ngalan
  ngalan completions fish > ~/.config/fish/completions/ngalan.fish";

impl Arguments {
    pub fn run(self) -> Result<()> {
        // `generate` panics if it cannot write, so it is not given the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ngalan", &mut script);
        output::write_to(None, |out| Ok(out.write_all(&script)?))
    }
}

//! The `ngalan` executable.

fn main() -> std::process::ExitCode {
    ngalan_cli::run(std::env::args_os())
}

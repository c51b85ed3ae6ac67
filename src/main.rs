//! The `lifeboard` binary.

fn main() -> std::process::ExitCode {
    lifeboard::run()
}

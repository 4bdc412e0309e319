//! The `completions` verb.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::App;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <({program} completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, app: &App) -> anyhow::Result<ExitCode> {
        let mut command = super::described_command(app);
        command.build();
        let mut command =
            command.mut_subcommands(|verb| verb.mut_args(|argument| offer_names(app, argument)));
        // `generate` panics on a failed write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, app.suite.name, &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn offer_names(app: &App, argument: clap::Arg) -> clap::Arg {
    let problems = app.suite.problems.iter();
    let mut names: Vec<&str> = match argument.get_id().as_str() {
        "problem" => problems.map(|problem| problem.about().name).collect(),
        "strategy" => {
            problems.flat_map(|problem| problem.strategies()).map(|listed| listed.idea.name).collect()
        }
        "workload" => {
            problems.flat_map(|problem| problem.workloads()).map(|workload| workload.name).collect()
        }
        _ => return argument,
    };
    names.sort_unstable();
    names.dedup();
    argument.value_parser(PossibleValuesParser::new(names))
}

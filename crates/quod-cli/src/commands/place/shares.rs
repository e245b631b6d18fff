//! `quod merge`.

use std::path::PathBuf;

use quod_report::place as report;

use crate::context::Context;
use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  quod place queen 14 n --part 1/2 --json > one.json
  quod place queen 14 n --part 2/2 --json > two.json
  quod merge one.json two.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeArguments {
    /// The outputs of `quod place … --part I/N --json`; a file may hold several
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn merge(arguments: MergeArguments, context: &Context) -> Result {
    context.no_picture("merged shares")?;
    let mut shares = Vec::new();
    for path in &arguments.files {
        shares.extend(context.read(path, report::read_shares)?);
    }
    report::merge(context, &shares)
}

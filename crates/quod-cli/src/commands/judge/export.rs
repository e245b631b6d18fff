//! `judge export`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use quod_judge::export::{File, Layout, export};
use quod_judge::run::shell;

use super::{Drawing, Named, unwritable};
use crate::context::Context;
use crate::failure::{Failure, Result};
use quod_report::Report;

const EXAMPLES: &str = "\
Examples:
  quod judge export cf-877c bombings                then: verifyproblem bombings -p config data validators
  quod judge export arc219-a tests --format oj      then, in tests: oj test -c ./a.out --judge-command ./check
  quod judge export bishops small --bound n=15      with a smaller limit
  quod judge export mine.toml mine --format icpc-2025   a problem of your own";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An ICPC problem package, or tests for online-judge-tools
    #[arg(long, default_value = "icpc", value_name = "icpc|icpc-2025|oj")]
    format: Layout,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    named: Named,
    /// The folder to write to; it is made if need be
    #[arg(help_heading = None::<&str>)]
    dir: Option<PathBuf>,
}

pub fn run(arguments: Arguments, method: &str, context: &Context) -> Result {
    let Arguments { mut named, dir, format: layout, force, drawing } = arguments;
    let dir = named.path(dir).ok_or_else(|| Failure::usage("name the folder DIR to write to"))?;
    let task = named.task(&drawing.bounds.changes, context)?;
    let export = export(&task, layout, drawing.seed, &context.budget)?;
    let files = &export.files;

    let mut paths = files.iter().map(|file| dir.join(&file.path));
    if !force && let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(format!(
            "{} exists, so nothing was written; choose another folder, or overwrite with --force",
            taken.display()
        )));
    }
    for file in files {
        let path = dir.join(&file.path);
        write(&path, file, force).map_err(|error| unwritable(&path, &error))?;
    }

    export.notes.iter().for_each(|note| context.note(note));
    let folder = shell::quote(&dir);
    let next = match layout {
        Layout::Icpc | Layout::Icpc2025 => {
            format!("verifyproblem {folder} -p config data validators")
        }
        Layout::Oj => format!("cd {folder} && oj test --judge-command ./check -c ./a.out"),
    };
    Report::new(context, "OK", method)
        .count("tests", export.tests)
        .detail("next", &next, next.as_str())
        .finish()
}

/// Replaces a link instead of writing through it.
fn write(path: &Path, file: &File, force: bool) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    if force && path.symlink_metadata().is_ok() {
        fs::remove_file(path)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if file.is_script { 0o777 } else { 0o666 },
    );
    options.write(true).create_new(true).open(path)?.write_all(&file.bytes)
}

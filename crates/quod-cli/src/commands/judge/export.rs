//! `judge export`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use quod_judge::export::{Export, File, Layout};

use super::{Drawing, Named, unwritable};
use crate::context::Context;
use crate::failure::{Failure, Result};
use quod_report::Report;

const EXAMPLES: &str = "\
Examples:
  quod judge export cf-877c bombings                then: verifyproblem bombings -p config data validators
  quod judge export arc219-a tests --format oj      then, in tests: oj test -c ./a.out --judge-command ./check
  quod judge export bishops small --bound n=15      with a smaller limit";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    pub(super) named: Named,
    /// The folder to write to; it is made if need be
    dir: PathBuf,
    /// An ICPC problem package, or tests for online-judge-tools
    #[arg(long, default_value = "icpc", value_name = "icpc|oj")]
    format: Layout,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    drawing: Drawing,
}

pub fn run(arguments: Arguments, method: &str, context: &Context) -> Result {
    let Arguments { named, dir, format: layout, force, drawing } = arguments;
    // Under Python the running program is the interpreter.
    let this =
        std::env::current_exe().ok().filter(|path| path.file_stem() == Some("quod".as_ref()));
    let fallback = this.as_deref().and_then(Path::to_str).unwrap_or("quod");
    let export = Export {
        problem: named.problem,
        bounds: &drawing.bounds.changes,
        layout,
        seed: drawing.seed,
        fallback,
    };
    let files = export.files(&context.budget)?;

    let mut paths = files.iter().map(|file| dir.join(&file.path));
    if !force && let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(format!(
            "{} exists, so nothing was written; choose another folder, or overwrite with --force",
            taken.display()
        )));
    }
    for file in &files {
        let path = dir.join(&file.path);
        write(&path, file, force).map_err(|error| unwritable(&path, &error))?;
    }

    let folder = dir.to_string_lossy();
    let folder = shell_words::quote(&folder);
    let next = match layout {
        Layout::Icpc => format!("verifyproblem {folder} -p config data validators"),
        Layout::Oj => format!("cd {folder} && oj test --judge-command ./check -c ./a.out"),
    };
    Report::new(context, "OK", method)
        .count("tests", files.iter().filter(|file| file.path.ends_with(".in")).count())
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
    options.write(true).create_new(true).open(path)?.write_all(file.text.as_bytes())
}

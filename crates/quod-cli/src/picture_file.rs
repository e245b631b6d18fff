//! The file of `--svg`, which is checked before the work that it is to show.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{self, Path, PathBuf};

use same_file::Handle;

use crate::failure::{Failure, Result};

/// Programs trust these endings, and would fail to open the picture.
const OTHER_FORMATS: [&str; 10] =
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps"];

pub struct PictureFile(PathBuf);

impl PictureFile {
    /// Leaves the file as it is, or absent.
    pub fn new(path: &Path) -> Result<Self> {
        let file = Self(path.to_owned());
        let ending = path.extension().unwrap_or_default();
        if OTHER_FORMATS.iter().any(|format| ending.eq_ignore_ascii_case(format)) {
            return Err(Failure::usage(format!(
                "{}: quod draws only SVG; write {}, and convert that if you need to",
                path.display(),
                path.with_extension("svg").display()
            )));
        }
        file.try_writing().map_err(|error| file.unwritable(&error))?;
        Ok(file)
    }

    fn try_writing(&self) -> io::Result<()> {
        match fs::metadata(&self.0) {
            Ok(found) if found.is_file() || found.is_dir() => {
                OpenOptions::new().append(true).open(&self.0).map(drop)
            }
            // Opening a pipe would already be felt at its other end.
            Ok(_) => Ok(()),
            Err(_) if self.0.is_symlink() => Ok(()),
            Err(_) => fs::File::create_new(&self.0).and_then(|_| fs::remove_file(&self.0)),
        }
    }

    /// Refuses to replace `input`, under whatever name. `-` is standard input.
    pub fn spare(&self, input: &Path) -> Result {
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let is_same = match (handle(&self.0), input.as_os_str() == "-") {
            (Some(picture), true) => Handle::stdin().is_ok_and(|input| input == picture),
            (Some(picture), false) => handle(input) == Some(picture),
            (None, true) => false,
            // A checkpoint need not exist yet.
            (None, false) => {
                !input.exists() && path::absolute(input).ok() == path::absolute(&self.0).ok()
            }
        };
        if is_same {
            return Err(Failure::usage(format!(
                "{}: the picture would overwrite an input; give --svg another name",
                self.0.display()
            )));
        }
        Ok(())
    }

    pub fn write(&self, svg: &str) -> Result {
        fs::write(&self.0, svg).map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Failure {
        Failure::usage(format!("{}: cannot write the picture: {error}", self.0.display()))
    }
}

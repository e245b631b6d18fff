//! Source files, compiled as a judge would, once.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use quod::text::quote;
use quod::{Budget, Error, Result};

use super::sources::{JavaClasses, with_local_files};
use super::{Allowance, Feed, run_command, scratch_error, stack};

const COMPILE_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Go,
    Java,
    Python,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    /// The compiler, and the words between it and `-o PROGRAM SOURCE`, or Java's `-d FOLDER`.
    pub fn compiler(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::C => ("gcc", &["-O2", "-DONLINE_JUDGE"]),
            Self::Cpp => ("g++", &["-O2", "-DONLINE_JUDGE", "-std=gnu++2a"]),
            Self::Rust => {
                ("rustc", &["-O", "--edition=2021", "--cfg=ONLINE_JUDGE", "--crate-name=main"])
            }
            Self::Go => ("go", &["build"]),
            Self::Java => ("javac", &["-encoding", "UTF-8"]),
            Self::Python => (if cfg!(windows) { "python" } else { "python3" }, &[]),
        }
    }

    /// What follows the source: libraries, and the stack where the linker sets it.
    fn linking(self) -> Vec<String> {
        let stack = match std::env::consts::OS {
            "windows" if self == Self::Rust && cfg!(target_env = "msvc") => {
                Some(format!("/STACK:{}", stack::BYTES))
            }
            "windows" => Some(format!("-Wl,--stack,{}", stack::BYTES)),
            "macos" => Some(format!("-Wl,-stack_size,{:#x}", stack::BYTES)),
            _ => None,
        };
        match self {
            Self::C | Self::Cpp => stack.into_iter().chain(["-lm".into()]).collect(),
            Self::Rust => stack.map(|stack| format!("-Clink-arg={stack}")).into_iter().collect(),
            Self::Go | Self::Java | Self::Python => Vec::new(),
        }
    }
}

/// What starts a program.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub executable: OsString,
    /// As the user would type them.
    pub words: Vec<OsString>,
}

impl Launch {
    fn plain(words: Vec<OsString>) -> Self {
        Self { executable: words[0].clone(), words }
    }

    /// `path` is where `word` leads, if it names a file.
    pub(super) fn of(word: &OsStr, path: &Path, budget: &Budget) -> Result<Self> {
        let has_folder = Path::new(word).components().count() > 1;
        let absolute = || std::path::absolute(path).map_err(|error| unreadable(path, &error));
        // A program in a problem file runs in another folder than ours.
        let located = if path.as_os_str() == word { path.to_owned() } else { absolute()? };
        let language = match Language::of(path) {
            Some(language) if path.is_file() && !(has_folder && is_script(path)) => language,
            Some(_) if !path.exists() && on_search_path(word).is_none() => {
                return Err(Error::input(format!(
                    "cannot run {}: there is no such file; check the path",
                    quote(&path.to_string_lossy())
                )));
            }
            _ => {
                return Ok(Self::plain(vec![if has_folder {
                    located.into()
                } else {
                    word.into()
                }]));
            }
        };
        Ok(match language {
            Language::Python => Self {
                executable: interpreter(budget),
                words: vec![language.compiler().0.into(), located.into()],
            },
            Language::Java => {
                let (class, folder) =
                    (JavaClasses::of(&read(path)?, path), compile(language, path, budget)?);
                let options = [
                    &format!("-Xss{}m", stack::BYTES >> 20),
                    "-XX:+UseSerialGC",
                    "-DONLINE_JUDGE=true",
                    "-cp",
                ];
                let words = ["java"].into_iter().chain(options).map(OsString::from);
                Self::plain(words.chain([folder.into(), class.main.into()]).collect())
            }
            _ => Self::plain(vec![compile(language, path, budget)?.join(program_name()).into()]),
        })
    }
}

fn on_search_path(name: &OsStr) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let candidates = std::env::split_paths(&folders).map(|folder| folder.join(name));
    candidates
        .flat_map(|path| [path.with_extension(std::env::consts::EXE_EXTENSION), path])
        .find(|path| path.is_file())
}

/// Some file systems mark every file as executable, so the first line must agree.
fn is_script(path: &Path) -> bool {
    #[cfg(unix)]
    let is_executable = path.metadata().is_ok_and(|file| {
        std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 != 0
    });
    #[cfg(not(unix))]
    let is_executable = false;
    is_executable
        && fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"#!/") || bytes.starts_with(b"#! "))
}

/// Python itself, since a version manager's wrapper takes longer than most solutions.
fn interpreter(budget: &Budget) -> OsString {
    static FOUND: std::sync::OnceLock<OsString> = std::sync::OnceLock::new();
    let name = Language::Python.compiler().0;
    let find = || {
        let mut command = Command::new(name);
        command.args(["-c", "import sys; print(sys.executable)"]);
        let run =
            run_command(&mut command, Feed::File(b""), Allowance::new(COMPILE_TIME), budget).ok();
        let path = run
            .and_then(|run| String::from_utf8(run.output).ok())
            .map(|path| PathBuf::from(path.trim_end()));
        path.filter(|path| path.is_file()).map_or(name.into(), Into::into)
    };
    FOUND.get_or_init(find).clone()
}

fn program_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", path.display()))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| unreadable(path, &error))
}

/// The folder of the cache that holds the compiled program.
fn compile(language: Language, source: &Path, budget: &Budget) -> Result<PathBuf> {
    let (compiler, options) = language.compiler();
    let Some(installed) = on_search_path(compiler.as_ref()) else {
        return Err(Error::input(format!(
            "cannot compile {}: `{compiler}` is not on the path; install it, or name a compiled program",
            source.display()
        )));
    };
    let mut hasher = DefaultHasher::new();
    (
        options,
        language.linking(),
        &installed,
        installed.metadata().and_then(|file| file.modified()).ok(),
    )
        .hash(&mut hasher);
    for file in with_local_files(source, language) {
        read(&file)?.hash(&mut hasher);
    }
    let (cache, stem) = (cache()?, source.file_stem().unwrap_or_default().to_string_lossy());
    let folder = cache.join(format!("{stem}-{:016x}", hasher.finish()));
    if folder.is_dir() {
        return Ok(folder);
    }
    let draft = tempfile::tempdir_in(&cache).map_err(scratch_error)?;
    let mut command = Command::new(compiler);
    command.args(options);
    if language == Language::Java {
        // A public class must have a file of its own name.
        let text = read(source)?;
        let copy = draft.path().join(JavaClasses::of(&text, source).file);
        fs::write(&copy, text).map_err(scratch_error)?;
        command.arg("-d").arg(draft.path()).arg(copy);
    } else {
        // The point keeps a name such as `-a.cpp` from being an option.
        let source = if source.to_string_lossy().starts_with('-') {
            Path::new(".").join(source)
        } else {
            source.into()
        };
        command
            .arg("-o")
            .arg(draft.path().join(program_name()))
            .arg(source)
            .args(language.linking());
    }
    let run = run_command(
        &mut command,
        Feed::File(b""),
        Allowance { keeps_first_errors: true, ..Allowance::new(COMPILE_TIME) },
        budget,
    )?;
    if run.ending.trouble(COMPILE_TIME).is_some() {
        let said = crate::run::printable(run.errors.trim_end());
        return Err(Error::input(format!(
            "{} does not compile; {compiler} says:\n{said}",
            source.display()
        )));
    }
    // Another process may have been quicker.
    match fs::rename(draft.path(), &folder) {
        Err(error) if !folder.is_dir() => Err(scratch_error(error)),
        _ => Ok(folder),
    }
}

fn cache() -> Result<PathBuf> {
    let variable =
        |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let folders = [
        variable("XDG_CACHE_HOME"),
        variable("LOCALAPPDATA"),
        variable("HOME").map(|home| home.join(".cache")),
    ];
    let is_usable = |folder: &PathBuf| {
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
    };
    match folders
        .into_iter()
        .flatten()
        .map(|folder| folder.join("quod").join("programs"))
        .find(is_usable)
    {
        Some(folder) => Ok(folder),
        // Others could write to a fixed name in the temporary folder.
        None => Ok(tempfile::Builder::new()
            .prefix("quod-programs-")
            .tempdir()
            .map_err(scratch_error)?
            .keep()),
    }
}

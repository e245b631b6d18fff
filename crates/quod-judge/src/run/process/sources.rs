//! What a source file says about itself: the files that it needs, and the names of its classes.

use std::fs;
use std::path::{Path, PathBuf};

use super::Language;

/// A source file, then the files near it that it includes, and those that they do.
pub(crate) fn with_local_files(source: &Path, language: Language) -> Vec<PathBuf> {
    let (mut files, mut done) = (vec![source.to_owned()], 0);
    while let Some(file) = files.get(done).cloned() {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        for line in text.lines().map(str::trim) {
            let after = |start: &str| {
                line.strip_prefix(start).and_then(|rest| rest.split([' ', ';', ',']).next())
            };
            let name = match language {
                Language::C | Language::Cpp
                    if line.starts_with('#') && line.contains("include") =>
                {
                    line.split('"').nth(1).map(String::from)
                }
                Language::Rust => {
                    after("mod ").or(after("pub mod ")).map(|name| format!("{name}.rs"))
                }
                Language::Python => {
                    after("import ").or(after("from ")).map(|name| format!("{name}.py"))
                }
                _ => None,
            };
            let path = name.map(|name| file.with_file_name(name)).filter(|path| path.is_file());
            let is_new = |path: &PathBuf| {
                files.iter().all(|known| known.canonicalize().ok() != path.canonicalize().ok())
            };
            files.extend(path.filter(is_new));
        }
        done += 1;
    }
    files
}

/// The names in a Java source.
pub(crate) struct JavaClasses {
    /// The name that its file must have.
    pub file: String,
    /// The class to run, with its package.
    pub main: String,
}

impl JavaClasses {
    pub fn of(source: &[u8], path: &Path) -> Self {
        let (text, stem) = (
            String::from_utf8_lossy(source),
            path.file_stem().unwrap_or_default().to_string_lossy(),
        );
        let (mut public, mut latest, mut main, mut package, mut depth) =
            (None, None, None, String::new(), 0);
        for line in text.lines().map(|line| line.split("//").next().unwrap_or_default().trim()) {
            let words: Vec<&str> = line
                .split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c))
                .filter(|word| !word.is_empty())
                .collect();
            let class = words
                .iter()
                .position(|&word| word == "class")
                .filter(|_| depth == 0 && !line.starts_with(['*', '/']));
            if let Some((index, &name)) =
                class.and_then(|index| Some((index, words.get(index + 1)?)))
            {
                latest = Some(name);
                public = public.or(words[..index].contains(&"public").then_some(name));
            }
            if let ["package", name] = words[..] {
                package = format!("{name}.");
            }
            main =
                main.or(latest.filter(|_| words.windows(2).any(|pair| pair == ["void", "main"])));
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        }
        Self {
            file: format!("{}.java", public.unwrap_or(&stem)),
            main: package + main.or(public).unwrap_or(&stem),
        }
    }
}

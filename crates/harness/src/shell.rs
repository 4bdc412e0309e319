//! Commands for the user to paste.

use std::ffi::OsStr;

/// The words, quoted for a POSIX shell and joined by spaces.
pub fn shell_words(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect();
    shlex::try_join(words.iter().map(String::as_str)).expect("arguments and paths hold no NUL")
}

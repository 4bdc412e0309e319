//! A screenful of a text, indented, with control characters escaped so that they don't reach the terminal.

const MOST_LINES: usize = 60;
const MOST_COLUMNS: usize = 160;

/// Whether a preview shows all of the text.
pub fn is_whole(text: &str) -> bool {
    text.lines().nth(MOST_LINES).is_none()
        && text.lines().all(|line| line.chars().nth(MOST_COLUMNS).is_none())
}

/// The first lines.
pub fn head(text: &str) -> String {
    indented(text.lines().take(MOST_LINES)) + &omission(text)
}

/// The first and the last lines. Some languages name an error above its stack trace, and others below.
pub fn ends(text: &str) -> String {
    let half = MOST_LINES / 2;
    let last = text.lines().skip(half.max(text.lines().count().saturating_sub(half)));
    indented(text.lines().take(half)) + &omission(text) + &indented(last)
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let indent = |line: &str| {
        let mut characters = line.chars();
        let shown = characters.by_ref().take(MOST_COLUMNS).map(|character| match character {
            '\t' | '\\' | '\'' | '"' => character.to_string(),
            _ => character.escape_debug().to_string(),
        });
        let shown: String = shown.collect();
        format!("    {shown}{}\n", characters.next().map_or("", |_| " ..."))
    };
    lines.map(indent).collect()
}

/// The line that stands for the lines not shown, or for an empty text.
fn omission(text: &str) -> String {
    match text.lines().count() {
        0 => "    (nothing)\n".into(),
        1..=MOST_LINES => String::new(),
        count => format!("    ... ({count} lines in all)\n"),
    }
}

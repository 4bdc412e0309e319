//! Text and tables as Markdown, in which nothing from a record can act as markup.

/// Text that Markdown shows as it is, on one line. Backticks around a plain name stay.
pub fn text(text: &str) -> String {
    let is_plain =
        |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || " -._/".contains(letter));
    let escape = |letter: char| match letter {
        '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '@' | '#' => format!("\\{letter}"),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    let part = |(index, part): (usize, &str)| match index % 2 == 1 && is_plain(part) {
        true => format!("`{part}`"),
        false => part.chars().map(escape).collect(),
    };
    text.split('`').enumerate().map(part).collect()
}

/// A table whose first row is its headings. The columns whose places are in `right` are aligned to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, right: &[usize]) -> String {
    let line = |(index, cells): (usize, Vec<String>)| {
        let line = format!("| {} |\n", cells.iter().map(|cell| text(cell)).collect::<Vec<_>>().join(" | "));
        let rule = (0..cells.len()).map(|column| if right.contains(&column) { "--:|" } else { "---|" });
        if index == 0 { format!("{line}|{}\n", rule.collect::<String>()) } else { line }
    };
    rows.into_iter().enumerate().map(line).collect()
}

/// Markdown that is hidden until the reader opens it. Markdown's escapes don't work in the `summary`,
/// so that is escaped as HTML.
pub fn folded(summary: &str, body: &str) -> String {
    format!("<details>\n{}\n\n{body}\n</details>\n", maud::html! { summary { (summary) } }.into_string())
}

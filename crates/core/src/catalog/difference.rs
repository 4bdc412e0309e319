//! The first difference between two end states, found in their `{:#?}` forms.
//!
//! That form has one field or item to a line, and indents what is nested, so it can be walked
//! without knowing the type.

use std::fmt::Debug;

/// A value that is longer than this on one line is shown only by its field that differs.
const LONGEST_SHOWN: usize = 200;

/// A bracket that is open at some line.
struct Bracket {
    line: usize,
    is_list: bool,
    items_before: usize,
}

/// "expected 4, found 5"; inside a list, "at item 3, expected ..., found ...".
pub(super) fn first_difference(expected: &dyn Debug, found: &dyn Debug) -> String {
    let texts = [expected, found].map(|value| format!("{value:#?}"));
    let [expected, found] = texts.each_ref().map(|text| text.lines().collect::<Vec<_>>());
    let at = expected.iter().zip(&found).position(|(one, other)| one != other).unwrap_or(0);
    let open = open_brackets(&expected[..at]);
    let list = open.iter().rposition(|bracket| bracket.is_list);
    let start = list.map_or(0, |list| open.get(list + 1).map_or(at, |item| item.line));
    let place = list.map(|list| format!("at item {}, ", open[list].items_before + 1));
    let [expected, found] = [expected, found].map(|lines| match one_line(&lines[start..]) {
        long if long.len() > LONGEST_SHOWN && at > start => one_line(&lines[at..]),
        whole => whole,
    });
    format!("{}expected {}, found {}", place.unwrap_or_default(), shorten(&expected), shorten(&found))
}

fn opens(line: &str) -> bool {
    line.ends_with(['[', '{', '('])
}

fn closes(line: &str) -> bool {
    line.trim_start().starts_with([']', '}', ')'])
}

/// The brackets that these lines leave open, outermost first.
fn open_brackets(lines: &[&str]) -> Vec<Bracket> {
    let mut open = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        if closes(text) {
            open.pop();
        }
        if opens(text) {
            open.push(Bracket { line, is_list: text.ends_with('['), items_before: 0 });
        } else if let Some(Bracket { items_before, .. }) = open.last_mut() {
            *items_before += 1;
        }
    }
    open
}

/// The value that starts at the first of these lines, on one line.
fn one_line(lines: &[&str]) -> String {
    if lines.first().is_none_or(|line| closes(line)) {
        return "nothing more".into();
    }
    let mut depth = 0;
    let end = lines.iter().position(|line| {
        depth += i64::from(opens(line)) - i64::from(closes(line));
        depth <= 0
    });
    let words: Vec<_> =
        lines[..end.map_or(lines.len(), |end| end + 1)].iter().map(|line| line.trim()).collect();
    let tight = [(", }", " }"), (", )", ")"), (", ]", "]"), ("( ", "("), ("[ ", "[")];
    let text = tight.into_iter().fold(words.join(" "), |text, (loose, tight)| text.replace(loose, tight));
    text.trim_end_matches(',').into()
}

/// Cuts a long text between words.
fn shorten(text: &str) -> String {
    if text.len() <= LONGEST_SHOWN {
        return text.into();
    }
    let head = &text[..text.floor_char_boundary(LONGEST_SHOWN)];
    format!("{} ...", head.rsplit_once(' ').map_or(head, |(words, _)| words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_item_that_differs_is_shown_whole() {
        let long = |odd_one| (0..500).map(|item| Some((item, item == odd_one))).collect::<Vec<_>>();
        assert_eq!(
            first_difference(&long(-1), &long(400)),
            "at item 401, expected Some((400, false)), found Some((400, true))"
        );
        assert_eq!(first_difference(&[1, 2], &[1]), "at item 2, expected 2, found nothing more");
        assert_eq!(
            first_difference(&Some((1, 2)), &Some((1, 3))),
            "expected Some((1, 2)), found Some((1, 3))"
        );
    }

    #[test]
    fn a_long_value_is_cut_between_words() {
        let shown = first_difference(&[0; 0], &[123_456; 100]);
        assert!(
            shown.starts_with("expected [], found [123456, ") && shown.ends_with(" 123456, ..."),
            "{shown}"
        );
    }
}

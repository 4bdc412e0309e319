//! Rust source, coloured by the compiler's own lexer.

use maud::{Markup, html};
use rustc_lexer::{TokenKind, tokenize};

const KEYWORDS: &str = "as break const continue crate dyn else enum false fn for if impl in let loop \
    match mod move mut pub ref return self static struct super trait true type unsafe use where while";

pub fn highlight(source: &str) -> Markup {
    let mut rest = source;
    html! {
        @for token in tokenize(source) {
            @let text = { let text; (text, rest) = rest.split_at(token.len); text };
            @match class(token.kind, text) {
                Some(class) => span class=(class) { (text) },
                None => (text),
            }
        }
    }
}

/// The CSS class of a comment, literal, keyword or type. Each is one letter, because a page has thousands.
fn class(kind: TokenKind, text: &str) -> Option<&'static str> {
    match kind {
        TokenKind::LineComment | TokenKind::BlockComment { .. } => Some("c"),
        TokenKind::Literal { .. } => Some("l"),
        TokenKind::Ident if KEYWORDS.split(' ').any(|keyword| keyword == text) => Some("k"),
        TokenKind::Ident if text.starts_with(char::is_uppercase) => Some("t"),
        _ => None,
    }
}

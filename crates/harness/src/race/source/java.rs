//! The two names that a Java source dictates: that of its file, and that of the class to run.

use regex_lite::Regex;

/// Comments and literals are matched whole, so that no word or brace inside them counts.
const TOKEN: &str = r#"(?s)//[^\r\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|[\w$\x{80}-\x{10FFFF}]+|\S"#;
/// The name that the judge required, which stands in wherever the source gives none.
const USUAL: &str = "Main";

pub struct JavaNames {
    /// The top-level public class, which `javac` wants the file to be named after.
    pub public_class: String,
    /// The class that has `main`, with its package, as `java` takes it.
    pub main_class: String,
}

impl JavaNames {
    pub fn of(source: &str) -> Self {
        let pattern = Regex::new(TOKEN).expect("a test compiles this pattern");
        let tokens = pattern.find_iter(source).map(|token| token.as_str());
        let tokens: Vec<_> =
            tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*")).collect();

        let (mut package, mut public_class, mut with_main) = (String::new(), None, Vec::new());
        // For each open brace, the class whose body it opens, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    package = rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect();
                }
                ["public", ..] if open.is_empty() => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if is_name(name) =>
                {
                    declared = Some(name);
                    public_class = public_class.or(is_public.then_some(name));
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => drop(open.pop()),
                // Before Java 25, a method without parameters can't be the entry point.
                ["void", "main", "(", parameter, ..] if !open.is_empty() => {
                    let class = open.iter().copied().collect::<Option<Vec<_>>>();
                    with_main.extend(class.map(|nesting| (parameter == ")", nesting.join("$"))));
                }
                _ => {}
            }
        }
        let public_class = public_class.unwrap_or(USUAL);
        let likeliest =
            with_main.iter().min_by_key(|(is_bare, class)| (*is_bare, class != public_class, class != USUAL));
        let main_class = package + likeliest.map_or(public_class, |(_, class)| class);
        Self { public_class: public_class.into(), main_class }
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_come_from_the_declarations_alone() {
        for (source, file, class) in [
            ("public class Main { MAIN }", "Main", "Main"),
            ("class Solution { MAIN }", "Main", "Solution"),
            (
                "package 백준 . dp;\r\npublic final class BOJ_2342_댄스 { MAIN }",
                "BOJ_2342_댄스",
                "백준.dp.BOJ_2342_댄스",
            ),
            ("class Pad { public class In {} } class Run { MAIN }", "Main", "Run"),
            ("public class Pad { Object o = Pad.class; } class Main { MAIN }", "Pad", "Main"),
            ("class Test { MAIN } public class B { MAIN }", "B", "B"),
            ("public class A { void main() {} static class B { MAIN } }", "A", "A$B"),
            ("// package a; public class X {\n/* public class Y { */ public class Z { MAIN }", "Z", "Z"),
            (r#"class A { char c = '{', d = '\''; String s = "\"{//"; } public class B { MAIN }"#, "B", "B"),
            ("class A { String s = \"\"\"\n \" { \"\"\"; } public class B { MAIN }", "B", "B"),
            (r#"@SuppressWarnings({"all"}) public record R(int x) { MAIN }"#, "R", "R"),
            ("} public class", "Main", "Main"),
        ] {
            let names = JavaNames::of(&source.replace("MAIN", "public static void main(String[] args) { }"));
            assert_eq!([names.public_class, names.main_class], [file, class], "{source}");
        }
    }
}

//! The page of a record that is no study.

use maud::{Markup, html};
use triathlon_record::Record;

use super::layout::{Frame, Link, downloads, site_links};
use super::{race, setting, versus};
use crate::chart::Palette;
use crate::names::INDEX;

pub struct Supplement<'a> {
    pub record: &'a Record,
    /// One plain word, for its folder and for links to it.
    pub name: &'static str,
    pub title: String,
    /// What follows the title.
    pub body: Markup,
}

impl<'a> Supplement<'a> {
    /// There is one for every record that is not [a study](Record::is_study).
    pub fn of(record: &'a Record, palette: &Palette) -> Option<Self> {
        versus::supplement(record, palette).or_else(|| race::supplement(record, palette))
    }

    /// `folder` is empty, or ends in a slash.
    pub fn page(&self, folder: &str, links: &[Link]) -> String {
        let (record, top) = (self.record, if folder.is_empty() { "" } else { "../" });
        let navigation = html! {
            a.home href={ (top) (INDEX) } { (record.program()) }
            (site_links(links, top, &format!("{folder}{INDEX}")))
        };
        let body = html! {
            header.opening { h1 { (self.title) } }
            div.supplement { (setting::notices(record)) (self.body) }
        };
        let footer =
            html! { p { "Every figure on this page comes from one record: " (downloads(record, "")) "." } };
        Frame::of(record, &self.title).around(navigation, body, footer)
    }
}

/// The front page of a site without a study.
pub fn contents(links: &[Link]) -> String {
    let body = html! {
        header.opening { h1 { "Results" } }
        ul { @for Link { text, path } in links { li { a href=(path) { (text) } } } }
    };
    Frame { title: "Results".into(), ..Frame::default() }.around(site_links(links, "", INDEX), body, html! {})
}

//! The `report` verb. The report crate has the tests of the site itself.
#![cfg(feature = "cli")]

mod command;
#[allow(dead_code)]
#[path = "../../crates/report/tests/report/made_up.rs"]
mod made_up;
#[allow(dead_code)]
#[path = "../../crates/report/tests/report/site.rs"]
mod site;

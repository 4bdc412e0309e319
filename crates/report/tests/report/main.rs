//! The site, as a reader and a publisher meet it. No test here needs a browser or a clock.

// The root package's tests share `made_up` and `site`, which therefore use its paths.
extern crate self as triathlon;
use triathlon_record as record;
use triathlon_report as report;

mod answers;
mod builds;
mod charts;
mod destination;
mod findings;
mod folder;
mod history;
mod labels;
mod made_up;
mod pages;
mod passes;
mod profiles;
mod race;
mod readme;
mod runs;
mod site;
mod steps;

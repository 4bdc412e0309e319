//! What the charts draw, and what can be read from a sweep.

use triathlon_record::{Point, Record};

use crate::made_up::{USUAL, changed, record, steady, usual};
use crate::site::{Site, between};

const SWEEPS: &str = "race.sweeps.html";

/// In every sweep, `walk` and `trot` take these times at 1, 10, 100 and so on.
fn swept(times: [&[f64]; 2]) -> Record {
    changed(|record| {
        for (curve, times) in
            record.problems[0].sweeps.iter_mut().flat_map(|sweep| sweep.curves.iter_mut().zip(times))
        {
            let point =
                |(power, &time)| Point { x: 10u64.pow(power), samples_ns: steady(time), ..Point::default() };
            curve.points = (0..).zip(times).map(point).collect();
        }
    })
}

#[test]
fn a_crossover_is_a_bracket_with_its_unit_in_the_sentence_and_in_the_chart() {
    Site::of(&[swept([&[10.0, 20.0, 30.0, 400.0], &[40.0, 20.0, 30.0, 100.0]])])
        .says(
            SWEEPS,
            "trot overtakes walk between 1 and 1,000 furlongs. The two are not separated from 10 to 100.",
        )
        .says(SWEEPS, "(1) trot overtakes walk: 1–1,000 furlongs")
        .says(SWEEPS, "Threads pay at 1,000 furlongs and above, and show no gain at 100.");
    Site::of(&[usual()]).omits(SWEEPS, "The two are not separated");
    Site::of(&[swept([&[20.0, 20.0], &[10.0, 10.0]])])
        .says(SWEEPS, "Threads pay at every point measured.")
        .omits(SWEEPS, "overtakes");
}

#[test]
fn every_point_is_in_a_table_and_a_division_by_size_is_said() {
    Site::of(&[usual()])
        .says(SWEEPS, "furlongswalktrot110.0 ns40.0 ns100400 ns100 ns")
        .omits(SWEEPS, "divided");
    Site::of(&[swept([&[2.0, 20.0, 200.0, 2000.0], &[3.0, 30.0, 300.0]])])
        .says(SWEEPS, "Each time is divided by the size on the horizontal axis (furlongs)")
        .says(SWEEPS, "1,0002.00 µs 2.00 ns each–");
}

#[test]
fn a_curve_that_lies_on_another_is_dashed() {
    let is_dashed = |times| Site::of(&[swept(times)]).read(SWEEPS).contains("stroke-dasharray=");
    assert!(is_dashed([&[10.0, 20.0, 400.0], &[10.0, 20.0, 100.0]]));
    assert!(!is_dashed([&[10.0, 20.0, 400.0], &[10.0, 50.0, 100.0]]));
}

#[test]
fn a_tie_gets_no_bar_and_is_named() {
    let chart = |times| Site::of(&[record(times, times)]).read("headline.svg");
    let (won, tied) = (chart(USUAL), chart([1005.0, 1000.0, 100.0]));
    assert!(won.contains("4.00× faster") && !won.contains("tied") && !won.contains("<circle"));
    assert!(tied.contains("1.00 µs · tied with walk") && tied.contains("<circle"));
    assert!(chart([8000.0, 100.0, 100.0]).contains("80.0× faster, tied with"));
}

#[test]
fn the_workloads_charts_share_one_scale() {
    let page = Site::of(&[record(USUAL, [9e6, 5e6, 1e6])]).read("race.workloads.html");
    let ticks = |workload| {
        let start = format!("aria-label=\"Strategies ranked on {workload}\"");
        let chart = between(&page, &start, "</svg>").last().unwrap();
        between(chart, "<text", "</text>").filter(|text| text.contains("class=\"s m\"")).collect::<String>()
    };
    assert!(ticks("flat").contains("1 ms") && ticks("flat") == ticks("hill"));
}

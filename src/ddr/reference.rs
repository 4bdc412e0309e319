//! The rules followed literally, and the trace and picture that come from them.

use std::collections::BTreeMap;
use std::io;

use super::{Feet, Pad, Song};
use crate::problem::{Illustration, Mark, Panel, Series};

/// The least effort to reach each stance that can be reached.
type Efforts = BTreeMap<Feet, u32>;

fn advance(efforts: &Efforts, arrow: Pad) -> Efforts {
    let mut next = Efforts::new();
    for (feet, so_far) in efforts {
        feet.press(arrow, |after, effort| {
            let best = next.entry(after).or_insert(u32::MAX);
            *best = (so_far + effort).min(*best);
        });
    }
    next
}

fn start() -> Efforts {
    Efforts::from([(Feet::START, 0)])
}

fn cheapest(efforts: &Efforts) -> (Feet, u32) {
    efforts
        .iter()
        .map(|(&feet, &effort)| (feet, effort))
        .min_by_key(|&(_, effort)| effort)
        .expect("a stance is always reachable")
}

pub(super) fn least_effort(song: &Song) -> u32 {
    cheapest(&song.arrows().fold(start(), |efforts, arrow| advance(&efforts, arrow))).1
}

/// The stance after each step of a cheapest dance.
fn best_footwork(song: &Song) -> Vec<Feet> {
    // Walking backwards, the one thing to recall is where the foot that moved came from.
    // The other foot is on the previous arrow, so a step needs only a pad for each foot.
    let mut origins: Vec<[Pad; 2]> = Vec::with_capacity(song.len());
    let (mut efforts, mut previous) = (start(), Pad::Centre);
    for arrow in song.arrows() {
        let origin = |stance: &dyn Fn(Pad) -> Feet| {
            let total =
                |&pad: &Pad| efforts.get(&stance(pad)).map_or(u32::MAX, |so_far| so_far + pad.effort(arrow));
            Pad::ALL.into_iter().min_by_key(total).expect("there are pads")
        };
        origins.push([
            origin(&|left| Feet { left, right: previous }),
            origin(&|right| Feet { left: previous, right }),
        ]);
        (efforts, previous) = (advance(&efforts, arrow), arrow);
    }
    let mut footwork = vec![cheapest(&efforts).0; song.len()];
    for step in (1..song.len()).rev() {
        let (feet, previous) = (footwork[step], song.arrow(step - 1));
        let [left, right] = origins[step];
        footwork[step - 1] = match feet.left == song.arrow(step) {
            true => Feet { left: if feet.right == previous { left } else { previous }, ..feet },
            false => Feet { right: if feet.left == previous { right } else { previous }, ..feet },
        };
    }
    footwork
}

pub(super) fn trace(song: &Song, out: &mut dyn io::Write) -> io::Result<()> {
    let (mut before, mut total) = (Feet::START, 0);
    for (step, (arrow, feet)) in (1..).zip(song.arrows().zip(best_footwork(song))) {
        let (foot, from) = if feet.left == arrow { ("left", before.left) } else { ("right", before.right) };
        let effort = from.effort(arrow);
        total += effort;
        writeln!(
            out,
            "step {step}: {foot} foot from {} to {}, effort {effort}, total {total}",
            from as u8, arrow as u8
        )?;
        before = feet;
    }
    writeln!(out, "least total effort: {total}")
}

pub(super) fn illustrate(song: &Song) -> Illustration {
    const STEPS: usize = 40;
    let footwork = best_footwork(song);
    let path = |name, foot: fn(&Feet) -> Pad| {
        let stances = std::iter::once(&Feet::START).chain(footwork.iter().take(STEPS));
        Series::new(name, Mark::Line, (0..).zip(stances.map(|feet| foot(feet) as u64)))
    };
    let arrows = Series::new(
        "arrow to press",
        Mark::Dots,
        (1..).zip(song.arrows().take(STEPS).map(|arrow| arrow as u64)),
    );
    Illustration {
        caption: "Where each foot stands during the first steps of a cheapest dance.".into(),
        x_label: "step".into(),
        panels: vec![Panel {
            y_label: "pad".into(),
            y_names: Pad::ALL.map(|pad| pad.name().into()).into(),
            series: vec![path("left foot", |feet| feet.left), path("right foot", |feet| feet.right), arrows],
        }],
    }
}

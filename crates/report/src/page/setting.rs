//! Where and how a run was made, and what to be wary of.

use maud::{Markup, html};

use super::parts::prose;
use crate::findings::runs::revision;
use crate::findings::{distinct, sentence};
use crate::units;
use triathlon_record::{Notice, NoticeKind, Record};

/// Short warnings, for the top of a page.
pub fn caveats(record: &Record) -> Vec<String> {
    let has = |kind| record.notices.iter().any(|notice| notice.kind == kind);
    let mut controls =
        record.problems.iter().flat_map(|problem| &problem.workloads).flat_map(|workload| &workload.control);
    let scope = &record.scope;
    let caveats = [
        (!scope.finished).then(|| "This run did not finish.".into()),
        scope.quick.then(|| "This is a quick run.".into()),
        scope.filter.as_ref().map(|filter| format!("Only benchmarks that match `{filter}` were run.")),
        (has(NoticeKind::Noise) || controls.any(|control| control.noisy))
            .then(|| "Noise may have disturbed some times.".into()),
        has(NoticeKind::Skipped).then(|| "Some measurements were skipped.".into()),
    ];
    caveats.into_iter().flatten().collect()
}

/// Named facts about the machine and the build.
pub fn facts(record: &Record) -> [(&'static str, String); 9] {
    let Record { machine, build, .. } = record;
    let memory = machine.memory_bytes as f64 / f64::from(1 << 30);
    [
        ("Processor", format!("{}, {}", machine.processor, units::several(machine.threads, "thread"))),
        ("Vector level", machine.vector_level.clone()),
        ("System", format!("{}, {memory:.0} GiB", machine.system)),
        ("Compiler", build.compiler.clone()),
        ("Target", build.target.clone()),
        ("Profile", build.profile.clone()),
        ("Commit", revision(record)),
        ("Date", record.date.replacen('T', " ", 1).replacen('Z', " UTC", 1)),
        ("Command", format!("`{}`", record.scope.command)),
    ]
}

pub fn notices(record: &Record) -> Markup {
    let label = |kind| match kind {
        NoticeKind::Noise => "Noise.",
        NoticeKind::Skipped => "Skipped.",
        NoticeKind::Learnable => "Small input.",
        NoticeKind::Wrong => "Wrong.",
        NoticeKind::Other => "Note.",
    };
    let groups = distinct(record.notices.iter().map(|notice| (notice.kind, &notice.next_step)));
    html! {
        @for (kind, next_step) in groups {
            @let is_alike = |notice: &&Notice| notice.kind == kind && &notice.next_step == next_step;
            @let notices = record.notices.iter().filter(is_alike);
            @let messages: Vec<_> = notices.map(|notice| prose(&sentence(&notice.message))).collect();
            div.banner {
                strong { (label(kind)) } " " (messages[0]) " " (prose(&sentence(next_step)))
                @if messages.len() > 1 {
                    details {
                        summary { (messages.len() - 1) " more like it" }
                        ul { @for message in &messages[1..] { li { (message) } } }
                    }
                }
            }
        }
    }
}

pub fn how_to_read(record: &Record) -> Markup {
    html! {
        p {
            "Times are per case, and are for solving alone unless they say otherwise. The strategies of a \
            problem run in the same rounds, in balanced order, through many distinct cases. Each ratio is the \
            median over those rounds, with its 95% interval in brackets."
        }
        p {
            "Two strategies are " em { "not separated" } " when that interval includes 1, or when the gap is \
            under " (format!("{:.0}%", record.layout_floor * 100.0)) ", which the layout of code in memory can \
            cause by itself. Neither is then called faster."
        }
        p {
            "Instructions are counted by callgrind. Branch and cache misses come from its simulation, not from \
            this processor. A step’s explanation appears only where both the time and the count that it names \
            fell."
        }
    }
}

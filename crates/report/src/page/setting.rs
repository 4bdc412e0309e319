//! Where and how a run was made, and what to be wary of.

use maud::{Markup, html};

use super::parts::prose;
use crate::findings::{distinct, sentence};
use crate::units;
use triathlon_record::{Isolation, Notice, NoticeKind, Record, describe_handovers};

/// Named facts about the machine and the build.
pub fn facts(record: &Record) -> [(&'static str, String); 10] {
    let Record { machine, build, .. } = record;
    let passes = match record.passes.len() {
        0 => format!("None recorded; {}", record.isolation),
        count => format!("{count}, {}", record.isolation),
    };
    let memory = machine.memory_bytes as f64 / f64::from(1 << 30);
    [
        ("Processor", format!("{}, {}", machine.processor, units::several(machine.threads, "thread"))),
        ("Vector level", machine.vector_level.clone()),
        ("System", format!("{}, {memory:.0} GiB", machine.system)),
        ("Compiler", build.compiler.clone()),
        ("Target", build.target.clone()),
        ("Profile", build.profile.clone()),
        ("Passes", passes),
        ("Commit", build.revision().trim_start_matches("commit ").into()),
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
    let samples =
        if record.passes.is_empty() { "those rounds" } else { "the run’s passes, each a few such rounds" };
    let coverage = match record.isolation {
        Isolation::ShuffledLayouts => {
            "An interval covers what changes from one process to the next, from one layout of the code in \
            memory to another, and over the length of the run."
        }
        Isolation::FreshProcesses => {
            "An interval covers what changes from one process to the next, and over the length of the run. It \
            does not cover the layout of the code in memory, which another build can change."
        }
        Isolation::OneProcess => {
            "An interval covers only what changes within one process. It covers neither another process nor \
            the layout of the code in memory, which another build can change."
        }
    };
    html! {
        p {
            "Times are per case, and are for solving alone in a warm loop unless they say otherwise. The \
            strategies of a problem run in the same rounds, in balanced order, through many distinct cases. \
            Each ratio is the median over " (samples) ", with its 95% interval in brackets. A figure has only \
            the digits that its interval supports."
        }
        p { (coverage) " Another machine, or this one on another day, may give other figures." }
        @if let Some(handovers) = describe_handovers(&record.passes) { p { (handovers) } }
        p { (record.separation_rule()) }
        p {
            "Instructions are counted by callgrind. Branch and cache misses come from its simulation, not from \
            this processor. A step’s explanation appears only where the time and the count that it names \
            both fell, or both rose."
        }
    }
}

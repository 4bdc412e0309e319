//! One case replayed against many rotated: the gap is what the branch predictor hides.

use std::convert::Infallible;

use super::schedule::{Effort, Pace, Rotation};
use super::{Contender, Error, Heat, Input, Instrument, Subject, interleave};
use crate::batch::Layout;
use crate::record::{Notice, Replay, WorkloadRecord};

/// The experiment. A quick run makes it on one workload per problem.
pub(super) struct Replays {
    pub quick: bool,
}

impl Instrument for Replays {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn seconds(&self, heat: &Heat) -> Option<f64> {
        (heat.first || !self.quick)
            .then_some(heat.contenders.len() as f64 * if self.quick { 0.1 } else { 0.3 })
    }

    fn measure(
        &mut self,
        heat: &Heat,
        subject: &Subject,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>, Error> {
        let (effort, rounds) = if self.quick { (Effort::QUICK, 8) } else { (Effort::RANK, 16) };
        let (cases, grain) = (subject.cases.count(), subject.grain());
        let rotation = Rotation { cases, slices: cases / grain };
        // Each round replays the first case of its own slice, or a cheap case would pass for a
        // learned one. Copies of it fill a call, so that both sides hand over batches of one size.
        let copies = |round| {
            let case = rotation.slice(round).start;
            Input::text(&subject.input.name, subject.input.slice(case..case + 1).repeat(grain), Layout::Batch)
        };
        let inputs: Vec<_> = (0..rounds).map(copies).collect();
        let replays = inputs.iter().map(|input| Subject::new(heat.problem, input));
        let replays = replays.collect::<Result<Vec<_>, _>>()?;

        for contender in heat.contenders.iter().filter(|one| matches!(one, Contender::Strategy(_))) {
            let job = subject.job(contender);
            let case_ns = job.estimate_ns(cases, grain);
            let learning = Pace { warms_up: true, ..effort.pace(case_ns * grain as f64) };
            let mut sides = [true, false].map(|replayed| {
                let (job, replays) = (&job, &replays);
                move |round: usize| {
                    let (time_ns, _) = if replayed {
                        replays[round].job(contender).turn(
                            Rotation { cases: grain, slices: 1 },
                            round,
                            learning,
                        )
                    } else {
                        job.turn(rotation, round, effort.pace(case_ns * cases as f64))
                    };
                    Ok::<_, Infallible>(time_ns)
                }
            });
            let Ok(timings) = interleave(&mut sides, rounds);
            record.replays.push(Replay {
                strategy: contender.label(),
                replayed_ns: timings.time(0),
                rotated_ns: timings.time(1),
                ratio: timings.ratio(1, 0),
                separated: timings.separated(1, 0),
            });
        }
        Ok(None)
    }
}

//! The vector level, chosen at run time. All that differs between instruction sets is in here.

#[doc(hidden)]
pub mod ops;

use std::cell::Cell;
use std::str::FromStr;
use std::{fmt, mem};

thread_local! {
    static CHOSEN: Cell<Option<Level>> = const { Cell::new(None) };
}

/// An instruction set that this machine has. It can't name one that the machine lacks.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    name: &'static str,
    #[doc(hidden)]
    pub simd: fearless_simd::Level,
}

impl Level {
    /// `avx512`, `avx2`, `sse4.2`, `neon`, or `baseline` for what the target has without asking.
    #[inline]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether the level has a byte shuffle, which looks up every lane in a small table in one instruction.
    #[doc(hidden)]
    #[inline]
    pub fn shuffles_bytes(self) -> bool {
        self.name != "baseline"
    }

    /// Whether asking for this level runs its own kernels. fearless_simd substitutes a higher level
    /// if the build enables all of that level's features.
    fn is_dispatched(self) -> bool {
        let running = fearless_simd::dispatch!(self.simd, simd => fearless_simd::Simd::level(simd));
        mem::discriminant(&running) == mem::discriminant(&self.simd)
    }

    /// Whether the build enables part of a higher level, which the compiler then uses in this level's
    /// kernels. Each feature named here is implied by those that came after it.
    fn is_exceeded_by_the_build(self) -> bool {
        const EXCEEDED: [(&str, bool); 3] = [
            ("avx2", cfg!(target_feature = "avx512f")),
            ("sse4.2", cfg!(target_feature = "avx")),
            ("baseline", cfg!(target_feature = "ssse3")),
        ];
        EXCEEDED.contains(&(self.name, true))
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name)
    }
}

impl FromStr for Level {
    type Err = String;

    /// Reads a name as a cap: a level above the machine's gives the machine's best. A level below
    /// the lowest of [`levels`] is an error.
    fn from_str(name: &str) -> Result<Self, String> {
        let cap = NAMES.iter().position(|known| name.eq_ignore_ascii_case(known));
        let cap = cap.ok_or_else(|| format!("expected a vector level, one of {}", NAMES.join(", ")))?;
        levels().find(|level| NAMES[cap..].contains(&level.name)).ok_or_else(|| {
            let lowest = levels().last().expect("some level always runs");
            format!(
                "this program was compiled to use instructions above {}, so its lowest level is {lowest}; \
                to go lower, build it without `target-cpu` and `target-feature`",
                NAMES[cap]
            )
        })
    }
}

/// This architecture's levels, best first.
const NAMES: &[&str] = cfg_select! {
    target_arch = "x86_64" => &["avx512", "avx2", "sse4.2", "baseline"],
    target_arch = "aarch64" => &["neon"],
    _ => &["baseline"],
};

/// The levels that can run, best first. There is always at least one.
///
/// A build with `target-cpu` or `target-feature` may use the enabled instructions anywhere. The levels
/// below those instructions are left out, since their names would be false.
pub fn levels() -> impl Iterator<Item = Level> {
    let detected = fearless_simd::Level::new();
    let present = cfg_select! {
        target_arch = "x86_64" => [
            detected.as_avx512().map(fearless_simd::Level::Avx512),
            detected.as_avx2().map(fearless_simd::Level::Avx2),
            detected.as_sse4_2().map(fearless_simd::Level::Sse4_2),
            detected.as_sse2().map(fearless_simd::Level::Sse2),
        ],
        _ => [Some(detected)],
    };
    let present = NAMES.iter().zip(present).filter_map(|(name, simd)| Some(Level { name, simd: simd? }));
    let mut dispatched = present.filter(|level| level.is_dispatched());
    dispatched.next().into_iter().chain(dispatched.filter(|level| !level.is_exceeded_by_the_build()))
}

/// The level of work started on this thread: the machine's best, unless inside [`with_level`].
#[inline]
pub fn level() -> Level {
    CHOSEN.get().unwrap_or_else(choose_best)
}

#[cold]
fn choose_best() -> Level {
    let best = levels().next().expect("some level always runs");
    CHOSEN.set(Some(best));
    best
}

/// Runs `work` at the given level, on this thread and on any that it spreads to.
pub fn with_level<R>(level: Level, work: impl FnOnce() -> R) -> R {
    let _restore = scopeguard::guard(CHOSEN.replace(Some(level)), |outer| CHOSEN.set(outer));
    work()
}

/// Evaluates an expression with fearless_simd's token for the current level. Only code that is inlined
/// into the expression is compiled for each level, so kernels are marked `#[inline(always)]`.
#[macro_export]
#[doc(hidden)]
macro_rules! __vectorised {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::vector::level().simd, $simd => $work)
    };
}
#[doc(hidden)]
pub use __vectorised as vectorised;

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn every_level_runs_the_kernels_that_it_is_named_for() {
        for level in levels() {
            let token = with_level(level, || vectorised!(simd => std::any::type_name_of_val(&simd)));
            let expected = match level.name() {
                "avx512" => "Avx512",
                "avx2" => "Avx2",
                "sse4.2" => "Sse4_2",
                _ => "Sse2",
            };
            assert!(token.ends_with(expected), "{level} runs {token}");
        }
    }

    #[test]
    fn the_lowest_level_covers_all_that_the_build_enables() {
        let needed = cfg_select! {
            target_feature = "avx512f" => "avx512",
            target_feature = "avx" => "avx2",
            target_feature = "ssse3" => "sse4.2",
            _ => "baseline",
        };
        assert_eq!(levels().last(), needed.parse().ok().or(levels().next()));
    }

    #[test]
    fn a_cap_is_never_exceeded() {
        let lowest = levels().last().unwrap();
        for (place, name) in NAMES.iter().enumerate() {
            match name.parse::<Level>() {
                Ok(level) => assert!(NAMES[place..].contains(&level.name()), "{name} gave {level}"),
                Err(message) => {
                    assert!(NAMES[..place].contains(&lowest.name()), "{name} was refused");
                    assert!(message.contains(&format!("its lowest level is {lowest}")), "{message}");
                }
            }
        }
    }
}

//! The vector level, chosen at run time. All that differs between instruction sets is in here.

#[doc(hidden)]
pub mod ops;

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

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
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether bytes can be looked up in a vector by one instruction, rather than one by one.
    #[doc(hidden)]
    #[inline]
    pub fn shuffles_bytes(self) -> bool {
        self.name != "baseline"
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

    /// Reads a name as a cap: a level above the machine's gives the machine's best.
    fn from_str(name: &str) -> Result<Self, String> {
        let cap = NAMES.iter().position(|known| name.eq_ignore_ascii_case(known));
        let cap = cap.ok_or_else(|| format!("expected a vector level, one of {}", NAMES.join(", ")))?;
        Ok(levels()
            .find(|level| NAMES[cap..].contains(&level.name))
            .expect("every machine has the last level"))
    }
}

/// This architecture's levels, best first.
const NAMES: &[&str] = cfg_select! {
    target_arch = "x86_64" => &["avx512", "avx2", "sse4.2", "baseline"],
    target_arch = "aarch64" => &["neon"],
    _ => &["baseline"],
};

/// The levels that this machine has, best first.
pub fn levels() -> impl Iterator<Item = Level> {
    let best = fearless_simd::Level::new();
    let present = cfg_select! {
        target_arch = "x86_64" => [
            best.as_avx512().map(fearless_simd::Simd::level),
            best.as_avx2().map(fearless_simd::Simd::level),
            best.as_sse4_2().map(fearless_simd::Simd::level),
            Some(fearless_simd::Level::baseline()),
        ],
        _ => [Some(best)],
    };
    NAMES.iter().zip(present).filter_map(|(name, simd)| Some(Level { name, simd: simd? }))
}

/// The level of work started on this thread: the machine's best, unless inside [`with_level`].
#[inline]
pub fn level() -> Level {
    CHOSEN.get().unwrap_or_else(|| {
        let best = levels().next().expect("every machine has the last level");
        CHOSEN.set(Some(best));
        best
    })
}

/// Runs `work` at the given level, on this thread and on any that it spreads to.
pub fn with_level<R>(level: Level, work: impl FnOnce() -> R) -> R {
    let _restore = scopeguard::guard(CHOSEN.replace(Some(level)), |outer| CHOSEN.set(outer));
    work()
}

/// Evaluates an expression with the token of the current level. Each level gets its own copy of
/// the code that is inlined into it, so kernels are marked `#[inline(always)]`.
#[macro_export]
#[doc(hidden)]
macro_rules! __vectorised {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::vector::level().simd, $simd => $work)
    };
}
#[doc(hidden)]
pub use __vectorised as vectorised;

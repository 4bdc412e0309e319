//! What a race found.

use super::timing::RaceTimes;
use super::trial::Failure;

/// The result of racing one program.
pub struct RaceResult {
    /// How many cases the program passed.
    pub passed: usize,
    /// Its failure, or else its times if they were asked for.
    pub outcome: Result<Option<RaceTimes>, ShrunkFailure>,
}

/// A failure, as small as it could be made.
pub struct ShrunkFailure {
    pub failure: Failure,
    /// The length of the input before shrinking.
    pub first_bytes: usize,
}

//! The strategies for [`Ddr`](super::Ddr), plainest first.

crate::problem::strategies! {
    super::Ddr:
    top_down::TopDown,
    bottom_up::BottomUp,
    rolling::Rolling,
    free_foot::FreeFoot,
    automaton::Automaton,
    four_turns::FourTurns,
    simd::Simd,
    parallel::Parallel,
}

//! The kernels of the `tallies` and `simd` strategies.
//!
//! A move has a vector stage, which computes where the balls land, and a scalar stage, which writes
//! to those cells: two lanes may hit the same cell, so that part can't be done in a vector. [`dense`],
//! [`sparse`] and [`quiet`] are three ways to play a move on the same [`Swarm`].

mod chunk;
mod columns;
mod crowds;
mod dense;
mod lane_rules;
mod quiet;
mod sorter;
mod sparse;
mod state;

pub(super) use state::Swarm;

//! The rules followed literally, sharing no code with the strategies, and the trace and picture
//! that come from them.

use std::io;

use super::{Ball, Balls, Field};
use crate::problem::{Illustration, Mark, Panel, Series};

/// What one move did.
pub(super) struct Move<'a> {
    pub number: u32,
    /// The balls as they landed, sorted by cell.
    pub landed: &'a [Ball],
    pub after: &'a [Ball],
}

impl Move<'_> {
    pub fn collisions(&self) -> impl Iterator<Item = &[Ball]> {
        self.landed.chunk_by(share_cell).filter(|met| met.len() > 1)
    }
}

pub(super) fn play(field: &Field, mut watch: impl FnMut(Move)) -> Balls {
    let mut balls = field.balls.clone();
    for number in 1..=field.moves {
        let mut landed: Vec<Ball> = balls.iter().map(|ball| fly(ball, field.side)).collect();
        landed.sort_by_key(|ball| (ball.row, ball.column));
        balls.clear();
        for met in landed.chunk_by(share_cell) {
            match met {
                [alone] => balls.push(*alone),
                _ => balls.extend(merge(met).into_iter().flatten()),
            }
        }
        watch(Move { number, landed: &landed, after: &balls });
    }
    Balls(balls)
}

fn share_cell(one: &Ball, other: &Ball) -> bool {
    (one.row, one.column) == (other.row, other.column)
}

fn fly(ball: &Ball, side: u16) -> Ball {
    let down = [-1, -1, 0, 1, 1, 1, 0, -1][usize::from(ball.direction)];
    let right = [0, 1, 1, 1, 0, -1, -1, -1][usize::from(ball.direction)];
    let jump = |place: u16, sign: i32| {
        (i32::from(place) + sign * i32::from(ball.speed)).rem_euclid(side.into()) as u16
    };
    Ball { row: jump(ball.row, down), column: jump(ball.column, right), ..*ball }
}

fn merge(met: &[Ball]) -> Option<[Ball; 4]> {
    let mass = total_mass(met) / 5;
    let speed = (met.iter().map(|ball| usize::from(ball.speed)).sum::<usize>() / met.len()) as u16;
    let alike = met.iter().all(|ball| ball.direction % 2 == met[0].direction % 2);
    let directions = if alike { [0, 2, 4, 6] } else { [1, 3, 5, 7] };
    (mass > 0).then(|| directions.map(|direction| Ball { mass, speed, direction, ..met[0] }))
}

fn total_mass(balls: &[Ball]) -> u32 {
    balls.iter().map(|ball| ball.mass).sum()
}

pub(super) fn trace(field: &Field, out: &mut dyn io::Write) -> io::Result<()> {
    /// With more balls than this, only the totals of a move are shown.
    const DETAILED: usize = 40;
    let describe = |out: &mut dyn io::Write, played: Move| -> io::Result<()> {
        let (balls, mass, cells) =
            (played.after.len(), total_mass(played.after), played.collisions().count());
        writeln!(out, "move {}: collisions {cells}, balls {balls}, total mass {mass}", played.number)?;
        for met in played.landed.chunk_by(share_cell).filter(|_| played.landed.len() <= DETAILED) {
            write!(out, "  row {}, column {}: ", met[0].row + 1, met[0].column + 1)?;
            let each = met
                .iter()
                .map(|ball| format!("mass {} speed {} direction {}", ball.mass, ball.speed, ball.direction));
            write!(out, "{}", each.collect::<Vec<_>>().join(" + "))?;
            match merge(met) {
                _ if met.len() == 1 => writeln!(out)?,
                Some(new) => {
                    let directions = new.map(|ball| ball.direction);
                    writeln!(
                        out,
                        " -> four of mass {} speed {}, directions {directions:?}",
                        new[0].mass, new[0].speed
                    )?;
                }
                None => writeln!(out, " -> nothing, as a fifth of the mass is 0")?,
            }
        }
        Ok(())
    };
    let mut balls = field.balls.clone();
    for number in 1..=field.moves {
        let mut written = Ok(());
        let one_move = Field { moves: 1, balls, ..*field };
        balls = play(&one_move, |played| written = describe(out, Move { number, ..played })).0;
        written?;
    }
    writeln!(out, "total mass: {}", total_mass(&balls))
}

pub(super) fn illustrate(field: &Field) -> Illustration {
    const MOVES: u32 = 100;
    let (mut balls, mut collisions) = (vec![(0, field.balls.len() as u64)], vec![(0, 0)]);
    play(&Field { moves: field.moves.min(MOVES), ..field.clone() }, |played| {
        balls.push((played.number.into(), played.after.len() as u64));
        collisions.push((played.number.into(), played.collisions().count() as u64));
    });
    let series = vec![
        Series::new("balls", Mark::Line, balls),
        Series::new("cells with a collision", Mark::Line, collisions),
    ];
    Illustration {
        caption: "The population during the first moves of one input.".into(),
        x_label: "move".into(),
        panels: vec![Panel::new("count", series)],
    }
}

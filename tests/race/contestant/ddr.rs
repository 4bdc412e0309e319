use crate::{Input, Mistake, invalid, number};

type Table = [[i64; 5]; 5];
const NEVER: i64 = 1 << 40;

pub fn solve(input: &mut Input, mistake: Mistake) -> i64 {
    let line = input.line();
    let mut song: Vec<_> = line.split(' ').map(|token| number(token, 0..=4) as usize).collect();
    if song.pop() != Some(0) || song.contains(&0) || song.len() > 100_000 {
        invalid("not one song");
    }
    let mut effort = [[0; 5]; 5];
    for (from, to) in (0..5).flat_map(|from: usize| (1..5).map(move |to| (from, to))) {
        effort[from][to] = match from.abs_diff(to) {
            0 => mistake.or("staying-is-free", 0, 1),
            _ if from == 0 => mistake.or("centre-by-distance", if to == 2 { 4 } else { 2 }, 2),
            2 => mistake.or("opposite-costs-three", 3, 4),
            3 => mistake.or("one-and-four-are-opposite", 4, 3),
            _ => 3,
        };
    }
    match mistake.0 {
        "first-arrow-assumed" => _ = song[0],
        "second-arrow-assumed" => _ = song[1],
        "no-room-for-the-zero" => assert!(song.len() < 100_000),
        "recursion-limit" => assert!(song.len() < 1000),
        "short-line-buffer" => song.truncate(65_536 / 2),
        "drops-the-last-arrow" => _ = song.pop(),
        "drops-repeats" => song.dedup(),
        "runs-counted-in-16-bits" => {
            let runs = song.chunk_by(|a, b| a == b).flat_map(|run| &run[..run.len() as u16 as usize]);
            song = runs.copied().collect();
        }
        "greedy" => return look_ahead(&song, &effort, 1),
        "looks-12-ahead" => return look_ahead(&song, &effort, 12),
        "looks-200-ahead" => return look_ahead(&song, &effort, 200),
        _ => {}
    }
    let least = least(&song, [0, 0], &effort, mistake.or("prunes-too-much", 1, NEVER));
    match mistake.0 {
        "effort-in-16-bits" => least as u16 as i64,
        "infinity-too-small" => least.min(266_000),
        "empty-song-is-unreached" if song.is_empty() => NEVER,
        _ => least,
    }
}

fn least(song: &[usize], feet: [usize; 2], effort: &Table, margin: i64) -> i64 {
    let (mut best, mut least) = ([[NEVER; 5]; 5], 0);
    best[feet[0]][feet[1]] = 0;
    for &arrow in song {
        let mut next = [[NEVER; 5]; 5];
        for (left, right) in (0..25).map(|both| (both / 5, both % 5)) {
            let so_far = best[left][right];
            if so_far - least <= margin && right != arrow {
                next[arrow][right] = next[arrow][right].min(so_far + effort[left][arrow]);
            }
            if so_far - least <= margin && left != arrow {
                next[left][arrow] = next[left][arrow].min(so_far + effort[right][arrow]);
            }
        }
        best = next;
        least = *best.as_flattened().iter().min().unwrap();
    }
    least
}

/// Chooses each foot by what is best for the next few arrows alone.
fn look_ahead(song: &[usize], effort: &Table, arrows: usize) -> i64 {
    let (mut feet, mut total) = ([0, 0], 0);
    for (step, &arrow) in song.iter().enumerate() {
        let ahead = &song[step + 1..song.len().min(step + arrows)];
        let options = [feet, [feet[1], feet[0]]].into_iter().filter(|[_, other]| *other != arrow);
        let cost =
            |&[from, other]: &[usize; 2]| effort[from][arrow] + least(ahead, [arrow, other], effort, NEVER);
        let [from, other] = options.min_by_key(cost).unwrap();
        (feet, total) = ([arrow, other], total + effort[from][arrow]);
    }
    total
}

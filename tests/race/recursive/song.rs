fn effort(from: usize, to: usize) -> u32 {
    match from.abs_diff(to) {
        0 => 1,
        _ if from == 0 => 2,
        2 => 4,
        _ => 3,
    }
}

fn least(song: &[usize], memo: &mut [[u32; 5]], at: usize, last: usize, other: usize) -> u32 {
    if song[at] != 0 && memo[at][other] == 0 {
        let stay = effort(last, song[at]) + least(song, memo, at + 1, song[at], other);
        let swap = effort(other, song[at]) + least(song, memo, at + 1, song[at], last);
        memo[at][other] = stay.min(swap);
    }
    memo[at][other]
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let song: Vec<usize> = text.split_whitespace().map(|arrow| arrow.parse().unwrap()).collect();
    println!("{}", least(&song, &mut vec![[0; 5]; song.len()], 0, 0, 0));
}

use triathlon::batch::{Layout, answer};
use triathlon::marble::{EndState, Game, KeyToKey, Marble, SquareKind};
use triathlon::problem::{Problem, Rng, write_line};

use crate::{check, parse, trace, workload};

/// A carelessly drawn game, which may well go bankrupt or be refused.
pub fn random_game(rng: &mut Rng, side: u64, rolls: u64) -> String {
    let (ordinary, mut text) = (4 * side - 8, String::new());
    let [cash, salary, amount, price] =
        [(); 4].map(|()| [3, 100, 100_000, 10_000_000][rng.below(4) as usize]);
    let (cards, kinds, key_odds) = (rng.within(1..=ordinary), rng.within(1..=4), rng.below(5));
    write_line(&mut text, &[side, rng.within(1..=cash), rng.within(1..=salary), cards]);
    for _ in 0..cards {
        let kind = rng.within(1..=kinds);
        write_line(&mut text, &[kind, rng.within(1..=if kind == 4 { ordinary + 3 } else { amount })]);
    }
    for _ in 0..ordinary {
        text += &if rng.below(4) < key_odds {
            "G\n".into()
        } else {
            format!("L {}\n", rng.within(1..=price.min(100_000)))
        };
    }
    write_line(&mut text, &[rolls]);
    (0..rolls).for_each(|_| write_line(&mut text, &[rng.within(1..=6), rng.within(1..=6)]));
    text
}

fn random_games(seed: u64, count: u64, sides: [u64; 2], rolls: [u64; 2]) -> String {
    let mut rng = Rng::new(seed);
    let draw = |_| {
        let (side, rolls) = (rng.within(sides[0]..=sides[1]), rng.within(rolls[0]..=rolls[1]));
        random_game(&mut rng, side, rolls)
    };
    (0..count).map(draw).collect()
}

#[test]
fn games_that_end_in_every_way_agree() {
    let text = random_games(1, 12_000, [3, 10], [1, 70]);
    let ending = |game: &Game| {
        Marble::reference(game).ok().map(|end| (end.won, end.rolls as usize == game.rolls().len()))
    };
    let endings: Vec<_> = parse::<Marble>(&text).iter().map(ending).collect();
    for way in [None, Some((true, true)), Some((false, true)), Some((false, false))] {
        assert!(endings.iter().filter(|&&ending| ending == way).count() > 200, "{way:?}");
    }
    check::<Marble>(&text);
}

#[test]
fn every_batch_tail_agrees() {
    (1..=135).for_each(|count| check::<Marble>(&random_games(count, count, [9, 10], [50, 60])));
}

#[test]
fn large_boards_and_long_games_agree() {
    check::<Marble>(&random_games(2, 400, [3, 100], [1, 300]));
    check::<Marble>(&random_games(6, 3_000, [11, 100], [1, 66]));
    check::<Marble>(&random_games(7, 3_000, [11, 12], [1, 64]));
    check::<Marble>(&random_games(3, 400, [10, 11], [60, 68]));
    check::<Marble>(&random_games(4, 700, [3, 10], [1, 2_500]));
    check::<Marble>(&random_games(5, 2, [100, 100], [1_000_000; 2]));
}

/// A lone game becomes an automaton from four rolls for each card and distance: here from 80 to 6,144.
#[test]
fn lone_games_agree_with_and_without_the_automaton() {
    (0..600)
        .for_each(|seed| check::<Marble>(&random_games(seed, 1, [3, 3 + seed % 12], [1, 20 * seed + 90])));
}

/// Vector lanes hold 32 bits, and set the rest aside.
#[test]
fn money_beyond_32_bits_agrees() {
    let game = |cards: &str, dice: &[(usize, &str)]| {
        let rolls: usize = dice.iter().map(|(times, pairs)| times * pairs.split(' ').count() / 2).sum();
        let dice: String = dice.iter().map(|(times, pairs)| format!("{pairs}\n").repeat(*times)).collect();
        format!("3 10000000 10000000 1\n{cards}\nG G G G\n{rolls}\n{dice}")
    };
    // Round the keys, donating the salary; then onto the fund, or not.
    let hoard = [(1, "1 2"), (1_000, "4 4"), (1, "4 5"), (70, "4 4")];
    // The most that a roll earns; and spending a fortune down to bankruptcy.
    let games = [
        game("3 10000000", &hoard),
        game("3 10000000", &hoard[..2]),
        game("4 7", &[(1, "1 2"), (500, "5 6 6 6 6 5")]),
        game("2 10000000", &[(1, "1 2"), (1_000, "6 6"), (800, "1 1")]),
    ];
    let ends: Vec<_> =
        parse::<Marble>(&games.concat()).iter().map(|game| Marble::reference(game).unwrap()).collect();
    assert!(ends[0].cash > 1 << 32 && ends[1].fund > 1 << 32 && ends[2].cash > 1 << 32, "{ends:?}");
    assert!((1_600..1_700).contains(&ends[3].rolls) && !ends[3].won, "{ends:?}");
    check::<Marble>(&games.concat().repeat(16));
    games.iter().for_each(|game| check::<Marble>(game));
}

/// On a ring of 40, a move of 38 from square 32 laps it and ends on space travel: two salaries a time.
#[test]
fn the_richest_short_games_on_a_large_board_agree() {
    let board: String =
        (1..=36).map(|city| if [11, 22, 29].contains(&city) { "G " } else { "L 1 " }).collect();
    let text = format!(
        "11 10000000 10000000 3\n1 10000000\n1 10000000\n4 38\n{board}\n64\n{}",
        "6 6\n6 6\n4 4\n".repeat(21) + "6 6\n"
    );
    assert_eq!(Marble::reference(&parse::<Marble>(&text)[0]).unwrap().cash / 10_000_000, 1 + 21 * 4 + 1);
    check::<Marble>(&text.repeat(20));
}

#[test]
fn bankruptcy_keeps_the_state_from_before_the_payment() {
    let text = "3 5 1 1\n3 6\nL 1 G L 1 L 1\n2\n1 2\n1 1\n";
    let game = &parse::<Marble>(text)[0];
    assert_eq!(
        Marble::reference(game),
        Ok(EndState { won: false, rolls: 1, square: 3, cash: 5, fund: 0, unsold: 3 })
    );
    assert!(trace::<Marble>(game).contains("roll 1: card 1: can't pay 6, and is bankrupt (cash 5"));
    check::<Marble>(&text.repeat(20));
}

#[test]
fn a_move_card_onto_a_key_is_refused_with_its_roll_and_card() {
    let text = "\n3 5 1 2\n1 1\n4 2\nG G G G\n2\n1 2\n1 1\n";
    assert_eq!(Marble::reference(&parse::<Marble>(text)[0]), Err(KeyToKey { roll: 2, card: 2 }));
    let error = answer::<Marble>(text, Layout::Single, None).unwrap_err();
    assert!(error.line == 2 && error.message.contains("card 2 does on roll 2"), "{error}");
}

#[test]
fn workloads_play_all_sixty_rolls_to_both_verdicts() {
    for (name, squares, keys) in
        [("mixed", 36, 16), ("cities", 36, 2), ("keys", 36, 28), ("small-board", 8, 1)]
    {
        let games = workload::<Marble>(name, 4_096);
        let mut wins = 0;
        for game in &games {
            let key_squares = game.board().iter().filter(|square| square.kind() == SquareKind::Key).count();
            assert_eq!((game.board().len(), key_squares, game.deck().len()), (squares, keys, squares - 4));
            let end = Marble::reference(game).unwrap();
            assert!(end.rolls == 60 && !trace::<Marble>(game).contains("bankrupt"));
            wins += usize::from(end.won);
        }
        assert!((1_000..3_000).contains(&wins), "{name}: {wins}");
    }
}

use crate::{Input, Mistake, invalid, number};

const MONEY: i64 = 10_000_000;

struct Game<'a> {
    mistake: Mistake<'a>,
    edge: i64,
    salary: i64,
    cards: Vec<[i64; 2]>,
    /// None for a key or a corner.
    prices: Vec<Option<i64>>,
    owned: Vec<bool>,
    square: i64,
    cash: i64,
    fund: i64,
    drawn: usize,
    held: i64,
    island_visits: i64,
    bankrupt: bool,
}

pub fn solve(input: &mut Input, mistake: Mistake) -> bool {
    let [side, cash, salary, cards] = input.numbers([3..=10, 1..=MONEY, 1..=MONEY, 1..=32]);
    let cards: Vec<_> = (0..cards).map(|_| input.numbers([1..=4, 1..=MONEY])).collect();
    if cards.len() as i64 > 4 * side - 8 || cards.iter().any(|&[kind, far]| kind == 4 && far > 4 * side - 5) {
        invalid("the deck");
    }
    let edge = side - 1;
    let price =
        |line: &str| (line != "G").then(|| number(line.strip_prefix("L ").unwrap_or("?"), 1..=100_000));
    let prices: Vec<_> =
        (0..4 * edge).map(|at| if at % edge == 0 { None } else { price(input.line()) }).collect();
    let [rolls] = input.numbers([1..=60]);
    let mut rolls: Vec<_> = (0..rolls).map(|_| input.numbers([1..=6, 1..=6])).collect();
    rolls.truncate(mistake.or("last-roll-dropped", rolls.len() - 1, mistake.or("room-for-59-rolls", 59, 60)));
    let owned = vec![false; prices.len()];
    let (square, fund, drawn, held, island_visits, bankrupt) = (0, 0, 0, 0, 0, false);
    Game {
        mistake,
        edge,
        salary,
        cards,
        prices,
        owned,
        square,
        cash,
        fund,
        drawn,
        held,
        island_visits,
        bankrupt,
    }
    .play(&rolls)
}

impl Game<'_> {
    fn play(&mut self, rolls: &[[i64; 2]]) -> bool {
        let mistake = self.mistake;
        for (index, &[first, second]) in rolls.iter().enumerate() {
            let was_held = self.held > 0;
            let double = first == second && !mistake.is("doubles-do-not-free");
            self.held = if double { 0 } else { (self.held - 1).max(0) };
            let slips = mistake.is(if double { "escape-double-moves" } else { "third-roll-moves" });
            if !was_held || (self.held == 0 && slips) {
                self.go(first + second, false, index + 1 == rolls.len());
            }
            if mistake.is("arriving-by-double-is-not-held") && double {
                self.held = 0;
            }
            if self.bankrupt && !mistake.is("plays-on-in-debt") {
                let excused = mistake.is("last-roll-cannot-bankrupt") && index + 1 == rolls.len();
                return (excused || mistake.is("owning-all-excuses-bankruptcy")) && self.owns_all();
            }
            if mistake.is("wins-at-the-last-purchase") && self.owns_all() {
                return true;
            }
        }
        self.owns_all()
            && !(mistake.is("ending-held-loses") && self.held > 0)
            && !(mistake.is("ending-penniless-loses") && self.cash == 0)
            && !(mistake.is("no-city-loses") && !self.owned.contains(&true))
    }

    fn owns_all(&self) -> bool {
        let squares = self.mistake.or("last-square-unchecked", self.prices.len() - 1, self.prices.len());
        (0..squares.min(self.mistake.or("owners-in-32-bits", 32, 36)))
            .all(|at| self.prices[at].is_none() || self.owned[at])
    }

    fn go(&mut self, steps: i64, by_card: bool, last: bool) {
        let (mistake, ring) = (self.mistake, 4 * self.edge);
        let (laps, square) = ((self.square + steps) / ring, (self.square + steps) % ring);
        let laps = match mistake.0 {
            "one-salary-a-move" => laps.min(1),
            "no-salary-for-stopping-on-start" => laps - i64::from(square == 0),
            "two-salaries-for-stopping-on-start" => laps + i64::from(square == 0),
            "no-salary-by-card" if by_card => 0,
            "no-salary-for-a-card-onto-start" if by_card && square == 0 => 0,
            "lap-seen-by-a-lower-square" => i64::from(square < self.square),
            _ => laps,
        };
        let late = mistake.or("salary-after-the-square", laps, 0);
        self.square = square;
        self.earn((laps - late) * self.salary);
        let corner = (square % self.edge == 0).then_some(square / self.edge);
        let skipped = [
            "card-onto-city-is-idle",
            "card-onto-island-is-idle",
            "card-onto-fund-is-idle",
            "card-onto-space-is-idle",
        ];
        let idle = mistake.is(skipped[corner.unwrap_or(0) as usize])
            || (last && mistake.is("last-move-card-is-idle"));
        match (corner, self.prices[square as usize]) {
            _ if by_card && idle => {}
            (Some(corner), _) => self.corner(corner),
            (_, Some(price)) => self.city(price),
            _ if by_card && mistake.is("none") => invalid("a move card ends on a key"),
            _ if by_card => {}
            _ => self.key(last),
        }
        self.earn(late * self.salary);
    }

    fn earn(&mut self, amount: i64) {
        self.cash = match self.mistake.0 {
            "cash-in-a-float" => (self.cash + amount) as f32 as i64,
            "cash-capped" => (self.cash + amount).min(5 * MONEY),
            _ => self.cash + amount,
        };
    }

    fn corner(&mut self, corner: i64) {
        let mistake = self.mistake;
        if corner == 1 {
            self.island_visits += 1;
            self.held = match mistake.0 {
                "held-for-two" => 2,
                "held-for-four" => 4,
                "held-only-once" if self.island_visits > 1 => 0,
                "third-stay-is-short" if self.island_visits == 3 => 2,
                _ => 3,
            };
        } else if corner == 2 {
            self.earn(mistake.or("fund-in-24-bits", self.fund % (1 << 24), self.fund));
            self.fund = mistake.or("fund-is-not-emptied", self.fund, 0);
        } else if corner == 3 {
            self.square = mistake.or("space-stays-put", self.square, 0);
            self.earn(
                self.salary * mistake.or("space-pays-nothing", 0, mistake.or("space-pays-twice", 2, 1)),
            );
            self.held = mistake.or("space-uses-a-roll", 1, 0);
        }
    }

    fn city(&mut self, price: i64) {
        let (mistake, at) = (self.mistake, self.square as usize);
        let price = mistake.or("price-in-16-bits", price % 65_536, price);
        let spare = mistake.or("exact-price-is-not-enough", 1, mistake.or("buys-one-coin-short", -1, 0));
        if self.owned[at] && !mistake.is("owned-city-is-paid-again") {
            return;
        }
        if self.cash >= price + spare || mistake.is("buys-on-credit") {
            self.cash -= mistake.or("cities-are-free", 0, price);
            self.owned[at] = true;
        } else if mistake.is("dear-city-bankrupts") {
            (self.bankrupt, self.owned[at]) = (true, false);
        } else if mistake.is("dear-city-takes-all") {
            self.cash = 0;
        }
    }

    fn key(&mut self, last: bool) {
        let (mistake, deck) = (self.mistake, self.cards.len());
        let index = match mistake.0 {
            "deck-does-not-restart" => self.drawn,
            "last-card-repeats" => self.drawn.min(deck - 1),
            "deck-from-the-bottom" => deck - 1 - self.drawn % deck,
            "room-for-30-cards" => self.drawn % deck.min(30),
            _ => self.drawn % deck,
        };
        let Some(&[kind, amount]) = self.cards.get(index) else { return };
        self.drawn += usize::from(kind != 4 || !mistake.is("move-card-stays-on-top"));
        if kind == 1 {
            return self.earn(amount);
        } else if kind == 4 {
            return self.go(mistake.or("move-card-at-most-12", amount.min(12), amount), true, last);
        }
        let [exact, forgiven] = [
            ["exact-bill-bankrupts", "bill-never-bankrupts"],
            ["exact-donation-bankrupts", "donation-never-bankrupts"],
        ][kind as usize - 2];
        self.bankrupt |= self.cash < amount + mistake.or(exact, 1, 0) && !mistake.is(forgiven);
        self.cash -= amount;
        self.cash = mistake.or(forgiven, self.cash.max(0), self.cash);
        match (kind, mistake.0) {
            (3, "donations-are-lost") => {}
            (3, "fund-keeps-the-last-donation") => self.fund = amount,
            (3, _) | (2, "bills-go-to-the-fund") => self.fund += amount,
            _ => {}
        }
    }
}

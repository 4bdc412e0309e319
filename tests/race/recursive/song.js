const song = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
const memo = song.map(() => [0, 0, 0, 0, 0]);

const effort = (from, to) => (from === to ? 1 : from === 0 ? 2 : Math.abs(from - to) === 2 ? 4 : 3);

function least(at, last, other) {
  if (song[at] && !memo[at][other]) {
    const stay = effort(last, song[at]) + least(at + 1, song[at], other);
    const swap = effort(other, song[at]) + least(at + 1, song[at], last);
    memo[at][other] = Math.min(stay, swap);
  }
  return memo[at][other];
}

console.log(String(least(0, 0, 0)));

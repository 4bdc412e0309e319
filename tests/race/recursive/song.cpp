#include <array>
#include <functional>
#include <iostream>
#include <vector>

#if !defined(ONLINE_JUDGE) || !defined(BOJ) || !defined(__OPTIMIZE__)
#error These are not the settings of the judge.
#endif

int effort(int from, int to) { return from == to ? 1 : from == 0 ? 2 : abs(from - to) == 2 ? 4 : 3; }

int main() {
    std::vector<int> song;
    for (int arrow; std::cin >> arrow && arrow;) song.push_back(arrow);
    std::vector<std::array<int, 5>> memo(song.size());
    std::function<int(size_t, int, int)> least = [&](size_t at, int last, int other) {
        if (at == song.size()) return 0;
        if (memo[at][other]) return memo[at][other];
        int stay = effort(last, song[at]) + least(at + 1, song[at], other);
        int swap = effort(other, song[at]) + least(at + 1, song[at], last);
        return memo[at][other] = std::min(stay, swap);
    };
    std::cout << least(0, 0, 0) << '\n';
}

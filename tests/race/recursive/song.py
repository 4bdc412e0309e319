import sys

sys.setrecursionlimit(10**6)
song = list(map(int, input().split()))
memo = [[0] * 5 for _ in song]


def effort(start, end):
    return 1 if start == end else 2 if start == 0 else 4 if abs(start - end) == 2 else 3


def least(at, last, other):
    if song[at] and not memo[at][other]:
        stay = effort(last, song[at]) + least(at + 1, song[at], other)
        swap = effort(other, song[at]) + least(at + 1, song[at], last)
        memo[at][other] = min(stay, swap)
    return memo[at][other]


print(least(0, 0, 0))

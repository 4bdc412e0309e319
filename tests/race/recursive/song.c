#include <stdio.h>
#include <stdlib.h>

static int song[100001], memo[100001][5];

static int effort(int from, int to) { return from == to ? 1 : from == 0 ? 2 : abs(from - to) == 2 ? 4 : 3; }

static int least(int at, int last, int other) {
    /* As large as the frames of a solution that keeps some arrays. */
    volatile char frame[200];
    frame[0] = 0;
    if (song[at] == 0) return 0;
    if (memo[at][other]) return memo[at][other];
    int stay = effort(last, song[at]) + least(at + 1, song[at], other);
    int swap = effort(other, song[at]) + least(at + 1, song[at], last);
    return memo[at][other] = (stay < swap ? stay : swap) + frame[0];
}

int main(void) {
    for (int at = 0; scanf("%d", &song[at]) == 1 && song[at]; at++) {}
    printf("%d\n", least(0, 0, 0));
}

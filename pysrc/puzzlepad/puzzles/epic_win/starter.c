#include <stdio.h>
#include <string.h>

const char *MOVES = "RPS";

int main(void) {
    int n;
    scanf("%d", &n);
    // This machine wins every round, but only
    // if the opponent starts in state 1.
    printf("%d\n", n);
    for (int q = 1; q <= n; q++) {
        // State q plays move, then goes to
        // next[x] if we played MOVES[x].
        char move;
        int next[3];
        scanf(" %c", &move);
        for (int x = 0; x < 3; x++) scanf("%d", &next[x]);
        int x = (strchr(MOVES, move) - MOVES + 1) % 3;
        int to = next[x];
        printf("%c %d %d %d\n", MOVES[x], to, to, to);
    }
}

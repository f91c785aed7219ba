#include <stdio.h>

// Who last took each card: 3C is [3][2].
int holder[9][4];

int main(void) {
    int n;
    scanf("%d", &n);
    for (int number = 1; number <= n; number++) {
        int x, y, set;
        char verb, letter, reply[4];
        scanf("%d %c %d", &x, &verb, &y);
        if (verb == 'Q') continue;  // x lays down set y.
        scanf("%d%c %s", &set, &letter, reply);
        int *taker = &holder[set][letter - 'A'];
        // This catches only the plainest lie: denying
        // a card that everyone saw you take.
        if (reply[0] == 'n' && *taker == y) {
            printf("no\n%d\n", number);
            return 0;
        }
        if (reply[0] == 'y') *taker = x;
    }
    puts("yes");
}

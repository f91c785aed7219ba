#include <stdio.h>

// The key for a step is KEYS[1 - dy][1 + dx].
// y grows upwards.
const char *KEYS[] = {"QWE", "A D", "ZXC"};

int main(void) {
    int n;
    scanf("%d", &n);
    while (n--) {
        int x, y;
        scanf("%d %d", &x, &y);
        // Straight home, with no thought for the
        // others. Can you keep them apart?
        while (x != 0 || y != 0) {
            int dx = (x < 0) - (x > 0);
            int dy = (y < 0) - (y > 0);
            putchar(KEYS[1 - dy][1 + dx]);
            x += dx;
            y += dy;
        }
        putchar('\n');
    }
}

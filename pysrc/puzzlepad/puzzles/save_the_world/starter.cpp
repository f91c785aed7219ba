#include <bits/stdc++.h>
using namespace std;

// The key for a step is KEYS[1 - dy][1 + dx].
// y grows upwards.
const string KEYS[] = {"QWE", "A D", "ZXC"};

// Straight home, with no thought for the others.
// Can you keep them apart?
string orders(int x, int y) {
    string keys;
    while (x != 0 || y != 0) {
        int dx = (x < 0) - (x > 0);
        int dy = (y < 0) - (y > 0);
        keys += KEYS[1 - dy][1 + dx];
        x += dx;
        y += dy;
    }
    return keys;
}

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> heroes(n);
    for (auto &[x, y] : heroes) cin >> x >> y;
    for (auto [x, y] : heroes)
        cout << orders(x, y) << '\n';
}

#include <bits/stdc++.h>
using namespace std;

const string MOVES = "RPS";

int main() {
    int n;
    cin >> n;
    // State q plays move[q], then goes to
    // next[q][x] if we played MOVES[x].
    vector<char> move(n + 1);
    vector<array<int, 3>> next(n + 1);
    for (int q = 1; q <= n; q++) {
        cin >> move[q];
        for (int &target : next[q]) cin >> target;
    }

    // This machine wins every round, but only
    // if the opponent starts in state 1.
    cout << n << '\n';
    for (int q = 1; q <= n; q++) {
        int x = (MOVES.find(move[q]) + 1) % 3;
        cout << MOVES[x];
        for (int seen = 0; seen < 3; seen++)
            cout << ' ' << next[q][x];
        cout << '\n';
    }
}

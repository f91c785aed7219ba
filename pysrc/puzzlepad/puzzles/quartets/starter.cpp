#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    // Who last took each card, such as "3C".
    map<string, int> holder;
    for (int number = 1; number <= n; number++) {
        int x, y;
        string verb, card, reply;
        cin >> x >> verb >> y;
        if (verb == "Q") continue;  // x lays down set y.
        cin >> card >> reply;
        // This catches only the plainest lie: denying
        // a card that everyone saw you take.
        if (reply == "no" && holder[card] == y) {
            cout << "no\n" << number << '\n';
            return 0;
        }
        if (reply == "yes") holder[card] = x;
    }
    cout << "yes\n";
}

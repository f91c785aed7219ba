#include <bits/stdc++.h>
using namespace std;

int main(int argc, char **argv) {
    mt19937 rng(atoi(argv[1]));
    int n = rng() % 20 + 1;
    cout << n << "\n";
    for (int i = 0; i < n; i++) cout << rng() % 100 + 1 << " \n"[i == n - 1];
}

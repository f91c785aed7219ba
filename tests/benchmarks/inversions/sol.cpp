#include <bits/stdc++.h>
using namespace std;

const int N = 200005;
int n, counts[N];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    vector<int> values = a;
    sort(values.begin(), values.end());
    long long inversions = 0;
    for (int i = n - 1; i >= 0; i--) {
        int rank = lower_bound(values.begin(), values.end(), a[i]) - values.begin() + 1;
        for (int k = rank - 1; k > 0; k -= k & -k) inversions += counts[k];
        for (int k = rank; k <= n; k += k & -k) counts[k]++;
    }
    cout << inversions << "\n";
}

// The contents of the precompiled header.
#include <bits/stdc++.h>
#include <judge/gnu.h>
#include <judge/pb_ds/hash_table.h>
#include <judge/pb_ds/tree.h>
#include <judge/placeholders.h>
#include <judge/sizes.h>
// g++'s standard headers include these, or declare parts of them.
#include <sys/time.h>
#include <unistd.h>

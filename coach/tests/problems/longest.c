/* The most edges on a path of an acyclic graph. */
#include <stdio.h>

int first[100001], next[100001], to[100001], known[100001];

int vertices_from(int v) {
    if (known[v]) return known[v];
    int most = 0;
    for (int e = first[v]; e; e = next[e]) {
        int further = vertices_from(to[e]);
        if (further > most) most = further;
    }
    return known[v] = most + 1;
}

int main(void) {
    int n, m, from, best = 0;
    scanf("%d %d", &n, &m);
    for (int e = 1; e <= m; e++) scanf("%d %d", &from, &to[e]), next[e] = first[from], first[from] = e;
    for (int v = 1; v <= n; v++) best = vertices_from(v) > best ? known[v] : best;
    printf("%d\n", best - 1);
}

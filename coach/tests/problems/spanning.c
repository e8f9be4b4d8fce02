/* The weight of a lightest spanning forest, and its number of trees. */
#include <stdio.h>
#include <stdlib.h>

int edges[200000][3], leaders[100001];

int lighter(const void *a, const void *b) { return ((int *)a)[2] - ((int *)b)[2]; }
int find(int v) { return leaders[v] ? leaders[v] = find(leaders[v]) : v; }

int main(void) {
    int n, m;
    long long total = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", edges[i], edges[i] + 1, edges[i] + 2);
    qsort(edges, m, sizeof *edges, lighter);
    int trees = n;
    for (int i = 0; i < m; i++) {
        int a = find(edges[i][0]), b = find(edges[i][1]);
        if (a != b) leaders[a] = b, total += edges[i][2], trees--;
    }
    printf("%lld %d\n", total, trees);
}

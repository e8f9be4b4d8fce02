/* The height of a tree given by parents, and the weight of another that is given by edges. */
#include <stdio.h>

int depth[100001];

int main(void) {
    int n, parent, height = 0, weight;
    long long total = 0;
    scanf("%d", &n);
    for (int v = 2; v <= n; v++) {
        scanf("%d", &parent);
        depth[v] = depth[parent] + 1;
        if (depth[v] > height) height = depth[v];
    }
    for (int e = 1; e < n; e++) scanf("%*d %*d %d", &weight), total += weight;
    printf("%d %lld\n", height, total);
}

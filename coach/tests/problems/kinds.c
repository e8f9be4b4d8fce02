/* For each case, how many different values there are, and how many neighbours are equal. */
#include <stdio.h>
#include <string.h>

int a[200001], seen[5000001];

int main(void) {
    int t, n;
    for (scanf("%d", &t); t--;) {
        int kinds = 0, ties = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        for (int i = 0; i < n; i++) kinds += !seen[a[i]]++;
        for (int i = 0; i + 1 < n; i++) ties += a[i] == a[i + 1];
        for (int i = 0; i < n; i++) seen[a[i]] = 0;
        printf("%d %d\n", kinds, ties);
    }
}

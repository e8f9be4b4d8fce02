/* Among different points in order: the widest gap doubled, and the longest run with gaps of 1. */
#include <stdio.h>

int main(void) {
    int n, run = 1, longest = 1;
    long long last, next, widest = 0;
    scanf("%d %lld", &n, &last);
    for (; --n; last = next) {
        scanf("%lld", &next);
        if (next - last > widest) widest = next - last;
        run = next - last == 1 ? run + 1 : 1;
        if (run > longest) longest = run;
    }
    printf("%lld %d\n", 2 * widest, longest);
}

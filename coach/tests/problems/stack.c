/* Pushes, pops and sums of a stack of prices. Popping an empty stack does nothing. */
#include <math.h>
#include <stdio.h>

long long cents[200001];

int main(void) {
    int q, kind, size = 0;
    double price;
    for (scanf("%d", &q); q--;) {
        scanf("%d", &kind);
        if (kind == 1) scanf("%lf", &price), cents[size + 1] = cents[size] + llround(price * 100), size++;
        if (kind == 2 && size > 0) size--;
        if (kind == 3) printf("%d %lld\n", size, cents[size]);
    }
}

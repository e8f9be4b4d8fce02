/* The fewest steps from S to G, or -1. */
#include <stdio.h>
#include <string.h>

char cells[502 * 512];
int queue[502 * 512], steps[502 * 512];

int main(void) {
    int h, w, end = 0, answer = -1, ways[] = {1, 512, -1, -512};
    scanf("%d %d", &h, &w);
    for (int r = 1; r <= h; r++) scanf("%s", cells + r * 512 + 1);
    queue[end++] = (char *)memchr(cells, 'S', sizeof cells) - cells;
    for (int i = 0; i < end; i++)
        for (int d = 0; d < 4; d++) {
            int to = queue[i] + ways[d];
            if (cells[to] == 'G' && answer < 0) answer = steps[queue[i]] + 1;
            if (cells[to] == '.') cells[to] = '#', steps[to] = steps[queue[i]] + 1, queue[end++] = to;
        }
    printf("%d\n", answer);
}

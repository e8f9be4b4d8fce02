/* How many of the words are a prefix of the text, how many have a z, and one letter of the text. */
#include <stdio.h>
#include <string.h>

char text[101], word[101];

int main(void) {
    int n, at, prefixes = 0, with_z = 0;
    for (scanf("%s %d %d", text, &at, &n); n--;) {
        scanf("%s", word);
        prefixes += strncmp(text, word, strlen(word)) == 0;
        with_z += strchr(word, 'z') != 0;
    }
    printf("%d %d %c\n", prefixes, with_z, text[at - 1]);
}

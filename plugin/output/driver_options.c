#include "plugin/output/driver_options.h"

#include "plugin/base/list.h"

#include <errno.h>
#include <libiberty.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\n\v\f\r";

/* libiberty's buildargv() will not do: until GCC 15 it takes a backslash inside single quotes for
 * an escape. In the variable each word is in single quotes, and a quote is '\''. A response file
 * has a backslash before each special character instead, and "" for an empty word. */
static char **split(const char *text, int *count)
{
    LIST(char *) words = {0};
    LIST_ADD(words) = xstrdup("gcc");
    char *word = xmalloc(strlen(text) + 1);
    for (const char *at = text; *(at += strspn(at, BLANKS));) {
        size_t length = 0;
        for (char quote = '\0'; *at && (quote || !strchr(BLANKS, *at)); at++) {
            if (*at == quote)
                quote = '\0';
            else if (!quote && (*at == '\'' || *at == '"'))
                quote = *at;
            else if (*at == '\\' && quote != '\'' && at[1])
                word[length++] = *++at;
            else
                word[length++] = *at;
        }
        LIST_ADD(words) = xmemdup(word, length, length + 1);
    }
    free(word);
    *count = (int)words.count;
    LIST_ADD(words) = NULL;
    return words.items;
}

char **driver_options_split(const char *value, int *count)
{
    if (value[0] != '@')
        return split(value, count);

    FILE *file = fopen(value + 1, "re");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    errno = ENODATA; /* the driver has no reason to write an empty one */
    char **words = getdelim(&text, &capacity, '\0', file) > 0 ? split(text, count) : NULL;
    int cause = errno;
    free(text);
    (void)fclose(file);
    errno = cause;
    return words;
}

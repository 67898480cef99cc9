/* Seeded fuzzing of the text that the plugin takes apart itself, with GLib as the judge. */
#include "plugin/base/paths.h"
#include "plugin/base/text.h"
#include "plugin/base/utf8.h"
#include "plugin/output/driver_options.h"

#include <glib.h>
#include <libiberty.h>
#include <stdlib.h>

enum { ROUNDS = 5000 };

static char *random_text(const char *alphabet, int longest)
{
    GString *text = g_string_new("");
    for (int length = g_test_rand_int_range(0, longest + 1); length > 0; length--)
        g_string_append_c(text, alphabet[g_test_rand_int_range(0, (int)strlen(alphabet))]);
    return g_string_free(text, FALSE);
}

static void driver_options_round_trip(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *first = random_text("a' \\\"\n$\xff", 8);
        g_autofree char *second = random_text("a' \\", 4);
        g_autofree char *quoted_first = g_shell_quote(first);
        g_autofree char *quoted_second = g_shell_quote(second);
        g_autofree char *line = g_strconcat(quoted_first, "   ", quoted_second, " ", NULL);
        int count = 0;
        char **words = driver_options_split(line, &count);
        g_assert_cmpint(count, ==, 3);
        g_assert_cmpstr(words[1], ==, first);
        g_assert_cmpstr(words[2], ==, second);
        freeargv(words);
    }
}

static void malformed_driver_options(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *line = random_text("a' \\", 12);
        int count = 0;
        char **words = driver_options_split(line, &count);
        g_assert_cmpint(count, ==, g_strv_length(words));
        for (int i = 1; i < count; i++)
            g_assert_cmpuint(strlen(words[i]), <=, strlen(line));
        freeargv(words);
    }
}

static void only_invalid_bytes_are_escaped(void)
{
    for (int round = 0; round < 10 * ROUNDS; round++) {
        g_autofree char *bytes =
            random_text("a\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xe0\xed\xf0\xf4\xf5", 5);
        char *escaped = utf8_escaped(bytes);
        g_assert_true(g_utf8_validate(escaped, -1, NULL));
        g_assert_cmpint(strcmp(escaped, bytes) == 0, ==, g_utf8_validate(bytes, -1, NULL));
        free(escaped);
    }
}

static void missing_directories_lose_their_dots(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *middle = random_text("q./", 10);
        g_autofree char *path = g_strconcat("/no-such-directory/", middle, "/a.h", NULL);
        g_autofree char *expected = g_canonicalize_filename(path, NULL);
        char *normalised = path_normalised(path);
        g_assert_cmpstr(normalised, ==, expected);

        char *relative = path_relative(normalised, "/no-such-directory/q");
        g_autofree char *back = g_canonicalize_filename(relative, "/no-such-directory/q");
        g_assert_cmpstr(back, ==, expected);
        free(relative);
        free(normalised);
    }
}

static void long_text_ends_on_a_character(void)
{
    char buffer[9];
    struct text text = text_in(buffer, sizeof buffer);
    text_add(&text, "ééé");
    text_add(&text, "more");
    g_assert_cmpstr(buffer, ==, "éé…");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/driver_options_round_trip", driver_options_round_trip);
    g_test_add_func("/malformed_driver_options", malformed_driver_options);
    g_test_add_func("/only_invalid_bytes_are_escaped", only_invalid_bytes_are_escaped);
    g_test_add_func("/missing_directories_lose_their_dots", missing_directories_lose_their_dots);
    g_test_add_func("/long_text_ends_on_a_character", long_text_ends_on_a_character);
    return g_test_run();
}

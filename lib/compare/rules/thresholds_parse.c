/* Reads rules from options and from a file. docs/compare.md has the syntax. */
#include "lib/compare/rules/thresholds.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/quantity.h"
#include "lib/base/utf8.h"

#define MAX_FILE_BYTES MIB
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_word(const char *text, const char *word)
{
    return g_ascii_strcasecmp(text, word) == 0;
}

/* Strips TEXT in place of spaces, and of quotes around it. */
static char *bare(char *text)
{
    size_t length = strlen(g_strstrip(text));
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return g_strstrip(text + 1);
}

static const char *example_amount(int metric)
{
    static const char *const examples[] = {
        [IN_BYTES] = "64 MiB", [IN_NS] = "1.5 s", [IN_COUNT] = "3"};
    return examples[metrics[metric].unit];
}

static bool parse_amount(const char *text, int metric, int64_t *amount)
{
    if (metrics[metric].unit == IN_COUNT)
        return quantity_parse_count(text, amount);
    return (metrics[metric].unit == IN_NS ? quantity_parse_ns : quantity_parse_bytes)(text, amount);
}

/* In `ggc_bytes=5` someone has forgotten the per cent sign. */
static bool parse_floor(char *text, int metric, int64_t *floor)
{
    g_strstrip(text);
    bool has_unit = strspn(text, "0123456789.") < strlen(text);
    return parse_amount(text, metric, floor) &&
           (has_unit || *floor == 0 || metrics[metric].unit == IN_COUNT);
}

static bool has_decimal_comma(const char *text)
{
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        if (comma > text && g_ascii_isdigit(comma[-1]) && g_ascii_isdigit(comma[1]))
            return true;
    return false;
}

/* `off`, or a percentage and a floor in either order, of which one may be left out. */
static bool parse_threshold(const char *text, int metric, struct threshold *threshold)
{
    *threshold = (struct threshold){!is_word(text, "off"), 0, ABSENT};
    if (!threshold->gated)
        return true;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) parts = g_strsplit(lower, strchr(lower, ',') ? "," : " and ", 2);
    bool has_ratio = false;
    for (char **part = parts; *part; part++) {
        if (!has_ratio && strchr(*part, '%') && quantity_parse_percent(*part, &threshold->ratio))
            has_ratio = true;
        else if (threshold->floor != ABSENT || !parse_floor(*part, metric, &threshold->floor))
            return false;
    }
    return parts[0] && !has_decimal_comma(text);
}

static bool parse_value(struct rule *rule, const char *text, GError **error)
{
    const char *key = metrics[rule->metric].key;
    const char *amount = example_amount(rule->metric);
    const char *hint =
        has_decimal_comma(text) ? " Numbers take a decimal point and no commas." : "";
    if (rule->kind == RULE_THRESHOLD)
        return parse_threshold(text, rule->metric, &rule->threshold) ||
               fail(error,
                    "%s: \"%s\" is no threshold for %s. The forms are \"10%%\", \"%s\", "
                    "\"10%% and %s\" and \"off\".%s",
                    rule->place, text, key, amount, amount, hint);
    rule->budget = ABSENT;
    return is_word(text, "off") || parse_amount(text, rule->metric, &rule->budget) ||
           fail(error, "%s: \"%s\" is no budget for %s. The forms are \"%s\" and \"off\".%s",
                rule->place, text, key, amount, hint);
}

static bool parse_metric(struct rule *rule, const char *text, GError **error)
{
    rule->metric = metric_named(text);
    if (rule->metric >= 0)
        return true;
    g_autoptr(GString) keys = g_string_new(metrics[METRIC_CPU].key);
    for (int metric = 0; metric < MEMORY_FIGURE_COUNT; metric++)
        g_string_append_printf(keys, ", %s", metrics[metric].key);
    return fail(error, "%s: \"%s\" is no figure. The figures are %s.", rule->place, text,
                keys->str);
}

/* SCOPE is NULL, `project` or a pattern. */
static bool add_rule(struct thresholds *thresholds, enum rule_kind kind, const char *place,
                     const char *scope, char *key, char *value, GError **error)
{
    struct rule rule = {.kind = kind, .place = (char *)place};
    if (!parse_metric(&rule, bare(key), error) || !parse_value(&rule, bare(value), error))
        return false;
    if (scope && !*scope)
        return fail(error, "%s: the pattern is empty. Write * for every unit.", place);
    if (scope)
        rule.scope = is_word(scope, "project") ? SCOPE_PROJECT : SCOPE_PATTERN;
    rule.pattern = rule.scope == SCOPE_PATTERN ? g_strdup(scope) : NULL;
    rule.place = g_strdup(place);
    g_array_append_val(thresholds->rules, rule);
    return true;
}

bool thresholds_add_option(struct thresholds *thresholds, enum rule_kind kind, const char *text,
                           GError **error)
{
    g_autofree char *copy = utf8_escape_invalid(text);
    g_autofree char *place =
        g_strdup_printf("--%s %s", kind == RULE_BUDGET ? "budget" : "threshold", copy);
    char *equals = strrchr(copy, '=');
    if (!equals)
        return fail(error, "%s: the form is [project:|PATTERN:]FIGURE=%s.", place,
                    kind == RULE_BUDGET ? "AMOUNT, such as peak_rss_bytes=2GiB"
                                        : "LIMIT, such as ggc_bytes=0.1%");
    *equals = '\0';
    char *colon = strrchr(copy, ':');
    if (colon)
        *colon = '\0';
    return add_rule(thresholds, kind, place, colon ? bare(copy) : NULL, colon ? colon + 1 : copy,
                    equals + 1, error);
}

/* A comment starts a line, or follows a space. */
static char *without_comment(char *line)
{
    for (char *at = line; *at; at++) {
        if (strchr("#;", *at) && (at == line || g_ascii_isspace(at[-1]))) {
            *at = '\0';
            break;
        }
    }
    return g_strstrip(line);
}

static bool add_line(struct thresholds *thresholds, const char *place, char *line,
                     const char **scope, GError **error)
{
    if (!*without_comment(line))
        return true;
    if (line[0] == '[' && g_str_has_suffix(line, "]")) {
        line[strlen(line) - 1] = '\0';
        *scope = bare(line + 1);
        return true;
    }
    char *equals = strchr(line, '=');
    if (!equals || line[0] == '[')
        return fail(error,
                    "%s: cannot read \"%s\". A line is \"FIGURE = LIMIT\", \"budget FIGURE = "
                    "AMOUNT\", \"[project]\", \"[PATTERN]\" or a # comment.",
                    place, line);
    *equals = '\0';
    size_t word = strcspn(line, " \t");
    bool is_budget = word == strlen("budget") && g_ascii_strncasecmp(line, "budget", word) == 0;
    return add_rule(thresholds, is_budget ? RULE_BUDGET : RULE_THRESHOLD, place, *scope,
                    is_budget ? line + word : line, equals + 1, error);
}

bool thresholds_add_text(struct thresholds *thresholds, const char *name, const char *text,
                         size_t length, GError **error)
{
    if (memchr(text, '\0', length))
        return fail(error, "%s: this is UTF-16, or no text at all. Save it as UTF-8.", name);
    g_autofree char *raw = g_strndup(text, length);
    g_autofree char *valid = utf8_escape_invalid(raw);
    g_autoptr(GString) plain = g_string_new(valid);
    g_string_replace(plain, BYTE_ORDER_MARK, "", 0);
    g_string_replace(plain, "\u00A0", " ", 0);
    g_string_replace(plain, "\r\n", "\n", 0);

    g_auto(GStrv) lines = g_strsplit_set(plain->str, "\r\n", -1);
    const char *scope = NULL;
    for (size_t i = 0; lines[i]; i++) {
        g_autofree char *place = g_strdup_printf("%s:%zu", name, i + 1);
        if (!add_line(thresholds, place, lines[i], &scope, error))
            return false;
    }
    return true;
}

bool thresholds_add_file(struct thresholds *thresholds, const char *path, GError **error)
{
    g_autofree char *name = utf8_escape_invalid(path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(error, "%s: %s", name, g_strerror(errno));
    g_autofree char *text = g_malloc(MAX_FILE_BYTES + 1);
    size_t length = fread(text, 1, MAX_FILE_BYTES + 1, file);
    int problem = ferror(file) ? errno : 0;
    fclose(file);
    if (problem)
        return fail(error, "%s: %s", name, g_strerror(problem));
    if (length > MAX_FILE_BYTES)
        return fail(error, "%s: a file of thresholds can be at most %s.", name,
                    quantity_bytes(MAX_FILE_BYTES).text);
    return thresholds_add_text(thresholds, name, text, length, error);
}

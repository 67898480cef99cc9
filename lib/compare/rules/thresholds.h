/* What `compare` tolerates: thresholds on growth and budgets on size, for the project and for the
 * units that a pattern matches. Of the rules that cover a figure, the last one counts. */
#pragma once

#include "lib/summary/metrics.h"

/* Growth fails when it reaches both the ratio and the floor. */
struct threshold {
    bool gated;
    double ratio;
    int64_t floor;
};

struct limits {
    struct threshold threshold;
    int64_t budget; /* ABSENT for none */
    bool is_exempt; /* switched off for some units, so their figure is not in the project's */
};

enum rule_kind { RULE_THRESHOLD, RULE_BUDGET };
enum rule_scope { SCOPE_UNSTATED, SCOPE_PROJECT, SCOPE_PATTERN };

struct rule {
    enum rule_kind kind;
    enum rule_scope scope; /* unstated: each unit, and for a threshold the project too */
    char *pattern;
    char *place; /* "limits.conf:12", or the option as it was typed */
    int metric;
    /* Of a threshold. A floor that was not stated is ABSENT. */
    struct threshold threshold;
    int64_t budget; /* ABSENT lifts an earlier one */
};

struct thresholds {
    GArray *rules; /* struct rule */
};

/* With no rules, the defaults hold. */
struct thresholds *thresholds_new(void);
void thresholds_free(struct thresholds *thresholds);
typedef struct thresholds Thresholds;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Thresholds, thresholds_free)

/* Each adds rules. The error names the place and the valid forms. */
bool thresholds_add_option(struct thresholds *thresholds, enum rule_kind kind, const char *text,
                           GError **error);
bool thresholds_add_text(struct thresholds *thresholds, const char *name, const char *text,
                         size_t length, GError **error);
bool thresholds_add_file(struct thresholds *thresholds, const char *path, GError **error);

/* SOURCE may be NULL. */
bool rule_matches_unit(const struct rule *rule, const char *path, const char *source);

void thresholds_for_project(const struct thresholds *thresholds, struct limits out[METRIC_COUNT]);
void thresholds_for_unit(const struct thresholds *thresholds, const char *path, const char *source,
                         struct limits out[METRIC_COUNT]);

/* The least growth from OLD that fails. */
int64_t threshold_growth(const struct threshold *threshold, int64_t old);

/* Such as "20% and 2.00 MiB", or NULL if it is off. Free it with g_free(). */
char *threshold_describe(const struct threshold *threshold, int metric);

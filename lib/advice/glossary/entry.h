/* What the glossary says of one name. */
#pragma once

#include <stddef.h>

/* Lists are separated by ", ". Fields after `advice` may be NULL. */
struct glossary_entry {
    const char *names;      /* the first is the title */
    const char *summary;    /* a phrase of at most GLOSSARY_SUMMARY_WIDTH characters */
    const char *detail;     /* sentences, or NULL when the summary says it all */
    const char *large_when; /* for a status or a problem, how it comes about; NULL for a term */
    const char *advice;     /* NULL for a term */
    const char *phases;     /* the phases that it is part of */
    const char *timers;     /* the rows of -ftime-report that hold this pass's own work */
    const char *off_option; /* the GCC option that turns off the first of `names` */
    const char *rows;       /* for a timer: the rows of `passes` that hold its time */
};

enum { GLOSSARY_SUMMARY_WIDTH = 64 };

/* The life of one recording: from the plugin's start to the record on disk. In between,
 * front_end.h, middle_end.h and memory.h take the compiler's events. */
#pragma once

#include "plugin/output/record.h"

#include <stdio.h>

/* First of all. GGC_COUNTER counts the bytes that the compiler has allocated. */
void recorder_start(const size_t *ggc_counter);

/* The plugin has finished setting itself up, and the compiler goes on. */
void recorder_started(void);

/* The compiler is set up. Returns false if this compile should leave no record; no further call
 * may be made then. FACTS must stay valid. */
bool recorder_begin_unit(const struct invocation *invocation, const struct build_facts *facts);

/* Closes the books, and returns the record. */
const char *recorder_finish(const struct outcome *outcome);

/* Writes assembler directives that put RECORD in a section that the linker drops. */
void recorder_embed(const char *record, FILE *assembly);

/* Puts RECORD in its place, or says in a note why not, and removes the status file. */
void recorder_publish(const char *record);

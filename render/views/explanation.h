/* The documents of `passprof explain`. MATCHES holds struct glossary_match. */
#pragma once

#include "render/document/document.h"

/* Each entry in full. */
struct document *explanation_document(const GArray *matches);

/* For people, one line for each entry. */
struct document *explanation_index_document(const GArray *matches);

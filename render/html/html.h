/* One self-contained page for any document. */
#ifndef PASSPROF_RENDER_HTML_H
#define PASSPROF_RENDER_HTML_H

#include "render/formats/format.h"

extern const struct format html_format;

#endif

/* One self-contained page for any document. */
#pragma once

#include "render/formats/format.h"

extern const struct format html_format;

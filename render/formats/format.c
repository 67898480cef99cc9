#include "render/formats/format.h"

const struct format *const formats[] = {
    &text_format, &json_format, &csv_format, &markdown_format, &html_format, NULL,
};

#include "render/export/palette.h"

#include <passprof/phases.h>
#include <string.h>

#define NEUTRAL "#c3c8d1"

static const char *const phase_colours[PHASE_COUNT] = {
    [PHASE_SETUP] = "#b9b2a6",           [PHASE_PCH_LOAD] = "#e6d7a3",
    [PHASE_PREPROCESSING] = "#f2cf6b",   [PHASE_PARSING] = "#f5a95c",
    [PHASE_INSTANTIATION] = "#ee8570",   [PHASE_DEFERRED] = "#e9a3b4",
    [PHASE_LTO_READ] = "#d3d58a",        [PHASE_LOWERING] = "#b5d57e",
    [PHASE_EARLY_PASSES] = "#7cc795",    [PHASE_IPA] = "#5fc4bd",
    [PHASE_LTO_WRITE] = "#9dd9dc",       [PHASE_OPTIMISATION] = "#74b4ec",
    [PHASE_CODE_GENERATION] = "#a19cf0", [PHASE_OUTPUT] = "#cfa5e0",
};

static const char *const kind_colours[FRAME_KIND_COUNT] = {
    [FRAME_UNIT] = "#a3b3c9", [FRAME_FILE] = "#a3b3c9",   [FRAME_FUNCTION] = "#8fd0c0",
    [FRAME_PASS] = "#c9e3a6", [FRAME_HEADER] = "#f5a95c", [FRAME_SYSTEM_HEADER] = "#9dc0e4",
};

const char *phase_colour(const char *name)
{
    if (strcmp(name, phase_parent(PHASE_PARSING)) == 0)
        return phase_colours[PHASE_PARSING];
    if (strcmp(name, phase_parent(PHASE_OPTIMISATION)) == 0)
        return phase_colours[PHASE_OPTIMISATION];
    return phase_named(name) < PHASE_COUNT ? phase_colours[phase_named(name)] : NEUTRAL;
}

const char *frame_colour(const struct frame *frame)
{
    const char *own = kind_colours[frame->kind];
    for (const struct frame *above = frame; above; above = above->parent)
        if (above->kind == FRAME_PHASE)
            return phase_colour(above->name);
    return own ? own : NEUTRAL;
}

# The command-line tool, and the library of lib/ and render/ that tests link too.
# For a sanitizer: make BUILD=build-asan CFLAGS='-O1 -g -fsanitize=address,undefined' build-asan/passprof

OBJCOPY ?= objcopy

TOOL_BUILD = $(BUILD)/tool
TOOL_LIBRARY = $(BUILD)/libpassprof.a
TOOL_LIBRARY_OBJECTS = $(patsubst %.c,$(TOOL_BUILD)/%.o,$(wildcard $(foreach top,lib render,$(top)/*.c $(top)/*/*.c $(top)/*/*/*.c))) \
	$(TOOL_BUILD)/page_files.o
TOOL_CLI_OBJECTS = $(patsubst %.c,$(TOOL_BUILD)/%.o,$(wildcard cli/*.c cli/*/*.c))
TOOL_PACKAGES = glib-2.0 libelf zlib
TOOL_JSON_C = $(TOOL_BUILD)/libjson-c.a
SYSTEM_JSON_C = $(shell $(CC) $(shell $(PKG_CONFIG) --libs-only-L json-c) -print-file-name=libjson-c.a)

TOOL_CPPFLAGS := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Iinclude \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(TOOL_PACKAGES) 2>/dev/null))
TOOL_LIBS := $(TOOL_LIBRARY) $(TOOL_JSON_C) -liberty -lm -pthread \
	$(shell $(PKG_CONFIG) --libs $(TOOL_PACKAGES) 2>/dev/null)
# json-c and the library call each other: see lib/json_parser.h.
TOOL_TEST_FLAGS = $(TOOL_CPPFLAGS) -Wl,--undefined=json_hook_malloc $(TOOL_LIBS)

all: $(BUILD)/passprof

$(BUILD)/passprof: $(TOOL_CLI_OBJECTS) $(TOOL_LIBRARY) $(TOOL_JSON_C)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(TOOL_CLI_OBJECTS) $(TOOL_LIBS)

$(TOOL_LIBRARY): $(TOOL_LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(TOOL_JSON_C): lib/record/json-c.syms | $(TOOL_BUILD)/checked
	$(OBJCOPY) --redefine-syms=$< $(SYSTEM_JSON_C) $@

# -fwrapv: each figure of a record is bounded, but a sum over absurd ones is not.
$(TOOL_BUILD)/%.o: %.c | $(TOOL_BUILD)/checked
	@mkdir -p $(@D)
	$(CC) -std=c11 -fwrapv -pthread $(TOOL_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(TOOL_BUILD)/checked:
	$(call need,$(PKG_CONFIG) --version,pkgconf)
	$(call need,$(PKG_CONFIG) 'glib-2.0 >= 2.68',libglib2.0-dev)
	$(call need,$(PKG_CONFIG) libelf,libelf-dev)
	$(call need,$(PKG_CONFIG) zlib,zlib1g-dev)
	$(call need,test -f '$(SYSTEM_JSON_C)',libjson-c-dev)
	$(call need,echo '#include <libiberty/demangle.h>' | $(CC) $(CPPFLAGS) -E -x c -,libiberty-dev)
	@mkdir -p $(@D)
	@touch $@

-include $(TOOL_LIBRARY_OBJECTS:.o=.d) $(TOOL_CLI_OBJECTS:.o=.d)

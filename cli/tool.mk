# The command-line tool, and the library of lib/ and render/ that tests link too.
# For a sanitizer: make BUILD=build-asan CFLAGS='-O1 -g -fsanitize=address,undefined' build-asan/passprof

TOOL_BUILD = $(BUILD)/tool
TOOL_LIBRARY = $(BUILD)/libpassprof.a
TOOL_SOURCES = $(wildcard $(foreach top,lib render,$(top)/*/*.c $(top)/*/*/*.c) lib/*/*.cc)
TOOL_LIBRARY_OBJECTS = $(patsubst %,$(TOOL_BUILD)/%.o,$(basename $(TOOL_SOURCES))) \
	$(TOOL_BUILD)/page_files.o
TOOL_CLI_OBJECTS = $(patsubst %.c,$(TOOL_BUILD)/%.o,$(wildcard cli/*.c cli/*/*.c))
TOOL_PACKAGES = glib-2.0 json-c libelf zlib

TOOL_CPPFLAGS := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Iinclude \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(TOOL_PACKAGES) 2>/dev/null))
# Not every simdjson has a file for pkg-config.
TOOL_LIBS := $(TOOL_LIBRARY) -lsimdjson -lstdc++ -liberty -lm -pthread \
	$(shell $(PKG_CONFIG) --libs $(TOOL_PACKAGES) 2>/dev/null)
TOOL_TEST_FLAGS = $(TOOL_CPPFLAGS) $(TOOL_LIBS)

all: $(BUILD)/passprof

$(BUILD)/passprof: $(TOOL_CLI_OBJECTS) $(TOOL_LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(TOOL_CLI_OBJECTS) $(TOOL_LIBS)

$(TOOL_LIBRARY): $(TOOL_LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

# -fwrapv: each figure of a record is bounded, but a sum over absurd ones is not.
$(TOOL_BUILD)/%.o: %.c | $(TOOL_BUILD)/checked
	@mkdir -p $(@D)
	$(CC) -std=c11 -fwrapv -pthread $(TOOL_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

# NDEBUG turns off simdjson's checks of how it is called.
$(TOOL_BUILD)/%.o: %.cc | $(TOOL_BUILD)/checked
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -DNDEBUG -pthread $(TOOL_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(TOOL_BUILD)/checked:
	$(call need,$(CXX) --version,g++,gcc-c++)
	$(call need,$(PKG_CONFIG) --version,pkg-config,pkgconf-pkg-config)
	$(call need,$(PKG_CONFIG) 'glib-2.0 >= 2.68',libglib2.0-dev,glib2-devel)
	$(call need,$(PKG_CONFIG) json-c,libjson-c-dev,json-c-devel)
	$(call need,$(PKG_CONFIG) libelf,libelf-dev,elfutils-libelf-devel)
	$(call need,$(PKG_CONFIG) zlib,zlib1g-dev,zlib-devel)
	$(call need,$(CXX) $(CPPFLAGS) -E -x c++ -std=c++17 -include simdjson.h /dev/null,libsimdjson-dev,simdjson-devel)
	$(call need,$(CC) $(TOOL_CPPFLAGS) $(CPPFLAGS) -E lib/base/names.c,libiberty-dev,binutils-devel)
	@mkdir -p $(@D)
	@touch $@

-include $(TOOL_LIBRARY_OBJECTS:.o=.d) $(TOOL_CLI_OBJECTS:.o=.d)

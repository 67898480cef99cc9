# $(BUILD)/passprof.so, for the compiler that GCC names.

OBJCOPY ?= objcopy

PLUGIN_DIR := $(shell $(GCC) -print-file-name=plugin)
GCC_TARGET := $(shell $(GCC) -dumpmachine)
GCC_MAJOR := $(firstword $(subst ., ,$(shell $(GCC) -dumpversion)))

# libiberty is the one inside the compiler, so its headers are those that come with the compiler's.
GCC_HEADERS = -isystem $(PLUGIN_DIR)/include
PLUGIN_CPPFLAGS = -D_GNU_SOURCE -I. -Iinclude $(GCC_HEADERS) \
	$(shell $(PKG_CONFIG) --silence-errors --cflags json-c)
PLUGIN_CXX_CPPFLAGS = -I. -Iinclude $(GCC_HEADERS) -DPASSPROF_TARGET='"$(GCC_TARGET)"'
PLUGIN_CODE_FLAGS = -fPIC -fvisibility=hidden -fno-plt -MMD -MP $(WARNINGS)
PLUGIN_LIBS = $(shell $(PKG_CONFIG) --silence-errors --libs json-c)

PLUGIN_C_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard plugin/*.c plugin/*/*.c))
PLUGIN_CXX_OBJECTS = $(patsubst %.cc,$(BUILD)/%.o,$(wildcard plugin/gcc/*.cc))

# For tests of the recorder without GCC. They bring their own compiler.h, and may bring a machine.h.
PLUGIN_TEST_FLAGS = $(PLUGIN_CPPFLAGS) $(BUILD)/librecorder.a $(PLUGIN_LIBS) -liberty

tidy: TIDY_FLAGS += $(if $(filter plugin/% testsuite/recorder/%,$(FILE)),$(GCC_HEADERS))

all: $(BUILD)/passprof.so $(BUILD)/librecorder.a

.PHONY: plugin-packages
plugin-packages:
	$(call need,command -v $(CXX),g++,gcc-c++)
	$(call need,test -f $(PLUGIN_DIR)/include/gcc-plugin.h,gcc-$(GCC_MAJOR)-plugin-dev,gcc-plugin-devel)
	$(call need,command -v $(PKG_CONFIG),pkg-config,pkgconf-pkg-config)
	$(call need,$(PKG_CONFIG) --exists json-c,libjson-c-dev,json-c-devel)

# Changes when GCC does, so that one BUILD never mixes the objects of two compilers.
$(BUILD)/plugin/compiler: plugin-packages
	@mkdir -p $(@D)/gcc
	@echo '$(PLUGIN_DIR)' | cmp -s - $@ || echo '$(PLUGIN_DIR)' >$@

$(PLUGIN_C_OBJECTS): $(BUILD)/%.o: %.c $(BUILD)/plugin/compiler
	@mkdir -p $(@D)
	$(CC) -std=c11 $(PLUGIN_CPPFLAGS) $(CPPFLAGS) $(PLUGIN_CODE_FLAGS) $(CFLAGS) -c $< -o $@

# No -std, as each GCC's headers need their own. Nothing here may need libstdc++.
$(PLUGIN_CXX_OBJECTS): $(BUILD)/%.o: %.cc $(BUILD)/plugin/compiler
	$(CXX) $(PLUGIN_CXX_CPPFLAGS) $(CPPFLAGS) $(PLUGIN_CODE_FLAGS) \
		-fno-rtti -fno-exceptions -fno-threadsafe-statics $(CXXFLAGS) -c $< -o $@

# Every reference from the adapter is made weak. One plugin then loads into cc1, cc1plus and lto1,
# which each lack some symbols, and lives to explain itself in the wrong version of GCC.
$(BUILD)/plugin/adapter.o: $(PLUGIN_CXX_OBJECTS)
	$(CXX) -r -nostdlib $^ -o $@.strong
	$(OBJCOPY) --weaken $@.strong $@

# Fewer segments load faster, which counts on a tiny unit.
$(BUILD)/passprof.so: $(BUILD)/plugin/adapter.o $(PLUGIN_C_OBJECTS) plugin/exports.map
	$(CC) -shared -Wl,--version-script=plugin/exports.map,-z,noseparate-code $(LDFLAGS) \
		$(filter %.o,$^) $(PLUGIN_LIBS) -o $@

$(BUILD)/librecorder.a: $(PLUGIN_C_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

-include $(PLUGIN_C_OBJECTS:.o=.d) $(PLUGIN_CXX_OBJECTS:.o=.d)

# make check                          every test
# make check RUNTESTFLAGS=sums.exp    some: NAME.exp, DIRECTORY/NAME.exp or DIRECTORY
# make check-plugin, make check-tool  one side's
# make check TEST_GCC_FLAGS=-fchecking  with these flags in every compile
#
# docs/testing.md says how to write one.

# The directories whose results depend on which GCC loads the plugin.
PLUGIN_TEST_DIRS = plugin recorder
TEST_DIRS = $(sort $(patsubst testsuite/%/,%,$(dir $(wildcard testsuite/*/*.exp))))
TOOL_TEST_DIRS = $(filter-out lib config builds packaging releases valgrind \
	$(PLUGIN_TEST_DIRS),$(TEST_DIRS))

.PHONY: check check-plugin check-tool
check-plugin: TEST_SELECTION = $(PLUGIN_TEST_DIRS)
check-tool: TEST_SELECTION = $(TOOL_TEST_DIRS)

check check-plugin check-tool: export PASSPROF_BUILD = $(abspath $(BUILD))
check check-plugin check-tool: export PASSPROF_GCC = $(GCC)
check check-plugin check-tool: export PASSPROF_GCC_FLAGS = $(TEST_GCC_FLAGS)
check check-plugin check-tool: export PASSPROF_UNIT_CC = \
	$(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) $(LDFLAGS) -I$(CURDIR) -I$(CURDIR)/include
check check-plugin check-tool: export PASSPROF_UNIT_PLUGIN = $(PLUGIN_TEST_FLAGS)
check check-plugin check-tool: export PASSPROF_UNIT_TOOL = $(TOOL_TEST_FLAGS)
check check-plugin check-tool: all
	$(call need,runtest --version,dejagnu)
	$(call need,jq --version,jq)
	@testsuite/run $(or $(RUNTESTFLAGS),$(TEST_SELECTION))

# make                              the plugin and the tool, in build/
# make GCC=g++-14 BUILD=build-14    the same for another compiler, cross compilers included
#
# Each part keeps its own rules in a .mk file in its directory.

# The compiler that will load the plugin. CC and CXX, the host's compilers, build it.
GCC ?= gcc
BUILD ?= build
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
# CI sets WERROR=-Werror. Users do not, so that a newer compiler's warnings cannot stop them.
WARNINGS = -Wall -Wextra $(WERROR)

.PHONY: all clean
all:

# $(call need,COMMAND,DEBIAN_PACKAGE,FEDORA_PACKAGE): a recipe line that names the package if COMMAND
# fails. Fedora's name may be left out where it is Debian's.
need = @{ $(1); } >/dev/null 2>&1 || { printf '%s\n' "passprof needs a package that is missing:" \
	"  Debian, Ubuntu:  apt-get install $(2)" \
	"  Fedora, RHEL:    dnf install $(or $(3),$(2))" >&2; exit 1; }

include $(wildcard */*.mk)

clean:
	rm -rf $(BUILD)

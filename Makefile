# make         build the programs into build/
# make deps    install what building and testing need, or name it where there is no apt
# make run     host a server (ARGS='--port 7000' passes flags)
# make demo    play a scripted match on a throwaway server
# make test    run the tests under ASan and UBSan
# docs/development.md has the other targets.

ifneq ($(filter 3.%,$(MAKE_VERSION)),)
$(error This needs GNU make 4 or later; on macOS, run 'brew install make' and then gmake)
endif

IS_DRY_RUN := $(findstring n,$(firstword -$(MAKEFLAGS)))
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || sysctl -n hw.ncpu 2>/dev/null || echo 2)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

VERSION := $(shell sed -n 's/.*INAROW_VERSION "\(.*\)"/\1/p' common/base/version.h)

# $(call listed,KINDS,COLUMN): that column of the table's rows of those kinds.
listed = $(shell awk 'index(" $(1) ", " " $$1 " ") && $$$(2) != "-" { gsub(",", " ", $$$(2)); print $$$(2) }' \
                 tools/packages.txt)

PACKAGES := $(call listed,build both server client page,3)
TEST_PACKAGES :=
DEV_PACKAGES :=

# `make deps run` and its like leave out what only the tests use.
ifeq ($(filter-out deps deps-deb all run demo static install deb,$(MAKECMDGOALS)),)
export WITHOUT_TESTS ?= $(filter-out deps,$(MAKECMDGOALS))
endif

# The oldest that the programs have been tested with. docs/hosting.md lists them too.
MINIMUM_VERSIONS := libevent_core=2.1.8 openssl=3.0 sqlite3=3.34 libsodium=1.0.16 libutf8proc=2.2 \
                    ncursesw=6.1

SERVER_MODULES := $(call listed,both server,2)
CLIENT_MODULES := $(call listed,both client,2)
MODULES := $(sort $(SERVER_MODULES) $(CLIENT_MODULES))

IS_MACOS := $(filter Darwin,$(shell uname -s))
# Homebrew and FreeBSD's packages are outside the compiler's own paths.
BREW := $(if $(IS_MACOS),$(shell brew --prefix 2>/dev/null))
PACKAGE_ROOT := $(or $(BREW),$(if $(filter FreeBSD,$(shell uname -s)),/usr/local))
ifneq ($(BREW),)
export PKG_CONFIG_PATH := $(PKG_CONFIG_PATH):$(BREW)/opt/ncurses/lib/pkgconfig:$(BREW)/opt/sqlite/lib/pkgconfig
endif

# Expanded late, as pkg-config may not be installed yet.
known_to_pkg_config = $(foreach module,$(1),$(if $(findstring .h,$(module)),,$(module)))
libs = $(shell pkg-config --libs $(call known_to_pkg_config,$(1))) $(PACKAGE_ROOT:%=-L%/lib) \
       $(foreach module,$(1),$(addprefix -l,$(word 2,$(subst :, ,$(module))))) \
       $(if $(IS_MACOS),-liconv) -lm -pthread
LANGUAGE_FLAGS := -std=c11 -D_GNU_SOURCE -DNCURSES_WIDECHAR=1 -I. -pthread
BASE_FLAGS = $(LANGUAGE_FLAGS) $(PACKAGE_ROOT:%=-idirafter %/include) \
             $(filter-out -D_XOPEN_SOURCE% -DNCURSES_WIDECHAR%,\
                 $(shell pkg-config --cflags $(call known_to_pkg_config,$(MODULES))))
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wno-format-nonliteral

CFLAGS ?= -O2 -g
HARDEN := -fPIE -fstack-protector-strong $(if $(IS_MACOS),,-fstack-clash-protection) \
          -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
GNU_HARDEN_LINK := -pie -Wl,-z,relro,-z,now,--as-needed
HARDEN_LINK := $(if $(IS_MACOS),,$(GNU_HARDEN_LINK))
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
COMMON_SOURCES := $(call sources,common)
SERVER_SOURCES := $(filter-out server/main.c,$(call sources,server))
PBRAIN_SOURCES := $(call sources,client/pbrain)
CLIENT_SOURCES := $(filter-out client/main.c client/web/% $(PBRAIN_SOURCES),$(call sources,client))
PROGRAMS := $(if $(wildcard server/main.c),inarowd) $(if $(wildcard client/main.c),inarow) $(if $(PBRAIN_SOURCES),pbrain-inarow)

Q := $(if $(V),,@)

# $(call flavour,FOLDER,COMPILER AND FLAGS,LINK FLAGS): one way of building everything.
# .ci/run has two makes running at once, and neither may read half of a .d file.
define flavour
$(1)/obj/%.o: %.c | libraries
	@mkdir -p $$(@D)
	@echo "cc $$@"
	$$(Q)$(2) $$(BASE_FLAGS) $$(WARNINGS) $$(EXTRA_FLAGS) \
	    -MMD -MP -MF $$@.deps -c -o $$@ $$< && mv $$@.deps $$(@:.o=.d)
$(1)/obj/common.a: $$(COMMON_SOURCES:%.c=$(1)/obj/%.o)
$(1)/obj/server.a: $$(SERVER_SOURCES:%.c=$(1)/obj/%.o)
$(1)/obj/client.a: $$(CLIENT_SOURCES:%.c=$(1)/obj/%.o)
$(1)/obj/common.a $(1)/obj/server.a $(1)/obj/client.a:
	$$(Q)rm -f $$@ && $$(AR) qcs $$@ $$^
$(1)/inarowd: $(1)/obj/server/main.o $(1)/obj/build/web-files.o $(1)/obj/server.a $(1)/obj/common.a
	$$(Q)$(2) $(3) -o $$@ $$^ $$(call libs,$$(SERVER_MODULES))
$(1)/inarow: $(1)/obj/client/main.o $(1)/obj/client.a $(1)/obj/common.a
	$$(Q)$(2) $(3) -o $$@ $$^ $$(call libs,$$(CLIENT_MODULES))
$(1)/pbrain-inarow: $$(PBRAIN_SOURCES:%.c=$(1)/obj/%.o) $(1)/obj/common.a
	$$(Q)$(2) $(3) -o $$@ $$^ -lm -pthread
endef

$(eval $(call flavour,build,$$(CC) $$(CPPFLAGS) $$(CFLAGS) $$(HARDEN),$$(HARDEN_LINK) $$(LDFLAGS)))
$(eval $(call flavour,build/san,$$(CC) $$(SANITIZE)))

.PHONY: all run demo deps deps-dev libraries clean always

all: $(PROGRAMS:%=build/%)

run: all
	@echo "In this folder, the client 'inarow' is build/inarow." >&2
	@exec build/inarowd $(ARGS)

demo: all
	@sh docs/examples/demo.sh build

deps:
	@.ci/deps name
	@.ci/deps install $(PACKAGES) $(if $(WITHOUT_TESTS),,$(TEST_PACKAGES))

deps-dev: deps
	@.ci/deps install $(DEV_PACKAGES)

# Goals run in parallel, yet in `make deps-bench bench` the installing must be over first. Make brings
# an included file up to date before any goal, and then starts again, so that is where it happens.
DEPS_GOALS := $(filter deps deps-%,$(MAKECMDGOALS))
ifneq ($(and $(DEPS_GOALS),$(word 2,$(MAKECMDGOALS)),$(if $(IS_DRY_RUN),,yes)),)
ifdef MAKE_RESTARTS
$(DEPS_GOALS): export ALREADY_INSTALLED := yes
else
include build/installed.mk
build/installed.mk: always
	@for goal in $(DEPS_GOALS); do $(MAKE) $$goal || exit; done
	@mkdir -p $(@D) && touch $@
endif
endif

# Everything that is compiled waits for this.
libraries:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS) $(PACKAGE_ROOT:%=-idirafter %/include)' \
	    .ci/deps check $(MODULES)
	@.ci/deps versions $(MINIMUM_VERSIONS)

clean:
	rm -rf build

include $(wildcard client/web/web.mk) server/web/web.mk
include $(sort $(wildcard tests/*.mk)) $(wildcard tests/*/*.mk tools/*/*.mk debian/*.mk)
-include $(shell find build/obj build/*/obj -name '*.d' 2>/dev/null)

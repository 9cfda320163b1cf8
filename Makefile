# Everything that is built goes under $(BUILD). CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.
# For a cross build, EMULATOR names a program that runs what CC makes.
BUILD = build
CFLAGS ?= -O2 -Wall -Wextra

PREFIX ?= /usr/local
# Some shells leave the ~ in PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
override DESTDIR := $(patsubst ~/%,$(HOME)/%,$(DESTDIR))
BINDIR = $(PREFIX)/bin
LIBDIR = $(PREFIX)/lib
INCLUDEDIR = $(PREFIX)/include
DATADIR = $(PREFIX)/share
MANDIR = $(DATADIR)/man

# One goal is built on every core, unless -j says otherwise. Several, as in `make test install`,
# keep their order. Even with -j, a clean must not run beside what it would remove.
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS))$(word 2,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell scripts/cores)
endif
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
# The tests and the linters run as many jobs as make does.
export JOBS = $(patsubst -j%,%,$(lastword $(filter -j%,$(MAKEFLAGS))))

# Fused multiply-adds would change the last bits from one machine to the next.
REQUIRED = -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -Isrc

VERSION := $(shell sed -n 's/^.define SETTLE_VERSION "\(.*\)"/\1/p' src/settle.h)
LIBRARY_SOURCES := $(sort $(wildcard src/motion/*.c))
PROGRAM_SOURCES := $(filter-out src/motion/% src/cli/main.c,$(sort $(wildcard src/*/*.c src/*/*/*.c)))
# What `settle code` translates. Of two definitions with one name, it takes the earlier.
TRANSLATED := $(filter-out %/rename.h,$(sort $(wildcard src/motion/portable/*.[ch]))) src/settle.h \
	$(filter-out %/arrays.c %/lanes.h %/coefficients.c,$(sort $(wildcard src/motion/*.[ch])))
# The descriptors' formulas, which `settle play` translates along with the library.
FORMULAS := $(sort $(wildcard src/recipe/formulas/*.[ch]))
FUNCTIONS := $(sort $(wildcard src/code/function/templates/*))
# What `settle play` joins into a page.
PAGE := $(sort $(wildcard $(addprefix src/play/page/,*.html *.css *.js stages/*.js)))
PROGRAM_OBJECTS := $(PROGRAM_SOURCES:%.c=$(BUILD)/%.o) \
	$(patsubst %,$(BUILD)/embedded/%_files.o,library formula function page) $(BUILD)/libsettle.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/*_test.c)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
COMPLETIONS := $(addprefix $(BUILD)/completions/settle.,bash zsh fish)
COMPILE = $(CC) $(REQUIRED) $(PIC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

scripts_in = $(sort $(wildcard $(1:%=tests/%/*_test.sh)))

.PHONY: all library amalgamation completions install uninstall dist demo test test-consumers \
	test-bounds test-languages test-limits test-packaging test-page fuzz fuzzers bench lint clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/settle library $(BUILD)/scripts/completions/offers
library: $(BUILD)/libsettle.a
amalgamation: $(BUILD)/amalgamation/settle.h
completions: $(COMPLETIONS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

# The folders are here so that a file that is removed is noticed too.
$(BUILD)/embedded/library_files.c: scripts/embed $(TRANSLATED) $(sort $(dir $(TRANSLATED)))
	@mkdir -p $(@D)
	scripts/embed library_files src $(TRANSLATED) >$@

$(BUILD)/embedded/formula_files.c: scripts/embed $(FORMULAS) $(sort $(dir $(FORMULAS)))
	@mkdir -p $(@D)
	scripts/embed formula_files src $(FORMULAS) >$@

$(BUILD)/embedded/function_files.c: scripts/embed $(FUNCTIONS) $(sort $(dir $(FUNCTIONS)))
	@mkdir -p $(@D)
	scripts/embed function_files src/code/function/templates $(FUNCTIONS) >$@

$(BUILD)/embedded/page_files.c: scripts/embed $(PAGE) $(sort $(dir $(PAGE)))
	@mkdir -p $(@D)
	scripts/embed page_files src/play/page $(PAGE) >$@

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c
	$(COMPILE)

# So that it can go into a game's plug-in, which is a shared library.
$(BUILD)/src/motion/%.o: PIC = -fPIC

$(BUILD)/libsettle.a: $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/settle: $(BUILD)/src/cli/main.o $(PROGRAM_OBJECTS)
	$(LINK)

$(BUILD)/amalgamation/settle.h: scripts/amalgamate src/settle.h $(wildcard src/motion/*)
	@mkdir -p $(@D)
	scripts/amalgamate src $(LIBRARY_SOURCES) >$@

# Made with the rest, so that an install as root has no folder to add to a user's build.
$(BUILD)/scripts/completions/offers: $(BUILD)/scripts/completions/offers.o $(PROGRAM_OBJECTS)
	@mkdir -p $(BUILD)/completions
	$(LINK)

# Each shell's script has a line where the awk program goes, within single quotes.
$(BUILD)/completions/program: $(BUILD)/scripts/completions/offers scripts/completions/choose.awk
	@mkdir -p $(@D)
	$(EMULATOR) $< >$@.awk
	cat $@.awk scripts/completions/choose.awk | sed "s/'/'\\\\''/g" >$@

$(BUILD)/completions/settle.%: scripts/completions/settle.% $(BUILD)/completions/program
	sed -e '/^# PROGRAM$$/r $(BUILD)/completions/program' $< >$@

# each_installed COMMAND: runs it with the mode, the source and the place of each file.
define each_installed
$(1) 755 $(BUILD)/settle "$(DESTDIR)$(BINDIR)/settle"; \
$(1) 644 $(BUILD)/libsettle.a "$(DESTDIR)$(LIBDIR)/libsettle.a"; \
$(1) 644 $(BUILD)/settle.pc "$(DESTDIR)$(LIBDIR)/pkgconfig/settle.pc"; \
$(1) 644 src/settle.h "$(DESTDIR)$(INCLUDEDIR)/settle.h"; \
$(1) 644 $(BUILD)/completions/settle.bash "$(DESTDIR)$(DATADIR)/bash-completion/completions/settle"; \
$(1) 644 $(BUILD)/completions/settle.zsh "$(DESTDIR)$(DATADIR)/zsh/site-functions/_settle"; \
$(1) 644 $(BUILD)/completions/settle.fish "$(DESTDIR)$(DATADIR)/fish/vendor_completions.d/settle.fish"; \
for page in man/*.[0-9]; do $(1) 644 $$page "$(DESTDIR)$(MANDIR)/man$${page##*.}/$${page##*/}"; done
endef

install: all completions
	rm -f $(BUILD)/settle.pc
	scripts/pkg-config-file $(VERSION) "$(PREFIX)" "$(INCLUDEDIR)" "$(LIBDIR)" >$(BUILD)/settle.pc
	@set -e; umask 022; \
	put() { echo "$$3"; mkdir -p "$${3%/*}"; rm -f "$$3"; cp "$$2" "$$3"; chmod "$$1" "$$3"; }; \
	$(call each_installed,put)

uninstall:
	@set -e; drop() { echo "rm -f $$3"; rm -f "$$3"; }; $(call each_installed,drop)

dist:
	rm -rf $(BUILD)/settle-$(VERSION)
	mkdir -p $(BUILD)/settle-$(VERSION)
	cp -R Makefile README.md man scripts src tests .ci .eslint.config.mjs .clang-format .clang-tidy .gitignore \
		.shellcheckrc $(BUILD)/settle-$(VERSION)
	cd $(BUILD) && tar -cf settle-$(VERSION).tar settle-$(VERSION) && gzip -f settle-$(VERSION).tar
	rm -rf $(BUILD)/settle-$(VERSION)

demo:
	@$(MAKE) -s $(BUILD)/settle
	@scripts/demo $(BUILD)/settle

# tests/README.md says what each of these needs.
$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/harness.o $(PROGRAM_OBJECTS)
	$(LINK)

# ONLY chooses among them, by folder or by name.
ALL_TESTS = $(UNIT_TESTS) $(filter-out $(call scripts_in,bounds fuzz limits packaging),$(call scripts_in,*))
TESTS = $(if $(ONLY),$(foreach test,$(ALL_TESTS),$(if $(filter $(ONLY), \
	$(subst /, ,$(test:_test.sh=))),$(test))),$(ALL_TESTS))
test: $(BUILD)/settle amalgamation $(filter $(UNIT_TESTS),$(TESTS))
	@CC="$(CC)" CFLAGS="$(CFLAGS) $(LDFLAGS)" EMULATOR="$(EMULATOR)" \
		tests/run $(BUILD) $(TESTS)

$(BUILD)/tests/code/languages/trace: $(BUILD)/tests/code/languages/trace.o $(BUILD)/libsettle.a
	$(LINK)

test-languages: $(BUILD)/tests/code/languages/trace
test-bounds: $(BUILD)/tests/bounds/bounds
test-packaging: completions
test-bounds test-consumers test-languages test-limits test-packaging test-page: test-%: all amalgamation
	@tests/run $(BUILD) $(call scripts_in,$* */$*)

$(BUILD)/tests/bounds/bounds: $(BUILD)/tests/bounds/bounds.o $(PROGRAM_OBJECTS)
	$(LINK)

$(BUILD)/tests/%_fuzz: $(BUILD)/tests/%_fuzz.o $(BUILD)/tests/fuzz/entry.o $(PROGRAM_OBJECTS)
	$(LINK) -fsanitize=fuzzer

fuzzers: $(FUZZERS)

fuzz:
	@$(MAKE) -s fuzzers BUILD=$(BUILD)/fuzz CC=clang CFLAGS="-O1 -gline-tables-only -fno-sanitize-recover=all \
		-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow"
	@tests/run $(BUILD)/fuzz $(call scripts_in,fuzz)

bench: all
	@CC="$(CC)" CXX="$(CXX)" scripts/bench $(BUILD)
	@scripts/race $(BUILD)/settle

# A whole lint also translates every recipe, which holds motion/ to its subset of C.
lint: $(if $(FILES),,$(BUILD)/settle)
	@COMPILER_FLAGS="$(REQUIRED)" SETTLE=$(BUILD)/settle scripts/lint $(FILES)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)

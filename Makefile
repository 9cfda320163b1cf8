# Everything that is built goes under $(BUILD). CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.
BUILD = build
CFLAGS ?= -O2 -Wall -Wextra

# Fused multiply-adds would change the last bits from one machine to the next.
REQUIRED = -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -Isrc

LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard src/motion/*.c)))
PROGRAM_SOURCES := $(filter-out src/motion/% src/cli/main.c,$(sort $(wildcard src/*/*.c)))
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(PROGRAM_SOURCES))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/*_test.c)))
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

.PHONY: all demo test test-consumers bench lint clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/settle $(BUILD)/libsettle.a

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/libsettle.a: $(LIBRARY_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/settle: $(BUILD)/src/cli/main.o $(PROGRAM_OBJECTS) $(BUILD)/libsettle.a
	$(LINK)

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/harness.o $(PROGRAM_OBJECTS) \
		$(BUILD)/libsettle.a
	$(LINK)

demo:
	@$(MAKE) -s all
	@scripts/demo $(BUILD)/settle

test: all $(UNIT_TESTS)
	@CC="$(CC)" tests/run $(BUILD) $(UNIT_TESTS) $(sort $(wildcard tests/cli/*_test.sh))

# Loads each export in its real consumer. .ci/run shows what to install.
test-consumers: all
	@tests/run $(BUILD) $(sort $(wildcard tests/consumers/*_test.sh))

bench: all
	@CC="$(CC)" CXX="$(CXX)" scripts/bench $(BUILD)

lint:
	scripts/lint $(REQUIRED)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)

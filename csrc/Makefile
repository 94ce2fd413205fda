# `make check` runs each tests/test_*.c under the address and undefined-behaviour sanitizers.
# The library itself is built by CMakeLists.txt.
BUILD := ../build/csrc
FLAGS := -std=c11 -g -O1 -I. -ffp-contract=off -fno-omit-frame-pointer \
	-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Werror \
	-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# Sends allocations through tests/check.h, which can make them fail.
WRAP := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
HEADERS := $(wildcard *.h internal/*.h tests/*.h)
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard *.c))
TESTS := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/test_*.c))

.PHONY: check
.SECONDARY:

check: $(TESTS)
	@for test in $^; do $$test || exit 1; echo "passed: $$test"; done

$(BUILD)/test_%: tests/test_%.c $(OBJECTS) $(HEADERS)
	$(CC) $(FLAGS) $(WRAP) $< $(OBJECTS) -o $@ -lm -pthread

$(BUILD)/%.o: %.c $(HEADERS)
	@mkdir -p $(BUILD)
	$(CC) $(FLAGS) -c $< -o $@

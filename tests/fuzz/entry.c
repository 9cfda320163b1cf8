#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Whatever is refused must be refused with a reason. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    MemoryMark mark = memory_mark();
    Error error = {""};
    File file;
    bool accepted =
        file_decode("input", (const char *)bytes, size, &file, &error) && fuzz(&file, &error);
    REQUIRE(accepted || *error.text);
    memory_release(mark);
    return 0;
}

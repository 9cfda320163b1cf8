/* An animation with a node for each curve. glTF has no scalar channel, so the curve rides on the x
 * of the node's translation. A rotation's four curves make one node's rotation. */
#include "formats/write/json_writer.h"
#include "lut/targets/source.h"

#include <stdint.h>
#include <string.h>

enum { GLTF_FLOAT = 5126 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static void put_float(Output *bytes, double value) {
    float single = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    for (int shift = 0; shift < 32; shift += 8) {
        put_bytes(bytes, &(uint8_t){(uint8_t)(bits >> shift)}, 1);
    }
}

/* Starts a member of the outer object, on a new line unless the indent is negative. */
static void start_section(JsonWriter *json, const char *key, int indent) {
    while (json->depth > 1) {
        json_close(json);
    }
    json_break(json, indent);
    json_array(json, key);
}

static void open_accessor(JsonWriter *json, size_t offset, const char *type, size_t count) {
    json_break(json, 2);
    json_object(json, NULL);
    json_count(json, "bufferView", 0);
    json_count(json, "componentType", GLTF_FLOAT);
    json_count(json, "byteOffset", offset);
    json_text(json, "type", type);
    json_count(json, "count", count);
}

/* Adds a curve's times and then its keys to the buffer, with an accessor for each. */
static void write_accessors(JsonWriter *json, Output *bytes, const Placement *curve, bool cubic) {
    open_accessor(json, bytes->used, "SCALAR", curve->count);
    json_raw(json, "min", "[0]");
    json_raw(json, "max", format("[%.17g]", curve->keys[curve->count - 1].time));
    json_close(json);
    for (size_t i = 0; i < curve->count; i++) {
        put_float(bytes, curve->keys[i].time);
    }
    size_t vectors = cubic ? 3 : 1;
    open_accessor(json, bytes->used, curve->rotation ? "VEC4" : "VEC3", vectors * curve->count);
    json_close(json);
    size_t width = curve->rotation ? 4 : 3;
    for (size_t k = 0; k < curve->count; k++) {
        for (size_t i = 0; i < width * vectors; i++) {
            const CurveKey *key = &(curve->rotation ? curve->rotation[i % width] : curve)->keys[k];
            double numbers[] = {cubic ? key->in : key->value, key->value, key->out};
            put_float(bytes, curve->rotation || i % width == 0 ? numbers[i / width] : 0);
        }
    }
}

/* The column that each node stands for. */
typedef struct {
    size_t *columns;
    size_t count;
} Nodes;

static Nodes list_nodes(const Baked *baked) {
    Nodes nodes = {allocate(baked->columns.count, sizeof(size_t)), 0};
    for (size_t i = 0; i < baked->columns.count; i++) {
        if (!is_placed_with_x(&baked->curves[i])) {
            nodes.columns[nodes.count++] = i;
        }
    }
    return nodes;
}

static const char *data_uri(const Output *bytes) {
    Output out = output_to_memory();
    put(&out, "data:application/octet-stream;base64,");
    for (size_t at = 0; at < bytes->used; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++) {
            group = group << 8 | (i < bytes->used ? (uint8_t)bytes->buffer[i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            put_bytes(&out, at + i <= bytes->used ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
    return output_text(&out);
}

static void write_scene(JsonWriter *json, const Baked *baked, Nodes nodes) {
    json_break(json, 1);
    json_count(json, "scene", 0);
    json_array(json, "scenes");
    json_object(json, NULL);
    json_array(json, "nodes");
    for (size_t i = 0; i < nodes.count; i++) {
        json_count(json, NULL, i);
    }
    start_section(json, "nodes", -1);
    for (size_t i = 0; i < nodes.count; i++) {
        json_object(json, NULL);
        json_text(json, "name",
                  nodes.count == 1 ? baked->name : curve_name(baked, nodes.columns[i]));
        json_close(json);
    }
}

static void write_animation(JsonWriter *json, const Baked *baked, Nodes nodes, bool cubic) {
    start_section(json, "animations", 1);
    json_object(json, NULL);
    json_text(json, "name", baked->name);
    json_break(json, 2);
    json_array(json, "samplers");
    for (size_t i = 0; i < nodes.count; i++) {
        json_object(json, NULL);
        json_count(json, "input", 2 * i);
        json_count(json, "output", 2 * i + 1);
        json_text(json, "interpolation", cubic ? "CUBICSPLINE" : "LINEAR");
        json_close(json);
    }
    json_close(json);
    json_break(json, 2);
    json_array(json, "channels");
    for (size_t i = 0; i < nodes.count; i++) {
        json_object(json, NULL);
        json_count(json, "sampler", i);
        json_object(json, "target");
        json_count(json, "node", i);
        json_text(json, "path",
                  baked->curves[nodes.columns[i]].rotation ? "rotation" : "translation");
        json_close(json);
        json_close(json);
    }
}

static void write_asset(Output *out, const Baked *baked, bool cubic) {
    Output bytes = output_to_memory();
    JsonWriter json = json_begin(out);
    json_object(&json, "asset");
    json_text(&json, "version", "2.0");
    json_text(&json, "generator", "settle");
    json_break(&json, 2);
    json_object(&json, "extras");
    json_text(&json, "command", baked->command);
    json_number(&json, "max_error", baked->error, 3);
    json_flag(&json, "loop", baked->loops);
    json_close(&json);
    json_close(&json);
    Nodes nodes = list_nodes(baked);
    write_scene(&json, baked, nodes);
    write_animation(&json, baked, nodes, cubic);
    start_section(&json, "accessors", 1);
    for (size_t i = 0; i < nodes.count; i++) {
        write_accessors(&json, &bytes, &baked->curves[nodes.columns[i]], cubic);
    }
    start_section(&json, "bufferViews", 1);
    json_object(&json, NULL);
    json_count(&json, "buffer", 0);
    json_count(&json, "byteLength", bytes.used);
    start_section(&json, "buffers", 1);
    json_object(&json, NULL);
    json_count(&json, "byteLength", bytes.used);
    json_text(&json, "uri", data_uri(&bytes));
    json_finish(&json);
}

/* Decodes one little-endian float. Each digit holds six bits, the highest first. */
static double float_at(const char *data, size_t index) {
    uint32_t bits = 0;
    for (size_t byte = 4; byte-- > 0;) {
        size_t first = 8 * (4 * index + byte);
        ptrdiff_t pair = (strchr(digits, data[first / 6]) - digits) * 64 +
                         (strchr(digits, data[first / 6 + 1]) - digits);
        bits = bits << 8 | ((uint32_t)pair >> (4 - first % 6) & 255);
    }
    float single = 0;
    memcpy(&single, &bits, sizeof single);
    return single;
}

static Playback read_component(const char *text, size_t component) {
    /* The buffer has every time, and then each key's value, between its two slopes if it is cubic.
     * Each of those is a vector of three floats, or four for a rotation. */
    const char *data = strstr(text, "base64,") + strlen("base64,");
    bool cubic = strstr(text, "CUBICSPLINE") != NULL;
    bool rotates = strstr(text, "VEC4") != NULL;
    size_t vector = rotates ? 4 : 3;
    size_t width = cubic ? 3 * vector : vector;
    Playback playback = playback_new(strcspn(data, "=\"") * 6 / 32 / (1 + width));
    playback.cubic = cubic;
    playback.slerps = rotates && !cubic;
    for (size_t i = 0; i < playback.count; i++) {
        size_t at = playback.count + width * i + component;
        playback.keys[i] = cubic ? (PlayedKey){float_at(data, i), float_at(data, at + vector),
                                               float_at(data, at), float_at(data, at + 2 * vector)}
                                 : (PlayedKey){float_at(data, i), float_at(data, at), 0, 0};
    }
    return playback;
}

static Playback read_back(const char *text) {
    return read_component(text, 0);
}

static void write_cubic(Output *out, const Baked *baked) {
    write_asset(out, baked, true);
}

static void write_linear(Output *out, const Baked *baked) {
    write_asset(out, baked, false);
}

static const char *cubic_caveat(const Baked *baked) {
    (void)baked;
    return "cubic keys hold in three.js, but Blender drops their tangents; for it, or if in doubt, "
           "use --keys linear";
}

static const Target linear_gltf = {"gltf", write_linear, read_back,
                                   .flags = TARGET_KEYED | TARGET_SINGLE,
                                   .read_rotation = read_component};

const Target target_gltf = {"gltf",
                            write_cubic,
                            read_back,
                            TARGET_KEYED | TARGET_CUBIC | TARGET_SINGLE,
                            .caveat = cubic_caveat,
                            .linear = &linear_gltf,
                            .read_rotation = read_component};

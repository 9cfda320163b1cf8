#include "measure/report.h"

#include "base/names.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "formats/write/json_writer.h"
#include "measure/query.h"
#include "measure/source.h"

#include <math.h>

/* For each run of the sweep, each column and each query, a finding. Where a query names another
 * column, the finding has neither a value nor a reason. */
typedef struct {
    Source source;
    Query *queries;
    size_t query_count;
    Selection columns;
    Finding *findings;
    double band;
    int digits;
} Measurements;

static Finding *finding_at(const Measurements *table, size_t run, size_t column, size_t query) {
    return &table->findings[(run * table->columns.names.count + column) * table->query_count +
                            query];
}

static bool was_asked(const Finding *finding) {
    return !isnan(finding->value) || finding->why;
}

static const char *key_of(const Query *query) {
    return query->kind == QUERY_METRIC   ? metric_names().items[query->metric]
           : query->kind == QUERY_JUDDER ? "judder"
                                         : query->text;
}

static void add_column(Measurements *table, const char *name, size_t index) {
    if (find_selected(table->columns, name) < 0) {
        selection_add(&table->columns, name, index);
    }
}

static bool read_queries(Words texts, Measurements *table, Error *error) {
    Source *source = &table->source;
    table->queries = allocate(texts.count, sizeof(Query));
    table->query_count = texts.count;
    for (size_t i = 0; i < texts.count; i++) {
        Query *query = &table->queries[i];
        size_t column = 0;
        if (!parse_query(texts.items[i], query, error) ||
            !source_column(source, query->column, &column, error)) {
            return FAIL_AT(error, "--metric");
        }
        if (query->kind >= QUERY_DIVERGENCE) {
            return FAIL(error, "--metric: %s needs several runs; use settle compare", query->text);
        }
        if (query->column) {
            add_column(table, curve_column_name(source->curve, column), column);
        }
        for (size_t j = 0; !query->column && j < source->columns.names.count; j++) {
            add_column(table, source->columns.names.items[j], source->columns.indexes[j]);
        }
    }
    return true;
}

static bool take_run(Measurements *table, size_t run, Error *error) {
    Source *source = &table->source;
    if (run > 0 && !source_go_to_run(source, run, error)) {
        return false;
    }
    for (size_t column = 0; column < table->columns.names.count; column++) {
        const char *name = table->columns.names.items[column];
        ColumnMetrics metrics = {source->curve, table->columns.indexes[column],
                                 .band = table->band};
        for (size_t i = 0; i < table->query_count; i++) {
            const Query *query = &table->queries[i];
            bool applies = query->column ? same_name(query->column, name)
                                         : find_selected(source->columns, name) >= 0;
            Finding *finding = finding_at(table, run, column, i);
            *finding = (Finding){NAN, NULL};
            if (applies && query->kind != QUERY_JUDDER) {
                *finding = answer_query(query, &metrics);
            } else if (applies && !source_judder(source, name, finding, error)) {
                return false;
            }
        }
    }
    return true;
}

static const char *cell_text(const Measurements *table, const Finding *finding, size_t query,
                             size_t format) {
    if (isnan(finding->value)) {
        return format == REPORT_TEXT && finding->why ? finding->why : "";
    }
    return format == REPORT_TEXT
               ? finding_text(&table->queries[query], finding->value, table->digits)
               : number_text(finding->value, table->digits);
}

/* A row for each run and column. One run reads better turned on its side. */
static void write_table(const Measurements *table, size_t kind, Output *out) {
    const Description *description = &table->source.description;
    const Sweep *sweep = &description->sweep;
    Grid grid = grid_new(table->query_count + (sweep->field ? 2 : 1));
    if (sweep->field) {
        grid_add(&grid, sweep_column(description));
    }
    grid_add(&grid, "column");
    for (size_t i = 0; i < table->query_count; i++) {
        const char *key = key_of(&table->queries[i]);
        grid_add(&grid, kind == REPORT_CSV ? csv_cell(key) : key);
    }
    for (size_t row = 0; row < sweep->count * table->columns.names.count; row++) {
        size_t run = row / table->columns.names.count;
        size_t column = row % table->columns.names.count;
        const char *name = table->columns.names.items[column];
        if (sweep->field) {
            grid_add(&grid, exact_text(sweep->values[run]));
        }
        grid_add(&grid, kind == REPORT_CSV ? csv_cell(name) : name);
        for (size_t i = 0; i < table->query_count; i++) {
            grid_add(&grid, cell_text(table, finding_at(table, run, column, i), i, kind));
        }
    }
    if (kind == REPORT_TEXT) {
        grid = sweep->field ? grid : grid_turned(&grid);
        grid_write(&grid, out, 0);
        return;
    }
    for (size_t first = 0; first < grid.cells.count; first += grid.columns) {
        put_format(out, "%s\n", join((Words){grid.cells.items + first, grid.columns}, ","));
    }
}

static void json_results(JsonWriter *json, const Measurements *table, size_t run) {
    json_object(json, "results");
    for (size_t column = 0; column < table->columns.names.count; column++) {
        json_break(json, 2);
        json_object(json, table->columns.names.items[column]);
        for (size_t i = 0; i < table->query_count; i++) {
            const Finding *finding = finding_at(table, run, column, i);
            if (was_asked(finding)) {
                json_number(json, key_of(&table->queries[i]), finding->value, table->digits);
            }
        }
        json_close(json);
    }
    json_close(json);
}

static void write_json(const Measurements *table, Output *out) {
    const Sweep *sweep = &table->source.description.sweep;
    JsonWriter json = json_begin_report(out);
    json_texts(&json, "columns", table->columns.names.words);
    if (sweep->field) {
        json_text(&json, "sweep", sweep->field->name);
        json_array(&json, "runs");
    } else {
        json_results(&json, table, 0);
    }
    for (size_t run = 0; sweep->field && run < sweep->count; run++) {
        json_break(&json, 1);
        json_object(&json, NULL);
        json_number(&json, "value", sweep->values[run], EXACT_DIGITS);
        json_results(&json, table, run);
        json_close(&json);
    }
    json_finish(&json);
}

bool write_measurements(const Request *request, MeasureOptions options, Output *out, Error *error) {
    Measurements table = {
        .columns = selection_new(), .band = options.band, .digits = options.digits};
    WordList defaults = copy_words(metric_names());
    if (request->physics.fps > 0) {
        list_add(&defaults, "judder");
    }
    if (!source_open(request, NO_VELOCITIES, &table.source, error) ||
        !read_queries(options.metrics.count ? options.metrics : defaults.words, &table, error)) {
        return false;
    }
    const Description *description = &table.source.description;
    table.findings = allocate(description->sweep.count * table.columns.names.count,
                              table.query_count * sizeof(Finding));
    for (size_t i = 0; i < description->sweep.count; i++) {
        MemoryMark mark = memory_mark();
        if (!take_run(&table, i, error)) {
            return false;
        }
        memory_release(mark);
    }
    if (!table.source.file) {
        note_surprises(description);
    }
    if (options.kind == REPORT_JSON) {
        write_json(&table, out);
    } else {
        table.digits = options.kind == REPORT_TEXT && description->sweep.field
                           ? options.sweep_digits
                           : table.digits;
        write_table(&table, options.kind, out);
    }
    return true;
}

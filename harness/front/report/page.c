/* Writing the HTML page. */
#include "front/report/page.h"

#include <stdlib.h>

/* The build makes these from the files of page/: see cmake/EmbedPage.cmake. */
static const unsigned char before_data[] = {
#include "page_before_data.inc"
};
static const unsigned char after_data[] = {
#include "page_after_data.inc"
};

void report_page_begin(FILE *page) {
    fwrite(before_data, 1, sizeof before_data, page);
}

void report_page_end(FILE *page) {
    fwrite(after_data, 1, sizeof after_data, page);
}

void report_block_begin(FILE *page, const char *name) {
    fprintf(page, "<script type=\"application/x-ndjson\" data-block=\"%s\">\n", name);
}

void report_block_end(FILE *page) {
    fputs("</script>\n", page);
}

void report_write_record(FILE *page, json_t *record) {
    char *text = json_dumps(record, JSON_COMPACT);
    /* Only `<` can begin markup in a script element, and in JSON it stands only in strings. */
    for (const char *rest = text; rest != NULL && *rest != '\0';) {
        const size_t length = strcspn(rest, "<");
        fwrite(rest, 1, length, page);
        rest += length;
        if (*rest == '<') {
            fputs("\\u003c", page);
            rest++;
        }
    }
    fputc('\n', page);
    free(text);
    json_decref(record);
}

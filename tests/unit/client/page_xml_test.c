/* The page's stand-in for expat, against expat. */
#include "common/record/xml.h"

#define xml_visit page_xml_visit
struct xml_fault xml_visit(const char *text, size_t length, struct xml_visitor visitor);
#include "client/web/wasm/study/xml.c" /* NOLINT(bugprone-suspicious-include) */
#undef xml_visit

#include "common/base/alloc.h"
#include "common/base/random.h"
#include "tests/support/suite.h"

SUITE(page_xml);

static const char SAMPLE[] =
    "<game id='1' by = \"Zo&#235; &amp; &#x5c0f;&#128512;\"><!-- <no/> --><move>h8 &lt;"
    "<![CDATA[<h9>]]></move ><?hint x?><info a=''/></game><after";

static void on_start(void *events, const char *name, const char *const *attributes)
{
    text_addf(events, "(%s", name);
    for (; *attributes; attributes++)
        text_addf(events, "|%s", *attributes);
    text_add_char(events, ':');
}

static void on_text(void *events, const char *text, size_t length)
{
    text_add_bytes(events, text, length);
}

static void on_end(void *events)
{
    text_add_char(events, ')');
}

/* Returns whether the page took it. The copy has no NUL, so that ASan sees any read past its end.
 */
static bool compare(const char *text, size_t length)
{
    char *exact = memcpy(xcalloc(length, 1), text, length);
    struct text ours = {0};
    struct text expats = {0};
    struct xml_fault fault =
        page_xml_visit(exact, length, (struct xml_visitor){on_start, on_text, on_end, &ours});
    bool is_xml =
        !xml_visit(exact, length, (struct xml_visitor){on_start, on_text, on_end, &expats}).cause;
    cr_assert(fault.offset <= length);
    if (is_xml) {
        cr_assert(!fault.cause, "%s: %.*s", fault.cause, (int)length, text);
        cr_assert_str_eq(text_string(&ours), text_string(&expats));
    }
    text_free(&ours);
    text_free(&expats);
    free(exact);
    return !fault.cause;
}

Test(page_xml, an_element_is_refused_until_it_is_whole)
{
    size_t whole = strlen(SAMPLE) - strlen("<after");
    for (size_t length = 1; length <= strlen(SAMPLE); length++)
        cr_assert_eq(compare(SAMPLE, length), length >= whole, "%zu bytes", length);
}

Test(page_xml, whatever_expat_reads_is_read_alike)
{
    static const char marks[] = "<>/&;#'\"= x1-]?!";
    struct random random = {1};
    for (int trial = 0; trial < 5000; trial++) {
        char text[sizeof SAMPLE];
        memcpy(text, SAMPLE, sizeof text);
        /* Its callers give it an element's start, never a comment's. */
        for (int changes = trial % 3; changes >= 0; changes--)
            text[2 + random_below(&random, sizeof text - 3)] =
                marks[random_below(&random, sizeof marks - 1)];
        compare(text, sizeof text - 1);
    }
}

#include "common/record/xml.h"

#include <expat.h>

#include "common/base/alloc.h"

struct visit {
    XML_Parser parser;
    struct xml_visitor visitor;
    int depth;
};

static void on_start(void *context, const char *name, const char **attributes)
{
    struct visit *visit = context;
    visit->depth++;
    visit->visitor.start(visit->visitor.context, name, attributes);
}

static void on_text(void *context, const char *text, int length)
{
    struct visit *visit = context;
    visit->visitor.text(visit->visitor.context, text, (size_t)length);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct visit *visit = context;
    visit->visitor.end(visit->visitor.context);
    if (--visit->depth == 0)
        XML_StopParser(visit->parser, XML_FALSE);
}

struct xml_fault xml_visit(const char *text, size_t length, struct xml_visitor visitor)
{
    struct visit visit = {must_have(XML_ParserCreate("UTF-8")), visitor, 0};
    XML_SetUserData(visit.parser, &visit);
    XML_SetElementHandler(visit.parser, on_start, on_end);
    XML_SetCharacterDataHandler(visit.parser, on_text);
    XML_Parse(visit.parser, text, (int)length, XML_TRUE);

    enum XML_Error error = XML_GetErrorCode(visit.parser);
    XML_Index offset = XML_GetCurrentByteIndex(visit.parser);
    struct xml_fault fault = {0};
    if (error != XML_ERROR_NONE && error != XML_ERROR_ABORTED)
        fault = (struct xml_fault){XML_ErrorString(error), offset > 0 ? (size_t)offset : 0};
    XML_ParserFree(visit.parser);
    return fault;
}

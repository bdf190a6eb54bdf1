#include "client/model/request.h"

#include <string.h>

#include "common/rules/notation.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/words/describe.h"

bool game_request_add(struct game_request *request, const char *word, struct problem *problem)
{
    struct refusal refusal;
    bool added = strncasecmp(word, "vs=", 3) == 0
                     ? name_parse(word + 3, request->opponent, &refusal)
                     : asked_terms_read_word(&request->asked, word, &refusal);
    if (!added)
        *problem = refusal.why;
    return added;
}

bool game_request_check(const struct game_request *request, struct problem *problem)
{
    struct refusal refusal;
    struct terms terms;
    bool with_friend = request->asked.room[0] || request->opponent[0];
    bool possible = asked_terms_suit_a_server(&request->asked, &refusal) &&
                    (with_friend ? terms_are_possible(&request->asked, &refusal)
                                 : terms_settle(&request->asked, &terms, &refusal));
    if (!possible)
        *problem = refusal.why;
    return possible;
}

void game_request_write(struct text *out, const struct game_request *request)
{
    text_add(out, "play");
    asked_terms_write(out, &request->asked);
    if (request->opponent[0])
        text_addf(out, " vs=%s", request->opponent);
}

void describe_request(struct text *out, const struct game_request *request)
{
    struct asked_terms asked = request->asked;
    if (!asked.rule && !asked.room[0] && !request->opponent[0])
        asked.rule = &RULES[0];
    describe_asked_terms(out, &asked);
    if (asked.wants_side)
        text_addf(out, ", as %s", side_name(asked.side));
    if (asked.room[0])
        text_addf(out, ", in room %s", asked.room);
    if (request->opponent[0])
        text_addf(out, ", against %s", request->opponent);
}

/* What gather.sh embeds in a launcher. */
#pragma once

struct part {
    const char *path; /* NULL ends the list */
    const char *start;
    const char *end;
};

extern const struct part PARTS[];
extern const char PROGRAM[];
extern const char DIGEST[]; /* of the parts, so that two builds never share a folder */

#include "tools/bench/browser.h"

#include <stdlib.h>
#include <string.h>

#define HEAD_END "\r\n\r\n"
#define LENGTH_HEADER "\r\nContent-Length:"

void browser_write_requests(struct text *requests, int fetches, int room)
{
    for (int i = 0; i < fetches; i++)
        text_add(requests, "GET / HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip" HEAD_END);
    text_addf(requests,
              "GET /ws?room=%d HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
              "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
              "Sec-WebSocket-Key: aW5hcm93IGJlbmNobWFyaw==" HEAD_END,
              room);
}

int browser_read_responses(const struct text *received, struct responses *responses)
{
    int pages = 0;
    while (responses->state == UPGRADE_AWAITED) {
        const char *head = text_string(received) + responses->length;
        const char *end = strstr(head, HEAD_END);
        if (!end)
            break;
        size_t length = (size_t)(end - head) + strlen(HEAD_END);
        long status = strtol(head + strcspn(head, " "), NULL, 10);
        const char *header = memmem(head, length, LENGTH_HEADER, strlen(LENGTH_HEADER));
        if (status == 101) {
            responses->state = UPGRADE_DONE;
        } else if (status == 200 && header) {
            length += strtoul(header + strlen(LENGTH_HEADER), NULL, 10);
            if (responses->length + length > received->length)
                break;
            pages++;
        } else {
            responses->state = UPGRADE_REFUSED;
            break;
        }
        responses->length += length;
    }
    return pages;
}

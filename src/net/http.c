#include "net/http.h"

#include <curl/curl.h>

#include "version.h"

enum { RESPONSE_LIMIT = 1 << 20 };

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    Buffer *received = context;
    if (received->length + size * count > RESPONSE_LIMIT)
        return 0;
    buffer_add_slice(received, (Slice){bytes, size * count});
    return size * count;
}

const char *http_post(const char *url, const Json *body, const char *bearer, double seconds,
                      Slice *response) {
    if (!text_starts(url, "http://") && !text_starts(url, "https://"))
        return "its address must start with https:// or http://";
    if (bearer && strpbrk(bearer, "\r\n"))
        return "its key holds a line break";
    CURL *curl = curl_easy_init();
    if (!curl)
        arena_exhausted();
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    if (bearer)
        headers = curl_slist_append(headers, text_concat("Authorization: Bearer ", bearer));
    Buffer received = {0};
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "holdshort/" HOLDSHORT_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json_compact(body));
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(seconds * 1000) + 1);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &received);
    CURLcode code = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
    if (response)
        *response = buffer_slice(&received);
    if (code != CURLE_OK)
        return curl_easy_strerror(code);
    return status / 100 == 2 ? NULL : text_format("it answered with HTTP status %ld", status);
}

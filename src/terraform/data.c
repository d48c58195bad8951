#include "terraform/data.h"

Data *data_new(DataKind kind) {
    Data *data = NEW(Data);
    data->kind = kind;
    return data;
}

const Data *data_of_text(const char *text) {
    if (!text)
        return NULL;
    Data *data = data_new(DATA_TEXT);
    data->text = text;
    return data;
}

const Data *data_of_bool(bool value) {
    static const Data both[] = {{.text = "false"}, {.text = "true"}};
    return &both[value];
}

const Data *data_unknown(const char *reason) {
    Data *data = data_new(DATA_UNKNOWN);
    data->text = value_unknown(reason);
    return data;
}

const Data *data_missing(const char *reason) {
    Data *data = CLONE(data_unknown(reason));
    data->missing = true;
    return data;
}

void data_put(Data *map, const char *key, const Data *value) {
    PUSH(map->keys, key);
    PUSH(map->items, value);
}

const Data *data_merge(const Data *under, const Data *over) {
    if (!under || data_is(over, DATA_UNKNOWN))
        return over;
    if (!over || data_is(under, DATA_UNKNOWN))
        return under;
    Data *merged = data_new(DATA_MAP);
    for (size_t i = 0; i < under->keys.count; i++)
        data_put(merged, under->keys.items[i], under->items.items[i]);
    for (size_t i = 0; i < over->keys.count; i++)
        data_put(merged, over->keys.items[i], over->items.items[i]);
    return merged;
}

const Data *data_of_json(const Json *json) {
    if (!json_is_object(json) && !json_is_array(json))
        return json ? data_of_text(json_text(json) ? json_text(json) : json_compact(json)) : NULL;
    Data *data = data_new(json_is_object(json) ? DATA_MAP : DATA_LIST);
    Strings keys = json_keys(json);
    FOR_EACH (key, keys)
        data_put(data, *key, data_of_json(json_get(json, *key)));
    for (size_t i = 0; i < json_count(json); i++)
        PUSH(data->items, data_of_json(json_at(json, i)));
    return data;
}

const Data *data_get(const Data *map, const char *key) {
    if (data_is(map, DATA_UNKNOWN))
        return map;
    for (size_t i = map ? map->keys.count : 0; i--;)
        if (text_is(map->keys.items[i], key))
            return map->items.items[i];
    return NULL;
}

const char *data_get_text(const Data *map, const char *key) {
    const char *text = data_text(data_get(map, key));
    return text_present(text) ? text : NULL;
}

// HCL can put one list in another many times over, so only lists of lists are flattened.
static void select_into(DataList *found, const Data *data, const char *path, int lists) {
    if (data_is(data, DATA_LIST) && lists < 2) {
        FOR_EACH (item, data->items)
            select_into(found, *item, path, lists + 1);
    } else if (data && *path) {
        size_t length = strcspn(path, ".");
        const char *key = path[length] ? text_prefix(path, length) : path;
        select_into(found, data_get(data, key), path + length + (path[length] == '.'), 0);
    } else if (data) {
        PUSH(*found, data);
    }
}

DataList data_select(const Data *data, const char *path) {
    DataList found = {0};
    select_into(&found, data, path, 0);
    return found;
}

Strings data_select_texts(const Data *data, const char *path) {
    Strings texts = {0};
    DataList found = data_select(data, path);
    FOR_EACH (item, found)
        if (text_present((*item)->text))
            PUSH(texts, (*item)->text);
    return texts;
}

#include "lib/record/json_reader.h"

#include <cstring>
#include <simdjson.h>

namespace dom = simdjson::dom;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING, "simdjson reads further ahead");
static_assert(sizeof(dom::element) <= sizeof(json_value::place), "an element must fit a value");

struct json_reader {
    dom::parser parser;
    std::string printed;
};

static json_value wrap(dom::element element)
{
    json_value value = {};
    if (element.is_array() || element.is_object()) {
        value.kind = element.is_array() ? JSON_ARRAY : JSON_OBJECT;
        std::memcpy(value.place, &element, sizeof element);
    } else if (!element.get(value.integer)) {
        value.kind = JSON_INTEGER;
    } else if (!element.get(value.string)) {
        value.kind = JSON_STRING;
    } else if (!element.get(value.real)) {
        value.kind = JSON_REAL;
    } else if (element.is_bool()) {
        value.kind = JSON_BOOLEAN;
        value.integer = element.get_bool().value_unsafe();
    }
    return value;
}

template <class Parent> static Parent unwrap(const json_value &value)
{
    dom::element element;
    std::memcpy(static_cast<void *>(&element), value.place, sizeof element);
    return element.get<Parent>().value_unsafe();
}

template <class Item> static size_t copy_leading(const json_value &array, Item *items, Item null)
{
    size_t count = 0;
    if (array.kind == JSON_ARRAY)
        for (dom::element element : unwrap<dom::array>(array)) {
            if (element.is_null())
                items[count] = null;
            else if (element.get(items[count]) || items[count] == null)
                break;
            count++;
        }
    return count;
}

json_reader *json_reader_new(void)
{
    return new json_reader;
}

void json_reader_free(json_reader *reader)
{
    delete reader;
}

json_result json_read(json_reader *reader, const char *text, size_t length, size_t max_depth,
                      json_value *root)
{
    dom::parser &parser = reader->parser;
    /* The parser counts the document as a level. */
    if (length > parser.capacity() && parser.allocate(length + length / 4, max_depth + 1)) {
        parser = dom::parser();
        return JSON_NO_MEMORY;
    }
    dom::element element;
    switch (parser.parse(text, length, false).get(element)) {
    case simdjson::SUCCESS:
        *root = wrap(element);
        return JSON_READ;
    case simdjson::UTF8_ERROR:
        return JSON_NOT_UTF8;
    case simdjson::DEPTH_ERROR:
        return JSON_TOO_DEEP;
    case simdjson::MEMALLOC:
        parser = dom::parser();
        return JSON_NO_MEMORY;
    default:
        return JSON_MALFORMED;
    }
}

json_value json_member(json_value object, const char *key)
{
    dom::element member;
    bool is_found = object.kind == JSON_OBJECT && !unwrap<dom::object>(object)[key].get(member);
    return is_found ? wrap(member) : json_value{};
}

size_t json_length(json_value array)
{
    const size_t most_counted = 0xFFFFFF; /* by simdjson */
    if (array.kind != JSON_ARRAY)
        return 0;
    dom::array elements = unwrap<dom::array>(array);
    if (elements.size() < most_counted)
        return elements.size();
    size_t count = 0;
    for (auto at = elements.begin(); at != elements.end(); ++at)
        count++;
    return count;
}

size_t json_integers(json_value array, int64_t *integers)
{
    return copy_leading(array, integers, INT64_MIN);
}

size_t json_strings(json_value array, const char **strings)
{
    return copy_leading<const char *>(array, strings, nullptr);
}

void json_each(json_value array, bool (*visit)(void *context, json_value element), void *context)
{
    if (array.kind == JSON_ARRAY)
        for (dom::element element : unwrap<dom::array>(array))
            if (!visit(context, wrap(element)))
                return;
}

const char *json_print_without(json_reader *reader, json_value object, const char *key)
{
    std::string &text = reader->printed = "";
    for (dom::key_value_pair member : unwrap<dom::object>(object))
        if (member.key != key)
            text += (text.empty() ? "{" : ",") + simdjson::to_string(member);
    return (text += text.empty() ? "{}" : "}").c_str();
}

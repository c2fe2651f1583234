#pragma once

#include "support/testsuite.h"

#include <inspeqt/json.h>

#include <algorithm>

/// The tests write JSON with single quotes, since moc loses its way in raw strings.
inline std::string json(std::string text)
{
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

/// One problem a line, again with single quotes.
inline std::string lines(const std::vector<inspeqt::Result>& problems)
{
    std::string text;
    for (const inspeqt::Result& problem : problems)
        text += (text.empty() ? "" : "\n") + problem.message();
    std::replace(text.begin(), text.end(), '"', '\'');
    return text;
}

/// The problems of a document, after anything that loading the schema had to say.
inline std::string check(const std::string& schemaText, const std::string& document)
{
    inspeqt::JsonSchema schema;
    const inspeqt::Result loading = schema.load(json(schemaText));
    return loading.message() + lines(schema.validate(json(document)));
}

inline std::string repeated(const std::string& text, std::size_t count)
{
    std::string whole;
    for (std::size_t i = 0; i < count; ++i)
        whole += text;
    return whole;
}

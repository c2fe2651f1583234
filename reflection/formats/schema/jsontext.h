#pragma once

// Builds small JSON values as text.

#include "formats/json/jsonview.h"

namespace inspeqt::detail::schema {

/// Returns the value on one line, without the comments that its text may have.
std::string jsonText(JsonView value);
/// Two values are equal exactly if these texts are. As in JSON Schema, numbers count by their
/// mathematical value, at any length, and objects whatever the order of their members.
std::string canonicalText(JsonView value);
std::string jsonString(std::string_view text);
std::string jsonArray(const std::vector<std::string>& elements);
/// Returns the same JSON, laid out for people to read.
std::string indented(std::string_view json);

/// Builds an object. Each call appends, and none looks for a key that is there already.
class ObjectText
{
public:
    ObjectText& set(std::string_view key, std::string_view json);
    /// Adds a string member, unless the text is empty.
    ObjectText& setText(std::string_view key, std::string_view text);
    /// Takes over all of the other's members.
    ObjectText& add(const ObjectText& other);

    std::string json() const { return '{' + m_members + '}'; }

private:
    std::string m_members;
};

} // namespace inspeqt::detail::schema

#pragma once

// Puts small pieces of JSON together as text.

#include "formats/json/jsonview.h"

namespace inspeqt::detail::schema {

/// On one line, without the comments that its text may have.
std::string jsonText(JsonView value);
std::string jsonString(std::string_view text);
std::string jsonArray(const std::vector<std::string>& elements);
/// The same JSON as a file for people to read.
std::string indented(std::string_view json);

class ObjectText
{
public:
    ObjectText& set(std::string_view key, std::string_view json);
    /// Leaves out an empty text.
    ObjectText& setText(std::string_view key, std::string_view text);
    /// Takes over all of the other's members.
    ObjectText& add(const ObjectText& other);

    std::string json() const { return '{' + m_members + '}'; }

private:
    std::string m_members;
};

} // namespace inspeqt::detail::schema

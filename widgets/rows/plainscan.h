#pragma once

#include "expression/numberfield.h"
#include "rows/subject.h"

namespace inspeqt::detail {

/// Whether a struct's editor may show text that none of its members has, as a colour's does.
bool hasOwnText(const Metadata& metadata);

/// Reads the text of an array's elements with one walk for many of them, and no rows. It serves
/// elements that are numbers, strings, enums, or structs of those: the kind that comes in millions.
class PlainScan
{
public:
    /// `element` is any element of the array.
    PlainScan(const PropertyHandle& element, const Subject& subject);

    /// False if the elements hold anything else.
    bool isPossible() const { return m_isPossible; }
    bool holdsOnlyNumbers() const { return m_holdsOnlyNumbers; }
    /// The symbols of the numbers' units.
    const QString& suffixes() const { return m_suffixes; }
    /// The labels, names and categories of the rows under an element.
    const QString& names() const { return m_names; }
    /// What a search looks at in the values of these elements; empty if they cannot be read.
    std::optional<QString> valuesOf(const PropertyHandle& array, std::size_t first,
                                    std::size_t count) const;

private:
    struct Node
    {
        const Property* property = nullptr;
        Metadata metadata = {};
        std::optional<NumberField> number = {};
        std::vector<Node> members = {};
    };

    void plan(Node& node, const PropertyHandle& value);
    void append(const Node& node, ObjectRef value, std::string& text) const;

    const Subject& m_subject;
    bool m_isPossible = true;
    bool m_holdsOnlyNumbers = true;
    QString m_suffixes;
    QString m_names;
    Node m_element;
};

} // namespace inspeqt::detail

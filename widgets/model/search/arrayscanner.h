#pragma once

#include "model/inspectorcontext.h"
#include "model/search/valuescanner.h"

namespace inspeqt::detail {

/// Whether a struct's editor may show text that none of its members has, as a colour's does.
bool hasOwnText(const Metadata& metadata);

/// Reads the text of an array's elements with one walk for many of them, and no rows. It serves
/// elements that are numbers, strings, enums, or structs of those: the kind that comes in millions.
class ArrayScanner
{
public:
    /// `element` is any element of the array.
    ArrayScanner(const PropertyHandle& element, const InspectorContext& context);

    /// False if the elements hold anything else.
    bool isPossible() const { return m_isPossible; }
    /// The labels, names and categories of the rows under an element.
    const QString& names() const { return m_names; }
    /// False if no value could be shown with this word in it, as no number is with "lamp".
    bool mayShow(const QString& word) const { return mayShow(m_element, word); }
    /// From now on, passes over the values that could show none of these.
    void narrowTo(const QStringList& words) { narrow(m_element, words); }
    /// What a search looks at in the values of these elements; empty if they cannot be read.
    std::optional<QString> valuesOf(const PropertyHandle& array, std::size_t first,
                                    std::size_t count);

private:
    struct Node
    {
        const Property* property = nullptr;
        /// Empty once narrowTo() has ruled the value out.
        std::optional<ValueScanner> scanner = {};
        std::vector<Node> members = {};
    };

    void plan(Node& node, const PropertyHandle& value);
    static bool mayShow(const Node& node, const QString& word);
    static void narrow(Node& node, const QStringList& words);
    static void append(Node& node, ObjectRef value, std::string& text);

    const InspectorContext& m_context;
    bool m_isPossible = true;
    QString m_names;
    Node m_element;
};

} // namespace inspeqt::detail

#pragma once

#include "types/adaptation.h"

#include <inspeqt/cell.h>

#include <QStringList>

#include <algorithm>

namespace inspeqt::detail {

/// The members of a small struct of numbers, such as a vector or a colour, in a selection.
class Components
{
public:
    /// One object's value text for each component.
    using Texts = std::vector<std::string>;

    /// A condition for a struct of `fewest` to four numbers.
    static std::function<bool(const EditorContext&)> areAtLeast(std::size_t fewest);

    /// In the order that the constructor describes.
    static std::vector<const Property*> membersOf(const Type& type,
                                                  std::span<const char* const> names);

    /// Each of `names` lists one component's spellings, parted by spaces. If every member has one
    /// of them, the components are in the order of `names`; else in that of their declaration.
    explicit Components(const EditorContext& context, std::span<const char* const> names = {});

    std::size_t count() const { return m_members.size(); }
    const Property& property(std::size_t index) const { return *m_members[index]; }
    PropertyHandle handle(std::size_t index) const;

    /// Returns each object's components; nothing if any object lacks the struct.
    std::vector<Texts> read() const;
    /// One edit of all objects. A read-only component is left as it is.
    Result write(const std::vector<Texts>& objects, EditPhase phase) const;

private:
    PropertyHandle m_whole;
    /// It keeps the members alive.
    Retained<Type> m_type;
    std::vector<const Property*> m_members;
};

inline constexpr const char* channelNames[] = {"r red", "g green", "b blue", "a alpha"};

/// Returns the item for each of `names` in turn, up to the first name that no item has. A name
/// lists its spellings, parted by spaces.
template <class T, class NameOf>
std::vector<T> pickByNames(const std::vector<T>& items, std::span<const char* const> names,
                           NameOf nameOf)
{
    std::vector<T> picked;
    for (const char* name : names) {
        const QStringList spellings = QString::fromLatin1(name).split(u' ');
        const auto found = std::ranges::find_if(items, [&](const T& item) {
            return spellings.contains(std::invoke(nameOf, item), Qt::CaseInsensitive);
        });
        if (found == items.end())
            break;
        picked.push_back(*found);
    }
    return picked;
}

/// Red, green and blue for X, Y and Z, and grey for a fourth.
QColor axisColor(std::size_t axis);

/// The number in value text; 0 for one that is not finite.
double numberIn(const std::string& text);
/// Value text for the nearest number that a type has.
std::string textFor(double number, const Type& type);

} // namespace inspeqt::detail

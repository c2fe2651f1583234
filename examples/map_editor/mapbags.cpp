#include "mapbags.h"

#include <inspeqt/qttypes.h>

using inspeqt::PropertyBag;
using inspeqt::PropertyOption;

namespace maps {
namespace {

template <class T>
void addField(PropertyBag& bag, Map& map, int id, const char* name, T MapObject::* field,
              const char* specifiers)
{
    bag.add<T>(
        name, [&map, id, field] { return map.objects.at(id).*field; },
        [&map, id, field](const T& value) { map.objects.at(id).*field = value; }, specifiers);
}

template <class T>
void addCustom(PropertyBag& bag, Map& map, int id, const QStringList& names)
{
    const auto stored = [&map, id, names]() -> QVariant& {
        return map.objects.at(id).custom.find(names)->value;
    };
    bag.add<T>(
        names.last().toStdString(), [stored] { return qvariant_cast<T>(stored()); },
        [stored](const T& value) { stored() = value; });
}

std::vector<PropertyOption> linkOptions(const Map& map)
{
    std::vector<PropertyOption> options = {{0, "Nothing"}};
    for (const auto& [id, object] : map.objects)
        options.emplace_back(id, object.name.toStdString(), object.kind.toStdString());
    return options;
}

void addMembers(PropertyBag& bag, Map& map, int id, const QStringList& group)
{
    for (const Custom& custom : map.objects.at(id).custom.find(group)->members) {
        const std::string name = custom.name.toStdString();
        const QStringList names = group + QStringList{custom.name};
        switch (custom.type) {
        case Custom::Bool:
            addCustom<bool>(bag, map, id, names);
            break;
        case Custom::Integer:
            addCustom<int>(bag, map, id, names);
            break;
        case Custom::Real:
            addCustom<double>(bag, map, id, names);
            break;
        case Custom::Text:
            addCustom<QString>(bag, map, id, names);
            break;
        case Custom::Color:
            addCustom<QColor>(bag, map, id, names);
            break;
        case Custom::Choice:
            addCustom<QString>(bag, map, id, names);
            bag.setOptions(name, [choices = custom.choices] { return choices; });
            break;
        case Custom::Link:
            addCustom<int>(bag, map, id, names);
            bag.setOptions(name, [&map] { return linkOptions(map); });
            break;
        case Custom::Group:
            addMembers(*bag.addBag(name), map, id, names);
            break;
        }
        // The label is the name as it was typed, and not that name in words.
        bag.setSpecifier(name, "DisplayName", name);
    }
}

} // namespace

void describe(PropertyBag& bag, Map& map, int id)
{
    // Each add() replaces the property of its name, and the panel keeps its place.
    bag.setTitle("Object");
    addField(bag, map, id, "name", &MapObject::name, "ToolTip = \"What links call it.\"");
    addField(bag, map, id, "kind", &MapObject::kind,
             "ToolTip = \"Gives the colour and the default size. Drop a kind here.\"");
    bag.setOptions("kind", [] {
        std::vector<PropertyOption> options;
        for (const Kind& kind : kinds())
            options.emplace_back(kind.name.toStdString(), "", kind.name.toStdString());
        return options;
    });
    addField(bag, map, id, "locked", &MapObject::isLocked,
             "Category = Placement, ToolTip = \"Keeps it from being moved or resized.\"");
    addField(bag, map, id, "position", &MapObject::position,
             "Category = Placement, Delta = 1, EditCondition = \"!locked\"");
    addField(bag, map, id, "size", &MapObject::size,
             "Category = Placement, Delta = 1, ClampMin = 8, EditCondition = \"!locked\"");
    bag.setDefault("size", kindNamed(map.objects.at(id).kind).size);
    addMembers(*bag.addBag("custom", "Category = Custom, DisplayName = Properties"), map, id, {});
}

bool isGroup(const inspeqt::PropertyHandle& row)
{
    return row.type() == &inspeqt::typeOf<PropertyBag>();
}

std::optional<QStringList> customNames(const inspeqt::PropertyHandle& row)
{
    if (row.path() == "custom")
        return QStringList();
    // The channels of a colour have rows too, but are in no bag.
    if (!row.property() || !isGroup(row.parent()))
        return std::nullopt;
    std::optional<QStringList> names = customNames(row.parent());
    if (names)
        names->append(QString::fromStdString(row.property()->name()));
    return names;
}

} // namespace maps

#include "map.h"

#include <algorithm>

using Qt::StringLiterals::operator""_s;

namespace maps {
namespace {

using Objects = std::map<int, MapObject>;

/// The objects of `these` that are absent from `others`, or different there.
Objects difference(Objects these, const Objects& others)
{
    std::erase_if(these, [&](const auto& entry) {
        const auto other = others.find(entry.first);
        return other != others.end() && other->second == entry.second;
    });
    return these;
}

class ChangeObjects : public QUndoCommand
{
public:
    ChangeObjects(const QString& label, Objects& objects, const Objects& before)
        : QUndoCommand(label)
        , m_objects(objects)
        , m_old(difference(before, objects))
        , m_new(difference(objects, before))
    {
    }
    void redo() override { replace(m_old, m_new); }
    void undo() override { replace(m_new, m_old); }

private:
    void replace(const Objects& from, const Objects& to)
    {
        for (const auto& [id, object] : from)
            m_objects.erase(id);
        for (const auto& [id, object] : to)
            m_objects[id] = object;
    }

    Objects& m_objects;
    Objects m_old;
    Objects m_new;
};

} // namespace

const std::vector<Kind>& kinds()
{
    static const std::vector<Kind> all = {{u"Chest"_s, QColor(0xD9A23B), {64, 48}},
                                          {u"Door"_s, QColor(0x5B9BD5), {32, 96}},
                                          {u"Lever"_s, QColor(0xD9695F), {32, 32}},
                                          {u"Spawn"_s, QColor(0x62B36F), {48, 48}}};
    return all;
}

const Kind& kindNamed(const QString& name)
{
    const auto found = std::ranges::find(kinds(), name, &Kind::name);
    return found == kinds().end() ? kinds().front() : *found;
}

Custom* Custom::find(const QStringList& names)
{
    if (names.isEmpty())
        return this;
    const auto member = std::ranges::find(members, names.first(), &Custom::name);
    return member == members.end() ? nullptr : member->find(names.mid(1));
}

Map::Map()
{
    const auto add = [this](const QString& name, const QString& kind, QPointF position,
                            std::vector<Custom> custom) {
        objects[++lastId] = {name, kind, position, kindNamed(kind).size};
        objects[lastId].custom.members = std::move(custom);
    };
    const Custom trap{
        .name = u"trap"_s,
        .members = {{u"armed"_s, Custom::Bool, true}, {u"damage"_s, Custom::Real, 12.5}}};
    const QStringList rarities = {u"common"_s, u"rare"_s, u"epic"_s};
    add(u"Old chest"_s, u"Chest"_s, {96, 96},
        {{u"gold"_s, Custom::Integer, 25},
         {u"rarity"_s, Custom::Choice, u"rare"_s, rarities},
         trap});
    add(u"Small chest"_s, u"Chest"_s, {96, 256}, {{u"gold"_s, Custom::Integer, 5}});
    add(u"Gate"_s, u"Door"_s, {352, 128}, {{u"glow"_s, Custom::Color, QColor(0xFF8040)}});
    add(u"Gate lever"_s, u"Lever"_s, {256, 320}, {{u"opens"_s, Custom::Link, 3}});
}

void Map::edit(const QString& label, const std::function<void()>& change)
{
    const Objects before = objects;
    change();
    if (objects != before)
        history.push(new ChangeObjects(label, objects, before));
}

} // namespace maps

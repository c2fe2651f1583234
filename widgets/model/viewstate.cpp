#include "model/viewstate.h"

#include "model/row.h"
#include "types/typedata.h"
#include "values/text/scalartext.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <charconv>

namespace inspeqt::detail {

namespace {

constexpr int stateVersion = 1;
const QLatin1String versionKey("inspeqtState");
const QLatin1String splitKey("split");
const QLatin1String typesKey("types");
const QLatin1String foldsKey("folds");
const QLatin1String favoritesKey("favorites");
const QLatin1String topRowKey("topRow");
const QLatin1String topOffsetKey("topOffset");

bool isPublic(const std::string& id, const TypeState& state)
{
    for (std::size_t length = 0; length < id.size() && !state.secretKeyOwners.empty(); ++length) {
        const std::string_view start = std::string_view(id).substr(0, length);
        if (liesWithin(id, start) && state.secretKeyOwners.contains(std::string(start)))
            return false;
    }
    return true;
}

QJsonObject toJson(const TypeState& state)
{
    QJsonObject folds;
    for (const auto& [id, isOpen] : state.folds) {
        if (isPublic(id, state))
            folds.insert(QString::fromStdString(id), isOpen);
    }
    QJsonArray favorites;
    for (const std::string& path : state.favorites) {
        if (isPublic(path, state))
            favorites.append(QString::fromStdString(path));
    }
    const bool hasTop = isPublic(state.topRow, state);
    return {{foldsKey, folds},
            {favoritesKey, favorites},
            {topRowKey, hasTop ? QString::fromStdString(state.topRow) : QString()},
            {topOffsetKey, hasTop ? state.topOffset : 0}};
}

TypeState fromJson(const QJsonObject& object)
{
    TypeState state;
    const QJsonObject folds = object[foldsKey].toObject();
    for (auto fold = folds.begin(); fold != folds.end(); ++fold)
        state.folds[fold.key().toStdString()] = fold->toBool();
    const QJsonArray favorites = object[favoritesKey].toArray();
    for (const auto& path : favorites)
        state.favorites.push_back(path.toString().toStdString());
    state.topRow = object[topRowKey].toString().toStdString();
    state.topOffset = std::clamp(object[topOffsetKey].toInt(), 0, 0xFFFF);
    return state;
}

} // namespace

PathRemap::PathRemap(const Change& change, std::string path, const Type& container)
    : m_change(change)
    , m_path(std::move(path))
{
    if (const Type* keyType = container.keyType()) {
        const auto entryPath = [&](const std::string& key) {
            if (isUntyped(*keyType)) {
                std::string entry = m_path;
                appendStep(entry, PathStep::member(key));
                return entry;
            }
            return m_path + '[' + (keyType->kind() == TypeKind::String ? quote(key) : key) + ']';
        };
        m_entry = entryPath(change.key());
        m_newEntry = entryPath(change.newKey());
    }
}

std::string PathRemap::elementPath() const
{
    return m_entry.empty() ? m_path + '[' + std::to_string(m_change.index()) + ']' : m_entry;
}

std::optional<std::string> PathRemap::follow(const std::string& id) const
{
    if (!m_entry.empty()) {
        if (m_change.kind() == ChangeKind::Move || !liesWithin(id, m_entry))
            return id;
        if (m_change.kind() != ChangeKind::Rename)
            return std::nullopt;
        return m_newEntry + id.substr(m_entry.size());
    }
    const std::string start = m_path + '[';
    if (!id.starts_with(start))
        return id;
    std::size_t index = 0;
    const auto parsed = std::from_chars(id.data() + start.size(), id.data() + id.size(), index);
    if (parsed.ec != std::errc())
        return id;
    const std::optional<std::size_t> moved = followIndex(index);
    if (!moved)
        return std::nullopt;
    return start + std::to_string(*moved) + parsed.ptr;
}

std::optional<std::size_t> PathRemap::followIndex(std::size_t index) const
{
    const std::size_t at = m_change.index();
    switch (m_change.kind()) {
    case ChangeKind::Insert:
        return index >= at ? index + 1 : index;
    case ChangeKind::Remove:
        if (index == at)
            return std::nullopt;
        return index > at ? index - 1 : index;
    case ChangeKind::Move: {
        if (index == at)
            return m_change.newIndex();
        const std::size_t without = index > at ? index - 1 : index;
        return without >= m_change.newIndex() ? without + 1 : without;
    }
    default:
        return index;
    }
}

void follow(Folds& folds, const PathRemap& remap)
{
    for (const auto& [id, isOpen] : std::exchange(folds, {})) {
        if (const std::optional<std::string> newId = remap.follow(id))
            folds[*newId] = isOpen;
    }
}

void follow(std::set<std::string>& ids, const PathRemap& remap)
{
    for (const std::string& id : std::exchange(ids, {})) {
        if (const std::optional<std::string> newId = remap.follow(id))
            ids.insert(*newId);
    }
}

void TypeState::followFavorites(const PathRemap& remap)
{
    const Change& change = remap.change();
    Removal removal{remap.elementPath(), change.isUndo()};
    std::vector<std::string> moved;
    const auto add = [&](const std::string& path) {
        if (std::ranges::count(moved, path) == 0)
            moved.push_back(path);
    };
    for (const std::string& path : favorites) {
        const std::optional<std::string> newPath = remap.follow(path);
        if (newPath || change.kind() != ChangeKind::Remove)
            add(newPath.value_or(path));
        else
            removal.favorites.push_back(path);
    }
    if (change.kind() == ChangeKind::Remove) {
        if (!removal.favorites.empty() || !removals.empty())
            removals.push_back(std::move(removal));
    } else if (change.kind() == ChangeKind::Insert && !removals.empty()
               && removals.back().element == removal.element
               && removals.back().isUndo != removal.isUndo) {
        std::ranges::for_each(removals.back().favorites, add);
        removals.pop_back();
    }
    favorites = std::move(moved);
}

QByteArray ViewState::save() const
{
    QJsonObject all;
    for (const auto& [name, state] : types)
        all.insert(QString::fromStdString(name), toJson(state));
    const QJsonObject root{{versionKey, stateVersion}, {splitKey, split}, {typesKey, all}};
    return QJsonDocument(root).toJson(QJsonDocument::Compact);
}

std::optional<ViewState> ViewState::load(const QByteArray& bytes)
{
    const QJsonObject root = QJsonDocument::fromJson(bytes).object();
    if (root[versionKey].toInt() != stateVersion)
        return std::nullopt;
    ViewState state;
    state.split = std::clamp(root[splitKey].toDouble(state.split), 0.0, 1.0);
    const QJsonObject all = root[typesKey].toObject();
    for (auto type = all.begin(); type != all.end(); ++type)
        state.types[type.key().toStdString()] = fromJson(type->toObject());
    return state;
}

} // namespace inspeqt::detail

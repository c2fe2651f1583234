#include "formats/binding/sourcemap.h"

#include "edit/targets/changedata.h"
#include "formats/binding/typedjson.h"
#include "types/layout.h"

#include <algorithm>
#include <utility>

namespace inspeqt::detail {

namespace {

using Structure = SourceMap::Structure;

const SourceMap emptySourceMap;
/// Up to this many names are searched linearly.
constexpr std::size_t mostUnsorted = 8;

/// Returns the source map at `path`; null unless the text has a struct or a container there. For
/// any change but an assignment, it marks the way as rearranged.
SourceMap* find(SourceMap& root, const Path& path, ChangeKind kind)
{
    SourceMap* sourceMap = &root;
    for (std::size_t level = 0; sourceMap && sourceMap->structure().container; ++level) {
        Structure& structure = sourceMap->changeStructure();
        structure.isRearranged = structure.isRearranged || kind != ChangeKind::Assign;
        if (level == path.size())
            return sourceMap;
        sourceMap = structure.childAt(path[level]);
    }
    return nullptr;
}

SourceMap takeOut(Structure& structure, std::size_t index, const std::string& key)
{
    if (std::optional<SourceMap> child = structure.children.take(key))
        return std::move(*child);
    if (index >= structure.elements.size())
        return {};
    SourceMap taken = std::move(structure.elements[index]);
    structure.elements.erase(structure.elements.begin() + static_cast<std::ptrdiff_t>(index));
    return taken;
}

void putIn(Structure& structure, std::size_t index, const std::string& key, SourceMap sourceMap)
{
    if (!structure.isOfKind(TypeKind::Array)) {
        structure.children.set(key, std::move(sourceMap));
        return;
    }
    structure.elements.resize(std::max(structure.elements.size(), index));
    structure.elements.insert(structure.elements.begin() + static_cast<std::ptrdiff_t>(index),
                              std::move(sourceMap));
}

SourceMap popHistory(Structure& structure)
{
    if (structure.history.empty())
        return {};
    SourceMap last = std::move(structure.history.back());
    structure.history.pop_back();
    return last;
}

/// Drops the source maps of children that the live value no longer has.
void prune(SourceMap& sourceMap, const PropertyHandle& value)
{
    if (!sourceMap.structure().container)
        return;
    Structure& structure = sourceMap.changeStructure();
    const Type* type = value.contentType();
    const bool isStruct = type && type->kind() == TypeKind::Struct;
    if (type != structure.type) {
        // A new class takes over the members that it has in common with the old one.
        if (!isStruct || (structure.type && !structure.isOfKind(TypeKind::Struct)))
            structure.children = {};
        structure.kept.clear();
        structure.elements.clear();
        structure.type = nullptr;
    }
    // Positions say nothing of these, and matchArrays() finds them by their values.
    if (structure.isTrackedArray())
        return;
    structure.elements.resize(std::min(structure.elements.size(), value.size()));
    for (std::size_t index = 0; index < structure.elements.size(); ++index) {
        if (structure.elements[index].structure().container)
            prune(structure.elements[index], value.element(index));
    }
    structure.children.keepIf([&](const std::string& name, SourceMap& child) {
        const PropertyHandle inner = isStruct ? value.member(name) : value.entry(name);
        prune(child, inner);
        return inner.isValid();
    });
}

/// The path must lead to a source map.
void markWayToPruning(SourceMap& root, const Path& path)
{
    Structure* structure = &root.changeStructure();
    structure->leadsToPruning = true;
    for (const PathStep& step : path) {
        structure = &structure->childAt(step)->changeStructure();
        structure->leadsToPruning = true;
    }
}

void followAssignment(SourceMap& sourceMap, const Change& change)
{
    std::vector<SourceMap> history = std::move(sourceMap.changeStructure().history);
    if (!change.isUndo()) {
        history.push_back(sourceMap);
        sourceMap.changeStructure().needsPruning = true;
    } else if (!history.empty()) {
        // What is known of its value belongs to the array around it, and is kept up from there.
        history.back().edits = sourceMap.edits;
        sourceMap = std::move(history.back());
        history.pop_back();
    }
    sourceMap.changeStructure().history = std::move(history);
}

} // namespace

NamedSourceMaps::NamedSourceMaps(std::vector<Item> items)
    : m_items(std::move(items))
{
    if (m_items.size() > mostUnsorted)
        std::ranges::sort(m_items, {}, &Item::first);
}

std::size_t NamedSourceMaps::placeOf(std::string_view name) const
{
    const auto place = m_items.size() > mostUnsorted
        ? std::ranges::partition_point(m_items, [&](const Item& item) { return item.first < name; })
        : std::ranges::find_if(m_items, [&](const Item& item) { return item.first == name; });
    return static_cast<std::size_t>(place - m_items.begin());
}

const SourceMap* NamedSourceMaps::find(std::string_view name) const
{
    const std::size_t place = placeOf(name);
    return place < m_items.size() && m_items[place].first == name ? &m_items[place].second
                                                                  : nullptr;
}

SourceMap* NamedSourceMaps::find(std::string_view name)
{
    return const_cast<SourceMap*>(std::as_const(*this).find(name));
}

void NamedSourceMaps::set(const std::string& name, SourceMap sourceMap)
{
    if (SourceMap* present = find(name)) {
        *present = std::move(sourceMap);
        return;
    }
    m_items.emplace(m_items.begin() + static_cast<std::ptrdiff_t>(placeOf(name)), name,
                    std::move(sourceMap));
    if (m_items.size() == mostUnsorted + 1)
        *this = NamedSourceMaps(std::move(m_items));
}

std::optional<SourceMap> NamedSourceMaps::take(std::string_view name)
{
    SourceMap* present = find(name);
    if (!present)
        return std::nullopt;
    SourceMap taken = std::move(*present);
    m_items.erase(m_items.begin() + static_cast<std::ptrdiff_t>(placeOf(name)));
    return taken;
}

void NamedSourceMaps::keepIf(FunctionRef<bool(const std::string&, SourceMap&)> keeps)
{
    for (Item& item : std::exchange(m_items, {})) {
        if (keeps(item.first, item.second))
            m_items.push_back(std::move(item));
    }
}

SourceMap* SourceMap::Structure::childAt(const PathStep& step)
{
    if (step.kind != PathStep::Kind::Index)
        return children.find(step.text);
    return step.index < elements.size() ? &elements[step.index]
                                        : children.find(std::to_string(step.index));
}

SourceMap* SourceMap::Structure::childFor(const ValueTree& content, std::size_t child)
{
    const ValueTree& inner = content.children[child];
    if (content.form == TreeForm::Members)
        return children.find(memberKey(*content.type, *inner.property));
    if (content.form == TreeForm::Entries)
        return children.find(entryStep(inner).text);
    return child < elements.size() ? &elements[child] : nullptr;
}

const ValueTree* SourceMap::lastKnownValue() const
{
    return edits && !edits->values.empty() ? edits->values.back().get() : loaded;
}

const Structure& SourceMap::structure() const
{
    static const Structure none;
    return m_structure ? *m_structure : none;
}

Structure& SourceMap::changeStructure()
{
    if (m_structure.use_count() != 1)
        m_structure = std::make_shared<Structure>(structure());
    return *m_structure;
}

const SourceMap& SourceMap::child(std::string_view name) const
{
    const SourceMap* found = structure().children.find(name);
    return found ? *found : emptySourceMap;
}

const SourceMap& SourceMap::element(std::size_t index) const
{
    return index < structure().elements.size() ? structure().elements[index] : emptySourceMap;
}

void SourceMap::link(const ValueTree& tree)
{
    loaded = &tree;
    const ValueTree& content = innermostOf(tree);
    if (!m_structure || content.type != m_structure->type)
        return;
    const std::size_t stride = m_structure->isOfKind(TypeKind::Map) ? 2 : 1;
    for (std::size_t i = 0; i < content.children.size(); i += stride) {
        SourceMap* inner = m_structure->childFor(content, i);
        if (inner)
            inner->link(content.children[i + stride - 1]);
        if (inner && inner->entry)
            inner->entry->key.link(content.children[i]);
    }
}

void SourceMap::pruneAssigned(const PropertyHandle& value, std::span<const PathStep> scope)
{
    if (!structure().leadsToPruning || !value.isValid())
        return;
    Structure& own = changeStructure();
    own.leadsToPruning = false;
    if (std::exchange(own.needsPruning, false))
        prune(*this, value);
    const Type* type = value.contentType();
    const bool isStruct = type && type->kind() == TypeKind::Struct;
    const std::span<const PathStep> rest = scope.subspan(scope.empty() ? 0 : 1);
    // So that one edit in a long array does not cost a pass over it.
    const bool isOne = !scope.empty() && scope.front().kind == PathStep::Kind::Index;
    const std::size_t first = isOne ? scope.front().index : 0;
    for (std::size_t i = first; i < own.elements.size() && (!isOne || i == first); ++i) {
        if (own.elements[i].structure().leadsToPruning)
            own.elements[i].pruneAssigned(value.element(i), rest);
    }
    for (const auto& [name, inner] : own.children.items()) {
        if (inner.structure().leadsToPruning)
            own.children.find(name)->pruneAssigned(
                isStruct ? value.member(name) : value.entry(name), rest);
    }
}

void SourceMap::follow(const Change& change)
{
    const Path path = parsePath(ChangeData::of(change).event.homePath);
    SourceMap* sourceMap = change.isPreview() ? nullptr : find(*this, path, change.kind());
    if (sourceMap && change.kind() == ChangeKind::Assign) {
        followAssignment(*sourceMap, change);
        return markWayToPruning(*this, path);
    }
    if (!sourceMap || !sourceMap->structure().type)
        return;

    Structure& structure = sourceMap->changeStructure();
    if (change.kind() == ChangeKind::Insert) {
        putIn(structure, change.index(), change.key(),
              change.isUndo() ? popHistory(structure) : SourceMap());
    } else if (change.kind() == ChangeKind::Remove) {
        SourceMap removed = takeOut(structure, change.index(), change.key());
        // Undo removes only what was inserted, unless a setter has moved that since.
        if (!change.isUndo())
            structure.history.push_back(std::move(removed));
        else if (removed.json && structure.isTrackedArray())
            structure.setAside.push_back(std::move(removed));
    } else if (change.kind() == ChangeKind::Rename || structure.isOfKind(TypeKind::Array)) {
        putIn(structure, change.newIndex(), change.newKey(),
              takeOut(structure, change.index(), change.key()));
    }
}

} // namespace inspeqt::detail

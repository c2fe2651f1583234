#include "rows/listing.h"

#include "edit/group.h"
#include "edit/handledata.h"
#include "rows/values.h"
#include "types/access.h"
#include "types/failure.h"

namespace inspeqt::detail {

namespace {

/// Goes through the entries of the map or set in the first object, until `visit` returns false.
void visitEntries(const PropertyHandle& handle,
                  FunctionRef<bool(ObjectRef key, std::size_t position)> visit)
{
    visitTrails(handle, [&](const Root&, Trail& trail) {
        walkIntoContents(trail);
        const Type& type = *trail.value().type();
        std::size_t position = 0;
        if (isKeyed(type)) {
            shapeOf(type).map->forEach(trail.value().address(), nullptr,
                                       [&](const void* key, const void*) {
                                           return visit({key, *type.keyType()}, position++);
                                       });
        }
        return false;
    });
}

Path stepsOfEntries(const Row& row, const Contents& contents, std::size_t first, std::size_t count)
{
    if (first == 0)
        return entrySteps(row.handle(), nullptr, count);
    // Counting up to `first` takes as long as the map is large, so go on from the known entry.
    if (row.listedFrom == contents && !row.children.empty() && row.children[0]->isValue()
        && row.children[0]->first == first) {
        Path steps = entrySteps(row.handle(), &row.children[0]->steps.front(), count);
        if (steps.size() == count)
            return steps;
    }
    std::optional<PathStep> start;
    visitEntries(row.handle(), [&](ObjectRef key, std::size_t position) {
        if (position == first)
            start = keyStep(key, position);
        return !start;
    });
    return start ? entrySteps(row.handle(), &*start, count) : Path();
}

Rows listRanges(Row& row, std::size_t first, std::size_t count)
{
    std::size_t span = rangeSize;
    while ((count - 1) / span >= rangeSize)
        span *= rangeSize;
    Rows rows;
    for (std::size_t offset = 0; offset < count; offset += span) {
        Row& range = adopt(row, rows, std::make_unique<Row>());
        range.kind = Row::Kind::Range;
        range.first = first + offset;
        range.count = std::min(span, count - offset);
        range.key = std::to_string(range.first) + '+' + std::to_string(span);
    }
    return rows;
}

Rows listElements(Row& row, const Type& array, std::size_t first, std::size_t count)
{
    Rows rows;
    rows.reserve(count);
    for (std::size_t index = first; index < first + count; ++index) {
        Row& element = adopt(row, rows, std::make_unique<Row>());
        element.kind = Row::Kind::Element;
        element.key = std::to_string(index);
        element.steps = {PathStep::element(index)};
        element.type = array.elementType();
        element.first = index;
    }
    return rows;
}

QString keyLabel(const PathStep& step)
{
    if (step.kind == PathStep::Kind::Index || step.kind == PathStep::Kind::Position)
        return QString::number(step.index);
    return step.text.empty() ? QStringLiteral("\"\"") : oneLine(step.text);
}

Rows listEntries(Row& row, const Contents& contents, std::size_t first, std::size_t count)
{
    const Type& container = *contents.type();
    const bool isShared = row.handle().targets().size() > 1;
    row.isVolatile = true;
    Rows rows;
    std::size_t position = first;
    for (const PathStep& step : stepsOfEntries(row, contents, first, count)) {
        ++position;
        if (isShared && !descend(row.handle(), step).isValid())
            continue;
        Row& entry = adopt(row, rows, std::make_unique<Row>());
        entry.kind = Row::Kind::Entry;
        entry.steps = {step};
        entry.key = pathText(entry.steps);
        entry.type = &entryType(container);
        entry.first = position - 1;
        if (container.kind() == TypeKind::Map)
            entry.ownLabel = keyLabel(step);
    }
    return rows;
}

Rows listContainer(Row& row, const Contents& contents)
{
    const Type& type = *contents.type();
    const std::size_t size = isKeyed(type) ? contents.firstSize : contents.fewest;
    const bool isRange = row.kind == Row::Kind::Range;
    const std::size_t first = isRange ? std::min(row.first, size) : 0;
    const std::size_t count = isRange ? std::min(row.count, size - first) : size;
    if (count > rangeSize)
        return listRanges(row, first, count);
    Rows rows = isKeyed(type) ? listEntries(row, contents, first, count)
                              : listElements(row, type, first, count);
    return contents.hasOverrides ? applyOverrides(row, type, std::move(rows)) : std::move(rows);
}

/// The object itself is no struct, and so needs a row of its own to be edited in.
Rows listWhole(Row& root, const Type& type)
{
    Rows rows;
    Row& whole = adopt(root, rows, std::make_unique<Row>());
    whole.kind = Row::Kind::Member;
    whole.type = &type;
    whole.opensAtFirst = true;
    whole.ownLabel = Inspector::tr("Value");
    return rows;
}

void addFavorites(Row& root, Rows& rows, const Subject& subject)
{
    auto section = std::make_unique<Row>();
    section->kind = Row::Kind::Section;
    section->group = Row::Group::Favorites;
    section->parent = &root;
    section->key = "|favorites";
    section->opensAtFirst = section->isListed = true;
    for (const std::string& path : subject.favorites) {
        root.isVolatile = true;
        const PropertyHandle handle = subject.session.handle(path);
        const std::optional<Path> steps = rowSteps(handle);
        if (!steps || steps->empty() || !handle.isValid() || handle.metadata().flag("Hidden")
            || (subject.propertyFilter && !subject.propertyFilter(handle)))
            continue;
        Row& favorite = adopt(*section, section->children, std::make_unique<Row>());
        favorite.kind = Row::Kind::Member;
        favorite.key = path;
        favorite.steps = *steps;
        favorite.type = handle.type();
        if (steps->back().kind == PathStep::Kind::Member)
            favorite.property = handle.property();
        favorite.overrides = overridesOf(handle);
        if (steps->size() > 1)
            favorite.ownLabel = QString::fromStdString(path);
    }
    if (!section->children.empty())
        rows.insert(rows.begin(), std::move(section));
}

bool isStruct(const Type* type)
{
    return type->kind() == TypeKind::Struct;
}

} // namespace

Rows listContents(Row& row, const Contents& contents, const Subject& subject)
{
    if (contents.types.empty() || contents.isRepeat || row.fullPath().size() >= maxDepth / 2)
        return {};
    // A provider may answer otherwise at any time.
    row.isVolatile = row.isVolatile || contents.hasOverrides;
    if (std::ranges::all_of(contents.types, [](const Type* type) { return isGroup(*type); }))
        return listParts(row, contents, subject);
    if (std::ranges::all_of(contents.types, isStruct))
        return listMembers(row, contents, subject);
    const Type* type = contents.type();
    if (type && (row.kind == Row::Kind::Root || row.isPart()))
        return listWhole(row, *type);
    return type && isContainer(*type) ? listContainer(row, contents) : Rows();
}

Rows listChildren(Row& row, const Contents& contents, const Subject& subject)
{
    Rows rows;
    row.isVolatile = false;
    const auto list = [&] {
        rows = listContents(row, contents, subject);
        if (row.kind == Row::Kind::Root)
            addFavorites(row, rows, subject);
    };
    const Result listed =
        guarded([&] { readTogether(row.handle(), list); }, [&] { return row.path(); });
    if (listed)
        return rows;

    // The host's filter or layout threw.
    rows.clear();
    row.isVolatile = true;
    Row& error = adopt(row, rows, std::make_unique<Row>());
    error.kind = Row::Kind::Custom;
    error.ownLabel = Inspector::tr("Error");
    error.editor = [listed](EditorCell& cell) {
        cell.addLabel(QString::fromStdString(listed.cause()));
    };
    return rows;
}

void applyCategoryFilter(Rows& rows, const QStringList& filter)
{
    if (filter.isEmpty())
        return;
    std::erase_if(rows, [&](const std::unique_ptr<Row>& row) {
        if (row->kind != Row::Kind::Section || row->group != Row::Group::Category)
            return true;
        if (filter.contains(QString::fromStdString(row->key)))
            return false;
        applyCategoryFilter(row->children, filter);
        return row->children.empty();
    });
}

bool canUnfold(const Row& row)
{
    if (row.isListed)
        return !row.children.empty();
    if (row.isLeaf() || !row.isValue())
        return !row.isLeaf();
    if (isStruct(row.type))
        return !row.type->properties().empty();
    const Contents contents = contentsOf(row.handle());
    if (contents.types.empty() || contents.isRepeat)
        return false;
    return contents.fewest > 0 || !contents.types.front()->properties().empty();
}

std::optional<Path> rowSteps(const PropertyHandle& handle)
{
    std::optional<Path> steps;
    visitTrails(handle, [&](const Root&, Trail& trail) {
        steps = trail.path;
        std::erase(*steps, PathStep::contents());
        // The trail of a table's row starts at the table.
        const Path& own = HandleData::of(handle).path;
        const auto length = std::ssize(own) - std::ranges::count(own, PathStep::contents());
        steps->erase(steps->begin(), steps->end() - std::min(length, std::ssize(*steps)));
        return false;
    });
    return steps;
}

std::size_t positionIn(const PropertyHandle& container, const PathStep& step)
{
    std::size_t found = step.index;
    visitTrails(container, [&](const Root&, Trail& trail) {
        walkIntoContents(trail);
        const ObjectRef entries = trail.value();
        if (!isKeyed(*entries.type()) || step.kind == PathStep::Kind::Position)
            return false;
        const MapOps& map = *shapeOf(*entries.type()).map;
        const void* wanted = map.find(entries.address(), keyOfStep(entries, step).ref().address());
        found = 0;
        map.forEach(entries.address(), nullptr, [&](const void*, const void* value) {
            found += value != wanted ? 1 : 0;
            return value != wanted;
        });
        return false;
    });
    return found;
}

} // namespace inspeqt::detail

#include "table/rowsource.h"

#include "base/failure.h"
#include "datatable/rowstore.h"
#include "edit/handles/handledata.h"
#include "edit/targets/secrets.h"
#include "model/listing.h"
#include "model/messages.h"
#include "model/summary.h"
#include "model/values.h"
#include "qt/objectwatch.h"
#include "types/access.h"
#include "types/specifierkeys.h"

#include <inspeqt/tableeditor.h>

#include <numeric>

namespace inspeqt::detail {

namespace {

/// The grid keeps about 250 bytes a row, beside the table's own. This many fit in 4 GB.
constexpr std::size_t mostRows = 5'000'000;

const Type* rowTypeOf(const Type& container)
{
    if (container.kind() == TypeKind::Map && container.keyType()->kind() == TypeKind::String)
        return container.valueType();
    return container.kind() == TypeKind::Array ? container.elementType() : nullptr;
}

} // namespace

RowSource::RowSource(const EditSession& session)
    : m_kind(Kind::Objects)
    , m_session(session)
{
    update();
}

RowSource::RowSource(PropertyHandle container)
    : m_container(std::move(container))
{
    update();
}

RowSource::Kind RowSource::readKind()
{
    m_status = m_container.status();
    if (!m_status)
        return Kind::None;
    const auto refuse = [&](const QString& cause, Result::Kind kind = Result::Kind::Other) {
        m_status = Result::failure(kind, m_container.path(), cause.toStdString());
        return Kind::None;
    };
    const Type* type = m_container.contentType();
    if (!type || isHolder(*type))
        return refuse(TableEditor::tr("it holds no table"));
    const Type* row = rowTypeOf(*type);
    if (!row || (row->kind() != TypeKind::Struct && (!isHolder(*row) || isUntyped(*row)))) {
        return refuse(TableEditor::tr("%1 is neither a DataTable nor an array of structs")
                          .arg(QString::fromStdString(type->name())));
    }
    if (m_container.size() > mostRows)
        return refuse(TableEditor::tr("a table shows at most %L1 rows").arg(mostRows),
                      Result::Kind::TooLarge);
    m_containerPath = rowSteps(m_container).value_or(Path());
    m_containerText = pathText(m_containerPath);
    return type->kind() == TypeKind::Map ? Kind::Named : Kind::Array;
}

std::vector<const Type*> RowSource::rowTypes() const
{
    const Type* container = m_container.contentType();
    const Type* declared = container && m_kind != Kind::None ? rowTypeOf(*container) : nullptr;
    while (declared && isHolder(*declared))
        declared = declared->elementType();
    if (declared && declared->kind() == TypeKind::Struct && !declared->properties().empty())
        return {declared};

    std::vector<const Type*> types;
    std::vector<std::size_t> all(m_count);
    std::iota(all.begin(), all.end(), std::size_t(0));
    visitRows(all, [&](std::size_t, const Root& row) {
        const Type* type = innermost(row.object).type();
        if (type && type->kind() == TypeKind::Struct && std::ranges::count(types, type) == 0)
            types.push_back(type);
        return true;
    });
    return types;
}

bool RowSource::note(const Change& change)
{
    if (m_kind == Kind::Objects || !liesWithin(m_containerText, change.path())
        || std::ranges::find_first_of(change.targets(), m_container.targets())
            == change.targets().end())
        return false;
    m_isStale = true;
    if (change.path() == m_containerText && change.kind() != ChangeKind::Assign) {
        m_operations.push_back(change);
        m_expectedCount += change.kind() == ChangeKind::Insert ? 1 : 0;
        m_expectedCount -= change.kind() == ChangeKind::Remove ? 1 : 0;
    }
    return true;
}

bool RowSource::isAccountedFor() const
{
    return m_operations.empty() || m_expectedCount == m_container.size();
}

std::optional<RowMoves> RowSource::update()
{
    const std::size_t before = m_count;
    const Kind kindBefore = m_kind;
    if (!m_session)
        m_kind = readKind();
    const std::size_t now = m_session ? m_session->targets().size()
        : m_kind == Kind::None        ? 0
                                      : m_container.size();
    if (!std::exchange(m_isStale, false) && now == before && m_kind == kindBefore)
        return std::nullopt;

    m_count = now;
    RowMoves moves = m_kind == Kind::Named ? followNames()
        : m_kind == Kind::Array            ? followElements()
        : m_kind == Kind::Objects          ? followObjects()
                                           : RowMoves();
    if (m_kind != kindBefore)
        moves.assign(before, noRow);
    m_operations.clear();
    m_expectedCount = m_count;
    if (m_count == before && m_kind == kindBefore && moves.empty())
        return std::nullopt;
    return moves;
}

/// These three give no moves where every row is as it was.
RowMoves RowSource::followNames()
{
    Path names = entrySteps(m_container, nullptr, m_count);
    m_count = names.size();
    if (names == m_names)
        return {};
    m_nameSerial = 0;
    m_rowsByName.clear();
    m_rowsByName.reserve(names.size());
    for (std::size_t row = 0; row < names.size(); ++row)
        m_rowsByName.emplace(names[row].text, row);

    RowMoves moves;
    std::vector<bool> isOld(names.size());
    for (const PathStep& name : std::exchange(m_names, std::move(names))) {
        moves.push_back(rowAt(name));
        if (moves.back() != noRow)
            isOld[moves.back()] = true;
    }
    // As many names have come as have gone: those rows were renamed.
    std::size_t fresh = 0;
    for (std::size_t row = 0; moves.size() == m_count && row < m_count; ++row) {
        while (moves[row] == noRow && isOld[fresh])
            ++fresh;
        if (moves[row] == noRow)
            moves[row] = fresh++;
    }
    return moves;
}

RowMoves RowSource::followElements()
{
    std::size_t before = m_expectedCount;
    for (const Change& change : m_operations)
        before += (change.kind() == ChangeKind::Remove) - (change.kind() == ChangeKind::Insert);
    if (m_operations.empty() && before == m_count)
        return {};

    std::vector<std::size_t> oldRows(before);
    std::iota(oldRows.begin(), oldRows.end(), std::size_t(0));
    const auto at = [&](std::size_t index) {
        return oldRows.begin() + static_cast<std::ptrdiff_t>(std::min(index, oldRows.size()));
    };
    for (const Change& change : m_operations) {
        if (change.kind() == ChangeKind::Insert) {
            oldRows.insert(at(change.index()), noRow);
        } else if (change.index() < oldRows.size()) {
            const std::size_t oldRow = oldRows[change.index()];
            oldRows.erase(at(change.index()));
            if (change.kind() == ChangeKind::Move)
                oldRows.insert(at(change.newIndex()), oldRow);
        }
    }
    RowMoves moves(before, noRow);
    for (std::size_t row = 0; row < std::min(oldRows.size(), m_count); ++row) {
        if (oldRows[row] != noRow)
            moves[oldRows[row]] = row;
    }
    return moves;
}

RowMoves RowSource::followObjects()
{
    const std::vector<Target> old = std::exchange(m_objects, m_session->targets());
    m_count = m_objects.size();
    RowMoves moves;
    std::size_t next = 0;
    for (const Target& object : old) {
        const auto from = m_objects.begin() + static_cast<std::ptrdiff_t>(next);
        const auto found =
            object.isAlive() ? std::find(from, m_objects.end(), object) : m_objects.end();
        if (found != m_objects.end())
            next = static_cast<std::size_t>(found - m_objects.begin()) + 1;
        moves.push_back(found != m_objects.end() ? next - 1 : noRow);
    }
    // The objects keep their order, so none has moved if all are still there.
    return old.size() == m_count && std::ranges::count(moves, noRow) == 0 ? RowMoves() : moves;
}

PropertyHandle RowSource::handleOf(std::size_t row) const
{
    if (row >= m_count)
        return {};
    return m_session ? handleOnOne(*m_session, m_objects[row]) : descend(m_container, stepOf(row));
}

Target RowSource::targetOf(std::size_t row) const
{
    if (m_session)
        return m_objects[row];
    const std::vector<Target> owners = m_container.targets();
    return owners.empty() ? Target() : subtarget(owners.front(), fullPathOf(row));
}

PathStep RowSource::stepOf(std::size_t row) const
{
    return m_kind == Kind::Named ? m_names[row] : PathStep::element(row);
}

Path RowSource::fullPathOf(std::size_t row) const
{
    return m_session ? m_containerPath : withStep(m_containerPath, stepOf(row));
}

QString RowSource::labelOf(std::size_t row, const QLocale& locale) const
{
    if (m_kind == Kind::Named)
        return hasSecretPath(handleOf(row)) ? maskedText() : oneLine(m_names[row].text);
    const PropertyHandle value = handleOf(row);
    QString title;
    if (value.metadata().contains(keys::TitleProperty)) {
        title = summaryOf(value, locale);
    } else {
        visitResolved(value, [&](const Root&, ResolvedPath& resolved) {
            if (const QObject* object = asQObject(innermost(resolved.value())))
                title = object->objectName().simplified();
            return false;
        });
    }
    return title.isEmpty() ? QString::number(row)
                           : QString::number(row) + QLatin1String("  ") + title;
}

std::size_t RowSource::rowAt(const PathStep& step) const
{
    if (m_kind != Kind::Named)
        return step.kind == PathStep::Kind::Index && step.index < m_count ? step.index : noRow;
    const auto found = m_rowsByName.find(
        step.kind == PathStep::Kind::Index ? std::to_string(step.index) : step.text);
    return found != m_rowsByName.end() ? found->second : noRow;
}

PropertyHandle RowSource::handle(std::string_view path) const
{
    Path steps;
    if (Result parsed = tryRun([&] { steps = parsePath(path); }); !parsed)
        return EditSession().handle(path);
    PropertyHandle found = m_session ? m_session->handle({}) : m_container;
    if (m_session && !steps.empty()) {
        found = handleOf(rowAt(steps.front()));
        steps.erase(steps.begin());
    }
    return descendAlong(found, steps);
}

std::optional<std::string> RowSource::placeIn(std::size_t row, const Change& change) const
{
    if (m_session && std::ranges::count(change.targets(), m_objects[row]) == 0)
        return std::nullopt;
    return pathFrom(pathText(fullPathOf(row)), change.path());
}

std::size_t RowSource::rowOf(const Change& change) const
{
    Path steps;
    tryRun([&] { steps = parsePath(change.path()); });
    const std::size_t depth = m_containerPath.size();
    return !m_session && steps.size() > depth ? rowAt(steps[depth]) : noRow;
}

void RowSource::visitRows(std::span<const std::size_t> rows,
                          FunctionRef<bool(std::size_t, const Root&)> visit) const
{
    bool goesOn = true;
    if (m_session) {
        for (std::size_t i = 0; goesOn && i < rows.size(); ++i) {
            visitResolved(handleOf(rows[i]),
                          [&](const Root& root, ResolvedPath&) { return goesOn = visit(i, root); });
        }
        return;
    }
    visitResolved(m_container, [&](const Root& root, ResolvedPath& resolved) {
        walkIntoContents(resolved);
        const Root table{resolved.value(), root.lifetime};
        for (std::size_t i = 0; goesOn && i < rows.size(); ++i) {
            const PathStep step = stepOf(rows[i]);
            tryRun([&] {
                const ResolvedPath row = walk(table, {&step, 1});
                goesOn = visit(i, {row.value(), root.lifetime});
            });
            root.checkAlive();
        }
        return false;
    });
}

std::string RowSource::freeName()
{
    for (;; ++m_nameSerial) {
        std::string name =
            m_nameSerial == 0 ? "NewRow" : "NewRow_" + std::to_string(m_nameSerial + 1);
        if (!m_rowsByName.contains(name) && !m_container.entry(name).isValid())
            return name;
    }
}

Result RowSource::append(std::string name, PathStep& step)
{
    step = PathStep::element(m_session ? m_count : m_container.size());
    if (m_kind == Kind::Objects)
        return refusal(TableEditor::tr("a selection of objects takes no new rows"));
    const bool isNamed = m_kind == Kind::Named;
    if (isNamed && name.empty())
        name = freeName();
    if (isNamed)
        step = {PathStep::Kind::String, name, 0};
    const PropertyHandle added = descend(m_container, step);
    Result result = isNamed ? m_container.insertKey(name) : m_container.append();
    // A null pointer would be a row with nothing to edit.
    if (const Type* type = added.type(); result && type && isHolder(*type)) {
        if (const std::vector<const Type*> choices = added.typeChoices(); !choices.empty())
            result = added.setContentType(choices.front());
    }
    return result;
}

Result RowSource::duplicate(std::size_t row) const
{
    const PropertyHandle rows = m_container;
    const auto noteCopy = [row](const PropertyHandle& table) {
        visitResolved(table, [&](const Root&, ResolvedPath& resolved) {
            if (const RowStore* store = RowStore::of(resolved.value());
                store && row + 1 < store->size())
                store->noteCopy(row, row + 1);
            return false;
        });
    };
    Result result = rows.duplicate(row);
    if (result)
        afterLastEdit(rows, noteCopy);
    return result;
}

Result RowSource::remove(std::size_t row) const
{
    return m_kind == Kind::Named ? m_container.removeKey(m_names[row].text)
                                 : m_container.remove(row);
}

Result RowSource::rename(std::size_t row, const std::string& name) const
{
    if (name.empty())
        return refusal(TableEditor::tr("A row needs a name."));
    // The edit may replace the names.
    return PropertyHandle(m_container).renameKey(std::string(m_names[row].text), name);
}

} // namespace inspeqt::detail

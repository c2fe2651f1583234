#include "datatable/textrow.h"

#include "base/failure.h"
#include "builders/pendingtype.h"
#include "edit/write/valuewriter.h"
#include "types/access.h"
#include "types/typefactory.h"
#include "values/text/cellreader.h"

namespace inspeqt::detail {
namespace {

// A panel reads a value many times in a refresh, so a large cell is parsed once and kept. A search
// reads them all, so past `mostKeptBytes` they are parsed each time.
constexpr std::size_t largeCellBytes = 2048;
constexpr std::size_t mostKeptBytes = std::size_t{4} << 20;

std::size_t sizeOf(const CellSyntax& syntax)
{
    std::size_t size = syntax.text.size() + 1;
    for (const CellSyntax& part : syntax.children)
        size += sizeOf(part);
    return size;
}

} // namespace

CellSource::~CellSource() = default;

TextRow::TextRow(std::shared_ptr<const CellSource> source, std::size_t row)
    : m_source(std::move(source))
    , m_row(row)
{
}

TextRow::TextRow(const TextRow& other)
    : m_source(other.m_source)
    , m_row(other.m_row)
    , m_cells(other.m_cells ? std::make_unique<Cells>(*other.m_cells) : nullptr)
{
}

TextRow& TextRow::operator=(const TextRow& other)
{
    if (this != &other)
        *this = TextRow(other);
    return *this;
}

const Type& TextRow::typeFor(const std::vector<TextColumn>& columns)
{
    return madeOnce(columns, [&]() -> const Type& {
        // It stays opaque until commit() gives it its properties.
        TypeData& data = newTypeStoredAs<TextRow>({}, TypeKind::Opaque);
        addCopyFunctions<TextRow>(data.lifecycle);
        data.hasNullDefault = true;
        PendingType pending(*data.self, "Row", {});
        pending.registration.isListed = false;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const auto column = std::make_shared<const TextColumn>(columns[index]);
            PropertyHooks& hooks = pending.addProperty(column->name, *column->type, {}).hooks;
            hooks.address = [=](void* row) { return as<TextRow>(row).hold(index, *column); };
            hooks.getReference = [=](void* row) { return as<TextRow>(row).look(index, *column); };
            hooks.getValue = [=](void* row, void* storage) {
                Value cell = as<TextRow>(row).read(index, *column);
                lifecycle(*column->type).moveConstruct(storage, cell.ref().address());
            };
        }
        if (const Result built = pending.commit(); !built)
            throw Failure(built.kind(), built.message());
        return *data.self;
    });
}

Value TextRow::valueOf(const CellSyntax* syntax, const Type& type)
{
    Value value(type);
    if (!syntax || syntax->kind == CellSyntax::Kind::Empty)
        return value;
    std::vector<CellFault> faults;
    ValueTree tree = readCell(*syntax, type, {.isInferred = true}, faults);
    if (!faults.empty())
        throw Failure(faults.front().kind, faults.front().cause);
    if (tree.form == TreeForm::Scalar)
        return std::move(tree.value);
    const Root root{value.ref()};
    ValueWriter(root, AccessMode::Stored).write(root.object, tree);
    return value;
}

std::optional<std::size_t> TextRow::rowIn(const CellSource& source) const
{
    return m_source.get() == &source ? std::optional(m_row) : std::nullopt;
}

const TextRow::Cells& TextRow::held() const
{
    static const auto* const none = new Cells;
    return m_cells ? *m_cells : *none;
}

Value TextRow::read(std::size_t index, const TextColumn& column) const
{
    Value value = valueOf(m_source ? m_source->cellAt(m_row, index) : nullptr, *column.type);
    if (!m_source && column.startsSet)
        emplaceContent(value.ref(), *column.type->elementType(), 0);
    return value;
}

void* TextRow::hold(std::size_t index, const TextColumn& column)
{
    if (!m_cells)
        m_cells = std::make_unique<Cells>();
    auto found = m_cells->find(index);
    if (found == m_cells->end())
        found = m_cells->emplace(index, read(index, column)).first;
    return found->second.ref().address();
}

const void* TextRow::look(std::size_t index, const TextColumn& column)
{
    if (held().contains(index))
        return hold(index, column);
    if (!m_source || m_source->m_keptBytes >= mostKeptBytes)
        return nullptr;
    const CellSyntax* syntax = m_source->cellAt(m_row, index);
    const std::size_t size = syntax ? sizeOf(*syntax) : 0;
    if (size < largeCellBytes)
        return nullptr;
    m_source->m_keptBytes += size;
    return hold(index, column);
}

} // namespace inspeqt::detail

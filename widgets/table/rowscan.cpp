#include "table/rowscan.h"

#include "edit/handledata.h"
#include "edit/partguards.h"
#include "expression/scalartext.h"
#include "rows/summary.h"
#include "rows/values.h"
#include "types/access.h"
#include "types/failure.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace inspeqt::detail {

namespace {

constexpr std::size_t rowsPerWalk = 256;
constexpr int deepestLeaf = 32;

using LeafVisitor = FunctionRef<void(ObjectRef, const Metadata&)>;

/// Visits the scalars that a value owns, in order.
void visitLeaves(ObjectRef value, const Metadata& metadata, LeafVisitor visit, int depth = 0)
{
    if (!value || depth > deepestLeaf || isPassword(metadata) || metadata.flag("Hidden"))
        return;
    const Type& type = *value.type();
    const auto into = [&](ObjectRef part, const Metadata& own) {
        visitLeaves(part, own, visit, depth + 1);
    };
    if (isScalar(type)) {
        visit(value, metadata);
    } else if (isHolder(type)) {
        if (!isReference(type) || metadata.flag("Instanced"))
            into(contentOf(value), metadata);
    } else if (isKeyed(type)) {
        shapeOf(type).map->forEach(value.address(), nullptr,
                                   [&](const void* key, const void* entry) {
                                       into({key, *type.keyType()}, metadata);
                                       if (type.kind() == TypeKind::Map)
                                           into({entry, *type.valueType()}, metadata);
                                       return true;
                                   });
    } else if (type.kind() == TypeKind::Array) {
        ArrayCursor cursor;
        for (std::size_t index = 0; index < containerSize(value); ++index) {
            Value temporary;
            into(readElement(value, index, temporary, &cursor), metadata);
        }
    } else {
        for (const Property& property : type.properties()) {
            Value temporary;
            into(readProperty(property, ownerAddress(property, value), View::Shown, temporary),
                 property.metadata().withFallback(property.type().metadata()));
        }
    }
}

// A sort key is bytes that compare as the value does.

void appendBits(std::string& key, std::uint64_t bits)
{
    for (int shift = 56; shift >= 0; shift -= 8)
        key += static_cast<char>(bits >> shift);
}

/// `exact` tells apart the integers that round to one double.
void appendNumberKey(std::string& key, double number, std::uint64_t exact)
{
    constexpr std::uint64_t sign = std::uint64_t(1) << 63;
    const auto bits = std::bit_cast<std::uint64_t>(number == 0 ? 0.0 : number);
    key += '\1';
    appendBits(key,
               std::isnan(number)       ? ~std::uint64_t(0)
                   : (bits & sign) != 0 ? ~bits
                                        : bits | sign);
    appendBits(key, exact);
}

/// Case and accents do not count, and "item2" comes before "item10".
void appendTextKey(std::string& key, const QString& text)
{
    QString plain = text.left(256).normalized(QString::NormalizationForm_KD).toCaseFolded();
    plain.removeIf([](QChar letter) { return letter.category() == QChar::Mark_NonSpacing; });
    const std::string bytes = plain.toStdString();
    key += '\2';
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t end = std::min(bytes.find_first_not_of("0123456789", at), bytes.size());
        if (end == at) {
            key += bytes[at++];
            continue;
        }
        const std::size_t first = std::min(bytes.find_first_not_of('0', at), end - 1);
        key += '0';
        key += static_cast<char>(std::min<std::size_t>(end - first, 255));
        key.append(bytes, first, end - first);
        at = end;
    }
    key += '\0';
}

void appendKey(std::string& key, ObjectRef scalar)
{
    const TypeKind kind = scalar.type()->kind();
    if (kind == TypeKind::String) {
        if (const std::string text = loadString(scalar); !text.empty())
            appendTextKey(key, QString::fromStdString(text));
    } else if (kind == TypeKind::Real) {
        // A number that keeps its digits may have more of them than a double.
        const auto number = static_cast<double>(loadReal(scalar));
        Integer whole;
        if (std::fabs(number) >= 0x1p53 && TypeData::of(*scalar.type()).spelling)
            guarded([&] { whole = parseInteger(scalarText(scalar)); });
        appendNumberKey(key, number, whole.bits());
    } else if (kind == TypeKind::Bool) {
        key += scalarText(scalar);
    } else {
        const Integer number = loadInteger(scalar);
        const auto size = static_cast<double>(number.magnitude);
        appendNumberKey(key, number.isNegative ? -size : size, number.bits());
    }
}

} // namespace

Metadata metadataOf(const Column& column, const TableSource& source)
{
    PropertyHandle cell = source.handleOf(0);
    for (const PathStep& step : column.steps)
        cell = descend(cell, step);
    return column.property ? cell.metadata().withFallback(column.property->metadata())
                           : cell.metadata();
}

std::vector<std::size_t> sortedRows(const TableSource& source, const Column& column,
                                    Qt::SortOrder order, const QLocale& locale)
{
    std::vector<std::size_t> rows(source.count());
    std::iota(rows.begin(), rows.end(), std::size_t(0));
    std::vector<std::string> keys(rows.size());
    if (column.isValue()) {
        const Metadata metadata = metadataOf(column, source);
        source.visitRows(rows, [&](std::size_t row, const Root& root) {
            underPartGuard(root.object, column.steps, [&] {
                visitLeaves(walk(root, column.steps).value(), metadata,
                            [&](ObjectRef leaf, const Metadata&) { appendKey(keys[row], leaf); });
            });
            return true;
        });
    } else if (column.key.empty()) {
        for (const std::size_t row : rows) {
            if (source.kind() == TableSource::Kind::Named)
                appendTextKey(keys[row], source.labelOf(row, locale));
            else
                appendBits(keys[row], row);
        }
    }
    std::ranges::sort(rows, [&](std::size_t a, std::size_t b) {
        const int difference = keys[a].compare(keys[b]);
        if (difference == 0)
            return a < b;
        if (keys[a].empty() || keys[b].empty())
            return keys[b].empty();
        return (difference < 0) == (order == Qt::AscendingOrder);
    });
    return rows;
}

RowSearch::RowSearch(const TableSource& source, std::span<const Column> columns, QStringList words,
                     const QLocale& locale)
    : m_words(std::move(words))
    , m_locale(locale)
    , m_matches(source.count())
{
    for (const Column& column : columns) {
        if (!column.isValue())
            continue;
        Searched& searched =
            m_columns.emplace_back(Searched{column.steps, metadataOf(column, source), {}});
        if (isNumber(*column.type) && !namingEnum(*column.type, searched.metadata))
            searched.number = numberField(*column.type, searched.metadata, locale);
    }
}

void RowSearch::run(const TableSource& source, QDeadlineTimer deadline)
{
    do {
        std::vector<std::size_t> rows(std::min(rowsPerWalk, m_matches.size() - m_next));
        std::iota(rows.begin(), rows.end(), m_next);
        m_next += rows.size();
        source.visitRows(rows, [&](std::size_t at, const Root& root) {
            const std::size_t row = rows[at];
            const bool isNamed = source.kind() == TableSource::Kind::Named;
            m_matches[row] = isMatch(root, isNamed ? source.stepOf(row).text : std::string());
            if (!deadline.hasExpired())
                return true;
            m_next = row + 1;
            return false;
        });
    } while (!isDone() && !deadline.hasExpired());
}

bool RowSearch::isMatch(const Root& row, const std::string& name) const
{
    std::string text = name + '\n';
    for (const Searched& column : m_columns) {
        const auto add = [&](ObjectRef leaf, const Metadata& metadata) {
            if (namingEnum(*leaf.type(), metadata)) {
                text += searchableText(leaf, metadata, m_locale).toStdString();
                return;
            }
            const std::string own = scalarText(leaf);
            text.append(own).append(1, '\n');
            if (column.number)
                text.append(column.number->restText(own)).append(1, '\n');
        };
        const auto read = [&] {
            visitLeaves(walk(row, column.steps).value(), column.metadata, add);
        };
        guarded([&] { underPartGuard(row.object, column.steps, read); });
    }
    const QString all = QString::fromStdString(text);
    return std::ranges::all_of(
        m_words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

} // namespace inspeqt::detail

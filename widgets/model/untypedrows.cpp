#include "model/untypedrows.h"

#include "base/names.h"
#include "edit/handles/handledata.h"
#include "edit/targets/secrets.h"
#include "model/cells/registrydata.h"
#include "model/messages.h"
#include "model/sections.h"
#include "model/summary.h"
#include "model/values.h"
#include "types/access.h"
#include "types/specifierkeys.h"
#include "values/children.h"
#include "values/text/scalartext.h"
#include "values/untypedaccess.h"

namespace inspeqt::detail {

namespace {

/// More absent members than this go into a group of their own.
constexpr std::ptrdiff_t mostAbsentInLine = 4;
/// A root with no more children than this opens with those of them unfolded that have no more.
constexpr std::size_t mostOpenAtFirst = 30;
constexpr std::size_t membersToPreview = 12;
constexpr std::size_t mostInPreview = 4;
constexpr std::size_t longestInPreview = 60;
constexpr std::size_t mostBytesToScan = 200'000;

std::string categoryIn(const Metadata& metadata)
{
    return tidyCategory(metadata.value(keys::Category));
}

void addAbsent(Sections& sections, const std::vector<SchemaProvider::Member>& described,
               const Type& object)
{
    const auto isLoose = [](const SchemaProvider::Member& member) {
        return !member.isPresent && !member.isRequired && categoryIn(member.metadata).empty();
    };
    const bool areGrouped = std::ranges::count_if(described, isLoose) > mostAbsentInLine;
    for (const SchemaProvider::Member& member : described) {
        if (member.isPresent)
            continue;
        auto row = makeRow(Row::Kind::Absent);
        row->steps = {PathStep::member(member.key)};
        row->key = pathText(row->steps);
        row->type = object.valueType();
        row->ownLabel = keyLabel(row->steps.front());
        row->overrides = member.isRequired ? member.metadata.withFallback({{keys::Required, ""}})
                                           : member.metadata;
        row->editor = editorFor(SpecialRow::AbsentMember);
        if (areGrouped && isLoose(member))
            sections.addUnset(std::move(row));
        else
            sections.add({std::move(row), categoryIn(member.metadata), &object});
    }
}

std::unique_ptr<Row> customRow(Row& root, std::string key, EditorFunction editor)
{
    auto row = makeRow(Row::Kind::Custom, std::move(key));
    row->parent = &root;
    row->editor = std::move(editor);
    return row;
}

bool namesItsObject(std::string_view key)
{
    return std::ranges::any_of(std::array{"name", "title", "label", "id", "identifier"},
                               [&](const char* name) { return equalsIgnoringCase(key, name); });
}

/// `handle` leads to `value`, a scalar or a null.
QString scalarPreview(const PropertyHandle& handle, ObjectRef value, bool hasMetadata)
{
    if (!isScalar(*value.type()))
        return QStringLiteral("null");
    if (hasMetadata && isPassword(handle.metadata()))
        return maskedText();
    const QString text = oneLine(scalarText(value));
    const auto longest = static_cast<qsizetype>(longestInPreview);
    const QString start = text.size() > longest ? text.left(longest) + u'…' : text;
    return value.type()->kind() == TypeKind::String ? u'"' + start + u'"' : start;
}

/// Empty unless the array is a few scalars.
QString arrayPreview(const PropertyHandle& handle, ObjectRef array, bool hasMetadata)
{
    QStringList texts;
    const auto add = [&](std::size_t index, ObjectRef element) {
        const ObjectRef content = innermost(element);
        if (!isContainer(*content.type()))
            texts += scalarPreview(handle.element(index), content, hasMetadata);
        return !isContainer(*content.type());
    };
    if (containerSize(array) > mostInPreview || !visitElements(array, add))
        return {};
    return texts.isEmpty() ? QString() : u'[' + texts.join(QLatin1String(", ")) + u']';
}

/// Empty unless there is a scalar among the first members. A name comes first.
QString objectPreview(const PropertyHandle& handle, ObjectRef object, bool hasMetadata)
{
    std::vector<std::pair<std::string, ObjectRef>> scalars;
    visitChildren(object, [&](const ObjectChild& member) {
        const ObjectRef content = innermost(member.value);
        if (!isContainer(*content.type()))
            scalars.emplace_back(scalarText(member.key), content);
        return member.position + 1 < membersToPreview;
    });
    const auto name =
        std::ranges::find_if(scalars, [](const auto& each) { return namesItsObject(each.first); });
    if (name != scalars.end())
        std::rotate(scalars.begin(), name, name + 1);
    scalars.resize(std::min(scalars.size(), mostInPreview));

    QStringList texts;
    for (const auto& [key, value] : scalars) {
        texts += keyLabel(PathStep::member(key)) + QLatin1String(": ")
            + scalarPreview(handle.member(key), value, hasMetadata);
    }
    if (texts.isEmpty())
        return {};
    if (scalars.size() < containerSize(object))
        texts += QStringLiteral("…");
    return u'{' + texts.join(QLatin1String(", ")) + u'}';
}

} // namespace

Rows arrangeMembers(Row& row, const Contents& contents, Rows rows)
{
    const Type& object = *contents.type();
    const std::vector<SchemaProvider::Member> described = describedMembers(row.handle());
    std::unordered_map<std::string_view, Metadata> byKey;
    for (const SchemaProvider::Member& member : described)
        byKey.emplace(member.key, member.metadata);

    row.isVolatile = true;
    Sections sections(row, object);
    for (std::unique_ptr<Row>& each : rows) {
        if (each->isValue()) {
            each->overrides =
                contents.hasOverrides ? overridesOf(each->handle()) : byKey[each->steps[0].text];
        }
        const Metadata overrides = each->overrides;
        if (!overrides.flag(keys::Hidden))
            sections.add({std::move(each), categoryIn(overrides), &object});
    }
    if (row.kind != Row::Kind::Range && row.handle().targets().size() == 1)
        addAbsent(sections, described, object);
    return sections.take({});
}

void addRootRows(Row& root, Rows& rows)
{
    for (std::size_t i = 0; i < rows.size() && rows.size() <= mostOpenAtFirst; ++i) {
        if (!rows[i]->isValue())
            continue;
        const Contents contents = contentsOf(rows[i]->handle());
        const bool isObject = contents.type() && isKeyed(*contents.type());
        rows[i]->opensAtFirst =
            contents.most <= mostOpenAtFirst && contents.most > (isObject ? 0 : mostInPreview);
    }
    if (!rows.empty() && rows.front()->kind == Row::Kind::Range)
        rows.front()->opensAtFirst = true;
    const auto firstSection =
        std::ranges::find_if(rows, [](const auto& row) { return row->kind == Row::Kind::Section; });
    rows.insert(firstSection, customRow(root, "|end", editorFor(SpecialRow::RootFooter)));
    if (!formsOf(root.handle()).empty()) {
        rows.insert(rows.begin(), customRow(root, "|form", editorFor(SpecialRow::RootForm)));
        rows.front()->ownLabel = Tr::tr("Form");
    }
}

QString previewOf(const PropertyHandle& handle, const QLocale& locale)
{
    QString text;
    if (handle.targets().size() == 1 && !isSecret(handle)) {
        visitResolved(handle, [&](const Root&, ResolvedPath& resolved) {
            const ObjectRef content = innermost(resolved.value());
            const bool hasMetadata = resolved.schema || resolved.provider;
            text = isKeyed(*content.type()) ? objectPreview(handle, content, hasMetadata)
                                            : arrayPreview(handle, content, hasMetadata);
            return false;
        });
    }
    return text.isEmpty() ? summaryOf(handle, locale) : text;
}

std::optional<QString> textsUnder(const PropertyHandle& handle, std::size_t first,
                                  std::size_t count)
{
    std::string all;
    bool fits = true;
    const Result read = visitResolved(handle, [&](const Root&, ResolvedPath& resolved) {
        visitUntypedTexts(innermost(resolved.value()), first, count, [&](std::string_view text) {
            fits = all.size() + text.size() < mostBytesToScan;
            if (fits)
                all.append(text).append(1, '\n');
            return fits;
        });
        return fits;
    });
    return read && fits ? std::optional(QString::fromStdString(all)) : std::nullopt;
}

PropertyHandle childAt(const PropertyHandle& container, std::size_t position)
{
    const Type* type = container.contentType();
    if (!type || !isKeyed(*type))
        return container.element(position);
    const PathStep place{PathStep::Kind::Position, {}, position};
    const Path steps = entrySteps(container, &place, 1);
    return descend(container, steps.empty() ? place : steps.front());
}

} // namespace inspeqt::detail

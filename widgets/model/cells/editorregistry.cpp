// EditorRegistry, and the choice of the best editor for a value.

#include "base/names.h"
#include "model/cells/registrydata.h"
#include "model/values.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"

#include <climits>
#include <map>

namespace inspeqt::detail {

struct RegistryData
{
    /// In the order in which they win.
    enum class Rule { Property, Name, Condition, Type, Kind };

    struct Entry
    {
        Rule rule = Rule::Kind;
        EditorCondition condition;
        EditorFunction editor;
        const Type* type = nullptr;
        std::string name = {};
    };

    static RegistryData& of(const EditorRegistry& registry) { return *registry.d; }

    std::vector<Entry> entries;
    /// The first so many entries are the library's own.
    std::size_t builtInCount = 0;
    std::vector<std::pair<const Type*, std::function<void(PropertyLayout&)>>> layouts;
    std::map<SpecialRow, EditorFunction> specialEditors;
};

namespace {

using Rule = RegistryData::Rule;

/// How many steps `base` is above `type`; INT_MAX if it is not.
int distance(const Type& type, const Type& base)
{
    if (type == base)
        return 0;
    int nearest = INT_MAX - 1;
    for (const Type* direct : type.bases())
        nearest = std::min(nearest, distance(*direct, base));
    return nearest + 1;
}

/// Whether the context is a property itself, and not something that it holds.
bool isWholeProperty(const EditorContext& context)
{
    const Property* property = context.handle().property();
    return property && property->type() == context.type();
}

} // namespace

EditorRegistry& sharedRegistry()
{
    // Never destroyed: it may hold functions of libraries that are unloaded first.
    static auto* const registry = new EditorRegistry;
    return *registry;
}

void markBuiltInEditors()
{
    RegistryData& data = RegistryData::of(sharedRegistry());
    data.builtInCount = data.entries.size();
}

EditorFunction& editorFor(SpecialRow row)
{
    return RegistryData::of(sharedRegistry()).specialEditors[row];
}

EditorFunction findEditor(const EditorContext& context, const EditorRegistry& own)
{
    // Of the built-in editors, a secret gets only a masked field, or the one for its kind's rows.
    const bool isSecret = isPassword(context.metadata());
    const bool isMaskedField = isSecret && isScalar(context.type());
    EditorFunction best;
    if (isMaskedField)
        best = [](EditorCell& cell) { cell.addField(cell.handle()); };
    std::pair bestRank(Rule::Kind, INT_MAX);
    for (const EditorRegistry* registry : {&own, &std::as_const(sharedRegistry())}) {
        const auto& entries = RegistryData::of(*registry).entries;
        for (std::size_t i = entries.size(); i-- > 0;) {
            const RegistryData::Entry& entry = entries[i];
            if (isSecret && i < RegistryData::of(*registry).builtInCount
                && (isMaskedField || entry.rule != Rule::Kind))
                continue;
            const std::pair rank(entry.rule,
                                 entry.type ? distance(context.type(), *entry.type) : 0);
            if (rank < bestRank && rank.second != INT_MAX
                && (!entry.condition || entry.condition(context))) {
                best = entry.editor;
                bestRank = rank;
            }
        }
    }
    return best;
}

std::vector<std::function<void(PropertyLayout&)>> layoutsFor(const Type& type,
                                                             const EditorRegistry& own)
{
    std::vector<std::function<void(PropertyLayout&)>> found;
    for (const EditorRegistry* registry : {&std::as_const(sharedRegistry()), &own}) {
        for (const auto& [base, arrange] : RegistryData::of(*registry).layouts) {
            if (type.inherits(*base))
                found.push_back(arrange);
        }
    }
    return found;
}

bool hasEditorNamed(std::string_view name, const EditorRegistry& own)
{
    const auto hasIt = [&](const EditorRegistry& registry) {
        return std::ranges::any_of(RegistryData::of(registry).entries, [&](const auto& entry) {
            return equalsIgnoringCase(entry.name, name);
        });
    };
    return hasIt(own) || hasIt(sharedRegistry());
}

std::size_t revisionOf(const EditorRegistry& own)
{
    const auto count = [](const EditorRegistry& registry) {
        const RegistryData& data = RegistryData::of(registry);
        return data.entries.size() + data.layouts.size();
    };
    return count(own) + count(sharedRegistry());
}

} // namespace inspeqt::detail

namespace inspeqt {

using detail::Rule;

EditorRegistry::EditorRegistry()
    : d(std::make_unique<detail::RegistryData>())
{
}

EditorRegistry::~EditorRegistry() = default;

void EditorRegistry::addForProperty(const Property& property, EditorFunction editor)
{
    const auto isIt = [wanted = &property](const EditorContext& context) {
        return context.handle().property() == wanted && detail::isWholeProperty(context);
    };
    d->entries.push_back({Rule::Property, isIt, std::move(editor)});
}

void EditorRegistry::addNamed(std::string_view name, EditorFunction editor,
                              EditorCondition condition)
{
    const auto isNamed = [wanted = std::string(name),
                          suits = std::move(condition)](const EditorContext& context) {
        if (!detail::equalsIgnoringCase(context.metadata().value(keys::Editor), wanted))
            return false;
        if (suits)
            return suits(context);
        return detail::equalsIgnoringCase(context.type().metadata().value(keys::Editor), wanted)
            || detail::overridesOf(context.handle()).contains(keys::Editor)
            || (detail::isWholeProperty(context)
                && context.handle().property()->metadata().contains(keys::Editor));
    };
    d->entries.push_back({Rule::Name, isNamed, std::move(editor), nullptr, std::string(name)});
}

void EditorRegistry::addWhere(EditorCondition condition, EditorFunction editor)
{
    d->entries.push_back({Rule::Condition, std::move(condition), std::move(editor)});
}

void EditorRegistry::addForType(const Type& type, EditorFunction editor)
{
    d->entries.push_back({Rule::Type, {}, std::move(editor), &type});
}

void EditorRegistry::addForKind(TypeKind kind, EditorFunction editor)
{
    const auto isOfKind = [kind](const EditorContext& context) {
        return context.type().kind() == kind;
    };
    d->entries.push_back({Rule::Kind, isOfKind, std::move(editor)});
}

void EditorRegistry::addLayout(const Type& type, std::function<void(PropertyLayout&)> arrange)
{
    d->layouts.emplace_back(&type, std::move(arrange));
}

} // namespace inspeqt

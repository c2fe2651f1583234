// Lists every value of an object as lines of PATH<TAB>TEXT, with secrets masked.

#include <inspeqt/listing.h>

#include "base/failure.h"
#include "edit/targets/concealer.h"
#include "edit/targets/partguards.h"
#include "edit/targets/secrets.h"
#include "edit/targets/targetdata.h"
#include "formats/json/jsontypes.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "values/capture.h"
#include "values/children.h"
#include "values/schemaprovider.h"
#include "values/text/valuetext.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt {

using namespace detail;

namespace {

struct Lines
{
    void add(std::string_view path, std::string_view value)
    {
        constexpr std::string_view special = "\\\t\n\r";
        text.append(path).push_back('\t');
        for (const char character : value) {
            const std::size_t found = special.find(character);
            if (found == std::string_view::npos)
                text += character;
            else
                text += {'\\', "\\tnr"[found]};
        }
        text += '\n';
        if (write) {
            write(text);
            text.clear();
        }
    }

    std::string& text;
    /// If it is set, it takes each line, and `text` keeps none.
    std::function<void(std::string_view)> write = nullptr;
};

/// Returns the step to print: an entry whose key is secret is shown by its position.
PathStep shownStep(const Secrecy& secrecy, const Type& container, const PathStep& step,
                   std::size_t position)
{
    return secrecy.hidesKey(container, step) ? PathStep{PathStep::Kind::Position, {}, position}
                                             : step;
}

/// An untyped document is read in place, since a tree of it would be many times its size. There is
/// no `secrecy` where nothing can be secret.
void listUntyped(Lines& lines, std::string& path, JsonView value, const Secrecy* secrecy)
{
    const bool isObject = value.kind() == JsonKind::Object;
    const bool hasChildren = isContainerKind(value.kind());
    if (hasChildren && value.begin() == value.end() && !path.empty())
        lines.add(path, "()");
    else if (!hasChildren && secrecy && secrecy->isSecret())
        lines.add(path, secretMask);
    else if (value.kind() == JsonKind::String)
        lines.add(path, value.string());
    else if (!hasChildren)
        lines.add(path, value.kind() == JsonKind::Null ? "None" : value.spelling());

    if (secrecy && hasChildren && !secrecy->mayCover(jsonItemType()))
        secrecy = nullptr;
    const std::size_t length = path.size();
    std::size_t index = 0;
    for (const JsonView child : value) {
        const PathStep step = isObject ? PathStep::member(child.name()) : PathStep::element(index);
        std::optional<Secrecy> inner;
        if (secrecy)
            inner = secrecy->at([&] { return PathStep(step); }, jsonItemType());
        appendStep(path, secrecy ? shownStep(*secrecy, jsonType(value.kind()), step, index) : step);
        listUntyped(lines, path, child, inner ? &*inner : nullptr);
        path.resize(length);
        ++index;
    }
}

PathStep stepToEntry(const ValueTree& key, std::size_t position)
{
    if (key.form == TreeForm::Reference || !key.value.isValid())
        return {PathStep::Kind::Position, {}, position};
    return keyStep(key.value.ref(), position);
}

/// Lists the leaves of one captured value, which is shown at `path`.
void listLeaves(Lines& lines, Path& path, const ValueTree& tree, Secrecy secrecy)
{
    const ValueTree* content = &tree;
    for (; content->form == TreeForm::Held; content = &content->children.front())
        secrecy = secrecy.ofChild(*content, 0);
    if (content->children.empty() || (secrecy.isSecret() && content->type->kind() == TypeKind::Set))
        return lines.add(pathText(path),
                         secrecy.isSecret() ? std::string(secretMask) : treeText(tree));

    const TreeChildren children(*content);
    for (std::size_t i = 0; i < children.size(); ++i) {
        path.push_back(content->form == TreeForm::Entries
                           ? shownStep(secrecy, *content->type, stepToEntry(children.key(i), i), i)
                           : children.step(i));
        listLeaves(lines, path, children.value(i),
                   secrecy.ofChild(*content, children.valueIndex(i)));
        path.pop_back();
    }
}

/// Lists each property separately, so that one whose getter throws does not stop the others.
class ObjectLister
{
public:
    ObjectLister(Lines& lines, const Root& root, const std::vector<std::string>& categories)
        : m_lines(lines)
        , m_root(root)
        , m_categories(categories)
    {
    }

    Result list()
    {
        const ObjectRef object = innermost(m_root.object);
        if (object && object.type()->kind() == TypeKind::Struct) {
            listStruct({}, {}, *object.type());
        } else if (object && isKeyed(*object.type())) {
            const Secrecy secrecy(walk(m_root, {}));
            std::size_t position = 0;
            shapeOf(*object.type())
                .map->forEach(object.address(), nullptr, [&](const void* key, const void*) {
                    const PathStep step = keyStep({key, *object.type()->keyType()}, position);
                    listRow(step, shownStep(secrecy, *object.type(), step, position++));
                    return true;
                });
        } else if (object && isContainer(*object.type())) {
            for (std::size_t index = 0; index < containerSize(object); ++index)
                listRow(PathStep::element(index), PathStep::element(index));
        } else {
            throw Failure("only a reflected struct or class, or a container, can be listed");
        }
        return concealed(m_outcome, m_root);
    }

private:
    void listRow(const PathStep& step, const PathStep& shown)
    {
        const Path path = {step};
        const ResolvedPath row = walk(m_root, path);
        if (row.value().type()->kind() == TypeKind::Struct)
            listStruct(path, {shown}, *row.value().type());
        else
            listValue({shown}, row);
    }

    void listValue(Path shown, const ResolvedPath& resolved)
    {
        listLeaves(m_lines, shown, captureForText(m_root, resolved), Secrecy(resolved));
    }

    void listStruct(const Path& owner, const Path& shownOwner, const Type& type)
    {
        if (std::exchange(m_chosenIn, &type) != &type) {
            m_chosen.clear();
            for (const std::string& category : m_categories) {
                for (const Property& property : type.propertiesIn(category))
                    m_chosen.insert(&property);
            }
        }
        for (const Property& property : type.properties()) {
            if (property.type().kind() == TypeKind::Opaque
                || (!m_categories.empty() && !m_chosen.contains(&property)))
                continue;
            const Path path = withStep(owner, PathStep::member(memberKey(type, property)));
            const auto list = [&] {
                listValue(withStep(shownOwner, path.back()), walk(m_root, path));
            };
            if (const Result listed = tryRun(list, [&] { return pathText(path); }); !listed)
                m_outcome.addWarning(listed.toWarning());
        }
    }

    Lines& m_lines;
    const Root& m_root;
    const std::vector<std::string>& m_categories;
    const Type* m_chosenIn = nullptr;
    std::unordered_set<const Property*> m_chosen;
    Result m_outcome;
};

void listUntypedIn(Lines& lines, const Root& root, const std::vector<std::string>& categories)
{
    const JsonView object = JsonView::of(root.object);
    if (!root.schema || object.kind() != JsonKind::Object)
        return;
    const Secrecy whole(walk(root, {}));
    std::size_t position = 0;
    for (const JsonView member : object) {
        const Path steps = {PathStep::member(member.name())};
        const ResolvedPath resolved = walk(root, steps);
        const Secrecy secrecy(resolved);
        const Metadata metadata = root.schema->metadata(resolved);
        const std::string category = std::string(metadata.value(keys::Category)) + '|';
        const auto includes = [&](const std::string& name) {
            return category.starts_with(name + '|');
        };
        std::string path;
        appendStep(path, shownStep(whole, jsonType(JsonKind::Object), steps[0], position++));
        if (std::ranges::any_of(categories, includes))
            listUntyped(lines, path, member, &secrecy);
    }
}

Result list(Lines& lines, const Root& root, const std::vector<std::string>& categories)
{
    if (!root.object || !isUntyped(*root.object.type()) || isDynamic(*root.object.type()))
        return ObjectLister(lines, root, categories).list();
    const Secrecy secrecy(walk(root, {}));
    if (std::string path; categories.empty())
        listUntyped(lines, path, JsonView::of(root.object), &secrecy);
    else
        listUntypedIn(lines, root, categories);
    return {};
}

Result listTarget(Lines& lines, const Target& target, const std::vector<std::string>& categories)
{
    try {
        Result outcome = Result::failure(ResultKind::ObjectGone, {}, "there is no object to list");
        withEachGuard(target, [&](const Root& root) {
            const Result earlier = std::exchange(outcome, list(lines, root, categories));
            outcome.addWarnings(earlier);
        });
        return outcome;
    } catch (...) {
        return currentFailure({});
    }
}

} // namespace

Result appendListing(std::string& text, ObjectRef object,
                     const std::vector<std::string>& categories)
{
    try {
        Lines lines{text};
        return list(lines, {object ? object.mostDerived() : object}, categories);
    } catch (...) {
        return currentFailure({});
    }
}

Result appendListing(std::string& text, const Target& target,
                     const std::vector<std::string>& categories)
{
    Lines lines{text};
    return listTarget(lines, target, categories);
}

Result writeListing(const std::function<void(std::string_view)>& write, const Target& target,
                    const std::vector<std::string>& categories)
{
    std::string line;
    Lines lines{line, write};
    return listTarget(lines, target, categories);
}

} // namespace inspeqt

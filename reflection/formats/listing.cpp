#include <inspeqt/listing.h>

#include "edit/partguards.h"
#include "edit/targetdata.h"
#include "expression/capture.h"
#include "expression/valuetext.h"
#include "formats/jsontypes.h"
#include "formats/schema/schemaguide.h"
#include "types/access.h"
#include "types/failure.h"
#include "types/layout.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt {

using namespace detail;

namespace {

using Form = ValueTree::Form;

enum class Secrecy { Open, Masked };
constexpr std::string_view mask = "********";

void addLine(std::string& text, std::string_view path, std::string_view value)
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
}

/// An untyped document is read in place, since a tree of it would be many times its size.
class UntypedLister
{
public:
    UntypedLister(std::string& text, const Root& root)
        : m_text(text)
        , m_root(root)
    {
        const auto* guide = dynamic_cast<const SchemaGuide*>(root.guide);
        m_hasPasswords = guide && guide->hasPasswords();
    }

    void list(std::string& path, JsonView value)
    {
        const bool isObject = value.kind() == JsonKind::Object;
        if (value.kind() == JsonKind::String)
            addLine(m_text, path, isPassword(path) ? std::string(mask) : value.string());
        else if (!isObject && value.kind() != JsonKind::Array)
            addLine(m_text, path, value.kind() == JsonKind::Null ? "None" : value.spelling());
        else if (value.begin() == value.end() && !path.empty())
            addLine(m_text, path, "()");

        const std::size_t length = path.size();
        std::size_t index = 0;
        for (const JsonView child : value) {
            appendStep(path,
                       isObject ? PathStep::member(child.name()) : PathStep::element(index++));
            list(path, child);
            path.resize(length);
        }
    }

private:
    bool isPassword(const std::string& path) const
    {
        return m_hasPasswords
            && m_root.guide->metadata(walk(m_root, parsePath(path))).flag("PasswordField");
    }

    std::string& m_text;
    const Root& m_root;
    bool m_hasPasswords = false;
};

class Lister
{
public:
    Lister(std::string& text, Path path)
        : m_text(text)
        , m_path(std::move(path))
    {
    }

    void listMember(const Type& owner, const Property& property, const ValueTree& value,
                    Secrecy secrecy)
    {
        listAt(PathStep::member(memberKey(owner, property)), value,
               property.metadata().flag("PasswordField") ? Secrecy::Masked : secrecy);
    }

    void listAt(PathStep step, const ValueTree& tree, Secrecy secrecy)
    {
        m_path.push_back(std::move(step));
        const ValueTree* content = &tree;
        while (content->form == Form::Held)
            content = &content->children.front();
        // The paths of a set's elements would give its passwords away.
        if (content->children.empty()
            || (secrecy == Secrecy::Masked && content->type->kind() == TypeKind::Set))
            addLine(m_text, pathText(m_path),
                    secrecy == Secrecy::Masked ? std::string(mask) : treeText(tree));
        else
            listParts(*content, secrecy);
        m_path.pop_back();
    }

private:
    void listParts(const ValueTree& tree, Secrecy secrecy)
    {
        const std::size_t stride = tree.type->kind() == TypeKind::Map ? 2 : 1;
        for (std::size_t i = 0; i < tree.children.size(); i += stride) {
            const ValueTree& child = tree.children[i];
            if (tree.form == Form::Members)
                listMember(*tree.type, *child.property, child, secrecy);
            else if (tree.form == Form::Elements)
                listAt(PathStep::element(i), child, secrecy);
            else
                listAt(stepTo(child, i / stride), tree.children[i + stride - 1], secrecy);
        }
    }

    static PathStep stepTo(const ValueTree& key, std::size_t position)
    {
        if (key.form == Form::Reference || !key.value.isValid())
            return {PathStep::Kind::Position, {}, position};
        return keyStep(key.value.ref(), position);
    }

    std::string& m_text;
    Path m_path;
};

/// Lists each property, or each row's, apart, so that one that cannot be read costs no other.
class ObjectLister
{
public:
    ObjectLister(std::string& text, const Root& root, const std::vector<std::string>& categories)
        : m_text(text)
        , m_root(root)
        , m_categories(categories)
    {
    }

    Result list()
    {
        const ObjectRef object = innermost(m_root.object);
        if (object && object.type()->kind() == TypeKind::Struct) {
            listStruct({}, *object.type());
        } else if (object && isKeyed(*object.type())) {
            std::size_t position = 0;
            shapeOf(*object.type())
                .map->forEach(object.address(), nullptr, [&](const void* key, const void*) {
                    listRow(keyStep({key, *object.type()->keyType()}, position++));
                    return true;
                });
        } else if (object && isContainer(*object.type())) {
            for (std::size_t index = 0; index < containerSize(object); ++index)
                listRow(PathStep::element(index));
        } else {
            throw Failure("only a reflected struct or class, or a container, can be listed");
        }
        return m_outcome;
    }

private:
    void listRow(const PathStep& step)
    {
        const Path path = {step};
        const Trail row = walk(m_root, path);
        if (row.value().type()->kind() == TypeKind::Struct)
            listStruct(path, *row.value().type());
        else
            Lister(m_text, {}).listAt(step, captureForText(m_root, row), Secrecy::Open);
    }

    void listStruct(const Path& owner, const Type& type)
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
            Path path = owner;
            path.push_back(PathStep::member(memberKey(type, property)));
            const auto list = [&] {
                const ValueTree value = captureForText(m_root, walk(m_root, path));
                Lister(m_text, owner).listMember(type, property, value, Secrecy::Open);
            };
            if (const Result listed = guarded(list, [&] { return pathText(path); }); !listed)
                m_outcome.addWarning(listed.message());
        }
    }

    std::string& m_text;
    const Root& m_root;
    const std::vector<std::string>& m_categories;
    const Type* m_chosenIn = nullptr;
    std::unordered_set<const Property*> m_chosen;
    Result m_outcome;
};

void listUntypedIn(std::string& text, const Root& root, const std::vector<std::string>& categories)
{
    const JsonView object = JsonView::of(root.object);
    if (!root.guide || object.kind() != JsonKind::Object)
        return;
    UntypedLister lister(text, root);
    for (const JsonView member : object) {
        const Path steps = {PathStep::member(member.name())};
        const Metadata metadata = root.guide->metadata(walk(root, steps));
        const std::string category = std::string(metadata.value("Category")) + '|';
        const auto includes = [&](const std::string& name) {
            return category.starts_with(name + '|');
        };
        if (std::string path = pathText(steps); std::ranges::any_of(categories, includes))
            lister.list(path, member);
    }
}

Result list(std::string& text, const Root& root, const std::vector<std::string>& categories)
{
    if (!root.object || !isUntyped(*root.object.type()))
        return ObjectLister(text, root, categories).list();
    if (std::string path; categories.empty())
        UntypedLister(text, root).list(path, JsonView::of(root.object));
    else
        listUntypedIn(text, root, categories);
    return {};
}

} // namespace

Result appendListing(std::string& text, ObjectRef object,
                     const std::vector<std::string>& categories)
{
    try {
        return list(text, {object ? object.mostDerived() : object}, categories);
    } catch (...) {
        return currentFailure({});
    }
}

Result appendListing(std::string& text, const Target& target,
                     const std::vector<std::string>& categories)
{
    try {
        Result outcome = Result::failure("there is no object to list");
        withEachGuard(target, [&](const Root& root) {
            const Result earlier = std::exchange(outcome, list(text, root, categories));
            for (const std::string& warning : earlier.warnings())
                outcome.addWarning(warning);
        });
        return outcome;
    } catch (...) {
        return currentFailure({});
    }
}

} // namespace inspeqt

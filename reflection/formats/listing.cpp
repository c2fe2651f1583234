#include <inspeqt/listing.h>

#include "expression/capture.h"
#include "expression/valuetext.h"
#include "types/failure.h"
#include "types/layout.h"

#include <unordered_set>

namespace inspeqt {

using namespace detail;

namespace {

using Form = ValueTree::Form;

enum class Secrecy { Open, Masked };

class Lister
{
public:
    explicit Lister(std::string& text)
        : m_text(text)
    {
    }

    void listMember(const Type& owner, const Property& property, const ValueTree& value,
                    Secrecy secrecy)
    {
        listAt(PathStep::member(memberKey(owner, property)), value,
               property.metadata().flag("PasswordField") ? Secrecy::Masked : secrecy);
    }

private:
    void listAt(PathStep step, const ValueTree& tree, Secrecy secrecy)
    {
        m_path.push_back(std::move(step));
        const ValueTree* content = &tree;
        while (content->form == Form::Held)
            content = &content->children.front();
        // The paths of a set's elements would give its passwords away.
        if (content->children.empty()
            || (secrecy == Secrecy::Masked && content->type->kind() == TypeKind::Set))
            addLine(secrecy == Secrecy::Masked ? "********" : treeText(tree));
        else
            listParts(*content, secrecy);
        m_path.pop_back();
    }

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

    void addLine(std::string_view value)
    {
        constexpr std::string_view special = "\\\t\n\r";
        m_text.append(pathText(m_path)).push_back('\t');
        for (const char character : value) {
            const std::size_t found = special.find(character);
            if (found == std::string_view::npos)
                m_text += character;
            else
                m_text += {'\\', "\\tnr"[found]};
        }
        m_text += '\n';
    }

    std::string& m_text;
    Path m_path;
};

} // namespace

Result appendListing(std::string& text, ObjectRef object,
                     const std::vector<std::string>& categories)
{
    const Root root{object ? object.mostDerived() : object, nullptr};
    if (!root.object || root.object.type()->kind() != TypeKind::Struct)
        return Result::failure("only a reflected struct or class can be listed");
    const Type& type = *root.object.type();

    std::unordered_set<const Property*> chosen;
    for (const std::string& category : categories) {
        for (const Property& property : type.propertiesIn(category))
            chosen.insert(&property);
    }
    Result outcome;
    for (const Property& property : type.properties()) {
        if (property.type().kind() == TypeKind::Opaque
            || (!categories.empty() && !chosen.contains(&property)))
            continue;
        const Path path = {PathStep::member(memberKey(type, property))};
        const auto list = [&] {
            const ValueTree value = captureForText(root, walk(root, path));
            Lister(text).listMember(type, property, value, Secrecy::Open);
        };
        if (const Result listed = guarded(list, [&] { return pathText(path); }); !listed)
            outcome.addWarning(listed.message());
    }
    return outcome;
}

} // namespace inspeqt

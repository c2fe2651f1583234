#include "formats/referencecheck.h"

#include "expression/scalartext.h"
#include "types/failure.h"
#include "types/layout.h"
#include "types/names.h"

namespace inspeqt::detail {

using Form = ValueTree::Form;

void ReferenceCheck::follow(const Path& path)
{
    const ValueTree* tree = &m_root;
    for (auto step = path.begin(); tree && step != path.end(); ++step) {
        while (tree->form == Form::Held)
            tree = &tree->children.front();
        tree = child(*tree, *step);
    }
}

const ValueTree* ReferenceCheck::child(const ValueTree& tree, const PathStep& step)
{
    const bool isName = step.kind == PathStep::Kind::Member || step.kind == PathStep::Kind::String;
    if (tree.form == Form::None)
        throw Failure("a value on the way is null");

    if (tree.form == Form::Elements && step.kind == PathStep::Kind::Index) {
        if (step.index >= tree.children.size())
            throw Failure("the array has " + counted(tree.children.size(), "element", "elements"));
        return &tree.children[step.index];
    }
    if (tree.form == Form::Members && isName) {
        const Property* property = findStoredProperty(*tree.type, step.text);
        if (!property)
            throw Failure(tree.type->name() + " has no property " + excerpt(step.text));
        for (const ValueTree& member : tree.children) {
            if (member.property == property)
                return &member;
        }
    }
    // Keys of other types have more than one spelling.
    if (tree.form == Form::Entries && isName && tree.type->kind() == TypeKind::Map
        && tree.type->keyType()->kind() == TypeKind::String) {
        auto& values = m_maps[&tree];
        for (std::size_t i = 2 * values.size(); i < tree.children.size(); i += 2)
            values.emplace(loadString(tree.children[i].value.ref()), &tree.children[i + 1]);
        const auto found = values.find(step.text);
        if (found == values.end())
            throw Failure("the map has no key " + excerpt(step.text));
        return found->second;
    }
    return nullptr;
}

} // namespace inspeqt::detail

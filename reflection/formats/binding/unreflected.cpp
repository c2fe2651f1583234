#include "formats/binding/unreflected.h"

#include "formats/binding/typedjson.h"
#include "types/layout.h"

namespace inspeqt::detail {

using Form = ValueTree::Form;

void UnreflectedCheck::check(const ValueTree& tree, Path where)
{
    m_path = std::move(where);
    visit(tree);
}

void UnreflectedCheck::visit(const ValueTree& tree)
{
    if (tree.type->kind() == TypeKind::Opaque)
        return warn(*tree.type);
    // A Q_GADGET such as QEasingCurve, which keeps all that it has to itself.
    if (tree.form == Form::Members && shapeOf(*tree.type).metaObject && tree.type->size() > 1
        && tree.type->properties().empty())
        return warn(*tree.type);
    if (tree.form == Form::Members && m_seen.insert(tree.type).second)
        checkMembers(*tree.type);
    const std::size_t stride = tree.form == Form::Entries ? 2 : 1;
    for (std::size_t i = stride - 1; i < tree.children.size(); i += stride) {
        const ValueTree& child = tree.children[i];
        if (child.form == Form::Scalar || tree.type->kind() == TypeKind::Set)
            continue;
        m_path.push_back(child.property ? PathStep::member(memberKey(*tree.type, *child.property))
                             : tree.form == Form::Entries ? entryStep(tree.children[i - 1])
                             : tree.form == Form::Held    ? PathStep::contents()
                                                          : PathStep::element(i));
        visit(child);
        m_path.pop_back();
    }
}

void UnreflectedCheck::checkMembers(const Type& type)
{
    for (const Property& property : type.properties()) {
        if (property.type().kind() != TypeKind::Opaque || !property.isWritable()
            || PropertyData::of(property).isTransient)
            continue;
        m_path.push_back(PathStep::member(memberKey(type, property)));
        warn(property.type());
        m_path.pop_back();
    }
}

void UnreflectedCheck::warn(const Type& type)
{
    if (m_seen.insert(&type).second)
        m_warnings.addWarning(
            {pathText(m_path), type.name() + " is not reflected, so it is not saved"});
}

} // namespace inspeqt::detail

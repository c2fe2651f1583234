#include "values/children.h"

#include "types/layout.h"

namespace inspeqt::detail {

PathStep ObjectChild::step() const
{
    if (property)
        return PathStep::member(memberKey(parentType, *property));
    return key ? keyStep(key, position) : PathStep::element(position);
}

bool visitChildren(ObjectRef container, ChildVisitor visit)
{
    const Type& type = *container.type();
    if (!isKeyed(type))
        return visitElements(
            container, [&](std::size_t i, ObjectRef element) { return visit({type, i, element}); });
    bool goesOn = true;
    std::size_t position = 0;
    const Type& keyType = *type.keyType();
    const Type& valueType = entryType(type);
    shapeOf(type).map->forEach(
        container.address(), nullptr, [&](const void* key, const void* value) {
            goesOn = visit({type, position++, {value, valueType}, {key, keyType}});
            return goesOn;
        });
    return goesOn;
}

bool visitChildren(ObjectRef value, AccessMode mode, FunctionRef<bool(const Property&)> includes,
                   ChildVisitor visit)
{
    const Type& type = *identified(value).type();
    if (isContainer(type))
        return visitChildren(value, visit);
    const PropertyList properties = type.properties();
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const Property& property = properties[i];
        Value temporary;
        if (includes(property)
            && !visit({type, i, memberValue(value, property, mode, temporary), {}, &property}))
            return false;
    }
    return true;
}

PathStep TreeChildren::step(std::size_t i) const
{
    if (m_tree.form == TreeForm::Members)
        return PathStep::member(memberKey(*m_tree.type, *value(i).property));
    if (m_tree.form == TreeForm::Entries)
        return keyStep(makeKey(key(i), *m_tree.type).ref(), i);
    return m_tree.form == TreeForm::Held ? PathStep::contents() : PathStep::element(i);
}

} // namespace inspeqt::detail

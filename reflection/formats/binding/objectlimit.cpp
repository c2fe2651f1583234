#include "formats/binding/objectlimit.h"

#include "formats/binding/jsonreading.h"
#include "types/scalars.h"

namespace inspeqt::detail {

namespace {

/// About the size of a ValueTree.
constexpr std::uint64_t bytesPerValue = 128;
constexpr std::uint64_t mostForDocument = std::uint64_t{512} << 20;
constexpr std::uint64_t mostForObject = std::uint64_t{2} << 30;

} // namespace

void ObjectLimit::addDefaults(const Type& type, std::size_t count)
{
    if (count > 0)
        add(defaultOf(type).times(count));
}

void ObjectLimit::addTree(const ValueTree& tree)
{
    using Form = ValueTree::Form;
    if (tree.form == Form::Scalar && tree.type->kind() == TypeKind::String)
        addText(loadString(tree.value.ref()).size());
    const bool makesChildren = tree.form == Form::Entries || tree.form == Form::Held
        || (tree.form == Form::Elements && shapeOf(*tree.type).array->insert);
    for (const ValueTree& child : tree.children) {
        if (makesChildren)
            addDefaults(*child.type, 1);
        addTree(child);
    }
}

void ObjectLimit::add(const Footprint& more)
{
    m_total += more;
    const std::uint64_t most = m_use == Use::Document ? mostForDocument : mostForObject;
    if (m_total.bytes + m_total.values * bytesPerValue > most)
        throw LoadAborted(ResultKind::TooLarge,
                          "as a typed object it would take more than " + std::to_string(most >> 20)
                              + " MiB of memory");
}

const Footprint& ObjectLimit::defaultOf(const Type& type)
{
    if (const auto found = m_defaults.find(&type); found != m_defaults.end())
        return found->second;
    return m_defaults[&type] = defaultFootprintOf(type);
}

} // namespace inspeqt::detail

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
    if (count == 0)
        return;
    auto known = m_defaults.find(&type);
    if (known == m_defaults.end())
        known = m_defaults.emplace(&type, defaultFootprintOf(type)).first;
    add(known->second.times(count));
}

void ObjectLimit::addTree(const ValueTree& tree)
{
    if (tree.form == TreeForm::Scalar && tree.type->kind() == TypeKind::String)
        addText(loadString(tree.value.ref()).size());
    const bool makesChildren = tree.form == TreeForm::Entries || tree.form == TreeForm::Held
        || (tree.form == TreeForm::Elements && shapeOf(*tree.type).array->insert);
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

} // namespace inspeqt::detail

#include "datatable/rowloader.h"

#include "base/failure.h"
#include "edit/write/load.h"
#include "edit/write/specifiercheck.h"
#include "edit/write/valuewriter.h"
#include "types/reach.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool anyProperty(const Type& type, bool (*test)(const PropertyData&))
{
    return std::ranges::any_of(type.properties(), [&](const Property& property) {
        return test(PropertyData::of(property));
    });
}

bool isActive(const Type& type)
{
    return type.kind() == TypeKind::Pointer || anyProperty(type, [](const PropertyData& data) {
               return data.hooks.set || data.hooks.changed || data.hooks.validate;
           });
}

bool hasSpecifiers(const Type& type)
{
    return !type.metadata().isEmpty() || anyProperty(type, [](const PropertyData& data) {
        return !data.metadata.isEmpty() || !data.isWritable() || data.isTransient;
    });
}

} // namespace

RowLoader::RowLoader(const Type& rowType)
    : m_needsPipeline(mayOwn(rowType, [](const Type& type) { return isActive(type); }))
    , m_hasSpecifiers(mayOwn(rowType, [](const Type& type) { return hasSpecifiers(type); }))
{
}

Result RowLoader::load(ObjectRef row, ValueTree tree) const
{
    if (m_needsPipeline)
        return loadTree(Target::borrow(row), std::move(tree));
    // A new row of plain data needs no record for undo, and no reading back.
    SpecifierCheck check;
    check.purpose = Purpose::Load;
    check.mode = AccessMode::Stored;
    Result result = tryRun([&] {
        const Root root{row};
        if (m_hasSpecifiers)
            check.run(root, walk(root, {}), tree);
        ValueWriter(root, AccessMode::Stored).write(row, tree);
    });
    result.addWarnings(check.warnings);
    return result;
}

} // namespace inspeqt::detail

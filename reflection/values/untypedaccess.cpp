#include "values/untypedaccess.h"

namespace inspeqt::detail {
namespace {

UntypedAccess supplied;

} // namespace

void visitUntypedTexts(ObjectRef container, std::size_t first, std::size_t count, TextVisitor visit)
{
    supplied.visitTexts(container, first, count, visit);
}

std::pair<const void*, const void*> untypedMemberAt(ObjectRef object, std::size_t position)
{
    return supplied.memberAt(object, position);
}

void setUntypedAccess(const UntypedAccess& access)
{
    supplied = access;
}

} // namespace inspeqt::detail

#include "values/untypedaccess.h"

#include "base/failure.h"
#include "values/children.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {
namespace {

bool visitTextsOf(ObjectRef container, std::size_t first, std::size_t count, TextVisitor visit,
                  std::size_t depth)
{
    if (depth > maxDepth)
        throw Failure(ResultKind::TooLarge,
                      "it nests more than " + std::to_string(maxDepth) + " levels deep");
    bool goesOn = true;
    const auto visitChild = [&](const void* key, ObjectRef child) {
        const ObjectRef value = innermost(child);
        goesOn = !key || visit(loadString({key, *container.type()->keyType()}));
        if (isContainer(*value.type()))
            goesOn = goesOn && visitTextsOf(value, 0, containerSize(value), visit, depth + 1);
        else
            goesOn = goesOn && visit(isScalar(*value.type()) ? scalarText(value) : "null");
        return goesOn && --count > 0;
    };
    const Shape& shape = shapeOf(*container.type());
    if (count == 0 || first >= containerSize(container))
        return true;
    if (shape.map) {
        shape.map->forEach(container.address(),
                           shape.map->entryAt(container.address(), first).first,
                           [&](const void* key, const void* value) {
                               return visitChild(key, {value, *shape.element});
                           });
    } else {
        visitElements(
            container, [&](std::size_t, ObjectRef element) { return visitChild(nullptr, element); },
            first);
    }
    return goesOn;
}

} // namespace

void visitUntypedTexts(ObjectRef container, std::size_t first, std::size_t count, TextVisitor visit)
{
    if (const auto own = TypeData::of(*container.type()).visitTexts)
        own(container, first, count, visit);
    else
        visitTextsOf(container, first, count, visit, 0);
}

} // namespace inspeqt::detail

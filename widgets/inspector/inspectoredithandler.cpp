#include "inspector/inspectorprivate.h"

#include <inspeqt/inspector.h>

namespace inspeqt {

void Inspector::setEditHandler(EditHandler handler)
{
    d->setEditHandler(std::move(handler));
}

} // namespace inspeqt

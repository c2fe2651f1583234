#include "document/content.h"

#include <inspeqt/property.h>

namespace app {

using namespace inspeqt;

std::function<bool(const LoadProgress&)> Content::inFractions(const Progress& progress)
{
    if (!progress)
        return nullptr;
    return [progress](const LoadProgress& step) {
        return progress(static_cast<double>(step.done)
                        / static_cast<double>(std::max<std::size_t>(step.total, 1)));
    };
}

QStringList Content::categoriesOf(const Type* type)
{
    QStringList categories;
    if (type) {
        for (const Property& property : type->properties())
            categories += QString::fromStdString(property.category());
    }
    categories.removeDuplicates();
    return categories;
}

} // namespace app

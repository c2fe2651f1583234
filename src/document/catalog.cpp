#include "document/catalog.h"

#include "document/messages.h"

#include <algorithm>
#include <set>

namespace app {

using namespace inspeqt;

namespace {

std::set<const Type*> preferredTypes;

} // namespace

void preferTypes(const std::vector<const Type*>& types)
{
    preferredTypes.insert(types.begin(), types.end());
}

std::vector<const Type*> documentTypes()
{
    std::vector<const Type*> types = registeredTypes();
    std::erase_if(types, [](const Type* type) {
        return type->kind() != TypeKind::Struct || type->metadata().flag("Abstract");
    });
    std::ranges::reverse(types);
    return types;
}

Result findDocumentType(const QString& name, const Type*& type)
{
    type = findType(name.toStdString());
    if (type)
        return {};

    QStringList names;
    QStringList namesakes;
    for (const Type* each : documentTypes()) {
        names += QString::fromStdString(each->name());
        if (names.last().endsWith(QStringLiteral("::") + name) && preferredTypes.contains(each))
            namesakes += names.last();
    }
    if (namesakes.size() == 1)
        return findDocumentType(namesakes.first(), type);
    if (namesakes.size() > 1)
        return failure(Tr::tr("\"%1\" may mean any of: %2").arg(name, listed(namesakes)));
    return failure(Tr::tr("there is no type \"%1\"; --module loads more. There are: %2")
                       .arg(name, listed(names)),
                   Result::Kind::NotFound);
}

} // namespace app

#include "foreigntypes.h"

#include <inspeqt/typebuilder.h>
#include <inspeqt/wrapper.h>

#include <stdexcept>

namespace level {

namespace {

void require(const inspeqt::Result& registered)
{
    if (!registered)
        throw std::logic_error(registered.message());
}

/// A vector's components, or a matrix's columns: one letter of `members` for each.
template <class T>
void registerIndexed(std::string_view name, std::string_view members, std::string_view specifiers)
{
    inspeqt::TypeBuilder<T> builder(name, specifiers);
    for (glm::length_t i = 0; i < T::length(); ++i) {
        builder.field(members.substr(static_cast<std::size_t>(i), 1),
                      [i](T& value) -> auto& { return value[i]; });
    }
    require(builder.registerType());
}

} // namespace

void registerForeignTypes()
{
    if (inspeqt::typeOf<EntityId>().kind() != inspeqt::TypeKind::Opaque)
        return;

    // Any order will do. The components that use these types were registered before main(), and
    // the matrix comes before its columns.
    registerIndexed<glm::mat2>("glm::mat2", "xy", "");
    registerIndexed<glm::vec2>("glm::vec2", "xy", "Editor = Vector");
    registerIndexed<glm::vec3>("glm::vec3", "xyz", "Editor = Vector");
    registerIndexed<glm::aligned_dvec4>("glm::aligned_dvec4", "rgba", "Editor = Color");

    require(
        inspeqt::registerWrapper<EntityId>("level::EntityId", &EntityId::number,
                                           [](std::uint32_t number) { return EntityId(number); }));
}

} // namespace level

#pragma once

// Describes Qt's value types. They have no TypeTraits, so they need no header in a user's code.

#include "qt/metatypes.h"

namespace inspeqt::detail {

void describeTextTypes();
void describeGeometryTypes();
void describeGuiTypes();
void describePackedTypes();
void describeJsonClasses();
/// Call it once meta-objects are described.
void describeSettings();

/// Throws Failure in a program where making a QPixmap would abort.
void checkPixmapsExist();

/// A picture, a gradient or the like as a string to reflection; see docs/qt-objects.md. It is
/// encoded only when its text is asked for, and two are equal when their content is.
template <class T>
struct Packed
{
    T value;
};

/// Starts the description of a type whose own copy is exact.
template <class T>
TypeData& valueType()
{
    TypeData& data = TypeData::edit(describeOwned<T>());
    data.isForeign = true;
    keepQtName(data);
    data.hasNullDefault = true;
    addCopyFunctions<T>(data.lifecycle);
    addNativeType(QMetaType::fromType<T>(), *data.self);
    return data;
}

template <class T>
bool areEqual(const void* a, const void* b)
{
    return as<T>(a) == as<T>(b);
}

using Identical = bool (*)(const void*, const void*);

/// Makes the type a string to reflection.
inline void makeText(TypeData& data, const StringOps& ops, Identical identical)
{
    data.identical = identical;
    data.shape.string = &ops;
    data.setKind(data.shape.kind = TypeKind::String);
}

/// Collects the members of a value type, and publishes them at the end of its scope.
template <class T>
class Members
{
public:
    explicit Members(Identical identical)
    {
        TypeData& data = valueType<T>();
        data.identical = identical;
        m_description.type = data.self;
    }
    explicit Members(const Specifier& specifier)
        : Members(nullptr)
    {
        m_description.metadata = makeMetadata({specifier});
    }
    Members(const Members&) = delete;
    Members& operator=(const Members&) = delete;
    ~Members() { addForeignDescription(std::move(m_description)); }

    template <class Getter, class Setter = std::nullptr_t>
    PropertyData& add(std::string_view name, Getter get, Setter set = nullptr,
                      std::initializer_list<Specifier> specifiers = {})
    {
        using Member = std::remove_cvref_t<std::invoke_result_t<Getter&, const T&>>;
        auto data = PropertyData::make(name, makeMetadata(specifiers));
        data->hooks.getValue = [get](void* owner, void* storage) {
            ::new (storage) Member(std::invoke(get, std::as_const(as<T>(owner))));
        };
        if constexpr (!std::is_null_pointer_v<Setter>) {
            data->hooks.set = [set](void* owner, void* value) {
                std::invoke(set, as<T>(owner), as<Member>(value));
                return Result();
            };
        }
        m_description.members.push_back({&describeOwned<Member>(), std::move(data)});
        return *m_description.members.back().data;
    }

private:
    Registration m_description;
};

} // namespace inspeqt::detail

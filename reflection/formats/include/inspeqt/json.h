#pragma once

#include <inspeqt/reflection.h>

namespace inspeqt {

/// Longer JSON text is neither read nor written.
inline constexpr std::size_t maxJsonSize = std::size_t{512} << 20;

/// The object as a typed JSON file, in UTF-8. The text is empty after a failure, such as a getter
/// that throws. A pointer that leads out of the object is left out, with a warning. The failure or
/// the warnings go to `outcome`, or without one to standard error.
IQ_FORMATS_EXPORT std::string toJson(ObjectRef object, Result* outcome = nullptr);

template <class T>
std::string toJson(const T& object, Result* outcome = nullptr)
{
    if constexpr (std::is_pointer_v<T>)
        return toJson(ObjectRef(object), outcome);
    else
        return toJson(ObjectRef(std::addressof(object)), outcome);
}

/// Reads UTF-8 text into the object. Properties that the text leaves out keep their values.
///
/// The whole text is checked first, and a failure leaves the properties as they were. The Result
/// then names the first fault, and its warnings() list all else that was found. A success has
/// warnings for what stopped nothing, such as an unknown key or a value outside its clamps.
///     if (Result r = fromJson(text, lamp); !r)
///         log(r.message());    // power: expected a number, found "high" (line 3)
IQ_FORMATS_EXPORT Result fromJson(std::string_view text, ObjectRef object);
/// For an object that holds weak or shared pointers to itself, give a target made from its owner.
IQ_FORMATS_EXPORT Result fromJson(std::string_view text, const Target& target);

template <class T>
    requires(!std::is_same_v<std::remove_const_t<T>, Target>)
Result fromJson(std::string_view text, T& object)
{
    if constexpr (std::is_pointer_v<T>)
        return fromJson(text, ObjectRef(object));
    else
        return fromJson(text, ObjectRef(std::addressof(object)));
}

/// A typed JSON file that is being edited. It owns an object of the type that the file names, and
/// keeps the keys which that type does not know, so that saving loses none.
///     JsonDocument document;
///     if (document.load(text))
///         panel.setTargets({document.target()});
///     connect(&panel, &Inspector::propertyChanged, [&](const Change& c) { document.follow(c); });
class IQ_FORMATS_EXPORT JsonDocument
{
public:
    /// A document with no object.
    JsonDocument();
    JsonDocument(JsonDocument&& other) noexcept;
    JsonDocument& operator=(JsonDocument&& other) noexcept;
    ~JsonDocument();

    /// Starts again with a default object. It fails, and changes nothing, if the type is no
    /// reflected struct, is `Abstract` or cannot be default-constructed.
    Result create(const Type& type);
    /// Starts again with a new object, read as by fromJson(). A failure changes nothing. `type`
    /// serves text that has no "$type"; text that has one must name it or a class derived from it.
    Result load(std::string text, const Type* type = nullptr);

    /// The object. It lives until the document starts again or is destroyed.
    Target target() const;

    /// Call this for every change to the object, undo and redo included. Unknown keys then stay
    /// with their element when it is moved or renamed, go when it is removed, and return with undo.
    void follow(const Change& change);

    /// As the function toJson(), with the unknown keys. Comments are not kept, with a warning.
    std::string toJson(Result* outcome = nullptr) const;

private:
    struct Data;
    std::unique_ptr<Data> d;
};

} // namespace inspeqt

#pragma once

#include <inspeqt/change.h>
#include <inspeqt/jsonschema.h>
#include <inspeqt/loadprogress.h>

#include <functional>

namespace inspeqt {

/// Longer JSON text is neither read nor written.
inline constexpr std::size_t maxJsonSize = std::size_t{512} << 20;

/// The object as a typed JSON file, in UTF-8. The text is empty after a failure, such as a getter
/// that throws. A pointer that leads out of the object is left out, with a warning. The failure or
/// the warnings go to `outcome`, or without one to standard error.
IQ_FORMATS_EXPORT std::string toJson(ObjectRef object, Result* outcome = nullptr);
/// The same inside the target's guard. A group is saved as one object.
IQ_FORMATS_EXPORT std::string toJson(const Target& target, Result* outcome = nullptr);

/// The same for a reference, a pointer, smart or not, or what a Value holds.
template <class T>
std::string toJson(const T& object, Result* outcome = nullptr)
{
    if constexpr (std::is_pointer_v<T>)
        return toJson(ObjectRef(object), outcome);
    else if constexpr (detail::SmartPointer<T>)
        return toJson(ObjectRef(object.get()), outcome);
    else if constexpr (std::is_same_v<T, Value>)
        return toJson(object.ref(), outcome);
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

/// The same for a reference, a pointer, smart or not, or what a Value holds.
template <class T>
    requires(!std::is_same_v<std::remove_const_t<T>, Target>)
Result fromJson(std::string_view text, T& object)
{
    if constexpr (std::is_pointer_v<T>)
        return fromJson(text, ObjectRef(object));
    else if constexpr (detail::SmartPointer<T> && std::is_convertible_v<T&, Target>)
        return fromJson(text, Target(object));
    else if constexpr (detail::SmartPointer<T>)
        return fromJson(text, ObjectRef(object.get()));
    else if constexpr (std::is_same_v<T, Value>)
        return fromJson(text, object.ref());
    else
        return fromJson(text, ObjectRef(std::addressof(object)));
}

/// Makes `jsonGetField` and `jsonSetField` global functions. A program that reads or writes JSON
/// has them already; call this in one that uses nothing else of Formats, which a linker would drop.
IQ_FORMATS_EXPORT void registerJsonFunctions();

/// Whether a document becomes an object of a reflected type.
enum class JsonTyping {
    Automatic, ///< If a type is given, or the root's "$type" names one that is loaded.
    Untyped,   ///< Never.
};

/// What becomes of a value that does not fit its property's type.
enum class JsonMisfits {
    Fail, ///< The load fails.
    Keep, ///< A warning. The property has its default, and the file keeps the value until that is
          ///< edited.
};

/// The choices of JsonDocument::load().
struct JsonLoadOptions
{
    /// Serves text that has no "$type"; text that has one must name it or a class derived from it.
    const Type* type = nullptr;
    JsonTyping typing = JsonTyping::Automatic;
    JsonMisfits misfits = JsonMisfits::Fail;
    /// Called on the loading thread, about once a megabyte. Return false to cancel the load, which
    /// then fails.
    std::function<bool(const LoadProgress&)> progress = nullptr;
};

/// A JSON file that is being edited, and is saved with no change but the edits.
///
/// A typed document owns an object of the type that the file names. Any other is untyped: its
/// objects are ordered maps, and each value is a variant of null, a bool, a number, a string, an
/// array and an object, which PropertyHandle::setContentType() chooses among.
///     JsonDocument document;
///     if (document.load(text))
///         panel.setTargets({document.target()});
///     connect(&panel, &Inspector::propertyChanged, [&](const Change& c) { document.follow(c); });
///
/// One thread at a time may use a document, so a worker may load it and then hand it over.
class IQ_FORMATS_EXPORT JsonDocument
{
public:
    /// A document with no object.
    JsonDocument();
    /// Targets go on working after a move.
    JsonDocument(JsonDocument&& other) noexcept;
    JsonDocument& operator=(JsonDocument&& other) noexcept;
    ~JsonDocument();

    /// Starts again with a default object. It fails, and changes nothing, if the type is no
    /// reflected struct, is `Abstract` or cannot be default-constructed.
    Result create(const Type& type);
    /// Starts again from UTF-8 text, which it keeps. A failure changes nothing. A typed file is
    /// read as by fromJson(). A key that is given twice is a warning, and the last one counts.
    Result load(std::string text, const JsonLoadOptions& options = {});

    /// The object. It lives until the document starts again or is destroyed.
    Target target() const;
    /// The object's type; null for an untyped document.
    const Type* type() const;
    /// The root's "$type", if the document is untyped because no type of that name is loaded. That
    /// is no warning, since many files use the key for their own ends.
    std::string unknownTypeName() const;

    /// The root's "$schema"; empty if there is none.
    std::string schemaReference() const;
    /// Lets the schema choose labels, editors and defaults in an untyped document, and refuse a
    /// scalar that breaks its own rules. It stays across load(). Refresh any panel afterwards.
    void setSchema(const JsonSchema& schema);
    /// What is wrong at present by the schema, each with its path.
    std::vector<Result> problems() const;

    /// Call this for every change to a typed document's object, undo and redo included. Comments
    /// and unknown keys then stay with their element when it is moved or renamed, go when it is
    /// removed, and return with undo. Without it an element is known only by its values, and loses
    /// them where those leave a doubt. An untyped document needs no such call, and ignores it.
    void follow(const Change& change);

    /// The text that was loaded, in which only what has been edited differs. It is empty after a
    /// failure. The failure or the warnings go to `outcome`, or without one to standard error.
    std::string toText(Result* outcome = nullptr) const;

private:
    struct Data;
    std::unique_ptr<Data> d;
};

} // namespace inspeqt

#pragma once

#include <inspeqt/property.h>
#include <inspeqt/result.h>
#include <inspeqt/target.h>

namespace inspeqt {

namespace detail {
struct HandleData;
} // namespace detail

/// A gesture is any number of previews and then a commit or a cancel. It makes one undo record.
/// An edit that is given Cancel does what PropertyHandle::cancelPreview() does.
enum class EditPhase { Preview, Commit, Cancel };

/// One path in each of a session's objects. It holds no address: every call walks from the objects
/// again, so it may be kept for any time. Copies are cheap. No call throws.
///
/// Every edit is all or nothing across the objects, and makes one undo record unless it changes
/// nothing. Pointers, optionals and variants are looked through: a handle to an `optional<float>`
/// reads and takes a float, and one to a pointer to an array has that array's size.
class IQ_REFLECTION_EXPORT PropertyHandle
{
public:
    /// An invalid handle.
    PropertyHandle() = default;

    /// True if the path leads to a value of one type in every living object.
    bool isValid() const { return static_cast<bool>(status()); }
    /// Why the handle is not valid, such as "lights[7]: the array has 3 elements".
    Result status() const;
    /// True where the objects have different values.
    bool isMixed() const;
    /// True also while an `EditCondition` on the path is false.
    bool isReadOnly() const { return !editability(); }
    /// Why the handle is read-only.
    Result editability() const;

    /// As text, such as `lights[2].color`; empty for the objects themselves.
    std::string path() const;
    /// The living objects, in the session's order.
    std::vector<Target> targets() const;
    /// The declared type; null when invalid.
    const Type* type() const;
    /// The type found behind any pointers, optionals and variants; null when unset or mixed.
    const Type* contentType() const;
    /// The last property on the path; for an element, that of its container.
    const Property* property() const;
    /// The specifiers in force: the property's, those it inherits, and its type's.
    Metadata metadata() const;
    /// What `GetOptions` offers in every object.
    std::vector<std::string> options() const;

    /// One step back; invalid for the objects themselves.
    PropertyHandle parent() const;
    /// A struct's member. The name is taken as it is, not as a path.
    PropertyHandle member(std::string_view name) const;
    /// An array's element.
    PropertyHandle element(std::size_t index) const;
    /// A map's value or a set's element, by its key's value text.
    PropertyHandle entry(std::string_view key) const;
    /// For a map's entry, its key: setting that renames the entry.
    PropertyHandle key() const;

    /// Empty when mixed, missing or of another type.
    template <class T>
    std::optional<T> value() const
    {
        std::optional<T> found;
        read(typeOf<T>(), [&found](const void* value) {
            if constexpr (std::is_default_constructible_v<T> && !detail::PlainlyCopyable<T>
                          && !detail::claimsCopy<T>())
                copyValue(typeOf<T>(), &found.emplace(), value);
            else
                found.emplace(detail::as<T>(value));
        });
        return found;
    }
    /// Value text; empty when mixed or missing.
    std::string text() const;
    /// For a pointer to something that lives elsewhere in the same object, the path of that thing.
    std::optional<std::string> referencePath() const;
    /// The value text in each of targets(); empty when invalid.
    std::vector<std::string> texts() const;
    /// Whether an edit of this value, or of one in it, waits for an edit handler's answer.
    bool isPending() const;
    /// As texts(), with the values that wait to be assigned here; empty if there are none.
    std::vector<std::string> pendingTexts() const;

    /// Takes the property's type, or any number or string that fits it: integers exactly, reals in
    /// range and rounded. A pointer takes an address, and `nullptr` or `std::nullopt` unsets.
    template <class T>
    Result setValue(const T& value, EditPhase phase = EditPhase::Commit) const
    {
        if constexpr (std::is_null_pointer_v<T> || std::is_same_v<T, std::nullopt_t>) {
            return assign({}, phase);
        } else if constexpr (std::is_same_v<T, Value>) {
            return value.isValid() ? assign(value.ref(), phase)
                                   : Result::failure(path(), "no value");
        } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            const std::string text{std::string_view(value)};
            return assign(&text, phase);
        } else {
            return assign(std::addressof(value), phase);
        }
    }
    /// Reads value text. Members that are left out keep their values.
    Result setText(std::string_view text, EditPhase phase = EditPhase::Commit) const;
    /// One text for each of targets().
    Result setTexts(std::span<const std::string> texts, EditPhase phase = EditPhase::Commit) const;
    /// Ends the session's gesture at the value last previewed.
    Result commitPreview() const;
    /// Ends the session's gesture, and restores exactly what was there before it.
    Result cancelPreview() const;

    /// Whether there is a default, and some object differs from it in what an edit could change.
    bool differsFromDefault() const;
    /// Gives each object its own default. It fails where there is none.
    Result resetToDefault() const;

    /// The types that a variant, an optional or an owning pointer can be given.
    std::vector<const Type*> typeChoices() const;
    /// Makes a default value of one of typeChoices(); members of the same name and type as in the
    /// old value are kept. Null unsets.
    Result setContentType(const Type* type) const;

    /// The elements of an array, a map or a set; the fewest, where the objects differ.
    std::size_t size() const;
    /// Inserts a default element before `index`; size() appends.
    Result insert(std::size_t index) const;
    /// Appends a default element in each object, whatever its size. A map or a set gets a key that
    /// is free in all of them.
    Result append() const;
    /// Appends to an array, in one write, a value that is converted as by setValue().
    Result append(const Value& value) const;
    /// Inserts a copy after the element.
    Result duplicate(std::size_t index) const;
    /// For a map or a set, `index` counts in the order of keys().
    Result remove(std::size_t index) const;
    /// Moves one element, so that it is then at `to`.
    Result move(std::size_t from, std::size_t to) const;
    /// Appends default elements to an array, or removes its last.
    Result resize(std::size_t size) const;
    /// Empties an array, a map or a set.
    Result clear() const;

    /// The keys of a map or a set as value text, in the first object's order, from position
    /// `first`.
    std::vector<std::string> keys(std::size_t first = 0,
                                  std::size_t count = static_cast<std::size_t>(-1)) const;
    /// Adds a key, given as value text, with a default value. It refuses one that is in use.
    Result insertKey(std::string_view key) const;
    /// The same with a value, which is converted as by setValue().
    Result insertKey(std::string_view key, const Value& value) const;
    /// Refuses a key that is absent.
    Result removeKey(std::string_view key) const;
    /// The entry keeps its value. It refuses a new key that is in use.
    Result renameKey(std::string_view key, std::string_view newKey) const;

private:
    friend struct detail::HandleData;
    void read(const Type& type, detail::FunctionRef<void(const void*)> use) const;
    static void copyValue(const Type& type, void* to, const void* from);
    Result assign(ObjectRef value, EditPhase phase) const;

    std::shared_ptr<const detail::HandleData> d;
};

} // namespace inspeqt

#pragma once

#include <inspeqt/detail/hooks.h>
#include <inspeqt/dynamic.h>
#include <inspeqt/options.h>
#include <inspeqt/target.h>

namespace inspeqt {

namespace detail {
class BagData;
} // namespace detail

class PropertyBag;

/// To reflection a bag is a dynamic struct.
template <>
struct IQ_REFLECTION_EXPORT DynamicTraits<PropertyBag>
{
    static const Type& type();
    static std::shared_ptr<DynamicValue> open(PropertyBag& bag);
};

/// An object whose properties come and go while the program runs. Each is read and written through
/// the host's functions, or is a value that the bag holds. Panels follow its changes by themselves.
///     PropertyBag bag("Layer");
///     bag.add<int>("hp", [&] { return hp; }, [&](int v) { hp = v; }, "ClampMax = 50");
///     bag.addValue("note", std::string("new"));
///     panel.setTargets({bag.target()});
///
/// A bag may also be a reflected member or an element. Use it from one thread, or under the guard
/// of its target. Specifiers are written as in an annotation.
class IQ_REFLECTION_EXPORT PropertyBag
{
public:
    /// Returns a value of the property's type.
    using Getter = std::function<Value()>;
    /// Gets one, which it may move from. A failure refuses it.
    using Setter = std::function<Result(ObjectRef value)>;

    /// An empty bag with no title.
    PropertyBag() noexcept;
    /// `title` heads the panel, is the default category, and is what folding is remembered by.
    explicit PropertyBag(std::string_view title);
    /// A copy holds the values that the getters give now, and calls none of the host's functions.
    PropertyBag(const PropertyBag& other);
    PropertyBag& operator=(const PropertyBag& other);
    /// target() goes with the properties.
    PropertyBag(PropertyBag&& other) noexcept;
    PropertyBag& operator=(PropertyBag&& other) noexcept;
    ~PropertyBag();

    /// The bag, for a panel or a session. It is the same each time, and is gone when the bag is.
    Target target() const;

    /// See the constructor.
    std::string title() const;
    /// See the constructor.
    void setTitle(std::string_view title);

    /// Adds a property, last; or in the place of the one with this name, which may be any text. A
    /// setter refuses as a validator does, or by throwing. It fails, with nothing changed, for an
    /// empty name, a type that is not reflected, or a wrong specifier, and then says so on standard
    /// error too.
    template <class T, class Get, class Set>
        requires std::is_invocable_v<Set&, T>
    Result add(std::string_view name, Get get, Set set, std::string_view specifiers = {})
    {
        return add(name, detail::describeOwned<T>(), getterOf<T>(std::move(get)),
                   setterOf<T>(std::move(set)), specifiers);
    }
    /// The same for a property that is read-only.
    template <class T, class Get>
    Result add(std::string_view name, Get get, std::string_view specifiers = {})
    {
        return add(name, detail::describeOwned<T>(), getterOf<T>(std::move(get)), {}, specifiers);
    }
    /// The same for a type that is known only at run time. With no setter it is read-only.
    Result add(std::string_view name, const Type& type, Getter get, Setter set,
               std::string_view specifiers = {});
    /// The same for a value that the bag holds, which is also its default. It may be a Value, and a
    /// string literal becomes a std::string.
    template <class T>
    Result addValue(std::string_view name, T value, std::string_view specifiers = {})
    {
        return hold(name, toValue(std::move(value)), specifiers);
    }
    /// Adds a bag inside this one, and returns it; null where add() would fail. It lives until it
    /// is removed.
    PropertyBag* addBag(std::string_view name, std::string_view specifiers = {});

    /// False if there is no such property.
    bool remove(std::string_view name);
    /// Removes every property.
    void clear();
    /// Puts a property at a position among names(). False if there is no such property or position.
    bool move(std::string_view name, std::size_t position);

    /// The properties, in order.
    std::vector<std::string> names() const;
    /// Whether there is such a property.
    bool contains(std::string_view name) const;

    /// A copy of a property's value; invalid if there is none.
    Value value(std::string_view name) const;
    /// Writes a value of the property's own type, through its setter but with no clamps and no
    /// undo, and has the panels show it.
    template <class T>
    Result setValue(std::string_view name, T value)
    {
        return write(name, toValue(std::move(value)));
    }
    /// A value that the bag holds, such as a nested bag, in place; null unless it holds a `T` of
    /// this name. Panels do not hear of what is written there.
    template <class T>
    T* find(std::string_view name)
    {
        return held(name).as<T>();
    }
    template <class T>
    const T* find(std::string_view name) const
    {
        return held(name).as<const T>();
    }

    /// A property's specifiers; empty if there is no such property.
    Metadata specifiers(std::string_view name) const;
    /// Replaces them all. It fails as add() does.
    Result setSpecifiers(std::string_view name, std::string_view specifiers);
    /// Sets one, whose value needs no quoting, and keeps the others. `false` turns a flag off.
    ///     bag.setSpecifier("hp", "ClampMax", std::to_string(limit));
    Result setSpecifier(std::string_view name, std::string_view key, std::string_view value = {});
    /// What a property is reset to. One with a getter has no default until it is given one.
    template <class T>
    Result setDefault(std::string_view name, T value)
    {
        return writeDefault(name, toValue(std::move(value)));
    }
    /// `list` gives a property's choices each time that they are shown, as a range of strings,
    /// numbers or PropertyOption.
    template <class List>
    Result setOptions(std::string_view name, List list)
    {
        return writeOptions(name, [list = std::move(list)]() mutable {
            std::vector<std::string> texts;
            for (const auto& option : list())
                texts.push_back(detail::toUtf8(option));
            return texts;
        });
    }
    /// `validate` gets each new value before it is written, and refuses it by returning a failure,
    /// `false` or a message. `T` must be the property's type.
    template <class T, class Validate>
    Result setValidator(std::string_view name, Validate validate)
    {
        return writeValidator(name, typeOf<T>(),
                              [validate = std::move(validate)](ObjectRef value) mutable {
                                  return detail::toVerdict(validate(*value.as<const T>()));
                              });
    }
    /// `hook` is called after each edit, undo and redo inside the property. Null ends this.
    Result setOnChanged(std::string_view name, std::function<void()> hook);

private:
    friend class detail::BagData;
    friend struct DynamicTraits<PropertyBag>;

    template <class T>
    static Value toValue(T value)
    {
        if constexpr (std::is_same_v<T, Value>)
            return value;
        else if constexpr (std::is_convertible_v<T, std::string_view>)
            return Value::of(std::string(std::move(value)));
        else
            return Value::of(std::move(value));
    }
    template <class T, class Get>
    static Getter getterOf(Get get)
    {
        return [get = std::move(get)]() mutable { return Value::of(static_cast<T>(get())); };
    }
    template <class T, class Set>
    static Setter setterOf(Set set)
    {
        return [set = std::move(set)](ObjectRef value) mutable -> Result {
            T& given = detail::as<T>(value.address());
            using Answer = std::invoke_result_t<Set&, T>;
            // What `return hp = value;` gives is no answer.
            if constexpr (std::is_void_v<Answer> || std::is_reference_v<Answer>
                          || (std::is_arithmetic_v<Answer> && !std::is_same_v<Answer, bool>)) {
                set(std::move(given));
                return {};
            } else {
                return detail::toVerdict(set(std::move(given)));
            }
        };
    }

    detail::BagData& data() const;
    Result hold(std::string_view name, Value value, std::string_view specifiers);
    Result write(std::string_view name, Value value);
    Result writeDefault(std::string_view name, Value value);
    Result writeOptions(std::string_view name, std::function<std::vector<std::string>()> options);
    Result writeValidator(std::string_view name, const Type& type, Setter validate);
    ObjectRef held(std::string_view name) const;

    mutable std::shared_ptr<detail::BagData> d;
};

} // namespace inspeqt

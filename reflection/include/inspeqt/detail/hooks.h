#pragma once

// Wraps a property's accessors and hooks, whatever their signatures, in uniform functions.

#include <inspeqt/detail/describe.h>
#include <inspeqt/result.h>
#include <inspeqt/value.h>

#include <functional>

namespace inspeqt::detail {

/// Every member may be empty. `owner` is the address of the declaring class.
struct PropertyHooks
{
    /// For a field that is not reached by an offset.
    std::function<void*(void* owner)> address;
    /// For a bit-field.
    std::function<void(const void* owner, void* value)> loadBits;
    std::function<void(void* owner, const void* value)> storeBits;

    /// The getter is one of these two.
    std::function<const void*(void* owner)> getReference;
    std::function<void(void* owner, void* storage)> getValue;
    /// May move from `value`.
    std::function<Result(void* owner, void* value)> set;
    /// Whether `set` has an answer to refuse with.
    bool setterAnswers = false;
    /// The type's own copy constructor, which keeps the members that are not reflected.
    void (*copy)(void* storage, const void* value) = nullptr;

    std::function<void(void* owner)> changed;
    std::function<Result(void* owner, const void* value)> validate;
    std::function<std::vector<std::string>(void* owner)> options;
};

template <class Text>
std::string toUtf8(const Text& text)
{
    if constexpr (std::is_convertible_v<const Text&, std::string_view>)
        return std::string(std::string_view(text));
    else if constexpr (std::is_floating_point_v<Text>)
        return Value::of(text).text();
    else if constexpr (std::is_arithmetic_v<Text>)
        return std::to_string(text);
    else if constexpr (requires { text.toStdString(); })
        return text.toStdString();
    else
        return std::string(TypeTraits<Text>::toUtf8(text));
}

/// A validator's answer as a Result: it refuses with false, a failure or a message.
template <class Answer>
Result toVerdict(const Answer& answer)
{
    if constexpr (std::is_same_v<Answer, Result>) {
        return answer;
    } else if constexpr (std::is_same_v<Answer, bool>) {
        return answer ? Result() : Result::failure("the value was refused");
    } else if constexpr (OfKind<Answer, TypeKind::Optional>) {
        return answer ? Result::failure(toUtf8(*answer)) : Result();
    } else {
        if constexpr (std::is_pointer_v<Answer>) {
            if (!answer)
                return {};
        }
        std::string message = toUtf8(answer);
        return message.empty() ? Result() : Result::failure(std::move(message));
    }
}

/// Fills the hooks of a property of type T. Each callable takes an `Owner&` first, and may be a
/// pointer to a member function.
template <class Owner, class T>
class HookBinder
{
public:
    explicit HookBinder(PropertyHooks& hooks)
        : m_hooks(hooks)
    {
    }

    template <class Load, class Store>
    void bitField(Load load, Store store)
    {
        m_hooks.loadBits = [load](const void* owner, void* value) {
            as<T>(value) = load(as<Owner>(owner));
        };
        if constexpr (!std::is_null_pointer_v<Store>) {
            m_hooks.storeBits = [store](void* owner, const void* value) {
                store(as<Owner>(owner), as<T>(value));
            };
        }
    }

    template <class Getter>
    void getter([[maybe_unused]] Getter get)
    {
        using Returned = std::invoke_result_t<Getter&, Owner&>;
        if constexpr (std::is_lvalue_reference_v<Returned>
                      && std::is_same_v<std::remove_cvref_t<Returned>, T>) {
            m_hooks.getReference = [get](void* owner) mutable -> const void* {
                return std::addressof(std::invoke(get, as<Owner>(owner)));
            };
        } else if constexpr (OfKind<T, TypeKind::Pointer> && !std::is_pointer_v<T>
                             && (std::is_pointer_v<Returned>
                                 || !OfKind<std::remove_cvref_t<Returned>, TypeKind::Pointer>)) {
            // It only lends out the pointee of a smart pointer, so the field is read instead.
        } else {
            describeOwned<T>();
            m_hooks.getValue = [get](void* owner, void* storage) mutable {
                if constexpr (std::is_pointer_v<T>) // a const getter returns a pointer to const
                    ::new (storage) T(const_cast<T>(std::invoke(get, as<Owner>(owner))));
                else
                    ::new (storage) T(static_cast<T>(std::invoke(get, as<Owner>(owner))));
            };
        }
    }

    /// A setter refuses by returning false or a failed Result; any other answer is ignored.
    template <class Setter>
    void setter(Setter set)
    {
        describeOwned<T>();
        if constexpr (claimsCopy<T>() && !std::is_enum_v<T>)
            m_hooks.copy = [](void* storage, const void* value) {
                ::new (storage) T(as<T>(value));
            };
        using Argument = std::conditional_t<std::is_invocable_v<Setter&, Owner&, T&&>, T&&, T&>;
        using Answer = std::remove_cvref_t<std::invoke_result_t<Setter&, Owner&, Argument>>;
        m_hooks.setterAnswers = std::is_same_v<Answer, bool> || std::is_same_v<Answer, Result>;
        m_hooks.set = [set](void* owner, void* value) mutable -> Result {
            const auto call = [&]() -> decltype(auto) {
                return std::invoke(set, as<Owner>(owner), static_cast<Argument>(as<T>(value)));
            };
            if constexpr (std::is_same_v<Answer, bool> || std::is_same_v<Answer, Result>) {
                return toVerdict(call());
            } else {
                static_cast<void>(call());
                return {};
            }
        };
    }

    template <class Hook>
    void onChanged(Hook hook)
    {
        m_hooks.changed = [hook](void* owner) mutable {
            static_cast<void>(std::invoke(hook, as<Owner>(owner)));
        };
    }

    template <class Validator>
    void validator(Validator validate)
    {
        m_hooks.validate = [validate](void* owner, const void* value) mutable {
            return toVerdict(std::invoke(validate, as<Owner>(owner), as<T>(value)));
        };
    }

    template <class Provider>
    void options(Provider provide)
    {
        m_hooks.options = [provide = std::move(provide)](void* owner) mutable {
            std::vector<std::string> texts;
            for (const auto& option : std::invoke(provide, as<Owner>(owner)))
                texts.push_back(toUtf8(option));
            return texts;
        };
    }

private:
    PropertyHooks& m_hooks;
};

} // namespace inspeqt::detail

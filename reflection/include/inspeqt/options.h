#pragma once

// Choices that are known only at run time, with a label and an icon for each value.

#include <inspeqt/detail/hooks.h>
#include <inspeqt/propertyhandle.h>
#include <inspeqt/value.h>

#include <string>
#include <type_traits>
#include <vector>

namespace inspeqt {

/// One of the values that a property offers. A `GetOptions` function may return a range of these.
///     std::vector<PropertyOption> rates() const { return {{9600, "Slow"}, {115200, "Fast"}}; }
struct PropertyOption
{
    /// For a string, or for any other value as value text.
    PropertyOption(std::string text, std::string shownAs = {}, std::string iconName = {})
        : value(std::move(text))
        , label(std::move(shownAs))
        , icon(std::move(iconName))
    {
    }
    /// For a number, which keeps all its digits.
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    PropertyOption(Number number, std::string shownAs = {}, std::string iconName = {})
        : PropertyOption(Value::of(number).text(), std::move(shownAs), std::move(iconName))
    {
    }

    /// What is stored. A string has no quotes.
    std::string value;
    /// Plain text that is shown in place of the value; if empty, the value is shown.
    std::string label;
    /// A name as for the `Icon` specifier; may be empty.
    std::string icon;
    /// Plain text; may be empty.
    std::string toolTip;
};

/// What the handle's value offers in every object, as the first object describes it.
/// PropertyHandle::options() gives the values alone.
IQ_REFLECTION_EXPORT std::vector<PropertyOption> listOptions(const PropertyHandle& handle);

/// The specifiers with which a metadata provider offers these options.
IQ_REFLECTION_EXPORT Metadata optionsMetadata(const std::vector<PropertyOption>& options);

/// For a function that can return only strings, such as a `Q_INVOKABLE` or that of
/// RuntimeFieldBuilder::options(). Each string holds one whole option, in a private form.
IQ_REFLECTION_EXPORT std::vector<std::string>
packOptions(const std::vector<PropertyOption>& options);

namespace detail {

/// Lets the hook of `GetOptions` carry whole options.
template <>
inline std::string toUtf8<PropertyOption>(const PropertyOption& text)
{
    return packOptions({text}).front();
}

} // namespace detail

} // namespace inspeqt

#pragma once

// Include this, and nlohmann::json and nlohmann::ordered_json are edited in place, wherever they
// stand. It compiles against your copy of the library.

#include <inspeqt/dynamic.h>

#include <nlohmann/json.hpp>

#include <cmath>
#include <stdexcept>
#include <utility>

namespace inspeqt::detail {

template <class Json>
class NlohmannValue final : public DynamicValue
{
public:
    /// A null of its own.
    NlohmannValue()
        : m_json(&m_own)
    {
    }
    explicit NlohmannValue(Json& json)
        : m_json(&json)
    {
    }

    static const Type& type()
    {
        static const Type& document =
            dynamicDocument("JSON value", isSorted ? KeyOrder::Fixed : KeyOrder::Given,
                            [] { return std::make_shared<NlohmannValue>(); });
        return document;
    }

    void assign(DynamicValue& other) override
    {
        *m_json = *static_cast<NlohmannValue&>(other).m_json;
    }

    void moveFrom(DynamicValue& other) override
    {
        *m_json = std::exchange(*static_cast<NlohmannValue&>(other).m_json, {});
    }

    std::optional<std::size_t> alternative() override
    {
        if (m_json->is_binary())
            throw std::runtime_error("it is binary data, which JSON has no text for");
        const DocumentKind kind = m_json->is_boolean() ? DocumentKind::Bool
            : m_json->is_number()                      ? DocumentKind::Number
            : m_json->is_string()                      ? DocumentKind::String
            : m_json->is_array()                       ? DocumentKind::Array
            : m_json->is_object()                      ? DocumentKind::Object
                                                       : DocumentKind::Null;
        return static_cast<std::size_t>(kind);
    }

    DynamicChild content() override
    {
        if (m_json->is_boolean())
            return Value::of(m_json->template get<bool>());
        if (m_json->is_string())
            return Value::of(m_json->template get<std::string>());
        if (!m_json->is_number())
            return shared_from_this();
        const auto real = m_json->template get<double>();
        return Value::of(
            DocumentNumber{std::isfinite(real) ? m_json->dump() : Value::of(real).text()});
    }

    Result setContent(ObjectRef value) override
    {
        if (const bool* truth = value.as<const bool>()) {
            *m_json = *truth;
        } else if (const auto* number = value.as<const DocumentNumber>()) {
            return setNumber(number->spelling);
        } else {
            *m_json = checkedText(*value.as<const std::string>());
        }
        return {};
    }

    void emplace(std::optional<std::size_t> alternative) override
    {
        using Kind = typename Json::value_t;
        constexpr Kind kinds[] = {Kind::null,   Kind::boolean, Kind::number_integer,
                                  Kind::string, Kind::array,   Kind::object};
        *m_json = Json(kinds[alternative.value_or(0)]);
    }

    std::size_t size() override { return m_json->size(); }

    DynamicChild child(const std::string& key) override
    {
        const auto found = find(key);
        return found == object().end() ? DynamicChild()
                                       : std::make_shared<NlohmannValue>(found->second);
    }

    void visitKeys(const std::string* first,
                   const std::function<bool(const std::string&)>& visit) override
    {
        auto at = first ? find(*first) : object().begin();
        while (at != object().end() && visit(at->first))
            ++at;
    }

    std::size_t positionOf(const std::string& key) override
    {
        return static_cast<std::size_t>(std::distance(object().begin(), find(key)));
    }

    std::any takeEntry(const std::string& key) override
    {
        const auto entry = find(key);
        auto taken = std::make_shared<Json>(std::move(entry->second));
        object().erase(entry);
        return taken;
    }

    void putEntry(const std::string& key, std::size_t position, std::any taken) override
    {
        checkedText(key);
        Json value = taken.has_value() ? std::move(*unpack(taken)) : Json();
        if constexpr (isSorted) {
            object().emplace(key, std::move(value));
        } else if (position >= size()) {
            object().emplace_back(key, std::move(value));
        } else {
            // Its keys are const, so the entries cannot shift.
            Object rebuilt;
            rebuilt.reserve(size() + 1);
            for (auto& [name, each] : object()) {
                if (rebuilt.size() == position)
                    rebuilt.emplace_back(key, std::exchange(value, {}));
                rebuilt.emplace_back(name, std::move(each));
            }
            object().swap(rebuilt);
        }
    }

    DynamicChild element(std::size_t index) override
    {
        return std::make_shared<NlohmannValue>(array().at(index));
    }

    std::any takeElements(std::size_t index, std::size_t count) override
    {
        auto taken = std::make_shared<Json>(Json::value_t::array);
        taken->template get_ref<Array&>().assign(std::make_move_iterator(at(index)),
                                                 std::make_move_iterator(at(index + count)));
        array().erase(at(index), at(index + count));
        return taken;
    }

    void putElements(std::size_t index, std::any taken) override
    {
        if (!taken.has_value()) {
            array().emplace(at(index));
            return;
        }
        auto& elements = unpack(taken)->template get_ref<Array&>();
        array().insert(at(index), std::make_move_iterator(elements.begin()),
                       std::make_move_iterator(elements.end()));
    }

private:
    using Array = typename Json::array_t;
    using Object = typename Json::object_t;
    static constexpr bool isSorted = !requires(Object& entries) { entries.capacity(); };

    Array& array() const { return m_json->template get_ref<Array&>(); }
    Object& object() const { return m_json->template get_ref<Object&>(); }
    typename Array::iterator at(std::size_t index) const
    {
        return array().begin() + static_cast<std::ptrdiff_t>(index);
    }
    typename Object::iterator entryAt(std::size_t position) const
    {
        return std::next(object().begin(), static_cast<std::ptrdiff_t>(position));
    }
    static Json* unpack(const std::any& taken)
    {
        return std::any_cast<const std::shared_ptr<Json>&>(taken).get();
    }

    typename Object::iterator find(const std::string& key)
    {
        if constexpr (!isSorted) {
            // An ordered object searches from its start, while keys are mostly asked for in turn.
            thread_local std::size_t lastFound = 0;
            for (std::size_t distance = 0; distance <= size(); ++distance) {
                const std::size_t start = std::min(lastFound, size());
                for (const std::size_t position : {start + distance, start - distance}) {
                    if (position < size() && entryAt(position)->first == key)
                        return entryAt(lastFound = position);
                }
            }
            return object().end();
        } else {
            return object().find(key);
        }
    }

    /// Text that is not UTF-8 would make the host's next dump() throw.
    static Json checkedText(const std::string& text)
    {
        using Handler = typename Json::error_handler_t;
        Json string(text);
        if (!isRestoring()
            && string.dump(-1, ' ', false, Handler::ignore)
                != string.dump(-1, ' ', false, Handler::replace))
            throw std::runtime_error("JSON cannot hold text that is not UTF-8");
        return string;
    }

    Result setNumber(const std::string& spelling)
    {
        using Limits = std::numeric_limits<double>;
        Json number = spelling == "nan" ? Json(Limits::quiet_NaN())
            : spelling == "inf"         ? Json(Limits::infinity())
            : spelling == "-inf"        ? Json(-Limits::infinity())
                                        : Json::parse(spelling, nullptr, false);
        const bool isWhole = spelling.find_first_not_of("-0123456789") == std::string::npos;
        if (!number.is_number() || (isWhole && number.is_number_float()))
            return Result::failure("the document cannot hold a number of this size");
        *m_json = std::move(number);
        return {};
    }

    Json m_own;
    Json* m_json;
};

template <class Json>
Result registerNlohmann()
{
    return registerDynamic<Json>(NlohmannValue<Json>::type(), [](Json& json) {
        return std::make_shared<NlohmannValue<Json>>(json);
    });
}

/// So it is enough that any one file of a program includes this.
inline const bool hasNlohmann =
    (registerNlohmann<nlohmann::json>(), registerNlohmann<nlohmann::ordered_json>(), true);

} // namespace inspeqt::detail

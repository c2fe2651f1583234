#pragma once

// What the text of a YAML scalar means. yaml-cpp keeps only the text and the tag. Include
// <inspeqt/adapters/yamlcpp.h>, and not this.

#include <inspeqt/dynamic.h>

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <mutex>

namespace inspeqt::detail {

/// A boolean, a number or a string, with its text as JSON would have it.
struct YamlMeaning
{
    bool operator==(const YamlMeaning&) const = default;

    DocumentKind kind;
    std::string text;
};

/// A scalar as it is spelled.
struct YamlScalar
{
    static YamlScalar of(const YAML::Node& node) { return {node.Scalar(), node.Tag()}; }
    bool operator==(const YamlScalar&) const = default;

    YamlMeaning meaning() const
    {
        const bool isPlain = tag.empty() || tag == "?";
        if (isPlain || tag == coreTag("bool")) {
            if (isAnyOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}))
                return {DocumentKind::Bool, "true"};
            if (isAnyOf(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}))
                return {DocumentKind::Bool, "false"};
        }
        if (isPlain || tag == coreTag("int") || tag == coreTag("float")) {
            if (std::string number = numberOf(text); !number.empty())
                return {DocumentKind::Number, std::move(number)};
        }
        return {DocumentKind::String, text};
    }

    /// The usual spelling of another value in this one's place.
    YamlScalar respelled(const YamlMeaning& wanted) const
    {
        YamlScalar next{wanted.text, tag};
        if (wanted.kind == DocumentKind::Number) {
            if (isAnyOf(next.text, {"inf", "-inf", "nan"}))
                next.text.insert(next.text.size() - 3, ".");
            if (tag == coreTag("int") && next.text.find_first_of(".eE") != std::string::npos)
                next.tag = coreTag("float");
        } else if (wanted.kind == DocumentKind::String) {
            // The tag of a quoted scalar is "!", for which yaml-cpp emits neither tag nor quotes.
            const YamlScalar emitted{next.text, tag == "!" ? "?" : tag};
            if (emitted.meaning().kind != DocumentKind::String)
                next.tag = coreTag("str");
        }
        return next;
    }

    std::string text;
    std::string tag;

private:
    static std::string coreTag(const char* name)
    {
        return std::string("tag:yaml.org,2002:") + name;
    }
    static bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words)
    {
        return std::find(words.begin(), words.end(), word) != words.end();
    }

    /// Empty if it is no number.
    static std::string numberOf(std::string_view spelled)
    {
        if (isAnyOf(spelled, {".nan", ".NaN", ".NAN"}))
            return "nan";
        const std::string sign = spelled.starts_with('-') ? "-" : "";
        spelled.remove_prefix(spelled.starts_with('+') ? 1 : sign.size());
        if (isAnyOf(spelled, {".inf", ".Inf", ".INF"}))
            return sign + "inf";
        if (spelled.find_first_of(".0123456789") != 0 || spelled.ends_with('_'))
            return {};
        std::string digits(spelled);
        std::erase(digits, '_');
        const bool hasBase = digits.starts_with("0x") || digits.starts_with("0o");
        const std::string size = hasBase ? wholeOf(digits) : decimalOf(digits);
        return size.empty() ? std::string() : sign + size;
    }

    static std::string wholeOf(const std::string& digits)
    {
        const char* end = digits.data() + digits.size();
        std::uint64_t whole = 0;
        const auto read = std::from_chars(digits.data() + 2, end, whole, digits[1] == 'x' ? 16 : 8);
        return read.ec == std::errc() && read.ptr == end ? std::to_string(whole) : std::string();
    }

    static std::string decimalOf(std::string_view rest)
    {
        const auto take = [&rest](const char* characters, std::size_t most = std::string::npos) {
            const std::string_view run =
                rest.substr(0, std::min(most, rest.find_first_not_of(characters)));
            rest.remove_prefix(run.size());
            return std::string(run);
        };
        const char* const digits = "0123456789";
        const std::string whole = take(digits);
        const bool hasPoint = !take(".", 1).empty();
        const std::string fraction = take(digits);
        std::string exponent = take("eE", 1);
        if (!exponent.empty()) {
            exponent += take("+-", 1);
            const std::string power = take(digits);
            if (power.empty())
                return {};
            exponent += power;
        }
        // Readers differ on whether 010 is eight or ten, and it is often a code.
        if (!rest.empty() || (whole + fraction).empty() || (whole.size() > 1 && whole[0] == '0'))
            return {};
        return (whole.empty() ? "0" : whole)
            + (hasPoint ? '.' + (fraction.empty() ? "0" : fraction) : std::string()) + exponent;
    }
};

/// Gives a scalar another value. Undo knows only values, and a node has no room for a note, so a
/// spelling such as `yes` or `0x1F` is kept here until the node has that value again.
inline void writeYamlScalar(YAML::Node& node, const YamlMeaning& wanted)
{
    struct Edited
    {
        YamlScalar original;
        YamlScalar written;
    };
    static std::mutex mutex;
    static auto* const edited = new std::map<const void*, Edited>;
    const std::lock_guard lock(mutex);

    // The address is never followed. If it is another node's by now, that one reads the same.
    const void* identity = &node.Scalar();
    YamlScalar original = YamlScalar::of(node);
    if (const auto known = edited->extract(identity); known && known.mapped().written == original)
        original = known.mapped().original;
    const YamlMeaning old = original.meaning();
    const YamlScalar next = old == wanted ? original : original.respelled(wanted);
    if (next != original && next.respelled(old) != original)
        edited->emplace(identity, Edited{original, next});
    node = next.text;
    node.SetTag(next.tag);
}

} // namespace inspeqt::detail

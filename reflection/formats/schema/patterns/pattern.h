#pragma once

// ECMAScript's regular expressions, run by PCRE2 within limits of time and memory.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail::schema {

class Pattern
{
public:
    /// Throws Failure if the expression is faulty or not supported.
    explicit Pattern(std::string source);

    const std::string& source() const { return m_source; }

private:
    friend class Matcher;

    std::string m_source;
    std::shared_ptr<void> m_code;
    bool m_usesProperties = false;
    bool m_usesScriptExtensions = false;
};

/// Runs patterns, on one thread. Each search may take steps in proportion to its text, and beyond
/// that draws on a reserve which all share, so that many hopeless searches end as soon as a few do.
class Matcher
{
public:
    Matcher();
    ~Matcher();

    /// Whether the pattern occurs in the text; empty if the text is too new for it, or if that
    /// cannot be found out within the limits.
    std::optional<bool> search(const Pattern& pattern, std::string_view text);
    /// Whether the pattern asks for Unicode properties, and the text has a character that PCRE2's
    /// version of Unicode lacks, or may give other scripts than the present one does.
    bool isTooNewFor(const Pattern& pattern, std::string_view text);
    void refillReserve() { m_reserve = wholeReserve; }

private:
    struct Engine;
    static constexpr std::size_t wholeReserve = 400'000'000;

    std::optional<bool> run(const Pattern& pattern, std::string_view text);

    std::unique_ptr<Engine> m_engine;
    std::size_t m_reserve = wholeReserve;
};

} // namespace inspeqt::detail::schema

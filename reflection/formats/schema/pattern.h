#pragma once

// ECMAScript's regular expressions, run by PCRE2 within limits of time and memory.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace inspeqt::detail::schema {

class Pattern
{
public:
    /// Throws Failure if the expression does not compile.
    explicit Pattern(std::string source);

    const std::string& source() const { return m_source; }

private:
    friend class Matcher;

    std::string m_source;
    std::shared_ptr<void> m_code;
};

/// Runs patterns, on one thread. Each search may take steps in proportion to its text, and beyond
/// that draws on a reserve which all share, so that many hopeless searches end as soon as a few do.
class Matcher
{
public:
    Matcher();
    ~Matcher();

    /// Whether the pattern occurs in the text; empty if that cannot be found out within the limits.
    std::optional<bool> search(const Pattern& pattern, std::string_view text);
    void refillReserve();

private:
    struct Engine;

    std::unique_ptr<Engine> m_engine;
    std::size_t m_reserve = 0;
};

} // namespace inspeqt::detail::schema

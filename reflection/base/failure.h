#pragma once

#include <inspeqt/detail/functionref.h>
#include <inspeqt/result.h>

#include <stdexcept>

namespace inspeqt::detail {

using ResultKind = Result::Kind;

/// An expected failure on its way out. User code throws through the same frames, so the core uses
/// exceptions inside, and tryRun() turns both into a Result at each public call.
class IQ_REFLECTION_EXPORT Failure : public std::runtime_error
{
public:
    /// A failure whose place the catcher knows better.
    explicit Failure(const std::string& cause);
    Failure(std::string path, const std::string& cause);
    Failure(ResultKind kind, const std::string& cause);
    Failure(ResultKind kind, std::string path, const std::string& cause);
    /// Passes on a failed result, with its kind and its path.
    explicit Failure(const Result& failed);

    ResultKind kind() const { return m_kind; }
    bool hasPath() const { return m_hasPath; }
    const std::string& path() const { return m_path; }

private:
    std::string m_path;
    ResultKind m_kind;
    bool m_hasPath = false;
};

/// The exception being handled, as a failure at `path` unless it has a path of its own.
IQ_REFLECTION_EXPORT Result currentFailure(const std::string& path);

/// Runs `work`; `path` is asked only if it throws.
IQ_REFLECTION_EXPORT Result tryRun(FunctionRef<void()> work, FunctionRef<std::string()> path);
inline Result tryRun(FunctionRef<void()> work)
{
    return tryRun(work, [] { return std::string(); });
}

/// Values, paths and value text that nest deeper than this are refused.
inline constexpr std::size_t maxDepth = 512;

} // namespace inspeqt::detail

#pragma once

#include <inspeqt/detail/export.h>

#include <memory>
#include <string>
#include <vector>

namespace inspeqt {

/// The outcome of something that is expected to fail at times. A default Result is a success.
///     if (Result r = power.setText("abc"); !r)
///         log(r.message());    // power: "abc" is not a number
class IQ_REFLECTION_EXPORT Result
{
public:
    /// A success.
    Result() = default;

    /// A refusal, as a setter or a validator returns it. The pipeline adds the path.
    static Result failure(std::string cause);
    /// A failure at a path, such as `lights[7]`.
    static Result failure(std::string path, std::string cause);

    /// True for a success, with or without warnings.
    explicit operator bool() const { return !m_failed; }

    /// For a failure, "path: cause". For a success, the warnings, one a line.
    std::string message() const;
    /// Where the failure is; empty for the object as a whole.
    const std::string& path() const&;
    /// The failure without its path.
    const std::string& cause() const&;

    /// What deserves notice but stopped nothing, each as "path: cause".
    const std::vector<std::string>& warnings() const&;
    /// Copies made earlier do not get it.
    void addWarning(std::string warning);

    /// A temporary gives copies, so that a loop over `load().warnings()` is safe.
    std::string path() const&& { return path(); }
    std::string cause() const&& { return cause(); }
    std::vector<std::string> warnings() const&& { return warnings(); }

private:
    struct Data;
    const Data& data() const;

    std::shared_ptr<Data> d;
    bool m_failed = false;
};

} // namespace inspeqt

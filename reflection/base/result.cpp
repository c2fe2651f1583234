#include "base/failure.h"

namespace inspeqt {

struct Result::Data
{
    std::string path;
    std::string cause;
    std::vector<Warning> warningDetails;
    /// The message of each.
    std::vector<std::string> warnings;
};

std::string Result::Warning::message() const
{
    return path.empty() ? cause : path + ": " + cause;
}

Result Result::failure(std::string cause)
{
    return failure({}, std::move(cause));
}

Result Result::failure(std::string path, std::string cause)
{
    return failure(Kind::Other, std::move(path), std::move(cause));
}

Result Result::failure(Kind kind, std::string path, std::string cause)
{
    Result result;
    result.d = std::make_shared<Data>(Data{std::move(path), std::move(cause), {}, {}});
    result.m_kind = kind == Kind::Success ? Kind::Other : kind;
    return result;
}

const Result::Data& Result::data() const
{
    static const Data none;
    return d ? *d : none;
}

std::string Result::message() const
{
    if (!*this)
        return toWarning().message();
    std::string lines;
    for (const std::string& warning : warnings())
        lines += (lines.empty() ? "" : "\n") + warning;
    return lines;
}

const std::string& Result::path() const&
{
    return data().path;
}

const std::string& Result::cause() const&
{
    return data().cause;
}

const std::vector<std::string>& Result::warnings() const&
{
    return data().warnings;
}

const std::vector<Result::Warning>& Result::warningDetails() const&
{
    return data().warningDetails;
}

void Result::addWarning(Warning warning)
{
    if (d.use_count() != 1)
        d = std::make_shared<Data>(data());
    std::string text = warning.message();
    d->warningDetails.push_back(std::move(warning));
    try {
        d->warnings.push_back(std::move(text));
    } catch (...) {
        d->warningDetails.pop_back();
        throw;
    }
}

void Result::addWarning(std::string cause)
{
    addWarning(Warning{{}, std::move(cause)});
}

void Result::addWarnings(const Result& other)
{
    // By index, as `other` may be this result.
    const std::size_t count = other.warningDetails().size();
    for (std::size_t i = 0; i < count; ++i)
        addWarning(other.warningDetails()[i]);
}

namespace detail {

Failure::Failure(const std::string& cause)
    : Failure(ResultKind::Other, cause)
{
}

Failure::Failure(std::string path, const std::string& cause)
    : Failure(ResultKind::Other, std::move(path), cause)
{
}

Failure::Failure(ResultKind kind, const std::string& cause)
    : std::runtime_error(cause)
    , m_kind(kind)
{
}

Failure::Failure(ResultKind kind, std::string path, const std::string& cause)
    : std::runtime_error(cause)
    , m_path(std::move(path))
    , m_kind(kind)
    , m_hasPath(true)
{
}

Failure::Failure(const Result& failed)
    : Failure(failed.kind(), failed.path(), failed.cause())
{
}

Result currentFailure(const std::string& path)
{
    try {
        throw;
    } catch (const Failure& failure) {
        return Result::failure(failure.kind(), failure.hasPath() ? failure.path() : path,
                               failure.what());
    } catch (const std::bad_alloc&) {
        return Result::failure(ResultKind::OutOfMemory, path, "there is not enough memory");
    } catch (const std::exception& exception) {
        return Result::failure(ResultKind::Exception, path, exception.what());
    } catch (...) {
        return Result::failure(ResultKind::Exception, path,
                               "an exception of an unknown type was thrown");
    }
}

Result tryRun(FunctionRef<void()> work, FunctionRef<std::string()> path)
{
    try {
        work();
        return {};
    } catch (...) {
        return currentFailure(path());
    }
}

} // namespace detail
} // namespace inspeqt

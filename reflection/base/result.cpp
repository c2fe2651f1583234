#include "base/failure.h"

namespace inspeqt {

struct Result::Data
{
    std::string path;
    std::string cause;
    std::vector<std::string> warnings;
};

Result Result::failure(std::string cause)
{
    return failure({}, std::move(cause));
}

Result Result::failure(std::string path, std::string cause)
{
    Result result;
    result.d = std::make_shared<Data>(Data{std::move(path), std::move(cause), {}});
    result.m_failed = true;
    return result;
}

const Result::Data& Result::data() const
{
    static const Data none;
    return d ? *d : none;
}

std::string Result::message() const
{
    if (m_failed)
        return path().empty() ? cause() : path() + ": " + cause();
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

void Result::addWarning(std::string warning)
{
    if (d.use_count() != 1)
        d = std::make_shared<Data>(data());
    d->warnings.push_back(std::move(warning));
}

namespace detail {

Failure::Failure(const std::string& cause)
    : std::runtime_error(cause)
{
}

Failure::Failure(std::string path, const std::string& cause)
    : std::runtime_error(cause)
    , m_path(std::move(path))
    , m_hasPath(true)
{
}

Result currentFailure(const std::string& path)
{
    try {
        throw;
    } catch (const Failure& failure) {
        return Result::failure(failure.hasPath() ? failure.path() : path, failure.what());
    } catch (const std::bad_alloc&) {
        return Result::failure(path, "there is not enough memory");
    } catch (const std::exception& exception) {
        return Result::failure(path, exception.what());
    } catch (...) {
        return Result::failure(path, "an exception of an unknown type was thrown");
    }
}

Result guarded(FunctionRef<void()> work, FunctionRef<std::string()> path)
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

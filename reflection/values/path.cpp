#include "values/path.h"

#include "base/failure.h"
#include "base/names.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <charconv>

namespace inspeqt::detail {
namespace {

using Kind = PathStep::Kind;

bool readIndex(std::string_view text, std::size_t& index)
{
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc() && end == text.data() + text.size()
        && (text.size() == 1 || text.front() != '0');
}

struct PathReader
{
    Path read()
    {
        Path path;
        while (at < text.size()) {
            if (path.size() == maxDepth)
                fail("the path has more than " + std::to_string(maxDepth) + " steps");
            if (text[at] == '[') {
                path.push_back(bracket());
                continue;
            }
            if (!path.empty() && text[at++] != '.') {
                --at;
                fail("expected . or [");
            }
            path.push_back(name());
        }
        return path;
    }

    [[noreturn]] void fail(const std::string& cause) const
    {
        throw Failure(ResultKind::InvalidText, std::string(text),
                      cause + " at column " + std::to_string(at + 1));
    }

    PathStep name()
    {
        const std::size_t end = std::min(text.find_first_of(".[]\" \t", at), text.size());
        if (end == at)
            fail("expected a name");
        const std::size_t start = std::exchange(at, end);
        return PathStep::member(std::string(text.substr(start, end - start)));
    }

    std::string quoted()
    {
        try {
            return unquote(text, at);
        } catch (const Failure& failure) {
            fail(failure.what());
        }
    }

    PathStep bracket()
    {
        const std::size_t start = ++at;
        std::string lastString;
        int strings = 0;
        for (int depth = 0; at < text.size() && (depth > 0 || text[at] != ']');) {
            if (text[at] == '"') {
                lastString = quoted();
                ++strings;
                continue;
            }
            depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
            ++at;
        }
        if (at == text.size())
            fail("expected ]");
        const std::string_view inside = trimmed(text.substr(start, at - start));
        if (inside.empty())
            fail("expected an index or a key");
        ++at;

        std::size_t index = 0;
        if (strings == 1 && inside.front() == '"' && inside.back() == '"')
            return {Kind::String, std::move(lastString), 0};
        if (readIndex(inside, index))
            return PathStep::element(index);
        if (inside.front() == '#' && readIndex(inside.substr(1), index))
            return {Kind::Position, {}, index};
        return {Kind::Literal, std::string(inside), 0};
    }

    std::string_view text;
    std::size_t at = 0;
};

} // namespace

Path parsePath(std::string_view text)
{
    return PathReader{trimmed(text)}.read();
}

void appendStep(std::string& text, const PathStep& step)
{
    if (step.kind == Kind::Member && isIdentifier(step.text))
        text.append(text.empty() ? "" : ".").append(step.text);
    else if (step.kind == Kind::Member || step.kind == Kind::String)
        text += '[' + quote(step.text) + ']';
    else if (step.kind == Kind::Index)
        text += '[' + std::to_string(step.index) + ']';
    else if (step.kind == Kind::Position)
        text += "[#" + std::to_string(step.index) + ']';
    else if (step.kind == Kind::Literal)
        text += '[' + step.text + ']';
}

std::string pathText(std::span<const PathStep> path)
{
    std::string text;
    for (const PathStep& step : path)
        appendStep(text, step);
    return text;
}

void rethrowAt(std::span<const PathStep> path)
{
    const Result failure = currentFailure({});
    throw Failure(failure.kind(), pathText(path), failure.cause());
}

bool startsWith(std::span<const PathStep> path, std::span<const PathStep> prefix)
{
    return prefix.size() <= path.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

} // namespace inspeqt::detail

#include "formats/schema/patterns/pattern.h"

#include "base/failure.h"
#include "formats/json/jsontree.h"
#include "formats/schema/patterns/patternsyntax.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace inspeqt::detail::schema {

namespace {

/// The cost of trying one item of a pattern, where passing over one byte costs 1.
constexpr std::size_t itemCost = 8;
constexpr std::uint64_t allowancePerByte = 400;
constexpr std::uint64_t largestAllowance = 1'000'000'000;
constexpr std::size_t largestDraw = 100'000'000;
constexpr std::size_t memoryLimit = std::size_t{256} << 20;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

pcre2_code* compile(const std::string& expression, std::uint32_t moreOptions, int& error)
{
    const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr),
                                               pcre2_compile_context_free);
    if (!context)
        throw std::bad_alloc();
    pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    constexpr std::uint32_t options = PCRE2_UTF | PCRE2_MATCH_UNSET_BACKREF;
    PCRE2_SIZE offset = 0;
    return pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(),
                         options | moreOptions, &error, &offset, context.get());
}

/// PCRE2's match limit starts afresh at each position in the text, so alone it lets `[a-z]+\d` take
/// quadratic time. A callout before each item counts the whole search.
struct Meter
{
    static int tick(pcre2_callout_block* block, void* data)
    {
        Meter& meter = *static_cast<Meter*>(data);
        meter.spent +=
            itemCost + (std::max(block->current_position, meter.position) - meter.position);
        meter.position = block->current_position;
        return meter.spent > meter.limit ? PCRE2_ERROR_CALLOUT : 0;
    }

    std::uint64_t limit = 0;
    std::uint64_t spent = 0;
    std::size_t position = 0;
};

} // namespace

Pattern::Pattern(std::string source)
    : m_source(std::move(source))
{
    const auto [expression, usesProperties] = translatePattern(m_source);
    m_usesProperties = usesProperties;
    m_usesScriptExtensions = usesProperties && expression.find("{scx:") != std::string::npos;
    int error = 0;
    pcre2_code* code = compile(expression, PCRE2_AUTO_CALLOUT, error);
    if (!code && error == PCRE2_ERROR_PATTERN_TOO_LARGE)
        code = compile(expression, 0, error);
    if (!code && error == PCRE2_ERROR_HEAP_FAILED)
        throw std::bad_alloc();
    if (!code) {
        std::array<PCRE2_UCHAR, 256> message{};
        pcre2_get_error_message(error, message.data(), message.size());
        throw Failure(reinterpret_cast<const char*>(message.data()));
    }
    m_code = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
    // Where this fails, the interpreter runs the pattern.
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
}

struct Matcher::Engine
{
    Owned<pcre2_match_data> data{pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
    Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr),
                                       pcre2_match_context_free};
    Owned<pcre2_jit_stack> stack{pcre2_jit_stack_create(32 << 10, memoryLimit, nullptr),
                                 pcre2_jit_stack_free};
};

Matcher::Matcher() = default;
Matcher::~Matcher() = default;

std::optional<bool> Matcher::search(const Pattern& pattern, std::string_view text)
{
    if (!canJsonHold(text) || isTooNewFor(pattern, text))
        return std::nullopt;
    return run(pattern, text);
}

bool Matcher::isTooNewFor(const Pattern& pattern, std::string_view text)
{
    if (!pattern.m_usesProperties || !canJsonHold(text))
        return false;
    static const Pattern unassigned(R"((?![\uFDD0-\uFDEF\uFFFE\uFFFF\u{10FFFF}])\p{Cn})");
    // Those whose Script_Extensions differ between Unicode 14 and 17.
    static const Pattern revised(
        R"([\u00B7\u02BC\u02C7\u02C9-\u02CB\u02CD\u02D7\u02D9\u0300-\u030E\u0310\u0311\u0313)"
        R"(\u0323-\u0325\u032D\u032E\u0330\u0331\u0358\u035E\u0374\u0375\u0589\u0951\u0952\u10FB)"
        R"(\u16EB-\u16ED\u1CD3\u1CD5-\u1CD8\u1CE2\u1CE9-\u1CEB\u1CED\u1CF2\u1DF8\u202F\u204F)"
        R"(\u205A\u205D\u2E17\u2E30\u2E31\u2E3C\u2E41\u2FF0-\u2FFB\u3001\u3002\u3008-\u300B)"
        R"(\uA830-\uA835\uA838])");
    return run(unassigned, text).value_or(true)
        || (pattern.m_usesScriptExtensions && run(revised, text).value_or(true));
}

std::optional<bool> Matcher::run(const Pattern& pattern, std::string_view text)
{
    if (!m_engine)
        m_engine = std::make_unique<Engine>();
    pcre2_match_context* context = m_engine->context.get();
    if (!context || !m_engine->data)
        throw std::bad_alloc();

    const std::uint64_t allowance =
        std::min(largestAllowance, allowancePerByte * (text.size() + pattern.m_source.size()));
    Meter meter{allowance + std::min(m_reserve, largestDraw)};
    pcre2_set_callout(context, Meter::tick, &meter);
    pcre2_set_match_limit(context, static_cast<std::uint32_t>(meter.limit));
    pcre2_set_depth_limit(context, UINT32_MAX);
    pcre2_set_heap_limit(context, memoryLimit >> 10);
    pcre2_jit_stack_assign(context, nullptr, m_engine->stack.get());
    // PCRE2's own check of the text would refuse half of a surrogate pair, which JSON can hold.
    const int found =
        pcre2_match(static_cast<const pcre2_code*>(pattern.m_code.get()),
                    reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()), text.size(), 0,
                    PCRE2_NO_UTF_CHECK, m_engine->data.get(), context);
    if (meter.spent > allowance)
        m_reserve -=
            static_cast<std::size_t>(std::min<std::uint64_t>(m_reserve, meter.spent - allowance));
    if (found < 0 && found != PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    return found >= 0;
}

} // namespace inspeqt::detail::schema

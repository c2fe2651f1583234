#include "formats/schema/pattern.h"

#include "types/failure.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>

namespace inspeqt::detail::schema {

namespace {

/// The cost of trying one item of a pattern, where passing over one byte costs 1.
constexpr std::size_t itemCost = 8;
constexpr std::uint64_t allowancePerByte = 400;
constexpr std::uint64_t largestAllowance = 1'000'000'000;
constexpr std::size_t wholeReserve = 400'000'000;
constexpr std::size_t largestDraw = 100'000'000;
constexpr std::size_t memoryLimit = std::size_t{256} << 20;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// PCRE2 knows general categories by their short names only.
std::string_view propertyName(std::string_view name)
{
    static constexpr std::pair<std::string_view, std::string_view> categories[] = {
        {"Letter", "L"},
        {"Lowercase_Letter", "Ll"},
        {"Uppercase_Letter", "Lu"},
        {"Mark", "M"},
        {"Number", "N"},
        {"Decimal_Number", "Nd"},
        {"digit", "Nd"},
        {"Punctuation", "P"},
        {"Symbol", "S"},
        {"Separator", "Z"},
        {"Space_Separator", "Zs"},
        {"Control", "Cc"}};
    name = name.substr(name.find('=') + 1);
    for (const auto& [full, brief] : categories) {
        if (name == full)
            return brief;
    }
    return name;
}

/// Appends the escape at the start of `rest`, and gives its length.
std::size_t translateEscape(std::string& out, std::string_view rest, bool isInClass)
{
    const std::string spaces = R"(\s\p{Z}\ufeff)";
    const char letter = rest[1];
    std::size_t length = 2;
    if ((letter == 'p' || letter == 'P') && rest.substr(2).starts_with('{')
        && rest.find('}') != std::string_view::npos) {
        length = rest.find('}') + 1;
        out.append(rest.substr(0, 3)).append(propertyName(rest.substr(3, length - 4))).append("}");
    } else if (letter == 's') {
        out += isInClass ? spaces + "\\s" : '[' + spaces + ']';
    } else if (letter == 'S' && !isInClass) {
        out += "[^" + spaces + ']';
    } else if (letter == 'v') {
        out += R"(\u000b)";
    } else {
        out += rest.substr(0, 2);
    }
    // In `[\w-.]` the hyphen is itself, where PCRE2 would see a faulty range.
    if (isInClass && std::string_view("dDwWsSpP").find(letter) != std::string_view::npos
        && rest.substr(length).starts_with('-'))
        out += {'\\', rest[length++]};
    return length;
}

/// Rewrites what the two dialects read differently and no option reconciles.
std::string translated(std::string_view source)
{
    std::string out;
    bool isInClass = false;
    while (!source.empty()) {
        const char character = source.front();
        if (character == '\\' && source.size() > 1) {
            source.remove_prefix(translateEscape(out, source, isInClass));
            continue;
        }
        source.remove_prefix(1);
        const bool isBeforeClassEscape =
            source.starts_with("\\w") || source.starts_with("\\d") || source.starts_with("\\s");
        if (isInClass && (character == '[' || (character == '-' && isBeforeClassEscape)))
            out += '\\';
        out += character;
        isInClass = isInClass ? character != ']' : character == '[';
    }
    return out;
}

pcre2_code* compile(const std::string& expression, std::uint32_t moreOptions, int& error)
{
    const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr),
                                               pcre2_compile_context_free);
    if (!context)
        throw std::bad_alloc();
    pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
    pcre2_set_compile_extra_options(context.get(),
                                    PCRE2_EXTRA_ALT_BSUX | PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL
                                        | PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    constexpr std::uint32_t options = PCRE2_UTF | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_DOLLAR_ENDONLY
        | PCRE2_MATCH_UNSET_BACKREF | PCRE2_NEVER_BACKSLASH_C;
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
    const std::string expression = translated(m_source);
    int error = 0;
    pcre2_code* code = compile(expression, PCRE2_AUTO_CALLOUT, error);
    if (!code && error == PCRE2_ERROR_PATTERN_TOO_LARGE)
        code = compile(expression, 0, error);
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

Matcher::Matcher()
    : m_reserve(wholeReserve)
{
}

Matcher::~Matcher() = default;

void Matcher::refillReserve()
{
    m_reserve = wholeReserve;
}

std::optional<bool> Matcher::search(const Pattern& pattern, std::string_view text)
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
    const int found = pcre2_match(static_cast<const pcre2_code*>(pattern.m_code.get()),
                                  reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                                  text.size(), 0, 0, m_engine->data.get(), context);
    if (meter.spent > allowance)
        m_reserve -=
            static_cast<std::size_t>(std::min<std::uint64_t>(m_reserve, meter.spent - allowance));
    if (found < 0 && found != PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    return found >= 0;
}

} // namespace inspeqt::detail::schema

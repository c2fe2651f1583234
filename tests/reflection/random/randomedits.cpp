#include "reflection/random/randomedits.h"

#include <QTest>

#include <bit>
#include <rapidcheck.h>
#include <sstream>

using namespace inspeqt;

namespace core {
namespace {

template <class T>
T oneOf(std::initializer_list<T> items)
{
    return std::data(items)[pick(items.size())];
}

template <class T>
T anyBits()
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<T>());
}

double randomReal()
{
    using Limits = std::numeric_limits<double>;
    switch (pick(4)) {
    case 0:
        return static_cast<double>(pick(100)) / 10;
    case 1:
        return oneOf({-0.0, 1e21, Limits::max(), Limits::denorm_min(), Limits::infinity(),
                      -Limits::infinity(), Limits::quiet_NaN()});
    case 2:
        return std::bit_cast<float>(anyBits<std::uint32_t>());
    default:
        return std::bit_cast<double>(anyBits<std::uint64_t>());
    }
}

Result setScalar(const PropertyHandle& handle, const Type& type, Alphabet alphabet, EditPhase phase)
{
    switch (type.kind()) {
    case TypeKind::Bool:
        return handle.setValue(pick(2) == 1, phase);
    case TypeKind::Real:
        return handle.setValue(randomReal(), phase);
    case TypeKind::String:
        return handle.setValue(randomString(alphabet), phase);
    case TypeKind::Enum:
        if (const auto names = type.enumerators(); !names.empty() && pick(4) < 3)
            return handle.setText(names[pick(names.size())].name, phase);
        return handle.setText(std::to_string(pick(300)), phase);
    default:
        if (const std::size_t range = pick(4); range < 2)
            return handle.setValue(static_cast<int>(pick(12)) - 2, phase);
        else if (range == 2)
            return handle.setValue(anyBits<std::int64_t>(), phase);
        return handle.setValue(anyBits<std::uint64_t>(), phase);
    }
}

bool isKeyed(const Type& type)
{
    return type.keyType() != nullptr;
}

bool isContainer(const Type& type)
{
    return type.kind() == TypeKind::Array || isKeyed(type);
}

/// Invalid where the value has no parts.
PropertyHandle randomPart(const PropertyHandle& handle)
{
    const Type* type = handle.contentType();
    if (type && type->kind() == TypeKind::Struct && !type->properties().empty())
        return handle.member(type->properties()[pick(type->properties().size())].name());
    if (!type || !isContainer(*type) || handle.size() == 0)
        return {};
    const std::size_t index = pick(handle.size());
    return isKeyed(*type) ? handle.entry(handle.keys(index, 1).at(0)) : handle.element(index);
}

PropertyHandle randomPlace(PropertyHandle handle)
{
    for (int depth = 0; depth < 6 && (depth == 0 || pick(4) > 0); ++depth) {
        PropertyHandle part = randomPart(handle);
        if (!part.isValid())
            break;
        handle = std::move(part);
    }
    return handle;
}

class Editor
{
public:
    Editor(PropertyHandle root, Alphabet alphabet)
        : m_root(std::move(root))
        , m_alphabet(alphabet)
    {
    }

    /// A few edits in one place make deep values likely.
    void editNear(const PropertyHandle& place)
    {
        edit(place);
        for (std::size_t more = pick(4); more > 0 && place.isValid(); --more)
            edit(pick(2) == 0 ? randomPlace(place) : place);
    }

private:
    void edit(const PropertyHandle& handle)
    {
        const Result result = change(handle);
        RC_LOG() << m_verb << ' ' << handle.path() << ": "
                 << (result ? handle.text().substr(0, 200) : "refused, " + result.cause()) << '\n';
    }

    Result change(const PropertyHandle& handle)
    {
        const Type* content = handle.contentType();
        const std::vector<const Type*> choices = handle.typeChoices();
        const std::size_t choice = pick(20);
        if (choice == 19)
            return named("reset", handle.resetToDefault());
        if (choice == 18)
            return named("paste", handle.setText(randomPlace(m_root).text()));
        if (!choices.empty() && (!content || choice >= 14)) {
            const std::size_t index = pick(choices.size() + 1);
            return named("choose",
                         handle.setContentType(index < choices.size() ? choices[index] : nullptr));
        }
        if (handle.type() && handle.type()->kind() == TypeKind::Pointer && choices.empty())
            return named("point", point(handle));
        if (content && isContainer(*content))
            return changeContainer(handle, *content);
        if (!content || content->kind() == TypeKind::Struct || content->kind() == TypeKind::Opaque)
            return named("retype", handle.setText(handle.text()));
        if (choice < 11)
            return named("set", setScalar(handle, *content, m_alphabet, EditPhase::Commit));
        for (int step = 0; step < 3; ++step)
            setScalar(handle, *content, m_alphabet, EditPhase::Preview);
        return pick(3) < 2 ? named("drag", handle.commitPreview())
                           : named("cancel", handle.cancelPreview());
    }

    Result point(const PropertyHandle& pointer) const
    {
        for (int attempt = 0; attempt < 8; ++attempt) {
            if (Result pointed = pointer.setText('&' + randomPlace(m_root).path()))
                return pointed;
        }
        return pointer.setText("None");
    }

    Result changeContainer(const PropertyHandle& handle, const Type& type)
    {
        const std::size_t size = handle.size();
        const std::size_t index = pick(size + 1);
        switch (size == 0 ? 0 : pick(10)) {
        case 3:
            return named("insert", handle.insert(index));
        case 4:
            return named("duplicate", handle.duplicate(index % size));
        case 5:
            return named("remove", handle.remove(index % size));
        case 6:
            return named("move", handle.move(index % size, pick(size)));
        case 7:
            return named("resize", isKeyed(type) ? handle.clear() : handle.resize(pick(4)));
        case 8:
        case 9:
            if (isKeyed(type)) {
                const PropertyHandle entry = handle.entry(handle.keys(index % size, 1).at(0));
                return named("rename",
                             setScalar(type.valueType() ? entry.key() : entry, *type.keyType(),
                                       m_alphabet, EditPhase::Commit));
            }
            [[fallthrough]];
        default:
            return named("append", handle.append());
        }
    }

    Result named(const char* verb, Result result)
    {
        m_verb = verb;
        return result;
    }

    PropertyHandle m_root;
    Alphabet m_alphabet;
    const char* m_verb = "";
};

} // namespace

void checkProperty(const std::function<void()>& property)
{
    // RapidCheck reads it once, at its first use.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=60");
    const rc::detail::TestResult result = rc::detail::checkTestable([&] { property(); });
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    if (!result.is<rc::detail::SuccessResult>())
        std::cerr << message.str() << '\n';
    QVERIFY2(result.is<rc::detail::SuccessResult>(), "the property does not hold; see above");
}

void expectSame(const std::string& actual, const std::string& expected)
{
    if (actual == expected)
        return;
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(actual, expected).in1 - actual.begin());
    const std::size_t from = same - std::min<std::size_t>(same, 60);
    RC_FAIL("got      ..." + actual.substr(from, 200) + "\nexpected ..."
            + expected.substr(from, 200));
}

void expectSuccess(const Result& result)
{
    if (!result)
        RC_FAIL(result.message());
}

std::size_t pick(std::size_t count)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count));
}

std::string randomString(Alphabet alphabet)
{
    using namespace std::string_view_literals;
    std::string text;
    for (std::size_t count = pick(4); count > 0; --count) {
        if (alphabet == Alphabet::Bytes && pick(12) == 11) {
            text += oneOf({"\xff"sv, "\xc3"sv, "\xed\xa0\x80"sv});
            continue;
        }
        text += oneOf({"a"sv,    "B"sv,    " "sv,      "\""sv,     "'"sv,  "\\"sv,    ","sv,
                       ";"sv,    "\t"sv,   "\n"sv,     "\r\n"sv,   "\0"sv, "("sv,     ")"sv,
                       "="sv,    "+"sv,    "-"sv,      "@"sv,      "&"sv,  "$"sv,     "$type"sv,
                       "None"sv, "true"sv, "007"sv,    "1.50"sv,   "["sv,  "."sv,     "//"sv,
                       "é"sv,    "語"sv,   "\u00a0"sv, "\ufeff"sv, "😀"sv, "Some("sv, "---"sv});
    }
    return text;
}

void editAtRandom(const PropertyHandle& root, Alphabet alphabet)
{
    Editor editor(root, alphabet);
    for (int count = *rc::gen::inRange(0, 25) + 1; count > 0; --count)
        editor.editNear(randomPlace(root));
}

} // namespace core

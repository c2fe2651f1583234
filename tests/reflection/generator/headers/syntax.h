/** @file
 * Much that is not annotated, round a little that is.
 */
#ifndef SYNTAX_H
#define SYNTAX_H

#include <inspeqt/annotations.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses, modernize-use-using)
#define SYNTAX_API
#define SYNTAX_ALIGNED(bytes) alignas(bytes)
#define SYNTAX_GUARDED_BY(mutex)
#define SYNTAX_NO_COPY(Class) \
    Class(const Class&) = delete; \
    Class& operator=(const Class&) = delete;

extern "C" {
IQ_STRUCT()
typedef struct {
    IQ_PROPERTY() unsigned short port;
} SyntaxEndpoint;

IQ_ENUM()
typedef enum syntax_level_ { SYNTAX_LOW, SYNTAX_HIGH = 7 } SyntaxLevel;
}

// NOLINTEND(bugprone-macro-parentheses, modernize-use-using)

namespace syntax {
using namespace std::string_literals;
namespace text = std;

template <int A, int B = (A > 2)>
struct Sum { static constexpr int value = A + B; };

inline int braces(char c = '{') { return c == '}' || c == '"' ? 1'000 : 0; }

IQ_CLASS(DisplayName = "Busy class")
class SYNTAX_API SYNTAX_ALIGNED(16) [[nodiscard]] Busy final
{
    IQ_BODY()
public:
    Busy() : m_hidden{3} { struct Local { int x; }; }
    SYNTAX_NO_COPY(Busy)
    template <class T, class = std::enable_if_t<(sizeof(T) > 1)>>
    bool operator<(const T&) const { return false; }
    friend class Other;

    const char* shader() const { return R"glsl(} IQ_PROPERTY() int inRaw; )" ")glsl"; }
    // IQ_PROPERTY()
    int commentedOut = 0;
    /* IQ_PROPERTY() */ int inBlock = 0;
    const char* quoted = "IQ_PROPERTY() \" /* ";

    IQ_PROPERTY(ClampMax = 1'000'000) long long big = 1'000;
    IQ_PROPERTY() std::map<std::string, std::array<int, 2>> table{{"a", {1, 2}}, {"b;", {3, 4}}};
    IQ_PROPERTY() int first = Sum<1, 2>::value, second = 1 < 2, third = 3 > 2, *pointer = nullptr;
    IQ_PROPERTY() float grid[2][3] = {};
    IQ_PROPERTY() [[maybe_unused]] alignas(8) mutable unsigned old = 0;
    IQ_PROPERTY() decltype(1.0) deduced SYNTAX_GUARDED_BY(lock) = [] { return 2.5; }();
    IQ_PROPERTY() SYNTAX_API ::std::string MAX_NAME = "}";
    IQ_PROPERTY() std::function<int(int, int)> callback;
    IQ_PROPERTY() void (*handler)(int, char) = nullptr;
    IQ_PROPERTY() const int fixed = 9;
    IQ_PROPERTY(Category = "A" /* , Hidden */, // ReadOnly,
                Units = cm);
    int trailing_ = 0;

    IQ_FUNCTION(CallInEditor) void reset() { m_hidden = 0; }
    IQ_FUNCTION() static int count(const std::vector<int>& items, int from = 0) { return int(items.size()) - from; }

private:
    IQ_PROPERTY() int m_hidden;
};

IQ_STRUCT()
struct Bits
{
    IQ_PROPERTY() unsigned low : 3 = 5, high : 5 = 0;
    unsigned : 0;
    IQ_PROPERTY() bool on : 1 = true;
    IQ_PROPERTY() int delta : 4 = -2;
    IQ_PROPERTY() const unsigned version : 2 = 1;
};

IQ_STRUCT()
struct Overlay
{
    IQ_PROPERTY() char tag = 0;
    union {
        IQ_PROPERTY() float red = 0;
        float x;
    };
};

IQ_CLASS()
class Outer
{
    IQ_BODY()

    IQ_STRUCT()
    struct Secret { IQ_PROPERTY() int code = 7; };

public:
    IQ_ENUM()
    enum Mode { Slow, Fast };
    struct Later;

    IQ_PROPERTY() enum Mode Mode = Fast;
    IQ_PROPERTY() enum class Side : char { Left, Right } side = Side::Right;

private:
    IQ_PROPERTY() std::vector<Secret> m_secrets;
};

IQ_STRUCT()
struct Outer::Later { IQ_PROPERTY() int value = 0; };

namespace deep::inline v2 {
IQ_STRUCT() struct Versioned {};
}

IQ_ENUM(Flags)
enum class [[nodiscard]] Wide : std::uint64_t {
    None IQ_META(Hidden) = 0,
    Summed = Sum<1, 1>::value IQ_META(DisplayName = "One, plus one"),
    Old [[deprecated]] = 1 << 2,
    Top = 1ULL << 63,
};

/// A lamp's settings.
IQ_STRUCT()
struct Documented
{
    /// Two lines
    /// are joined.
    ///
    /// - an item
    /// - another
    IQ_PROPERTY() int lines = 0;
    /**
     * @brief A block.
     */
    IQ_PROPERTY() int block = 0;
    IQ_PROPERTY()
    //! Below the annotation.
    int below = 0;
    IQ_PROPERTY() int trailing = 0; ///< After it,
                                    ///< at length.
    IQ_PROPERTY() int bare = 0;
    IQ_PROPERTY() int x = 0, ///< Across.
                      y = 0; ///< Down.
    /// Not this.
    IQ_PROPERTY(ToolTip = "This.") int stated = 0;
    /// Of the function.
    void undocumented();
    // No doc comment.
    IQ_PROPERTY() int plain = 0;
    /// "Quotes", a \ backslash, <b>tags</b>, %s, */ and Größe 日本
    IQ_PROPERTY(DisplayName = "a\"b\\c\n" R"(");//)") int hostile = 0;
};

IQ_ENUM()
enum class Season {
    /// Before.
    Spring,
    Summer, ///< After the comma.
    Autumn,
    Winter ///< With no comma.
};

} // namespace syntax

#endif // SYNTAX_H

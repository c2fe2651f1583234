#pragma once

#include <inspeqt/annotations.h>

#include <functional>
#include <map>
#include <string>

namespace calls {

/// These two have namesakes in inspeqt.
IQ_ENUM() enum class Target { Near, Far };
inline constexpr int maxDepth = 3;

struct Base
{
    virtual ~Base() = default;
protected:
    static constexpr int inherited = 11;
};

class Unknown;

IQ_CLASS()
class Odd final : public Base
{
    IQ_BODY()
public:
    IQ_ENUM() enum Side { Left, Right };
    using Pair = std::pair<int, int>;

    IQ_FUNCTION() int scoped(Target target = Target::Far, int depth = maxDepth, Side side = Right,
                             int a = hidden + inherited, int b = twice(old), Pair pair = {1, 2},
                             const std::string& text = label) const
    { return int(target) + depth + side + a + b + pair.second + int(text.size()); }

    int pick(Target) const { return 1; }
    IQ_FUNCTION() int pick(Side side) const& { return 2 + side; }
    int pick(Side) && { return 4; }
    template <class T> int pick(T*) const { return 5; }

    // NOLINTBEGIN(performance-unnecessary-value-param): the tool must read these too
    IQ_FUNCTION() [[nodiscard]] auto unnamed(unsigned long, const Pair&, [[maybe_unused]] unsigned n,
                                             std::map<int, int> = {}) noexcept -> const char* { return "ok"; }
    IQ_FUNCTION() void strange(void (*callback)(int), const int values[3], const Unknown& unknown,
                               std::function<void(int, int)> then = {}, void* data = nullptr)
    { (void)callback, (void)values, (void)unknown, (void)then, (void)data; }
    // NOLINTEND(performance-unnecessary-value-param)
    IQ_FUNCTION() static std::string moved(std::string&& text) { return std::move(text); }
    IQ_FUNCTION() void none(void) {}
#ifdef IQ_NEVER_DEFINED
    IQ_FUNCTION(NativeEvent) Missing absent(Missing value = missing);
#endif

private:
    IQ_FUNCTION(NativeEvent) Side turn(Side, std::string_view why = "because");
    Side turn_Implementation(Side side, std::string_view) { return side == Left ? Right : Left; }

    static int twice(int n) { return 2 * n; }
    static constexpr int hidden = 100;
    static const int old = 500;
    static inline const std::string label = "four";
};

inline int halve(double) { return 0; }
IQ_FUNCTION() inline int halve(int value = maxDepth * 2) { return value / 2; }

} // namespace calls

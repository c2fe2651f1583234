#pragma once

#include <inspeqt/result.h>
#include <inspeqt/type.h>

namespace inspeqt::detail {

/// Ctrl gives Fine, a tenth of Normal; Shift gives Coarse, ten times it.
enum class StepSize { Fine, Normal, Coarse };

constexpr double factorOf(StepSize size)
{
    return size == StepSize::Fine ? 0.1 : size == StepSize::Coarse ? 10 : 1;
}

/// How far a scrub has come. A change of StepSize on the way makes no jump.
struct ScrubDistance
{
    /// `moved` is the pixels since the last call, positive towards larger values.
    void add(double moved, StepSize newSize)
    {
        size = newSize;
        pixels += moved * factorOf(size);
    }

    double pixels = 0;
    StepSize size = StepSize::Normal;
};

/// What a number's field shows, and what typing, dragging and stepping make of its value.
///
/// Each `value` taken or given is value text in the stored units, as in PropertyHandle::texts() and
/// setTexts(), so that each selected object can go from its own. Nothing here throws.
class IQ_REFLECTION_EXPORT NumberField
{
public:
    /// `type` is an integer or a real type. `decimalMark` is the locale's, in UTF-8.
    NumberField(const Type& type, const Metadata& metadata, std::string_view decimalMark = ".");
    /// The same field, for values that are spelled as those of `spelled`.
    NumberField spelledAs(const Type& spelled) const;

    /// What the field shows at rest: in `DisplayUnits`, rounded to `Decimals`, with no suffix.
    std::string restText(std::string_view value) const;
    /// What the editor opens with: in `DisplayUnits`, with every digit that matters and no suffix.
    std::string editText(std::string_view value) const;
    /// The symbol of the shown units, such as "cm" or "°"; empty if there are none.
    const std::string& suffix() const;

    /// Whether a number that keeps its spelling is given this very text.
    bool takesAsTyped(std::string_view typed) const;
    /// Reads what the user typed: `0,25`, `2*pi`, `1m + 20cm`, or `+=5`, which starts from
    /// `current`. A failure's cause() is a sentence to show at the row. It does not clamp.
    Result read(std::string_view typed, std::string_view current, std::string& value) const;

    /// The value after `count` presses of an arrow key; negative goes down. It stops at the clamps
    /// and at the ends of the type.
    std::string stepped(std::string_view value, int count, StepSize size = StepSize::Normal) const;
    /// The value of a drag that began at `start`. Where there is a range, `width` pixels cross all
    /// of it, and the drag stops at its ends. No distance gives `start` itself.
    std::string scrubbed(std::string_view start, const ScrubDistance& distance, double width) const;
    /// How much of the bar is filled, from 0 to 1; empty where there is no range, and so no bar.
    std::optional<double> fill(std::string_view value) const;

    struct Data;

private:
    std::shared_ptr<const Data> d;
};

} // namespace inspeqt::detail

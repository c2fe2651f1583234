#pragma once

// Numbers that are kept as their text, as those of a file with no types are. The text is what is
// shown, compared and saved; the number is worked out for arithmetic and sorting.

#include "types/typedata.h"

namespace inspeqt::detail {

/// The `shape.number` of every real type that has `TypeData::spelling`. A plain number is one in
/// value text. Each function is null where the file spells numbers as JSON does.
struct SpelledNumberOps : NumberOps
{
    Routine<std::string(std::string_view spelling)> toPlain = {};
    /// How a number that was calculated is spelled.
    Routine<std::string(std::string_view plain)> fromPlain = {};
    /// Whether a field stores this text as it was typed, whatever the locale.
    Routine<bool(std::string_view typed)> takesAsTyped = {};
    /// What a number with no point is to arithmetic.
    enum class Whole {
        Integer, ///< An integer, which a fraction turns into a real.
        Real,    ///< A real, as the others of its column are.
        Kept,    ///< An integer that stays one: a result is rounded.
    };
    Whole whole = Whole::Integer;

    bool staysWhole() const { return whole == Whole::Kept; }
};

/// What a document's null holds.
struct DocumentNull
{
};

/// The types of DocumentNull and DocumentNumber, which all untyped documents share.
IQ_REFLECTION_EXPORT const Type& documentNullType();
IQ_REFLECTION_EXPORT const Type& documentNumberType();

/// Returns null unless the type is a spelled number.
IQ_REFLECTION_EXPORT const SpelledNumberOps* spelledNumberOps(const Type& type);

/// These convert between a spelling and a plain number. They return the text unchanged if `ops` is
/// null or has no such function.
IQ_REFLECTION_EXPORT std::string toPlainNumber(const SpelledNumberOps* ops,
                                               std::string_view spelling);
std::string fromPlainNumber(const SpelledNumberOps* ops, std::string_view plain);
/// As scalarText(), but a spelled number is plain, and a bool is `true` or `false`.
IQ_REFLECTION_EXPORT std::string plainScalarText(ObjectRef value);
/// Whether a plain number has no point and no exponent.
IQ_REFLECTION_EXPORT bool isSpelledWhole(std::string_view plain);

/// Reads a plain number. One that a double cannot hold becomes infinite or zero.
IQ_REFLECTION_EXPORT long double numberOfText(std::string_view plain);
/// The shortest text. Throws Failure unless the number is finite.
IQ_REFLECTION_EXPORT std::string textOfNumber(long double number);
/// The text itself if JSON allows it; else the shortest text of its number. Throws Failure.
IQ_REFLECTION_EXPORT std::string asJsonNumber(std::string_view text);

} // namespace inspeqt::detail

#pragma once

// An element has no name, so undo recognises it by hashes of what it holds.

#include "values/valuetree.h"

namespace inspeqt::detail {

/// FNV-1a. The hash of a value is that of its leaves' bytes, however the value is held.
class Hasher
{
public:
    void addBytes(const void* bytes, std::size_t size);
    void addNumber(std::uint64_t number) { addBytes(&number, sizeof(number)); }
    void addScalar(ObjectRef scalar);
    std::uint64_t result() const { return m_state; }

private:
    std::uint64_t m_state = 0xCBF29CE484222325;
};

struct Fingerprint
{
    /// The hashes of children past this many are folded into the earlier ones.
    static constexpr std::size_t mostChildren = 64;
    void addChild(std::size_t index, std::uint64_t hash, const Type* type = nullptr);

    /// A hash for each member, entry or element.
    std::vector<std::uint64_t> childHashes;
    /// The hash of the children that are strings. A running program changes numbers all the time,
    /// so only other text suggests that an old address has a new object.
    std::uint64_t text = 0;
    /// The hash of the edited value, which a partial fingerprint may not reach.
    std::uint64_t edited = 0;
    /// The hash of the addresses in raw pointers, which change when their pointees are moved.
    std::uint64_t addresses = 0;
    /// Where the element is a pointer, its address. A new object may have been given the same.
    const void* pointee = nullptr;
    /// Something else makes sure that the pointee has not been freed, so its address is proof.
    bool isPointeeWatched = false;
    /// Whether a large child was read only at its start.
    bool isPartial = false;
    /// Where that child has its elements, which go along when the element is moved.
    const void* storage = nullptr;
};

/// Fingerprints a live element, at a cost that does not grow with its size. It throws nothing.
Fingerprint fingerprintOf(ObjectRef element);
std::uint64_t briefHashOf(ObjectRef value);
/// Counts the hashes that both have at the same position.
std::size_t sharedChildren(const Fingerprint& a, const Fingerprint& b);

/// An array in which an element is looked for.
struct Candidates
{
    std::size_t size = 0;
    FunctionRef<Fingerprint(std::size_t index)> fingerprintAt;
    /// Whether two elements are equal throughout. Only partial fingerprints need it.
    FunctionRef<bool(std::size_t a, std::size_t b)> areEqual;
    /// As for the axes of a vector: an element is its position, unless it shows up elsewhere.
    bool isPositional = false;
};

/// Whether the element at `index` is the one that had the fingerprint `known`: it is unchanged, or
/// it has kept either the edited children or all the rest, and no other element is as near. `other`
/// is its fingerprint on the other side of the edit, if it had one.
bool isRecognised(const Fingerprint& known, const Fingerprint* other, std::size_t index,
                  const Candidates& candidates);

/// Whether the array's size is fixed and its elements are scalars.
bool isPositional(const Type& array);

inline constexpr char unrecognisedCause[] = "it has been moved or replaced since the edit";
inline constexpr char changedElementsCause[] = "its elements have changed since the edit";
inline constexpr char changedKeysCause[] = "its keys have changed since the edit";
inline constexpr char replacedContentCause[] = "what it holds has been replaced since the edit";
std::string changedSizeCause(std::size_t from, std::size_t to);

} // namespace inspeqt::detail

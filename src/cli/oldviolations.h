#pragma once

#include "document/problems.h"

#include <inspeqt/change.h>
#include <inspeqt/editsession.h>

#include <optional>
#include <unordered_map>

namespace app {

/// Remembers a document's schema violations, to tell later which ones edits have added. A violation
/// is an old one if it has the same cause and place, even where that was moved or renamed. So is
/// one in an element that has its old value at another index, as after an array was assigned in
/// another order.
class OldViolations
{
public:
    OldViolations(const inspeqt::Target& target, const Problems& violations);

    /// Call it for every change.
    void follow(const inspeqt::Change& change);
    /// The indexes of the violations that are none of the old ones, in rising order. Call it once.
    std::vector<std::size_t> newAmong(const Problems& violations);

private:
    /// A path's step, without its spelling: a key, or else an index.
    struct Step
    {
        std::string key = {};
        std::optional<std::size_t> index = {};

        bool operator==(const Step&) const = default;
    };
    using Steps = std::vector<Step>;

    /// An insertion has no `from`, and a removal no `to`.
    struct Move
    {
        Steps container;
        std::optional<Step> from;
        std::optional<Step> to;
    };

    /// Splits a path. `elementEnd` gets the length of the path up to its last index.
    static Steps stepsOf(const std::string& path, std::size_t* elementEnd = nullptr);
    static std::size_t hashOf(const Problem& violation, const Steps& steps);
    /// Turns a present path into what it was before the edits. False for an inserted value.
    bool undoMoves(Steps& steps) const;
    /// Hashes the cause, the path without its indexes, and the value of the innermost element on
    /// the path. Empty if there is no such element.
    std::optional<std::size_t> hashByValue(const Problem& violation);

    inspeqt::EditSession m_session;
    /// For each hash of a place and a cause, the hashByValue() of the violations that have it.
    /// Those inside a secret can have one and the same.
    std::unordered_multimap<std::size_t, std::optional<std::size_t>> m_byPlace;
    std::vector<Move> m_moves;
    /// The hashes of the values of elements, by their paths.
    std::unordered_map<std::string, std::size_t> m_elements;
};

} // namespace app

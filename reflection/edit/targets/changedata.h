#pragma once

#include <inspeqt/change.h>

namespace inspeqt::detail {

struct ChangeData
{
    static Change make(ChangeData data);
    static const ChangeData& of(const Change& change) { return *change.d; }

    /// What happened, which the objects of one Change have in common.
    struct Event
    {
        std::string path;
        /// The same place, named without references if the change moved or replaced anything.
        std::string homePath;
        ChangeKind kind = ChangeKind::Assign;
        std::size_t index = 0;
        std::size_t newIndex = 0;
        std::string key;
        std::string newKey;
        /// It is a difference that was found after a function had run, and no edit of its own.
        bool isFromCall = false;

        bool operator==(const Event&) const = default;
    };

    Event event;
    bool isPreview = false;
    bool isUndo = false;
    std::vector<Target> targets;
    std::vector<Value> oldValues;
    std::vector<Value> newValues;
    /// The object already has the effect of further changes, which are told next.
    bool isFollowedByMore = false;
};

} // namespace inspeqt::detail

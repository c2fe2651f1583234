#pragma once

#include <inspeqt/change.h>

namespace inspeqt::detail {

/// The private side of Change.
struct ChangeData
{
    static Change make(ChangeData data);
    static const ChangeData& of(const Change& change) { return *change.d; }

    /// The facts that all the objects of one Change share.
    struct Event
    {
        std::string path;
        /// The same place by the path of its owner, through no reference. It is set if the change
        /// moved or replaced anything.
        std::string homePath;
        ChangeKind kind = ChangeKind::Assign;
        std::size_t index = 0;
        std::size_t newIndex = 0;
        std::string key;
        std::string newKey;
        /// The change was found by comparing the object before and after a function call.
        bool isFromCall = false;

        bool operator==(const Event&) const = default;
    };

    Event event;
    bool isPreview = false;
    bool isUndo = false;
    std::vector<Target> targets;
    std::vector<Value> oldValues;
    std::vector<Value> newValues;
    /// Further changes have been made already, and their notifications follow this one.
    bool isFollowedByMore = false;
};

} // namespace inspeqt::detail

#pragma once

#include "formats/binding/readinglog.h"
#include "values/valuetree.h"

#include <unordered_map>
#include <unordered_set>

namespace inspeqt::detail {

/// Gathers a file's references as it is read, and follows them through its tree before that is
/// loaded, so that all the broken ones can be listed.
class ReferenceCheck
{
public:
    /// `json` is the "$ref" of the pointer at `where`.
    void add(const Path& where, JsonValue json) { m_references.emplace_back(where, json); }
    std::size_t count() const { return m_references.size(); }
    void keepFirst(std::size_t count) { m_references.resize(count); }
    /// An old file's references go by its former names too.
    void noteRenaming(Path owner, std::string formerName, const std::string& name);

    /// Reports those that lead nowhere and leaves them unset, and gives the others today's names.
    void resolveAll(ValueTree& root, ReadingLog& log, ReadingLog::Severity severity);

private:
    /// Throws Failure if the path leads nowhere. It passes where only the object can tell, as
    /// within a member that the tree leaves out.
    void follow(const ValueTree& root, const Path& path);
    /// Null where the tree does not say.
    const ValueTree* child(const ValueTree& tree, const PathStep& step);
    void rewritePaths(ValueTree& tree) const;

    std::vector<std::pair<Path, JsonValue>> m_references;
    std::unordered_set<std::string> m_broken;
    /// From the path of a member that came by a former name, to its name.
    std::unordered_map<std::string, std::string> m_renamed;
    std::unordered_map<const ValueTree*, std::unordered_map<std::string, const ValueTree*>> m_maps;
};

} // namespace inspeqt::detail

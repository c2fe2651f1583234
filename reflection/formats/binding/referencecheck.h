#pragma once

#include "formats/binding/readinglog.h"
#include "values/valuetree.h"

#include <unordered_map>
#include <unordered_set>

namespace inspeqt::detail {

/// Gathers a file's "$ref"s while it is read, and follows them through its tree before that is
/// loaded, so that all the broken ones can be listed.
class ReferenceCheck
{
public:
    /// `json` is the "$ref" of the pointer at `where`.
    void add(const Path& where, JsonValue json) { m_references.emplace_back(where, json); }
    std::size_t count() const { return m_references.size(); }
    void keepFirst(std::size_t count) { m_references.resize(count); }
    /// Records that a member came by a former name, which the file's references use too.
    void noteRenaming(Path owner, const std::string& formerName, const std::string& name);

    /// Reports the references that lead nowhere and leaves them unset. In the others, it replaces
    /// former names by the present ones.
    void resolveAll(ValueTree& root, ReadingLog& log, ReadingLog::Severity severity);

private:
    /// Returns the child at `step`, and throws Failure if there is none. Null where only the object
    /// can tell, as within a member that the tree leaves out.
    const ValueTree* child(const ValueTree& tree, const PathStep& step);
    void rewritePaths(ValueTree& tree) const;

    std::vector<std::pair<Path, JsonValue>> m_references;
    std::unordered_set<std::string> m_broken;
    /// From the path of a member that came by a former name, to its name.
    std::unordered_map<std::string, std::string> m_renamed;
    std::unordered_map<const ValueTree*, std::unordered_map<std::string, const ValueTree*>> m_maps;
};

} // namespace inspeqt::detail

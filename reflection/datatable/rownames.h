#pragma once

// Keeps row handles pointing at a row that is renamed.

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace inspeqt::detail {

/// The names that the row handles of one table hold. Handles share them with the table, so that
/// renaming a row reaches every handle, wherever it is.
class RowNames
{
public:
    /// Returns the string for a handle to keep. The row need not exist. Any thread may ask.
    std::shared_ptr<const std::string> share(std::string name);
    /// Tells that a row has been renamed.
    void rename(const std::string& from, const std::string& to);

private:
    struct Name
    {
        std::string text;
        /// The renames, from and to, that brought a row to this name while it had none. Taking such
        /// a rename back leaves the name as it is.
        std::vector<std::pair<std::string, std::string>> arrivals;
    };
    using Names = std::vector<std::weak_ptr<Name>>;

    void dropUnused();

    std::mutex m_mutex;
    std::unordered_map<std::string, Names> m_names;
    std::size_t m_sizeInUse = 0;
};

} // namespace inspeqt::detail

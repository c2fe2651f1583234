#pragma once

#include "values/walk.h"

#include <inspeqt/editsession.h>

#include <QLocale>

#include <unordered_map>

namespace inspeqt::detail {

inline constexpr std::size_t noRow = static_cast<std::size_t>(-1);

/// For each row that there was, its number now, or `noRow`.
using RowMoves = std::vector<std::size_t>;

/// The rows of a table, in their own order: a map's entries, an array's elements, or the objects of
/// a session. It knows which rows there were at the last update(), and never what they hold.
class RowSource
{
public:
    enum class Kind { None, Named, Array, Objects };

    RowSource() = default;
    /// The session's objects.
    explicit RowSource(const EditSession& session);
    /// The map or the array that the handle holds in its one object.
    explicit RowSource(PropertyHandle container);

    Kind kind() const { return m_kind; }
    /// Why there is no table.
    const Result& status() const { return m_status; }
    std::size_t count() const { return m_count; }
    /// The structs that the rows are. It may read every row.
    std::vector<const Type*> rowTypes() const;
    /// Invalid for a selection of objects.
    const PropertyHandle& container() const { return m_container; }

    /// Notes a change. True if rows may have come, gone or moved by it.
    bool note(const Change& change);
    /// Whether the noted changes account for the rows that there are now.
    bool isAccountedFor() const;
    /// Makes the next update() look at every row, even if no change was noted.
    void invalidate() { m_isStale = true; }
    /// Reads which rows there are, and returns where the old ones went; none if all is the same.
    std::optional<RowMoves> update();

    PropertyHandle handleOf(std::size_t row) const;
    /// The row as an object of its own, for a panel.
    Target targetOf(std::size_t row) const;
    /// From the table to the row.
    PathStep stepOf(std::size_t row) const;
    /// From the row's object to the row.
    Path fullPathOf(std::size_t row) const;
    /// The name, or the number with any title.
    QString labelOf(std::size_t row, const QLocale& locale) const;
    /// `noRow` if there is none.
    std::size_t rowAt(const PathStep& step) const;
    /// `path` starts at the table.
    PropertyHandle handle(std::string_view path) const;
    /// The path within the row that a change was at; empty if it was elsewhere.
    std::optional<std::string> placeIn(std::size_t row, const Change& change) const;
    /// The one row that a change was in; `noRow` if it takes placeIn() to tell.
    std::size_t rowOf(const Change& change) const;

    /// Reads rows with one walk for all, until `visit` returns false. It gets a position in `rows`,
    /// and the row as a root. Rows that cannot be read are passed over.
    void visitRows(std::span<const std::size_t> rows,
                   FunctionRef<bool(std::size_t, const Root&)> visit) const;

    /// Adds a row at the end. With no name, a named row gets one that is free.
    Result append(std::string name, PathStep& step);
    /// The copy comes right after the row.
    Result duplicate(std::size_t row) const;
    Result remove(std::size_t row) const;
    Result rename(std::size_t row, const std::string& name) const;

private:
    Kind readKind();
    RowMoves followNames();
    RowMoves followElements();
    RowMoves followObjects();
    std::string freeName();

    Kind m_kind = Kind::None;
    Result m_status;
    std::size_t m_count = 0;
    bool m_isStale = true;

    PropertyHandle m_container;
    Path m_containerPath;
    std::string m_containerText;
    /// The inserts, removes and moves since the last update, and the count that they lead to.
    std::vector<Change> m_operations;
    std::size_t m_expectedCount = 0;
    Path m_names;
    std::unordered_map<std::string, std::size_t> m_rowsByName;
    std::size_t m_nameSerial = 0;

    std::optional<EditSession> m_session;
    std::vector<Target> m_objects;
};

} // namespace inspeqt::detail
